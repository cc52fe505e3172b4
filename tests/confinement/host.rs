//! A `Vm`'s options for the framework, and the files that only a hostile compiler would write.

use std::process::Command;

use anyhow::Result;
use interp::{Class, Error, Options, Vm};
use tempfile::TempDir;

use crate::{compiled, damaged_installation, framework_folder, source, support};

fn closed() -> Result<Options> {
    let mut options = Options::default();
    // SAFETY: this is the SDK's own runtime.
    unsafe { options.use_framework_folder(framework_folder()?) };
    Ok(options)
}

fn guarded() -> Result<Options> {
    let mut options = closed()?;
    options.allow_framework = true;
    Ok(options)
}

fn guest(options: Options) -> Result<(Vm, Class)> {
    let vm = Vm::new(options)?;
    let class = vm.load_file(compiled("guest.cs")?)?.class("Guest")?;
    Ok((vm, class))
}

/// Assembles `NAME.bca`, and loads it.
fn assembled(name: &str, class: &str, options: Options) -> Result<(Vm, Class)> {
    let (folder, vm) = (TempDir::new()?, Vm::new(options)?);
    let file = folder.path().join("assembled.bc");
    support::succeed(Command::new(env!("CARGO_BIN_EXE_interp")).arg("asm").arg(source(name)).arg("-o").arg(&file))?;
    let class = vm.load_file(file)?.class(class)?;
    Ok((vm, class))
}

fn text(class: &Class, method: &str, argument: &str) -> Result<String, Error> {
    class.function::<String, String>(method)?.call(argument.to_owned())
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let error = result.expect_err("it should be refused").to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_vm_loads_nothing_of_dotnets_unless_it_is_allowed() -> Result<()> {
    let mut with_all_else = closed()?;
    (with_all_else.allow_files, with_all_else.allow_environment) = (true, true);
    with_all_else.library_folders.push(framework_folder()?);
    for options in [Options::default(), with_all_else] {
        let (_vm, guest) = guest(options)?;
        assert_refused(text(&guest, "Digits", "a12b"), "closed to confined code");
        assert_eq!(text(&guest, "Escape", "a b")?, "a%20b");
        assert_eq!(guest.function::<(), Vec<String>>("Loaded")?.call(())?, ["System.Private.CoreLib", "guest"]);
    }
    Ok(())
}

#[test]
fn a_host_allows_the_list_or_the_whole() -> Result<()> {
    let (_vm, listed) = guest(guarded()?)?;
    assert_eq!(text(&listed, "Digits", "a12b")?, "12");
    assert_refused(
        listed.function::<(), String>("Xml")?.call(()),
        "System.Private.Xml.Linq is closed to confined code",
    );

    let mut options = closed()?;
    // SAFETY: the guest is this test's own.
    unsafe { options.allow_whole_framework() };
    let (_vm, whole) = guest(options)?;
    assert_eq!(whole.function::<(), String>("Xml")?.call(())?, "b");
    Ok(())
}

#[test]
fn code_cannot_choose_the_installation() -> Result<()> {
    let (mut options, damaged) = (Options::default(), damaged_installation()?);
    (options.allow_framework, options.allow_environment) = (true, true);
    let (_vm, guest) = guest(options)?;
    guest.function::<String, ()>("Redirect")?.call(damaged.path().display().to_string())?;
    // The tests' own SDK need not be where a `Vm` looks.
    match text(&guest, "Digits", "a12b") {
        Ok(digits) => assert_eq!(digits, "12"),
        failed => assert_refused(failed, "no .NET 10 was found"),
    }
    Ok(())
}

#[test]
fn bytecode_reaches_no_more_than_csharp() -> Result<()> {
    let (_vm, direct) = assembled("direct.bca", "Direct", guarded()?)?;
    for (method, cause) in [
        ("Setter", "set_Index is private protected"),
        ("InternalType", "no type System.Text.Json.Serialization.Converters.Int32Converter"),
        ("Pointer", "--allow-unsafe"),
        ("PointerOverride", "FindFirstCharacterToEncode, which is unsafe"),
    ] {
        assert_refused(direct.function::<(), ()>(method)?.call(()), cause);
    }
    Ok(())
}

#[test]
fn a_linked_copy_has_only_its_files_trust() -> Result<()> {
    let (_vm, twin) = assembled("twin.bca", "Twin", closed()?)?;
    assert_refused(text(&twin, "Escape", "a.b"), "linked into the program has only its trust");

    let mut options = closed()?;
    // SAFETY: the guest is this test's own.
    unsafe { options.allow_unsafe() };
    let (_vm, twin) = assembled("twin.bca", "Twin", options)?;
    assert_eq!(text(&twin, "Escape", "a.b")?, "a.b");
    Ok(())
}

#[test]
fn the_trusted_copy_takes_a_linked_ones_place() -> Result<()> {
    let mut whole = closed()?;
    // SAFETY: the guest is this test's own.
    unsafe { whole.allow_whole_framework() };
    for options in [guarded()?, whole] {
        let (_vm, twin) = assembled("twin.bca", "Twin", options)?;
        assert_eq!(text(&twin, "Escape", "a.b")?, r"a\.b");
        assert_refused(twin.function::<i64, ()>("Forge")?.call(1), "Regex.Forge");
        assert_eq!(text(&twin, "Encode", "<")?, r"\u003C");
    }
    Ok(())
}
