//! Linking in the assemblies that a program refers to.

use std::fs;

use anyhow::Result;

use crate::{Folder, assert_has};

const APP: &str = r#"module App
entry Program::Main
class Program {
    method static Main() {
        text: string = call [Middle]Middle::Name() -> string
        call System.Console::WriteLine(string), text
        return
    }
}"#;
const MIDDLE: &str = r#"module Middle
class public Middle {
    method public static Name() -> string {
        kind: System.Type = typeof [Base]Base
        name: string = call.virtual System.Type::get_AssemblyQualifiedName(this) -> string, kind
        return name
    }
    method public static Spare() { return }
}"#;
const BASE: &str = "module Base version 2.0.0.0\nclass public Base";

fn with_libraries() -> Result<Folder> {
    let folder = Folder::empty()?;
    fs::create_dir(folder.path("packages"))?;
    for (name, text) in [("App.bc", APP), ("Middle.bc", MIDDLE), ("packages/Base.bc", BASE)] {
        folder.assemble(name, text)?;
    }
    Ok(folder)
}

#[test]
fn linked_assemblies_keep_their_identity_and_need_no_files() -> Result<()> {
    let folder = with_libraries()?;
    assert_eq!(folder.build("App.bc --lib packages -v -o all.bc")?, "interp: linked Middle\ninterp: linked Base\n");
    fs::remove_file(folder.path("Middle.bc"))?;
    assert_has(&folder.output("run all.bc")?, "Base, Base, Version=2.0.0.0");
    // `Spare` is in a library, and nothing calls it.
    assert_has(&folder.output("check all.bc")?, "methods checked: 2, missing: 0");

    assert_eq!(folder.build("all.bc --trim -o small.bc")?, "");
    assert_eq!(folder.output("run small.bc")?, folder.output("run all.bc")?);
    assert_eq!((folder.holds("all.bc", "Spare")?, folder.holds("small.bc", "Spare")?), (true, false));
    Ok(())
}

#[test]
fn a_missing_assembly_is_a_warning_and_is_looked_for_at_run_time() -> Result<()> {
    let folder = with_libraries()?;
    assert_has(&folder.build("App.bc --trim --preinit -o most.bc")?, "warning: Middle refers to the assembly Base");
    assert_has(&folder.output("run most.bc --lib packages")?, "Base, Base");
    Ok(())
}

#[test]
fn a_damaged_library_stops_the_build() -> Result<()> {
    let folder = with_libraries()?;
    fs::write(folder.path("Middle.bc"), &folder.read("Middle.bc")?[..200])?;
    assert_has(&folder.failure("build App.bc -o all.bc")?, "Middle.bc: the file is truncated");
    assert!(!folder.path("all.bc").exists());
    Ok(())
}
