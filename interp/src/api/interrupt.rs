//! Stops a `Vm` from another thread.

use std::fmt;

use interp_runtime::Interrupter;

/// Stops a [`Vm`](crate::Vm) from any thread. Get one from [`Vm::interrupt_handle`](crate::Vm::interrupt_handle).
///
/// ```
/// # use interp::{Error, Options, Vm};
/// let vm = Vm::new(Options::default())?;
/// let sleep = vm.base_library().class("System.Threading.Thread")?.function::<i32, ()>("Sleep")?;
///
/// let handle = vm.interrupt_handle();
/// std::thread::spawn(move || handle.interrupt());
/// assert!(matches!(sleep.call(3_600_000), Err(Error::Interrupted)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct InterruptHandle(pub(crate) Interrupter);

impl InterruptHandle {
    /// Ends the running call with [`Error::Interrupted`](crate::Error::Interrupted), or else the next one.
    ///
    /// This does not wait for the call to end, and does nothing once the `Vm` is dropped.
    pub fn interrupt(&self) {
        self.0.interrupt();
    }
}

impl fmt::Debug for InterruptHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InterruptHandle").finish_non_exhaustive()
    }
}
