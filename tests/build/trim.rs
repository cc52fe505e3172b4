//! `--trim` and `--keep`.

use anyhow::Result;

use crate::{Folder, HIDDEN_CALLERS, HOST, assert_has, recorded};

#[test]
fn a_class_that_is_never_made_is_gone() -> Result<()> {
    let folder = Folder::with("tests/cases/whole-program/sealing.cs")?;
    assert_eq!(folder.build("--trim --preinit app.dll")?, "");
    assert_eq!((folder.holds("app.dll", "StormLighthouse")?, folder.holds("app.bc", "Storm")?), (true, false));
    Ok(())
}

#[test]
fn what_is_unused_goes_and_what_is_called_unseen_stays() -> Result<()> {
    let folder = Folder::with(HIDDEN_CALLERS)?;
    folder.build("--trim app.dll")?;
    let text = folder.output("dis app.bc")?;
    assert_eq!(text.lines().filter(|line| line.contains("Unused")).collect::<Vec<_>>(), [""; 0]);
    assert!(!folder.holds("app.bc", "Unused")?);
    assert_eq!(folder.output("run app.bc")?, recorded(HIDDEN_CALLERS)?);
    assert_has(&folder.output("check app.bc")?, "missing: 0, rejected: 0");
    Ok(())
}

#[test]
fn reaching_what_was_trimmed_names_it_and_the_pattern_that_keeps_it() -> Result<()> {
    let folder = Folder::with(HOST)?;
    folder.build("--trim app.dll")?;
    for (args, complaint, pattern) in [
        ("plugin Method", "The method Host.Secret was", "Host.Secret"),
        ("plugin Class", "The class Tools.Box`1 was", "Tools.Box`1"),
        ("plugin Subclass", "The constructor Dog..ctor was", "Dog..ctor"),
        ("plugin Activate", "The constructor Dog..ctor was", "Dog..ctor"),
        ("plugin Generic", "The constructor Dog..ctor was", "Dog..ctor"),
        ("plugin Blank", "Some methods of Dog were", "Dog"),
        ("plugin Inherited", "The method Clerk.Clone was", "Clerk.Clone"),
        ("plugin Methods", "Some methods of Host were", "Host"),
        ("plugin Classes", "Some classes were", "host"),
        ("plugin Attributes", "The class MarkAttribute was", "MarkAttribute"),
        ("class Tools.Box`1", "The class Tools.Box`1 was", "Tools.Box`1"),
        ("method Secret", "The method Host.Secret was", "Host.Secret"),
    ] {
        let wanted = format!("{complaint} trimmed from the assembly host. Build it with --keep '{pattern}'.");
        assert_has(&folder.failure(&format!("run app.bc {args}"))?, &wanted);
        folder.build(&format!("--trim app.dll --keep {pattern} -o kept.bc"))?;
        assert_eq!(folder.output(&format!("run kept.bc {args}"))?, folder.output(&format!("run app.dll {args}"))?);
    }
    Ok(())
}

#[test]
fn what_stayed_is_found_and_what_never_existed_is_not() -> Result<()> {
    let folder = Folder::with(HOST)?;
    folder.build("--trim app.dll")?;
    for (args, output) in
        [("plugin Kept", "1.0"), ("method Version", "1.0"), ("method No", "none"), ("class No", "none")]
    {
        assert_eq!(folder.output(&format!("run app.bc {args}"))?.trim_end(), output);
    }
    folder.build("--trim app.bc -o again.bc")?;
    assert_has(&folder.failure("run again.bc method Secret")?, "Host.Secret was trimmed");
    Ok(())
}

#[test]
fn the_build_warns_of_plug_ins_reflection_and_idle_patterns() -> Result<()> {
    let said = Folder::with(HOST)?.build("--trim app.dll --keep Nothing --keep Dog")?;
    assert_has(&said, "host.cs:13: Host.Main loads a plug-in (System.Reflection.Assembly.LoadFrom)");
    assert_has(&said, "host.cs:13: Host.Main uses reflection (System.Type.GetMethod)");
    assert_eq!(said.matches("matches nothing").count(), 1);
    assert_has(&said, "warning: --keep 'Nothing' matches nothing");
    Ok(())
}

#[test]
fn a_pattern_matches_whole_parts_of_a_name() -> Result<()> {
    let folder = Folder::with(HOST)?;
    let matching = ["Tools", "Box", "Tools.*", "*", "B*x", "Box::Open", "Tools.Box.Op*"].map(|pattern| (pattern, true));
    for (pattern, keeps) in matching.into_iter().chain(["Tool", "ox", "Box.Close"].map(|pattern| (pattern, false))) {
        folder.build(&format!("--trim app.dll --keep {pattern}"))?;
        assert_eq!(folder.holds("app.bc", "Open")?, keeps, "{pattern}");
    }
    Ok(())
}

#[test]
fn a_library_needs_a_pattern() -> Result<()> {
    let folder = Folder::with(HOST)?;
    assert_has(&folder.failure("build --trim extra.dll")?, "no entry point");
    assert_has(&folder.failure("build --keep Host app.dll")?, "--trim");
    folder.build("--trim extra.dll --keep Extra.Kept")?;
    assert_eq!((folder.holds("extra.bc", "Kept")?, folder.holds("extra.bc", "Puppy")?), (true, false));
    Ok(())
}
