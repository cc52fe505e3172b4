//! Translates the committed `corelib.dll` to the bytecode image that the crate embeds, and makes its excerpt.

mod start_up;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use interp_bytecode::{Instr, Module, ModuleData};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=corelib.dll");
    let module = interp_cil::translate(&fs::read("corelib.dll")?, None)?;
    report_unsupported(&module);
    // Start-up trusts the image, so every record is read back here.
    let image = Module::open(interp_bytecode::write(&module).into())?;
    image.to_data()?;
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("corelib.bc"), image.bytes())?;
    fs::write(folder.join("corelib.excerpt"), image.excerpt(start_up::read)?)?;
    Ok(())
}

/// Fails the build for each method that did not translate.
fn report_unsupported(module: &ModuleData) {
    for method in &module.methods {
        let code = method.body.iter().flat_map(|body| &module.bodies[body.index()].code);
        for instr in code {
            if let Instr::Unsupported { reason } = instr
                && module.names[reason.index()] != interp_cil::INLINE_ARRAY_HELPER
            {
                let [class, name, reason] = [module.classes[method.owner.index()].name, method.name, *reason]
                    .map(|name| &module.names[name.index()]);
                println!("cargo::error={class}.{name} cannot be translated: {reason}");
            }
        }
    }
}
