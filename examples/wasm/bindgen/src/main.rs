//! `mesh-bindgen MODULE.wasm FOLDER` writes a module's JavaScript glue, as `wasm-bindgen --target web` does.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: mesh-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
