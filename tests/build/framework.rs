//! Linking in .NET's own assemblies, and checking a program that uses them.

use std::fs;

use anyhow::Result;
use interp_bytecode::Module;

use crate::support::dotnet_root;
use crate::{Folder, STATIC_STATE, assert_has, recorded};

const PATTERNS: &str = "tests/cases/framework/patterns.cs";
const DELEGATES: &str = "tests/cases/framework/expression_delegates.cs";
const BY_NAME: &str = "tests/build/by_name.cs";
const NO_DOTNET: &str = "--framework nowhere";
const COPYRIGHT: &str = "Copyright (c) .NET Foundation and Contributors";

/// Holds the program, and a link named `dotnet` to an installation.
fn with_dotnet(source: &str) -> Result<Folder> {
    let folder = Folder::with(source)?;
    std::os::unix::fs::symlink(dotnet_root()?, folder.path("dotnet"))?;
    Ok(folder)
}

fn open(folder: &Folder, name: &str) -> Result<Module> {
    Ok(Module::open(folder.read(name)?.into())?)
}

#[test]
fn a_built_program_holds_what_it_reaches_and_needs_no_dotnet() -> Result<()> {
    let folder = with_dotnet(PATTERNS)?;
    assert_eq!(folder.build("app.dll --framework dotnet -o whole.bc")?, "");
    assert_eq!(folder.build("app.dll --framework dotnet --trim -o small.bc")?, "");
    assert_eq!(folder.build(&format!("whole.bc {NO_DOTNET} --trim -o again.bc"))?, "");
    for file in ["whole.bc", "small.bc", "again.bc"] {
        assert_eq!(folder.output(&format!("run {file} {NO_DOTNET}"))?, recorded(PATTERNS)?);
        assert_has(&folder.output(&format!("check {file} {NO_DOTNET}"))?, "missing: 0, rejected: 0");
        assert!(folder.holds(file, COPYRIGHT)?);
    }
    assert!(folder.read("small.bc")?.len() < folder.read("whole.bc")?.len());

    let whole = open(&folder, "whole.bc")?;
    let linked: Vec<_> = whole.linked().map(|(name, _)| name).collect();
    assert!(linked.contains(&"System.Text.RegularExpressions"), "{linked:?}");
    assert!(linked.len() < 8 && !linked.contains(&"System.Runtime"), "{linked:?}");
    Ok(())
}

#[test]
fn only_borrowed_classes_are_taken_from_the_core_library() -> Result<()> {
    let folder = with_dotnet("tests/cases/framework/borrowed_types.cs")?;
    folder.build("app.dll --framework dotnet")?;
    let built = open(&folder, "app.bc")?;
    let (_, core) = built.linked().find(|&(name, _)| name == "System.Private.CoreLib").expect("vectors are borrowed");
    let core = Module::open(core.to_vec().into())?;
    assert!(core.find_class("System.Runtime.Intrinsics.Vector128")?.is_some());
    for name in ["System.Object", "System.RuntimeType", "System.Collections.Generic.List`1"] {
        assert!(core.find_class(name)?.is_none(), "{name} is linked in");
    }
    Ok(())
}

#[test]
fn the_notice_is_shown_and_survives_the_text_form() -> Result<()> {
    let folder = with_dotnet(PATTERNS)?;
    folder.build("app.dll --framework dotnet --trim")?;
    folder.build("app.dll --framework dotnet --trim -o twin.bc")?;
    assert!(folder.read("app.bc")? == folder.read("twin.bc")?, "two builds differ");
    let text = folder.output("dis app.bc")?;
    assert!(text.lines().take(10).any(|line| line == format!("// {COPYRIGHT}")));
    fs::write(folder.path("text.bca"), text)?;
    folder.output("asm text.bca")?;
    assert!(folder.read("text.bc")? == folder.read("app.bc")?, "`dis` and `asm` changed the bytes");
    Ok(())
}

#[test]
fn a_program_that_needs_none_of_it_gets_none() -> Result<()> {
    let folder = with_dotnet(STATIC_STATE)?;
    folder.build("app.dll --framework dotnet -o with.bc")?;
    assert_eq!(folder.build(&format!("app.dll {NO_DOTNET} -o without.bc"))?, "");
    assert!(folder.read("with.bc")? == folder.read("without.bc")?, "an installed .NET changed the build");
    assert!(!folder.holds("with.bc", COPYRIGHT)?);
    Ok(())
}

