//! Stores a training run's profile, and machine code.

mod reach;

use std::collections::VecDeque;

use hashbrown::HashSet;
use interp_bytecode::{ModuleData, Section};
use interp_jit::{Precompiler, Start};
use interp_profiler::SavedProfile;
use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::Method;
use interp_runtime::{Cause, Runtime, Settings};

use crate::{BuildError, Host, Loaded, Options, Report};

/// Adds the sections that the options ask for. The program must not change afterwards.
pub fn add_caches(
    program: &mut ModuleData,
    options: &Options,
    host: &dyn Host,
    report: &mut Report,
) -> Result<(), BuildError> {
    let cache = |name: &str, content| Section { name: name.into(), is_cache: true, content };
    let profile = options.profile.as_ref();
    // Checks for interrupts slow down only code that is meant to last, so that is compiled both ways.
    let variants: &[bool] = match profile {
        _ if !options.ready_to_run => &[],
        Some(_) if options.is_never_interrupted => &[false],
        Some(_) => &[false, true],
        None => &[true],
    };
    let mut sections = Vec::from_iter(profile.map(|profile| cache(SavedProfile::SECTION, profile.write())));
    for &polls in variants {
        // The same code serves every run. One that refuses pointers leaves out the methods that need them.
        let settings = Settings { polls, allow_native: true, unsafe_code: UnsafeCode::Allowed, ..Settings::default() };
        let loaded = Loaded::new(program, settings, host)?;
        let (mut notes, mut code) = (Vec::new(), Ok(Vec::new()));
        loaded.runtime.enter(&mut || code = compile(&loaded, profile, &mut notes));
        sections.push(cache(&interp_jit::section_name(polls), code?));
        if polls == variants[0] {
            report.notes.extend(notes);
        }
    }
    program.sections.extend(sections);
    Ok(())
}

fn compile(loaded: &Loaded, profile: Option<&SavedProfile>, notes: &mut Vec<String>) -> Result<Vec<u8>, BuildError> {
    let runtime: &Runtime = &loaded.runtime;
    runtime.insist_on_assemblies();
    let mut pending: VecDeque<Method> = match profile {
        Some(profile) => {
            runtime.training.adopt_profile(profile.clone());
            let was_hot = |&method: &Method| runtime.code(method).is_ok_and(|code| code.profile.was_hot.get());
            let hot = runtime.training.trained_methods().into_iter().filter(was_hot).collect();
            let has_run = |&method: &Method| runtime.training.calls_in_training(method).is_some_and(|calls| calls > 0);
            expect_puns(runtime, runtime.training.trained_methods().into_iter().filter(has_run));
            hot
        }
        None => {
            let methods = reach::program_methods(runtime, &loaded.assemblies)?;
            expect_puns(runtime, methods.iter().copied());
            methods.into()
        }
    };
    let mut precompiler = Precompiler::new(runtime, &loaded.assemblies, profile.is_some());
    let (mut seen, mut count): (HashSet<_>, _) = (pending.iter().copied().collect(), 0);
    while let Some(method) = pending.pop_front() {
        let mut loops: Vec<_> = runtime.code(method).iter().flat_map(|code| code.hot_loops()).collect();
        loops.sort_unstable();
        loops.dedup();
        for start in [Start::Call].into_iter().chain(loops.into_iter().map(Start::Loop)) {
            match precompiler.add(method, start) {
                Ok(callees) => {
                    count += usize::from(start == Start::Call);
                    // Training stopped counting a method's calls once it was inlined, and never counted an accessor's.
                    let may_be_hot =
                        |&callee: &Method| runtime.training.calls_in_training(callee).is_some_and(|it| it != 1);
                    pending.extend(callees.into_iter().filter(may_be_hot).filter(|&callee| seen.insert(callee)));
                }
                Err(reason) => notes.push(format!("did not precompile {method}: {reason}")),
            }
        }
    }
    notes.push(format!("precompiled {count} methods"));
    Ok(precompiler.finish())
}

/// If one of the methods that the program is expected to run is unsafe, code that assumed otherwise would not last.
fn expect_puns(runtime: &Runtime, mut expected: impl Iterator<Item = Method>) {
    if let Some(method) = expected.find(|&method| runtime.code(method).is_ok_and(|code| code.is_unsafe)) {
        runtime.assumptions.mark_punned(Cause::UnsafeMethod(method));
    }
}
