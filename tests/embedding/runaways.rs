//! Programs that would never end, or that would take all the memory there is.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use interp::{Capture, Error, Options, Vm};

use crate::assert_fails;
use crate::support::{Build, compile, in_repository, run_source};

fn runaway(name: &str) -> Result<PathBuf> {
    compile(&in_repository("tests/runaways").join(name), Build::default())
}

/// Interpreted, tiered, and compiled at once.
fn tiers() -> [Options; 3] {
    let (mut interpreted, mut eager) = (Options::default(), Options::default());
    interpreted.jit = false;
    (eager.jit_threshold, eager.osr_threshold) = (1, 1);
    [interpreted, Options::default(), eager]
}

/// Gives how the program ended, and its output.
fn run(options: Options, name: &str, args: &[&str]) -> Result<(Result<i32, Error>, String)> {
    let (vm, output) = (Vm::new(options)?, Capture::default());
    vm.set_stdout(output.clone())?;
    let args: Vec<_> = args.iter().map(ToString::to_string).collect();
    Ok((vm.run_program(runaway(name)?, &args), output.take()))
}

/// A kind of work that never polls makes this hang.
#[test]
fn every_kind_of_work_can_be_stopped() -> Result<()> {
    for options in tiers() {
        let vm = Vm::new(options)?;
        let work = vm.load_file(runaway("endless_work.cs")?)?.class("Work")?;
        let kinds = work.function::<(), Vec<String>>("Names")?.call(())?;
        assert!(kinds.len() > 15);
        vm.set_timeout(Some(Duration::from_millis(60)));
        for kind in kinds {
            let outcome = work.function::<String, ()>("Run")?.call(kind.as_str());
            assert!(matches!(outcome, Err(Error::Timeout)), "{kind}: {outcome:?}");
        }
    }
    Ok(())
}

#[test]
fn a_program_can_go_on_with_a_full_heap() -> Result<()> {
    for mut options in tiers() {
        options.max_heap = Some(16 << 20);
        let (ending, output) = run(options, "full_heap.cs", &[])?;
        assert_eq!((ending?, &*output), (0, "8 failures, and one more: True\ntoo large\n"));
    }
    Ok(())
}

#[test]
fn only_a_place_that_allocates_runs_out_of_memory() -> Result<()> {
    for mut options in tiers() {
        options.max_heap = Some(2 << 20);
        let (ending, output) = run(options, "moved_allocations.cs", &[])?;
        let expected = "0 left open\ncaught around the allocation\ncaught by the caller\n0 caught in the wrong place\n";
        assert_eq!((ending?, &*output), (0, expected));
    }
    Ok(())
}

/// Compiled code has no map of its registers, so it cannot promise this.
#[test]
fn the_interpreter_lets_go_of_dead_values_before_it_runs_out() -> Result<()> {
    let [mut options, ..] = tiers();
    options.max_heap = Some(16 << 20);
    let (ending, output) = run(options, "one_at_a_time.cs", &[])?;
    assert_eq!((ending?, &*output), (0, "10000000\n10000001\n10000002\n"));
    Ok(())
}

#[test]
fn endless_recursion_ends_with_a_short_trace() -> Result<()> {
    for options in tiers() {
        assert_fails!(
            run(options, "endless_recursion.cs", &[])?.0,
            Error::StackOverflow(trace) if trace.contains("at Stairs.Descend") && trace.lines().count() < 15
        );
    }
    Ok(())
}

#[test]
fn hard_type_tests_need_neither_time_nor_stack() -> Result<()> {
    for options in tiers() {
        let (ending, output) = run(options, "types_at_the_stack_end.cs", &[])?;
        assert_fails!(ending, Error::StackOverflow(_));
        assert_eq!(output, "False False\n");
    }
    Ok(())
}

/// The program weighs its process, so it needs one to itself.
#[test]
fn dropped_weak_references_are_freed() -> Result<()> {
    let outcome = run_source(&in_repository("tests/runaways/weak_references.cs"), &["--max-heap", "4M"])?;
    assert_eq!(String::from_utf8(outcome.stdout)?, "bounded\nTrue True\n", "{}", outcome.stderr);
    Ok(())
}

#[test]
fn endless_instantiations_pass_a_limit() -> Result<()> {
    let cases: [(_, &[_], _); 3] = [
        ("endless_generics.cs", &[], "Generic nesting limit: Box`1 would nest more than 1024 deep"),
        ("endless_types.cs", &["types"], "Type limit: the program uses more than 200000 types"),
        ("endless_types.cs", &["methods"], "Method limit: the program uses more than 1000000 methods"),
    ];
    for (name, args, cause) in cases {
        assert_fails!(run(Options::default(), name, args)?.0, Error::Limit(message) if message.starts_with(cause));
    }
    Ok(())
}
