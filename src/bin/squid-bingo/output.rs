//! Where results go: standard output, or a file that appears whole or not at all.

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

pub const BOLD: Style = Style::new().bold();

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    buffered(io::stdout().lock(), write).context("cannot write to standard output")
}

pub fn print(text: impl Display) -> Result<()> {
    to_stdout(|out| write!(out, "{text}"))
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(format_args!("{value}\n"))
}

fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out)?;
    out.flush()
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// `text` in this style, if standard output takes colour.
pub fn paint(style: Style, text: impl Display) -> String {
    static COLOUR: LazyLock<bool> = LazyLock::new(|| {
        AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
    });
    if *COLOUR { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// Writes beside `path` and then renames, so that a failure leaves what was there.
/// `-` is standard output.
pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if path == "-" {
        return to_stdout(write);
    }
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is written to, never replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return buffered(File::create(path)?, write);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Unlike a temporary file's, these permissions are those of any new file.
    let mut draft = tempfile::Builder::new()
        .prefix(".squid-bingo-")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    buffered(draft.as_file_mut(), write)?;
    draft.persist(path)?;
    Ok(())
}

/// Refuses an output that is one of the inputs under any name. `-` is standard input.
pub fn keep_apart<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    use same_file::Handle;
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(target) = handle(output) else { return Ok(()) };
    for input in inputs {
        let input = if input == "-" { Handle::stdin().ok() } else { handle(input) };
        ensure!(
            input.as_ref() != Some(&target),
            "{} is an input; choose another name",
            output.display()
        );
    }
    Ok(())
}

/// Progress on standard error, if that is a terminal and the work has lasted a moment.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are fixed");
        Self(ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_style(style))
    }

    pub fn advance(&self, amount: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(300) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(amount);
        self.0.tick();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
