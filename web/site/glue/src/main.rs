//! Writes the solver's WebAssembly into the site, with the JavaScript that calls it.
//!
//! wasm-bindgen's own command does the same, but brings a test server that takes minutes to build.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, site] = &arguments[..] else {
        bail!("usage: cornered-glue MODULE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module);
    bindgen.web(true)?;
    // The worker names no path, and so loads the module from beside the script.
    bindgen.omit_default_module_path(false);
    bindgen.remove_name_section(true);
    bindgen.generate(site)
}
