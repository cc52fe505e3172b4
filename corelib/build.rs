//! Translates the committed `corelib.dll` to the bytecode image that the crate embeds.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use interp_bytecode::{Instr, Module, ModuleData};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=corelib.dll");
    let module = interp_cil::translate(&fs::read("corelib.dll")?, None)?;
    report_unsupported(&module);
    // Start-up trusts the image, so every record is read back here.
    let image = Module::open(interp_bytecode::write(&module).into())?;
    image.to_data()?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("corelib.bc"), image.bytes())?;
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
