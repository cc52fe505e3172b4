//! Calls that compiled code makes straight to C, and each way back to the general path.
//!
//! `direct.out` is what .NET prints, but for two things. There a call stays direct to the end, and an import that is
//! already bound runs even though its static constructor has failed.

use std::cell::RefCell;
use std::fs;

use anyhow::Result;
use interp::{Error, Function, Options, Vm};

use crate::{Program, output_of, source};

#[test]
fn a_direct_call_ends_with_the_first_thread_or_callback() -> Result<()> {
    let (program, expected) = (Program::named("direct")?, fs::read_to_string(source("direct", "out"))?);
    for flags in ["--jit-threshold 30", "--jit-threshold 5 --osr-threshold 5 --stress-gc"] {
        for way in ["thread", "callback"] {
            let output = output_of(program.command(&format!("run {flags}"))?.arg(way))?;
            assert_eq!(output, expected, "{flags}, {way}");
        }
    }
    Ok(())
}

thread_local! {
    static GUEST: RefCell<Option<Function<(), i32>>> = const { RefCell::new(None) };
}

/// C calls this behind the runtime's back. Gives 1 if the `Vm` refuses to run C#.
extern "C" fn disturb() -> i32 {
    GUEST.with_borrow(|count| matches!(count.as_ref().map(|count| count.call(())), Some(Err(Error::Busy))).into())
}

#[test]
fn a_host_cannot_come_back_during_a_direct_call_but_can_bind_it_later() -> Result<()> {
    let program = Program::named("direct")?;
    let folder = program.folder.path();
    fs::copy(folder.join("runtimes/linux-x64/native/libpartner.so"), folder.join("libpartner.so"))?;
    let mut options = Options::default();
    options.allow_files = true;
    options.jit_threshold = 30;
    // SAFETY: the program is our own.
    unsafe { options.allow_native_libraries() };
    let vm = Vm::new(options)?;
    let class = vm.load_file(&program.assembly)?.class("Hosted")?;
    GUEST.set(Some(class.function("CountDirect")?));
    let told = class.function::<i64, String>("BeDisturbed")?.call(disturb as *const () as i64);
    GUEST.take();
    assert_eq!(told?, "direct: 1, refused: 1");

    let count = class.function::<(), i32>("CountDirect")?;
    count.call(())?;
    assert!(count.call(())? > 0);
    class.bind("is_direct", |_, (): ()| Ok(0))?;
    assert_eq!(count.call(())?, 0);
    Ok(())
}
