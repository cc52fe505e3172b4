//! When saved code is used, when it is not, and how it makes way.

use std::fs;

use anyhow::{Context, Result};
use interp_bytecode::Module;

use crate::{Project, TRAINED, UNTRAINED};

#[test]
fn trained_code_runs_with_no_compiling() -> Result<()> {
    let trace = Project::built(TRAINED)?.native_trace("")?;
    assert!(trace.0.iter().all(|(event, _)| event == "precompiled"), "{trace:?}");
    for method in ["Program.Season", "Program.Trip", "Program.Rounded", "Program.Idle"] {
        assert_eq!(trace.of(method), ["precompiled"], "{method}");
    }
    assert!(trace.of("Program.Main").is_empty(), "a cold method was precompiled");
    Ok(())
}

#[test]
fn untrained_code_runs_from_the_first_call() -> Result<()> {
    let trace = Project::built(UNTRAINED)?.native_trace("short")?;
    assert!(trace.0.iter().all(|(event, _)| event == "precompiled"), "{trace:?}");
    for method in ["Program.Main", "Program.Season", "Car.Toll", "Rates..cctor"] {
        assert_eq!(trace.of(method), ["precompiled"], "{method}");
    }
    Ok(())
}

#[test]
fn untrained_code_that_gets_hot_is_replaced() -> Result<()> {
    let trace = Project::built(UNTRAINED)?.native_trace("long")?;
    assert_eq!(trace.of("Program.Idle")[..3], ["precompiled", "deopt", "osr"]);
    assert_eq!(trace.of("Program.Trip").last(), Some(&"compile"));
    assert!(trace.0.contains(&("devirtualize".into(), "Program.Trip".into())), "{trace:?}");
    Ok(())
}

#[test]
fn only_code_that_an_unfolded_static_holds_back_is_replaced() -> Result<()> {
    let trace = Project::built(TRAINED)?.native_trace("long")?;
    assert_eq!(trace.of("Program.Rounded"), ["precompiled", "deopt", "compile"]);
    assert!(trace.0.contains(&("fold".into(), "Program.Rounded".into())), "{trace:?}");
    assert_eq!(trace.of("Program.Idle"), ["precompiled"]);
    Ok(())
}

#[test]
fn preinitialized_statics_are_folded() -> Result<()> {
    let project = Project::built(&[TRAINED, &["--preinit", "--trim", "--keep", "Vehicle"]].concat())?;
    assert_eq!(project.native_trace("")?.of("Program.Season"), ["precompiled"]);
    let listing = project.succeed(&["run", "--allow-native", "--dump-asm", "Program.", "app.bc"])?.stderr;
    assert!(listing.contains("constant int[]") && !listing.contains("whether Program is initialized"), "{listing}");
    assert!(listing.contains("whether Rates is initialized"), "{listing}");
    Ok(())
}

#[test]
fn plugin_invalidates_a_stored_assumption() -> Result<()> {
    let trace = Project::built(TRAINED)?.native_trace("truck halfway")?;
    assert_eq!(trace.of("Program.Trip")[..3], ["precompiled", "invalidate", "compile"]);
    Ok(())
}

#[test]
fn code_whose_assumption_is_already_broken_is_not_used() -> Result<()> {
    let trace = Project::built(TRAINED)?.native_trace("truck first")?;
    assert_eq!(trace.of("Program.Trip")[..2], ["refuse", "compile"]);
    assert_eq!(trace.of("Program.Idle"), ["precompiled"]);
    Ok(())
}

#[test]
fn stack_traces_show_methods_that_only_saved_code_has_run() -> Result<()> {
    let project = Project::of("tests/cases/language/stack_traces.cs")?;
    project.build(UNTRAINED)?;
    assert!(project.native_trace("")?.has("precompiled"));
    Ok(())
}

#[test]
fn code_needs_allow_native_and_a_compiler() -> Result<()> {
    let project = Project::built(TRAINED)?;
    assert!(!project.trace(&[], "")?.has("precompiled"));
    assert!(!project.trace(&["--allow-native", "--no-jit"], "")?.has("precompiled"));
    Ok(())
}

