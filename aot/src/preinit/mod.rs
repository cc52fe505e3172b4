//! `--preinit`: runs static constructors now, and stores what they leave.
//!
//! A constructor is stored only if nothing could tell when, or whether, it ran. Each gets a runtime of its own, so its
//! result depends on no other's having run first.

mod capture;
mod heap;
mod sandbox;

use std::rc::Rc;

use hashbrown::HashSet;
use interp_bytecode::{ClassId, ModuleData, Type, TypeId};
use interp_runtime::stored::{Graph, TypeName, encode_section};
use interp_runtime::world::{Class, Generics};
use interp_runtime::{Abrupt, Fault, Halt, Initialization, Settings};

use self::capture::capture;
use self::sandbox::{MAX_ALLOCATED, Sandbox};
use crate::statics::StoredStatics;
use crate::{BuildError, Host, Loaded, Report};

/// The most that one class's statics may take in the file.
const MAX_STORED: usize = 16 << 20;

/// Why a constructor is left for run time, to follow the word "it".
pub struct Refusal(String);

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(format!("cannot be run: {fault}"))
    }
}

struct Evaluated {
    graph: Graph,
    /// What ties it to the present base library, if anything does.
    tie: Option<String>,
}

/// `statics` has an item for each module, the main one first.
pub fn preinitialize(
    mut program: ModuleData,
    statics: &mut [StoredStatics],
    host: &dyn Host,
    report: &mut Report,
) -> Result<(), BuildError> {
    // A program's own module initializer has always started before any of its static constructors does.
    if program.header.entry.is_some() {
        program.header.initializer = None;
    }
    let file = interp_bytecode::write(&program);
    // One runtime at a time, since under a limit on memory each takes most of what is left.
    let survey = Loaded::from_file(file.clone(), Settings::default(), host)?;
    let named = |(module, class, name): (_, Class, _)| (module, class.to_string(), name);
    let classes: Vec<_> = candidates(&survey).into_iter().map(named).collect();
    drop(survey);
    for (module, class, name) in classes {
        let settings = Settings { max_heap: Some(2 * MAX_ALLOCATED), ..Settings::default() };
        let loaded = Loaded::from_file(file.clone(), settings, host)?;
        let mut outcome = None;
        loaded.runtime.enter(&mut || outcome = Some(evaluate(&loaded, module, &name)));
        match outcome.expect("a runtime does the work that it is entered with") {
            Ok(Evaluated { graph, tie: None }) => {
                report.notes.push(format!("preinitialized {class}"));
                statics[module].portable.push(graph);
            }
            Ok(Evaluated { graph, tie: Some(tie) }) => {
                report.notes.push(format!("preinitialized {class} as a cache, and kept its constructor: it {tie}"));
                statics[module].cached.push(graph);
            }
            Err(Refusal(why)) => report.notes.push(format!("left {class} for run time: it {why}")),
        }
    }
    Ok(())
}

/// The classes that have a constructor to run, each with its module. A generic class has one for each instantiation,
/// of which those that the program spells out are known.
fn candidates(loaded: &Loaded) -> Vec<(usize, Class, TypeName)> {
    let (runtime, mut classes) = (&**loaded.runtime, Vec::new());
    // The framework has thousands, which are mostly never run, and each would need a runtime.
    for &assembly in loaded.assemblies.iter().filter(|assembly| !assembly.is_framework) {
        let module = &assembly.module;
        let definitions = (0..module.class_count()).map(|id| runtime.definition(assembly, ClassId(id)));
        classes.extend(definitions.flat_map(|definition| runtime.instantiate(definition?, &[])));
        let types =
            (0..module.type_count()).map(TypeId).filter(|&id| matches!(module.ty(id), Ok(Type::Instance { .. })));
        classes.extend(types.flat_map(|id| runtime.resolve_type(assembly, id, Generics::default())));
    }
    let mut seen = HashSet::new();
    let describe = |class: Class| {
        let definition =
            class.definition().filter(|it| it.name != "<Module>" && !class.is_open && seen.insert(class))?;
        let module = loaded.assemblies.iter().position(|&it| it == definition.assembly && !it.is_framework)?;
        let name = TypeName::of(class).filter(|name| name.resolve(runtime, definition.assembly) == Ok(class))?;
        let is_pending = matches!(runtime.statics.initialization(class), Ok(Initialization::Pending(_)));
        (is_pending && !runtime.statics.is_preinitialized(class)).then_some((module, class, name))
    };
    classes.into_iter().filter_map(describe).collect()
}

fn evaluate(loaded: &Loaded, module: usize, name: &TypeName) -> Result<Evaluated, Refusal> {
    let (runtime, sandbox) = (&**loaded.runtime, Rc::new(Sandbox::default()));
    let class = name.resolve(runtime, loaded.assemblies[module])?;
    runtime.monitor.get_or_init(|| sandbox.clone());
    match runtime.initialize(class) {
        Ok(()) => {}
        Err(Abrupt::Fault(fault)) => return Err(fault.into()),
        Err(Abrupt::Halt(Halt::StackOverflow(_))) => return Err(Refusal("overflows the stack".into())),
        Err(Abrupt::Halt(Halt::Limit(message))) => return Err(sandbox.refusal(message)),
        Err(Abrupt::Halt(_) | Abrupt::Thrown(_)) => return Err(sandbox.refusal(sandbox::THROWS.into())),
    }
    let Evaluated { graph, tie } = capture(runtime, class, &sandbox.foreign_statics())?;
    if encode_section([&graph]).len() > MAX_STORED {
        return Err(too_large());
    }
    let hashes = sandbox.has_hashed().then(|| "uses hash codes, which a later base library may change".to_owned());
    Ok(Evaluated { graph, tie: tie.or(hashes) })
}

fn too_large() -> Refusal {
    Refusal(format!("leaves more than {} MiB to store", MAX_STORED >> 20))
}
