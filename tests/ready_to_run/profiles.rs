//! Saving a profile, and building with one that is good, stale, damaged or hostile.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use interp_profiler::{Name, NameId, SavedProfile};

use crate::{PROFILED, Project, TRAINED};

#[test]
fn hot_methods_are_compiled_once_at_their_first_call() -> Result<()> {
    let project = Project::built(PROFILED)?;
    // Three trips make nothing hot, and the static constructor must still print in its place.
    for story in ["short", ""] {
        let trace = project.trace(&[], story)?;
        for method in ["Program.Season", "Program.Trip", "Program.Rounded", "Program.Idle"] {
            assert_eq!(trace.of(method).first(), Some(&"compile"), "{method}");
        }
        assert!(trace.0.contains(&("inline".into(), "Program.Trip".into())), "{trace:?}");
        assert!(story == "short" || !(trace.has("deopt") || trace.has("invalidate")), "{trace:?}");
    }
    Ok(())
}

#[test]
fn profile_is_written_on_every_way_out() -> Result<()> {
    let project = Project::tolls()?;
    for (story, code) in [("", 0), ("exit", 7), ("throw", 134), ("overflow", 134), ("endless", 124)] {
        let limit: &[&str] = if story == "endless" { &["--timeout", "3"] } else { &[] };
        let outcome =
            project.interp(&[&["run", "--save-profile", "app.profile", "tolls.dll", story], limit].concat())?;
        assert_eq!(outcome.status.code(), Some(code), "{story}: {}", outcome.stderr);
        project.build(TRAINED)?;
        assert_eq!(project.native_trace("")?.of("Program.Idle"), ["precompiled"], "{story}");
        fs::remove_file(project.path("app.profile"))?;
    }
    Ok(())
}

#[test]
fn profile_is_written_when_a_signal_ends_the_run() -> Result<()> {
    let project = Project::tolls()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.current_dir(&project.folder).args([
        "run",
        "--save-profile",
        "app.profile",
        "--trace-jit",
        "tolls.dll",
        "endless",
    ]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut trace = BufReader::new(child.stderr.take().context("no trace")?).lines();
    trace
        .find(|line| line.as_ref().is_ok_and(|line| line.contains("Program.Idle")))
        .context("the loop never got hot")??;
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id().try_into()?, libc::SIGTERM) };
    assert_eq!(child.wait()?.signal(), Some(libc::SIGTERM));
    project.build(TRAINED)?;
    assert_eq!(project.native_trace("")?.of("Program.Idle"), ["precompiled"]);
    Ok(())
}

#[test]
fn bad_path_is_refused_before_the_run() -> Result<()> {
    let project = Project::tolls()?;
    fs::create_dir(project.path("folder"))?;
    for path in ["missing/app.profile", "folder", "tolls.dll", "new/"] {
        let outcome = project.interp(&["run", "--save-profile", path, "tolls.dll"])?;
        assert_eq!((outcome.status.code(), &outcome.stdout[..]), (Some(2), &[][..]), "{path}");
        assert!(outcome.stderr.contains(path), "{}", outcome.stderr);
    }
    Ok(())
}

#[test]
fn program_that_does_not_load_leaves_the_old_profile() -> Result<()> {
    let project = Project::tolls()?;
    let profile = project.train()?;
    assert_eq!(project.interp(&["run", "--save-profile", "app.profile", "missing.dll"])?.status.code(), Some(2));
    assert!(fs::read(project.path("app.profile"))? == profile);
    Ok(())
}

