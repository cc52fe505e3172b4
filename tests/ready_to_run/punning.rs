//! Saved code, where unsafe code runs and where it is refused.

use anyhow::Result;

use crate::{Project, TRAINED, UNTRAINED};

fn built(flags: &[&str], training: &str) -> Result<Project> {
    let project = Project::of("tests/ready_to_run/views.cs")?;
    project.succeed(&["run", "--save-profile", "app.profile", &project.assembly, training])?;
    project.build(flags).map(|_| project)
}

#[test]
fn the_same_code_serves_every_run() -> Result<()> {
    for build in [TRAINED, &[TRAINED, &["--allow-unsafe"]].concat()] {
        let project = built(build, "plain")?;
        for flags in [&["--allow-native"][..], &["--allow-native", "--deny-io"], &["--allow-native", "--allow-unsafe"]]
        {
            assert_eq!(project.trace(flags, "plain")?.of("Program.WriteBoth"), ["precompiled"], "{flags:?}");
        }
    }
    Ok(())
}

#[test]
fn a_pun_that_training_did_not_see_invalidates_saved_code() -> Result<()> {
    let project = built(TRAINED, "plain")?;
    assert_eq!(project.native_trace("late")?.of("Program.WriteBoth")[..2], ["precompiled", "invalidate"]);
    assert_eq!(project.native_trace("early")?.of("Program.WriteBoth")[0], "refuse");
    Ok(())
}

#[test]
fn code_that_is_built_for_a_punning_program_lasts() -> Result<()> {
    for flags in [TRAINED, UNTRAINED] {
        let trace = built(flags, "late")?.native_trace("late")?;
        assert_eq!(trace.of("Program.WriteBoth"), ["precompiled"], "{flags:?}");
        assert_eq!(trace.of("Program.Aliased"), ["precompiled"], "{flags:?}");
    }
    Ok(())
}

#[test]
fn saved_unsafe_code_does_not_run_where_pointers_are_refused() -> Result<()> {
    for flags in [TRAINED, UNTRAINED] {
        let words = ["run", "--allow-native", "--deny-io", "--trace-jit", "app.bc", "late"];
        let outcome = built(flags, "late")?.interp(&words)?;
        assert_eq!(outcome.status.code(), Some(134), "{}", outcome.stderr);
        for text in [
            "precompiled Program.WriteBoth",
            "it assumes that Program.View may use pointers",
            "VerificationException: In Program.View",
        ] {
            assert!(outcome.stderr.contains(text), "{text}: {}", outcome.stderr);
        }
    }
    Ok(())
}
