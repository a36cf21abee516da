//! What a check needs to know of a Jupyter notebook.

use super::project::Project;
use serde_json::Value;

/// A Python program that runs the Jupyter notebook named by its first argument.
pub const NOTEBOOK_RUNNER: &str = include_str!("notebook.py");

/// Why the runner cannot run the program, if that is a notebook.
pub(super) fn obstacle(project: &Project) -> Option<String> {
    let file = project.sources().find(|file| file.is_named)?;
    if !file.path.extension()?.eq_ignore_ascii_case("ipynb") {
        return None;
    }
    let text = file.text.trim_start_matches('\u{feff}');
    let notebook: Value = serde_json::from_str(text).unwrap_or_default();
    if notebook["worksheets"].is_array() {
        return Some("the notebook is in the old format 3; open it in Jupyter, and save it".into());
    }
    if !notebook["cells"].is_array() {
        return Some("the file is not a whole Jupyter notebook".into());
    }
    let metadata = &notebook["metadata"];
    let language = metadata["kernelspec"]["language"]
        .as_str()
        .or(metadata["language_info"]["name"].as_str())?;
    (!language.to_lowercase().starts_with("python")).then(|| {
        format!("the notebook is for {language}, and only notebooks for Python can be run")
    })
}
