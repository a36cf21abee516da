//! Writes the JavaScript that goes with a WebAssembly file: `bind FILE FOLDER`.
//!
//! The `wasm-bindgen` command does the same, but must be installed in the crate's exact version.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bind FILE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(file).out_name("library").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
