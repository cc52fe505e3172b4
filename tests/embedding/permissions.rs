//! What code can reach outside its runtime, with each permission and with none.

use std::fs;

use anyhow::Result;
use interp::{Class, Error, Options, Vm};

use crate::{assert_fails, compiled};

const NONE: [&str; 0] = [];

fn routes(grant: impl FnOnce(&mut Options)) -> Result<(Vm, Class)> {
    let mut options = Options::default();
    grant(&mut options);
    let vm = Vm::new(options)?;
    let class = vm.load_file(compiled("routes.cs")?)?.class("Routes")?;
    Ok((vm, class))
}

fn open(routes: &Class, kind: &str) -> Result<Vec<String>, Error> {
    routes.function::<(), _>(kind)?.call(())
}

#[test]
fn files_need_their_permission() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("inner/file");
    fs::create_dir(file.with_file_name(""))?;
    fs::write(&file, "secret")?;
    let walk = |routes: &Class, kind| routes.function::<String, Vec<String>>(kind)?.call(file.display().to_string());

    let (_vm, denied) = routes(|options| (options.allow_environment, options.allow_exit) = (true, true))?;
    assert_eq!(walk(&denied, "Files")?, NONE);
    assert_eq!(walk(&denied, "Reading")?, NONE);
    assert_eq!(crate::support::find(folder.path(), "**/*")?, [folder.path().join("inner"), file.clone()]);
    assert_eq!(fs::read_to_string(&file)?, "secret");

    let (_vm, granted) = routes(|options| options.allow_files = true)?;
    assert_eq!(walk(&granted, "Reading")?, ["read", "list"]);
    let (_vm, both) = routes(|options| (options.allow_files, options.allow_environment) = (true, true))?;
    assert_eq!(walk(&both, "Reading")?, ["read", "list", "enter"]);
    Ok(())
}

#[test]
fn code_loads_assemblies_only_with_files() -> Result<()> {
    let folder = compiled("routes.cs")?.with_file_name("");
    let (_vm, denied) = routes(|options| options.library_folders.push(folder))?;
    assert_eq!(open(&denied, "Assemblies")?, NONE);
    let (_vm, granted) = routes(|options| options.allow_files = true)?;
    let by_context = ["context by name", "context by path", "context by image", "name of a file"];
    assert_eq!(open(&granted, "Assemblies")?, [["Load", "GetType", "LoadFrom", "LoadFile"], by_context].concat());
    Ok(())
}

#[test]
fn references_are_found_only_where_the_host_allows() -> Result<()> {
    let extra = compiled("routes.cs")?.with_file_name("extra.dll");
    let name = |grant: &dyn Fn(&mut Options)| {
        let mut options = Options::default();
        grant(&mut options);
        let vm = Vm::new(options)?;
        vm.load_file(&extra)?.class("Extra")?.function::<(), String>("Name")?.call(())
    };
    assert_fails!(name(&|_| {}), Error::Exception(e) if e.type_name() == "System.IO.FileNotFoundException");
    assert_eq!(name(&|options| options.allow_files = true)?, "Shared");
    assert_eq!(name(&|options| options.library_folders.push(extra.with_file_name("")))?, "Shared");
    Ok(())
}

#[test]
fn the_environment_needs_its_permission() -> Result<()> {
    let (_vm, denied) = routes(|_| {})?;
    assert_eq!(open(&denied, "Variables")?, NONE);
    assert_eq!(denied.function::<(), String>("Identity")?.call(())?, "localhost  00:00:00");
    let (_vm, with_files) = routes(|options| options.allow_files = true)?;
    assert_eq!(open(&with_files, "Variables")?, ["directory"]);
    let (_vm, granted) = routes(|options| options.allow_environment = true)?;
    assert_eq!(open(&granted, "Variables")?, ["one", "all", "expand", "process", "executable", "kernel", "directory"]);
    Ok(())
}

#[test]
fn exiting_needs_its_permission() -> Result<()> {
    let (_vm, denied) = routes(|options| (options.allow_files, options.allow_environment) = (true, true))?;
    assert!(!denied.function::<i32, bool>("Exit")?.call(7)?);
    let (_vm, granted) = routes(|options| options.allow_exit = true)?;
    assert_fails!(granted.function::<i32, bool>("Exit")?.call(7), Error::Exit(7));
    Ok(())
}

#[test]
fn pointers_need_their_own_permission() -> Result<()> {
    let text =
        "class Raw {\nmethod public static Use() {\nsize: i64 = const 8\nblock: u8* = stackalloc size\nreturn\n}\n}";
    let bytes = interp_bytecode::write(&interp_bytecode::assemble(text)?);
    let call = |options| Vm::new(options)?.load_bytes(bytes.clone())?.class("Raw")?.function::<(), ()>("Use")?.call(());
    let mut options = Options::default();
    options.allow_files = true;
    let refusal = call(options.clone()).expect_err("pointers are refused").to_string();
    assert!(refusal.contains("using pointers is not memory-safe"), "{refusal}");
    // SAFETY: the method only reserves some of its own stack.
    unsafe { options.allow_unsafe() };
    Ok(call(options)?)
}
