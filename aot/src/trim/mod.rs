//! `--trim`: drops the classes and members that the entry point cannot reach.
//!
//! The analysis is of definitions, not of instantiations, and goes by names and signatures, so it works even where an
//! assembly is missing. It never looks into the base library's code, which may be another when the program runs.

mod dispatch;
mod keep;
mod program;
mod reach;
mod reflection;
mod sweep;

use interp_bytecode::{MethodId, ModuleData};
use interp_runtime::world::World;

use self::program::{In, Program};
use self::reach::{Need, Reach};
use crate::statics::StoredStatics;
use crate::{BuildError, Report};

#[derive(Clone, Copy, PartialEq)]
pub enum Roots {
    EntryPoint,
    MainModule,
}

/// The methods whose code trimming would keep, each with the index of its module.
pub fn reachable_methods(modules: &[ModuleData], roots: Roots, library: &World) -> Vec<(usize, MethodId)> {
    let program = Program::new(modules, library);
    let mut reach = Reach::new(&program, &[]);
    if roots == Roots::MainModule {
        reach.need_all(program.all_classes().filter(|class| class.0 == 0).map(Need::Whole));
    }
    let (kept, _) = reach.finish();
    let methods = program.all_classes().flat_map(|class| program.methods_of(class));
    methods.filter(|&method| kept.has(Need::Body(method))).map(|In(module, id)| (module, id)).collect()
}

/// `modules` starts with the main one, and `statics` has an item for each. `library` is only read.
pub fn trim(
    modules: &mut [ModuleData],
    statics: &mut [StoredStatics],
    keep: &[String],
    library: &World,
    report: &mut Report,
) -> Result<(), BuildError> {
    if modules[0].header.entry.is_none() && keep.is_empty() {
        return Err(BuildError::NothingToKeep);
    }
    let program = Program::new(modules, library);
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
    drop(program);
    for (index, module) in modules.iter_mut().enumerate() {
        let before = (module.classes.len(), module.methods.len());
        sweep::sweep(module, index, &kept)?;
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
