//! `bindgen MODULE.wasm FOLDER`: writes the module and its JavaScript glue to the folder.
//!
//! wasm-bindgen's own command takes several times as long to build, and its version would have to
//! be kept equal to the library's by hand.
#![forbid(unsafe_code)]

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        // The package chooses between two modules, so the glue must name neither.
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