#[test]
fn damaged_profile_is_named() -> Result<()> {
    let project = Project::tolls()?;
    let good = project.train()?;
    let newer = [&good[..4], &[9], &good[5..]].concat();
    let damaged: [(&[u8], _); 4] =
        [(b"", "not a profile"), (b"text", "not a profile"), (&good[..99], "truncated"), (&newer, "version 9")];
    for (bytes, cause) in damaged {
        fs::write(project.path("app.profile"), bytes)?;
        let outcome = project.interp(&["build", "tolls.dll", "--profile", "app.profile"])?;
        assert_eq!(outcome.status.code(), Some(2));
        assert!(outcome.stderr.contains("app.profile: ") && outcome.stderr.contains(cause), "{}", outcome.stderr);
        assert!(!project.path("tolls.bc").exists());
    }
    Ok(())
}

#[test]
fn changed_method_loses_only_its_own_profile() -> Result<()> {
    let project = Project::tolls()?;
    let mut profile = SavedProfile::read(&project.train()?)?;
    for saved in &mut profile.methods {
        let is_idle = matches!(profile.names.get(saved.method), Some(Name::Method { name, .. }) if name == "Idle");
        saved.body_hash ^= u32::from(is_idle);
    }
    fs::write(project.path("app.profile"), profile.write())?;
    project.build(TRAINED)?;
    let trace = project.native_trace("")?;
    assert_eq!((trace.of("Program.Idle")[0], trace.of("Program.Trip")[0]), ("osr", "precompiled"));
    Ok(())
}

#[test]
fn profile_of_another_program_changes_nothing() -> Result<()> {
    let project = Project::tolls()?;
    fs::write(project.path("app.profile"), Project::of("tests/cases/first/plugin_overrides.cs")?.train()?)?;
    project.build(TRAINED)?;
    assert_eq!(project.native_trace("")?.of("Program.Trip"), ["compile"]);
    Ok(())
}

/// Keeps the form of a profile, and scrambles what it says.
fn scramble(profile: &mut SavedProfile, random: &mut fastrand::Rng) {
    let known = (0..).take_while(|&id| profile.names.get(NameId(id)).is_some()).count() as u32;
    // The same generic classes and methods, with other type arguments.
    for id in 0..known {
        let Some(mut name) = profile.names.get(NameId(id)).cloned() else { continue };
        if let Name::Instance { args, .. } | Name::Method { args, .. } = &mut name {
            args.iter_mut().for_each(|arg| *arg = NameId(random.u32(..known)));
        }
        profile.instantiated.extend(profile.names.add(name));
    }
    let names = (0..).take_while(|&id| profile.names.get(NameId(id)).is_some()).count() as u32;
    let mut counts = random.fork();
    let mut count = |count: &mut u64| *count = [*count, 0, 1, 5000, u64::MAX][counts.usize(..5)];
    let mut name = |name: &mut NameId| *name = if random.u8(..3) == 0 { NameId(random.u32(..=names)) } else { *name };
    profile.instantiated.iter_mut().for_each(&mut name);
    for saved in &mut profile.statics {
        saved.is_changing ^= saved.field.0 % 2 == names % 2;
        saved.class.iter_mut().chain(&mut saved.target).for_each(&mut name);
    }
    for saved in &mut profile.methods {
        saved.branches.iter_mut().flat_map(|(_, counts)| counts).chain([&mut saved.calls]).for_each(&mut count);
        for (_, receivers) in &mut saved.receivers {
            count(&mut receivers.others);
            for (receiver, times) in &mut receivers.seen {
                name(receiver);
                count(times);
            }
        }
    }
}

#[test]
fn hostile_profile_costs_speed_only() -> Result<()> {
    let project = Project::tolls()?;
    let honest = SavedProfile::read(&project.train()?)?;
    for seed in 0..std::env::var("SEEDS").map_or(Ok(6), |count| count.parse())? {
        println!("seed {seed}");
        let mut profile = honest.clone();
        scramble(&mut profile, &mut fastrand::Rng::with_seed(seed));
        fs::write(project.path("app.profile"), profile.write())?;
        project.build(if seed % 2 == 0 { TRAINED } else { PROFILED })?;
        project.native_trace("truck halfway")?;
    }
    Ok(())
}