#[test]
fn a_class_is_linked_for_its_name_and_a_trimmed_one_is_an_error() -> Result<()> {
    const UNUSED: &str = "System.Text.RegularExpressions.RegexCompilationInfo";
    let folder = with_dotnet(BY_NAME)?;
    folder.build("app.dll --framework dotnet --trim")?;
    assert_eq!(folder.output(&format!("run app.bc {NO_DOTNET}"))?, "12\nBitVector32\n");
    let computed = folder.interp(&format!("run app.bc {NO_DOTNET} System.Data.DataSet,System.Data.Common"))?;
    assert_eq!(computed.stdout, b"12\nnull\n");
    assert_has(&computed.stderr, "interp: missing: the assembly System.Data.Common is one of .NET's");
    let search = format!("run app.bc {NO_DOTNET} {UNUSED},System.Text.RegularExpressions");
    assert_has(&folder.failure(&search)?, &format!("Build it with --keep '{UNUSED}'"));
    folder.build(&format!("app.dll --framework dotnet --trim --keep {UNUSED}"))?;
    assert_eq!(folder.output(&search)?, "12\nRegexCompilationInfo\n");
    Ok(())
}

#[test]
fn a_report_leads_past_linked_code_to_the_programs_own_line() -> Result<()> {
    let folder = with_dotnet("tests/build/bad_pattern.cs")?;
    folder.build("app.dll --framework dotnet --trim")?;
    folder.output(&format!("run app.bc {NO_DOTNET} --report report.html"))?;
    let report = fs::read_to_string(folder.path("report.html"))?;
    let (_, from_exception) = report.rsplit_once("RegexParseException</").expect("the exception is listed");
    assert_has(from_exception.split("</tr>").next().unwrap_or_default(), "bad_pattern.cs:2");
    Ok(())
}

#[test]
fn profiles_statics_and_machine_code_work_with_framework_code() -> Result<()> {
    let folder = with_dotnet(DELEGATES)?;
    folder.output("run --framework dotnet --save-profile app.profile app.dll")?;
    folder.build("app.dll --framework dotnet --preinit --profile app.profile --ready-to-run")?;
    assert_eq!(folder.output(&format!("run app.bc --allow-native {NO_DOTNET}"))?, recorded(DELEGATES)?);
    Ok(())
}

#[test]
fn stored_statics_do_not_tie_a_file_to_its_linked_copy() -> Result<()> {
    let folder = with_dotnet("tests/build/framework_statics.cs")?;
    assert_has(&folder.build("app.dll --framework dotnet --preinit --trim -v")?, "preinitialized Flags");
    for flags in ["--framework dotnet --deny-io --allow-framework", "--framework nowhere --allow-unsafe", NO_DOTNET] {
        assert_eq!(folder.output(&format!("run app.bc {flags}"))?, "5\n");
    }
    Ok(())
}

#[test]
fn check_and_build_name_what_no_framework_supplies() -> Result<()> {
    let folder = with_dotnet(PATTERNS)?;
    assert_has(&folder.output("check app.dll --framework dotnet")?, "missing: 0, rejected: 0");
    let absent = "Regex, and nowhere does not hold .NET 10";
    for (flags, cause) in [(NO_DOTNET, absent), ("--framework dotnet --deny-io", "closed to confined code")] {
        let outcome = folder.interp(&format!("check app.dll {flags}"))?;
        assert_eq!(outcome.status.code(), Some(1));
        assert_has(&String::from_utf8(outcome.stdout)?, cause);
    }
    assert_has(&folder.build(&format!("app.dll {NO_DOTNET}"))?, absent);
    Ok(())
}

#[test]
fn a_plug_ins_linked_copy_does_not_replace_the_one_in_use() -> Result<()> {
    let (plugin, host) = (with_dotnet(PATTERNS)?, with_dotnet("tests/build/regex_host.cs")?);
    plugin.build("app.dll --framework dotnet --trim")?;
    fs::write(host.path("plugin.bc"), plugin.read("app.bc")?)?;
    assert_eq!(host.output("run app.dll --framework dotnet")?, "12True\n");
    Ok(())
}
