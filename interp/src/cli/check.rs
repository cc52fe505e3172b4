//! `interp check`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use interp_runtime::LoadError;
use interp_runtime::verify::{Finding, Survey};
use interp_runtime::world::{World, read_module};

use crate::arguments::Check;
use crate::files::{in_file, print};
use crate::source::{self, Settings};

pub fn check(options: &Check) -> Result<ExitCode, String> {
    let settings =
        Settings { library_folders: &options.lib, unsafe_code: options.unsafe_code(), deny_io: options.deny_io };
    let input = source::assembly_of(&options.input, &settings)?;
    let corelib = match &options.corelib {
        Some(path) => read_module(path),
        None => interp_corelib::open().map_err(LoadError::from),
    };
    // SAFETY: the findings are printed before the world is dropped.
    let world = corelib.and_then(|corelib| unsafe { World::new(corelib) }).map_err(|error| error.to_string())?;
    // SAFETY: nothing is run.
    unsafe { world.open_framework(options.framework_source()) };
    if !options.unsafe_code().allows_pointers() {
        world.refuse_programs_framework();
    }
    let assembly = match &options.corelib {
        // A base library is checked as itself, not as a user of another.
        Some(path) if *path == options.input => world.corelib(),
        _ => world.load_program(&input).map_err(|error| error.to_string())?,
    };
    let beside = assembly.path.as_deref().and_then(Path::parent).map(Path::to_owned);
    beside.into_iter().chain(options.lib.iter().cloned()).for_each(|folder| world.add_search_folder(folder));

    let Survey { findings, method_count, .. } =
        interp_aot::check(&world, assembly, options.unsafe_code()).map_err(|error| in_file(&options.input, error))?;
    print(&report(&findings, method_count))?;
    Ok(if findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each missing thing comes once, with all its users. Then come the methods that cannot run for another reason.
fn report(findings: &[Finding], method_count: usize) -> String {
    let (missing, rejected): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.is_missing());
    let mut users: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for finding in missing {
        users.entry(finding.fault.to_string()).or_default().insert(&finding.user);
    }
    let mut text = String::new();
    for (cause, users) in &users {
        let _ = writeln!(text, "missing: {cause}");
        users.iter().for_each(|user| _ = writeln!(text, "  used by {user}"));
    }
    for Finding { user, fault } in &rejected {
        let _ = writeln!(text, "rejected: {user}: {fault}");
    }
    let _ = writeln!(text, "methods checked: {method_count}, missing: {}, rejected: {}", users.len(), rejected.len());
    text
}
