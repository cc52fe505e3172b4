//! Native code in a `Vm`.

use std::fs;
use std::process::Command;

use anyhow::Result;
use interp::{Class, Options, Vm};

use crate::Program;
use crate::support::{dotnet_root, succeed};

fn guest(allows_native_code: bool) -> Result<(Vm, Class)> {
    guest_with(Options::default(), allows_native_code)
}

fn guest_with(mut options: Options, allows_native_code: bool) -> Result<(Vm, Class)> {
    (options.allow_files, options.allow_environment) = (true, true);
    // SAFETY: the guest is our own, and the folder is the SDK's.
    unsafe {
        options.use_framework_folder(dotnet_root()?.to_owned());
        options.allow_whole_framework();
        if allows_native_code {
            options.allow_native_libraries();
        }
    }
    let vm = Vm::new(options)?;
    let class = vm.load_file(Program::named("guest")?.assembly)?.class("Guest")?;
    Ok((vm, class))
}

#[test]
fn a_vm_refuses_native_code_unless_the_host_allows_it() -> Result<()> {
    let (_vm, class) = guest(false)?;
    for method in ["Sum", "Child"] {
        let error = format!("{:?}", class.function::<i32, i32>(method)?.call(3).unwrap_err());
        assert!(error.contains("P/Invoke is not allowed"), "{error}");
    }
    Ok(())
}

#[test]
fn a_binding_wins_even_once_the_import_is_compiled() -> Result<()> {
    let (_vm, class) = guest(true)?;
    let sum = class.function::<i32, i32>("Sum")?;
    assert_eq!(sum.call(5000)?, 5000);
    class.bind("abs", |_, _: i32| Ok(2))?;
    assert_eq!(sum.call(5000)?, 10_000);
    Ok(())
}

#[test]
fn a_binding_wins_while_the_import_is_being_compiled() -> Result<()> {
    for calls in 1..=24 {
        let mut options = Options::default();
        options.stress_background = Some(calls as u64);
        let (_vm, class) = guest_with(options, true)?;
        let sum = class.function::<i32, i32>("Sum")?;
        assert_eq!(sum.call(calls)?, calls);
        class.bind("abs", |_, _: i32| Ok(2))?;
        assert_eq!(sum.call(1000)?, 2000, "bound after {calls} calls");
    }
    Ok(())
}

fn handled_signals() -> Result<Option<u64>> {
    // The C library keeps those from 32 up for its threads.
    let status = fs::read_to_string("/proc/self/status")?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    Ok(mask.map(|mask| u64::from_str_radix(mask.trim(), 16)).transpose()?.map(|mask| mask & 0x7fff_ffff))
}

#[test]
fn two_vms_each_start_children_and_install_no_handler() -> Result<()> {
    // The first wait for a child installs one of the tests' own, and another test may be about to make that.
    succeed(&mut Command::new("true"))?;
    let (first, second) = (guest(true)?, guest(true)?);
    let before = handled_signals()?;
    assert_eq!(first.1.function::<i32, i32>("Child")?.call(3)?, 3);
    assert_eq!(second.1.function::<i32, i32>("Child")?.call(4)?, 4);
    drop(first);
    assert_eq!(second.1.function::<i32, i32>("Child")?.call(5)?, 5);
    assert_eq!(handled_signals()?, before);
    Ok(())
}

#[test]
fn a_vm_can_be_dropped_while_a_thread_is_blocked_in_native_code() -> Result<()> {
    let (vm, class) = guest(true)?;
    assert!(class.function::<(), bool>("Strand")?.call(())?);
    drop(vm);
    assert!(class.function::<(), bool>("Strand").is_err());
    Ok(())
}
