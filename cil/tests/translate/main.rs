//! Translates the sample assemblies and the base library, whole and damaged.

mod bad_input;
mod code;
mod definitions;
mod invariants;
mod lazy;

use interp_bytecode::{Body, MethodDef, ModuleData, NameId};

const RELEASE: &[u8] = include_bytes!("../samples/release.dll");
const RELEASE_PDB: &[u8] = include_bytes!("../samples/release.pdb");
const DEBUG: &[u8] = include_bytes!("../samples/debug.dll");
const DEBUG_PDB: &[u8] = include_bytes!("../samples/debug.pdb");
const CORELIB: &[u8] = include_bytes!("../../../corelib/corelib.dll");

fn samples() -> ModuleData {
    interp_cil::translate(RELEASE, Some(RELEASE_PDB)).unwrap()
}

fn text(module: &ModuleData, name: NameId) -> &str {
    &module.names[name.index()]
}

fn method<'m>(module: &'m ModuleData, name: &str) -> &'m MethodDef {
    module.methods.iter().find(|method| text(module, method.name) == name).unwrap()
}

fn body<'m>(module: &'m ModuleData, name: &str) -> &'m Body {
    &module.bodies[method(module, name).body.unwrap().index()]
}

/// Where, in [`RELEASE`], a method's 7 bytes of code start. They are `ldarg.0; ldfld; ret`.
fn start_of_getter() -> usize {
    1 + RELEASE.windows(3).position(|bytes| bytes == [7 << 2 | 2, 0x02, 0x7b]).unwrap()
}
