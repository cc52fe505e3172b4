//! Whatever a module holds, loading, verifying and lowering it end with code or with an error.

use interp_bytecode::{ClassId, MethodId, Module, Primitive, assemble, is_bytecode, write};
use interp_runtime::verify::{Survey, UnsafeCode};
use interp_runtime::world::{Assembly, Class, World};
use interp_runtime::{Console, Fault, Runtime, Settings};

use crate::readers::open_resealed;

/// Takes either form of a module. Accepts one of which some method is lowered.
pub fn module(input: &[u8]) -> bool {
    let Some(bytes) = binary_form(input) else { return false };
    let runtime = new_runtime();
    let Ok(assembly) = runtime.load_bytes(bytes) else { return false };
    Survey::new(&runtime, UnsafeCode::Refused).assembly(assembly).is_ok()
        & (lower_all(&runtime, assembly).unwrap_or(0) > 0)
}

pub fn new_runtime() -> Runtime {
    let corelib = Module::open_trusted(interp_corelib::IMAGE).expect("the base library is sound");
    // SAFETY: each target keeps its handles in locals that end before the runtime does.
    let world = unsafe { World::new(corelib) }.expect("the base library is sound");
    Runtime::new(world, Settings::default(), Console::standard()).expect("there is memory")
}

fn binary_form(input: &[u8]) -> Option<Vec<u8>> {
    if is_bytecode(input) {
        return Some(open_resealed(input).ok()?.bytes().to_vec());
    }
    Some(write(&assemble(str::from_utf8(input).ok()?).ok()?))
}

/// Generic code is lowered over a number, a reference and a `ref struct`. Gives the count of methods that passed.
pub fn lower_all(runtime: &Runtime, assembly: Assembly) -> Result<usize, Fault> {
    let number = runtime.primitive(Primitive::I32)?;
    let samples = [number, runtime.primitive(Primitive::String)?, runtime.library_class("System.Span`1", &[number])?];
    let mut lowered = 0;
    for (id, sample) in (0..assembly.module.class_count()).flat_map(|id| samples.map(|sample| (ClassId(id), sample))) {
        let definition = runtime.definition(assembly, id)?;
        let class = runtime.instantiate(definition, &vec![sample; definition.record.generics.len()])?;
        resolve_dispatch(runtime, class).ok();
        let methods = definition.record.methods.clone();
        lowered += methods.filter(|&id| lower(runtime, class, MethodId(id), sample).is_ok()).count();
    }
    Ok(lowered)
}

fn lower(runtime: &Runtime, class: Class, id: MethodId, sample: Class) -> Result<(), Fault> {
    let method = runtime.method(class, id)?;
    let method = runtime.instantiate_method(method, &vec![sample; method.generic_count.into()])?;
    runtime.tables.entry(method)?;
    runtime.code(method)?.liveness();
    Ok(())
}

/// Does what making an instance, and calling each of its virtual methods, would do.
fn resolve_dispatch(runtime: &Runtime, class: Class) -> Result<(), Fault> {
    runtime.tables.table(class)?;
    for owner in runtime.ancestors(class)?.iter().copied().chain(runtime.interfaces(class)) {
        for id in owner.definition().into_iter().flat_map(|definition| definition.record.methods.clone()) {
            let method = runtime.method(owner, MethodId(id))?;
            if method.is_virtual() && runtime.tables.dispatch(method).is_ok() {
                runtime.tables.virtual_target(class, method).ok();
            }
        }
    }
    Ok(())
}
