//! `--trim`: drops the classes and members that the entry point cannot reach.
//!
//! The analysis is of definitions, not of instantiations, and goes by names and signatures, so it works even where an
//! assembly is missing. It never looks into the base library's code, which may be another when the program runs.

mod binding;
mod dispatch;
mod keep;
mod program;
mod reach;
mod reflection;
mod sweep;

use hashbrown::HashSet;
use interp_bytecode::{MethodId, ModuleData};
use interp_runtime::world::{Assembly, World};

use self::program::{Class, In, Program};
use self::reach::{Need, Reach};
use crate::statics::StoredStatics;
use crate::{BuildError, Report};

#[derive(Clone, Copy, PartialEq)]
pub enum Roots {
    EntryPoint,
    MainModule,
    /// All but the framework's.
    OwnModules,
}

fn reach_from<'a>(program: &'a Program<'a>, roots: Roots) -> Reach<'a> {
    let is_root = |class: &Class| match roots {
        Roots::EntryPoint => false,
        Roots::MainModule => class.0 == 0,
        Roots::OwnModules => !program.is_framework(class.0),
    };
    let mut reach = Reach::new(program, &[]);
    reach.need_all(program.all_classes().filter(is_root).map(Need::Whole));
    reach
}

/// The methods whose code trimming would keep, apart from the framework's, each with the index of its module.
pub fn reachable_methods(modules: &[ModuleData], roots: Roots, world: &World) -> Vec<(usize, MethodId)> {
    let program = Program::new(modules, world);
    let (kept, _) = reach_from(&program, roots).finish();
    let own_classes = program.all_classes().filter(|class| !program.is_framework(class.0));
    let methods = own_classes.flat_map(|class| program.methods_of(class));
    methods.filter(|&method| kept.has(Need::Body(method))).map(|In(module, id)| (module, id)).collect()
}

/// The framework's assemblies that the roots and the `--keep` patterns reach, and that are not among the modules.
pub fn unlinked_framework(
    modules: &[ModuleData],
    roots: Roots,
    keep: &[String],
    world: &World,
) -> Result<Vec<Assembly>, BuildError> {
    let program = Program::new(modules, world);
    let mut reach = reach_from(&program, roots);
    for pattern in keep {
        reach.keep_matching(pattern);
    }
    let (kept, _) = reach.finish();
    match kept.unreadable {
        Some(fault) => Err(fault.into()),
        None => Ok(kept.unlinked),
    }
}

/// Cuts the module `core`, which is .NET's core library, down to the borrowed classes and the helpers that they reach.
pub fn keep_only_borrowed(modules: &mut [ModuleData], core: usize, world: &World) -> Result<(), BuildError> {
    let program = Program::new(modules, world);
    let mut reach = Reach::without_roots(&program, &[]);
    reach.module_roots(core);
    let borrowed = program.all_classes().filter(|&class| class.0 == core && program.can_be_named(class));
    reach.need_all(borrowed.map(Need::Whole));
    let (kept, _) = reach.finish();
    let nameless = nameless_classes(&program);
    drop(program);
    Ok(sweep::sweep(&mut modules[core], core, &kept, &nameless)?)
}

fn nameless_classes(program: &Program) -> HashSet<Class> {
    program.all_classes().filter(|&class| !program.can_be_named(class)).collect()
}

/// `modules` starts with the main one, and `statics` has an item for each. `world` is that of the linking.
pub fn trim(
    modules: &mut [ModuleData],
    statics: &mut [StoredStatics],
    keep: &[String],
    world: &World,
    report: &mut Report,
) -> Result<(), BuildError> {
    if modules[0].header.entry.is_none() && keep.is_empty() {
        return Err(BuildError::NothingToKeep);
    }
    let program = Program::new(modules, world);
    let mut reach = Reach::new(&program, statics);
    for pattern in keep {
        if !reach.keep_matching(pattern) {
            report.warnings.push(format!("--keep '{pattern}' matches nothing"));
        }
    }
    let (kept, warnings) = reach.finish();
    report.warnings.extend(warnings);
    for StoredStatics { portable, cached } in statics {
        [portable, cached].into_iter().for_each(|graphs| graphs.retain(|graph| kept.covers(&program, graph)));
    }
    let nameless = nameless_classes(&program);
    drop(program);
    for (index, module) in modules.iter_mut().enumerate() {
        let before = (module.classes.len(), module.methods.len());
        sweep::sweep(module, index, &kept, &nameless)?;
        report.notes.push(format!(
            "trimmed {}: kept {} of {} classes and {} of {} methods",
            module.names[module.header.name.index()],
            module.classes.len(),
            before.0,
            module.methods.len(),
            before.1
        ));
    }
    Ok(())
}
