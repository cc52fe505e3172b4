//! What the base library's locks, waits and timers are like after the host has stopped their threads.

use anyhow::Result;
use interp::{Error, Options, Vm};

use crate::{assert_fails, compiled};

#[test]
fn every_kind_of_lock_is_free_and_no_signal_is_lost() -> Result<()> {
    let vm = Vm::new(Options::default())?;
    let locks = vm.load_file(compiled("stopped_locks.cs")?)?.class("Locks")?;
    locks.function::<(), ()>("HoldAll")?.call(())?;
    let hang = locks.function::<(), bool>("Hang")?;
    vm.interrupt_handle().interrupt();
    assert_fails!(hang.call(()), Error::Interrupted);
    assert_eq!(locks.function::<(), String>("Stuck")?.call(())?, "");
    Ok(())
}