#[test]
fn code_from_another_build_is_ignored() -> Result<()> {
    let project = Project::built(TRAINED)?;
    let original = Module::open(fs::read(project.path("app.bc"))?.into())?.to_data()?;
    // The identity is one line: the hashes of three crates, then the base library's checksum.
    for position in [0, 17, 34, 51] {
        let mut program = original.clone();
        for section in program.sections.iter_mut().filter(|section| section.name.starts_with("x86-64")) {
            section.content[position] = b'-';
        }
        fs::write(project.path("app.bc"), interp_bytecode::write(&program))?;
        assert_eq!(project.native_trace("")?.of("Program.Idle"), ["compile"]);
    }
    Ok(())
}

#[test]
fn timeout_stops_saved_code() -> Result<()> {
    for flags in [TRAINED, UNTRAINED] {
        let words = ["run", "--allow-native", "--trace-jit", "--timeout", "3", "app.bc", "endless"];
        let outcome = Project::built(flags)?.interp(&words)?;
        assert_eq!(outcome.status.code(), Some(124), "{}", outcome.stderr);
        assert!(outcome.stderr.contains("precompiled Program.Idle"), "{}", outcome.stderr);
        // A program that has to be abandoned loses its output.
        assert!(outcome.stdout.starts_with(b"start\nrates are set\n"));
    }
    Ok(())
}

#[test]
fn builds_are_reproducible() -> Result<()> {
    let [first, second] = [(); 2].map(|()| Project::of("benches/workloads/closures.cs"));
    let (first, second) = (first?, second?);
    fs::write(second.path("app.profile"), first.train()?)?;
    for flags in [TRAINED, UNTRAINED] {
        assert!(first.build(flags)? == second.build(flags)?, "{flags:?} gave different files");
    }
    Ok(())
}

#[test]
fn listing_names_targets_classes_statics_and_exits() -> Result<()> {
    let project = Project::built(TRAINED)?;
    for program in ["app.bc", "tolls.dll"] {
        let listing = project
            .succeed(&["run", "--allow-native", "--jit-threshold=30", "--dump-asm", "Program.Season", program])?
            .stderr;
        let remarks = |mnemonic: &str, words: &str| {
            let mut lines = listing.lines().filter_map(|line| line.split_once(';'));
            assert!(lines.any(|(code, it)| code.contains(mnemonic) && it.contains(words)), "{words}:\n{listing}");
        };
        remarks("call", "Program.Trip");
        remarks("call", "exit; ");
        remarks(" j", "to throw NullReference in");
        if program == "app.bc" {
            remarks("mov", "class Dictionary<int, long>");
            remarks("mov", "Program.Surcharges");
        }
    }
    Ok(())
}

#[test]
fn perf_map_gives_each_address_one_name() -> Result<()> {
    let project = Project::built(TRAINED)?;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_interp"));
    command.current_dir(&project.folder).args([
        "run",
        "--allow-native",
        "--perf-map",
        "--jit-threshold=30",
        "app.bc",
        "truck halfway",
    ]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn()?;
    assert!(child.wait()?.success());
    let path = format!("/tmp/perf-{}.map", child.id());
    let map = fs::read_to_string(&path)?;
    fs::remove_file(path)?;
    let mut end = 0;
    for line in map.lines() {
        let (start, size) = line.split_once(' ').context(line.to_owned())?;
        let [start, size] = [start, size.split(' ').next().unwrap_or_default()].map(|it| u64::from_str_radix(it, 16));
        let start = start?;
        assert!(start >= end, "{line} overlaps earlier code in\n{map}");
        end = start + size?;
    }
    assert!(map.lines().filter(|line| line.ends_with(" Program.Trip")).count() >= 2, "{map}");
    Ok(())
}

#[test]
fn host_opts_in_to_saved_code() -> Result<()> {
    let project = Project::built(TRAINED)?;
    let mut options = interp::Options::default();
    // SAFETY: this test has just built the file.
    unsafe { options.allow_native() };
    let vm = interp::Vm::new(options)?;
    let idle = vm.load_file(project.path("app.bc"))?.class("Program")?.function::<i64, i64>("Idle")?;
    assert_eq!(idle.call(3)?, 29824);
    vm.set_timeout(Some(std::time::Duration::from_millis(20)));
    assert!(matches!(idle.call(i64::MAX), Err(interp::Error::Timeout)));
    Ok(())
}
