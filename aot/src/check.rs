//! Finds, without running a program, what it needs that is missing and what would be rejected.
//!
//! A library may hold much that its user never calls, so only the methods that can be reached are examined there.
//! The framework's own code is not examined: it names much that it never uses here, and its user cannot change it.

use hashbrown::HashSet;
use interp_bytecode::{MethodId, ModuleData};
use interp_runtime::FaultKind;
use interp_runtime::verify::{Finding, Survey, UnsafeCode};
use interp_runtime::world::{Assembly, World};

use crate::link::{Linked, gather};
use crate::trim::{Roots, reachable_methods};
use crate::{BuildError, Report};

/// Examines the whole of `main`, and what that reaches in the assemblies that it refers to.
pub fn check<'w>(world: &'w World, main: Assembly, unsafe_code: UnsafeCode) -> Result<Survey<'w>, BuildError> {
    let mut survey = Survey::new(world, unsafe_code);
    survey.assembly(main)?;
    let Linked { assemblies, modules } = gather(world, main, &mut Report::default())?;
    if modules.len() > 1 {
        for (assembly, method) in reachable(world, &assemblies, &modules, Roots::MainModule) {
            if assembly != main {
                survey.method(assembly, method)?;
            }
        }
    }
    Ok(survey)
}

/// Warns once of each missing thing that the entry point can reach. All of a library counts as its entry point.
pub(crate) fn warn_of_missing(world: &World, linked: &Linked, report: &mut Report) -> Result<(), BuildError> {
    let roots = if linked.modules[0].header.entry.is_some() { Roots::EntryPoint } else { Roots::MainModule };
    // Whether the program may use pointers is settled when it is run.
    let mut survey = Survey::new(world, UnsafeCode::VouchedFor);
    for (assembly, method) in reachable(world, &linked.assemblies, &linked.modules, roots) {
        survey.method(assembly, method)?;
    }
    let mut told = HashSet::new();
    for Finding { user, fault } in &survey.findings {
        // Linking has warned of each assembly that it did not find.
        if fault.is_lack() && fault.kind != FaultKind::FileNotFound && told.insert(&fault.lack) {
            report.warnings.push(format!("{user} can be reached, but {fault}"));
        }
    }
    Ok(())
}

fn reachable(
    world: &World,
    assemblies: &[Assembly],
    modules: &[ModuleData],
    roots: Roots,
) -> Vec<(Assembly, MethodId)> {
    let methods = reachable_methods(modules, roots, world).into_iter();
    methods.map(|(module, method)| (assemblies[module], method)).collect()
}
