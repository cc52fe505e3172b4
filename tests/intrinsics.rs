//! Holds the table of intrinsics against the base library.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use interp_bytecode::{ClassId, Module, Primitive};
use interp_runtime::code::intrinsics::{self, Becomes, TABLE, signature_of};
use interp_runtime::natives::{self, LeafFunction};
use interp_runtime::world::{Category, Method, World};
use interp_runtime::{Console, Runtime, Settings};

fn new_runtime() -> Result<Runtime> {
    // SAFETY: each test keeps its handles in locals that end before the runtime does.
    let world = unsafe { World::new(Module::open_trusted(interp_corelib::IMAGE)?) }?;
    Ok(Runtime::new(world, Settings::default(), Console::standard())?)
}

/// The methods of a class of the library, with `int` for every type argument.
fn methods_of(world: &World, class: ClassId) -> Result<Vec<Method>> {
    let (definition, int) = (world.definition(world.corelib(), class)?, world.primitive(Primitive::I32)?);
    let class = world.instantiate(definition, &vec![int; definition.record.generics.len()])?;
    let mut methods = Vec::new();
    for (id, ..) in definition.methods()? {
        let method = world.method(class, id)?;
        methods.push(world.instantiate_method(method, &vec![int; method.generic_count.into()])?);
    }
    Ok(methods)
}

#[test]
fn each_row_is_found_for_one_method_of_the_library() -> Result<()> {
    let runtime = new_runtime()?;
    let mut faults = Vec::new();
    for class in TABLE {
        let methods = methods_of(&runtime, runtime.find_definition(runtime.corelib(), class.class)?.id)?;
        for row in class.rows {
            let finds_row = |method: &&Method| intrinsics::find(**method).is_some_and(|found| std::ptr::eq(found, row));
            let count = methods.iter().filter(finds_row).count();
            if count != 1 {
                faults.push(format!("{}::{} is the row of {count} methods", class.class, row.signature));
            }
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// Lowering an intrinsic also checks its ops against what its row says that it may do.
#[test]
fn each_extern_method_has_a_row_or_a_native() -> Result<()> {
    let runtime = new_runtime()?;
    let mut faults = Vec::new();
    for class in (0..runtime.corelib().module.class_count()).map(ClassId) {
        let definition = runtime.definition(runtime.corelib(), class)?;
        if definition.category == Category::Delegate {
            continue;
        }
        for method in methods_of(&runtime, class)? {
            if method.record.body.is_some() || method.is_abstract() {
                continue;
            }
            let outcome = match intrinsics::find(method).map(|row| row.becomes) {
                Some(Becomes::Translated) => Ok(()),
                None if method.name == ".ctor" => runtime.string_factory(method).map(drop),
                _ => runtime.code(method).map(drop),
            };
            if let Err(fault) = outcome {
                faults.push(format!("{} needs a row for \"{}\": {fault}", definition.name, signature_of(method)?));
            }
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

#[test]
fn each_leaf_is_passed_at_most_three_scalars() -> Result<()> {
    let runtime = new_runtime()?;
    for class in TABLE {
        for method in methods_of(&runtime, runtime.find_definition(runtime.corelib(), class.class)?.id)? {
            if intrinsics::find(method).is_some_and(|row| matches!(row.becomes, Becomes::Leaf(_))) {
                let scalars = runtime.scalar_signature(method)?;
                ensure!(
                    scalars.params.len() <= LeafFunction::MAX_ARGUMENTS && scalars.results.len() <= 1,
                    "{method} cannot be a leaf"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn each_native_takes_the_registers_that_the_library_declares() -> Result<()> {
    let runtime = new_runtime()?;
    let (mut checked, mut faults) = (0, Vec::new());
    for method in methods_of(&runtime, runtime.find_definition(runtime.corelib(), "Interp.Natives")?.id)? {
        let Some(taken) = natives::argument_words(method) else { continue };
        let declared = runtime.scalar_signature(method)?.params.len();
        if taken != declared {
            faults.push(format!("{method} is declared with {declared} registers, and its function takes {taken}"));
        }
        checked += 1;
    }
    ensure!(checked > 0 && faults.is_empty(), "of {checked} natives:\n{}", faults.join("\n"));
    Ok(())
}

/// Saved machine code finds a leaf by its name.
#[test]
fn no_two_leaves_have_one_name() {
    let mut names = BTreeSet::new();
    for leaf in intrinsics::all_leaves() {
        assert!(names.insert(leaf.name), "two leaves are called {}", leaf.name);
    }
}
