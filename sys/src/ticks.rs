//! Stops a thread at regular times with `SIGPROF`, and shows where it stands.

use std::ffi::{c_int, c_void};
use std::time::Duration;
use std::{io, mem, ptr};

use crate::clock::timespec;
use crate::errors::checked;

/// The registers of the thread where it was stopped.
pub struct Stopped<'a> {
    pub pc: usize,
    pub stack_pointer: usize,
    /// Others, starting with those for the first two arguments of a C function.
    pub general: &'a [usize],
}

type OnTick<'a> = &'a mut dyn FnMut(&Stopped);

/// Calls `work` in a frame of its own, and meanwhile `on_tick` on the same thread, once in each period of the wall clock.
///
/// # Safety
/// `on_tick` runs in a signal handler, between any two instructions of `work`. It must not allocate, lock or panic, nor
/// rely on anything that `work` may be changing.
pub unsafe fn during<R>(period: Duration, mut on_tick: OnTick, work: impl FnOnce() -> R) -> io::Result<R> {
    // SAFETY: the timer is dropped first, also by a panic, and until then only the handler uses `on_tick`.
    let _timer = unsafe { Timer::start(period, &raw mut on_tick) }?;
    Ok(in_own_frame(work))
}

#[inline(never)]
fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Deletes the timer when it is dropped. A signal that is still on its way arrives before that call returns.
struct Timer(libc::timer_t);

impl Timer {
    /// # Safety
    /// `on_tick` must be fit for a signal handler, and must be left alone until the timer is dropped.
    unsafe fn start(period: Duration, on_tick: *mut OnTick) -> io::Result<Self> {
        let times = libc::itimerspec { it_interval: timespec(period), it_value: timespec(period) };
        // SAFETY: zeros are valid in these C structures, and the calls keep no pointer to them.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            checked(libc::sigaction(libc::SIGPROF, &action, ptr::null_mut()))?;

            let mut event: libc::sigevent = mem::zeroed();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_notify_thread_id = libc::gettid();
            event.sigev_signo = libc::SIGPROF;
            event.sigev_value.sival_ptr = on_tick.cast();
            let mut id = mem::zeroed();
            checked(libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut id))?;

            let timer = Self(id);
            checked(libc::timer_settime(timer.0, 0, &times, ptr::null_mut()))?;
            Ok(timer)
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        // SAFETY: the timer exists.
        unsafe { libc::timer_delete(self.0) };
    }
}

extern "C" fn on_signal(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both pointers. Only our timer sends this signal with this code, and only to the thread
    // of the closure that it carries. The signal is blocked while this runs.
    unsafe {
        if (*info).si_code == libc::SI_TIMER {
            let on_tick = &mut *(*info).si_value().sival_ptr.cast::<OnTick>();
            let (pc, stack_pointer, general) = registers(&(*context.cast::<libc::ucontext_t>()).uc_mcontext);
            on_tick(&Stopped { pc, stack_pointer, general: &general });
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn registers(machine: &libc::mcontext_t) -> (usize, usize, [usize; 9]) {
    use libc::{REG_R12, REG_R13, REG_R14, REG_R15, REG_RAX, REG_RBP, REG_RBX, REG_RDI, REG_RIP, REG_RSI, REG_RSP};
    let read = |register: c_int| machine.gregs[register as usize] as usize;
    let general = [REG_RDI, REG_RSI, REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15, REG_RAX];
    (read(REG_RIP), read(REG_RSP), general.map(read))
}

#[cfg(target_arch = "aarch64")]
fn registers(machine: &libc::mcontext_t) -> (usize, usize, [usize; 31]) {
    (machine.pc as usize, machine.sp as usize, machine.regs.map(|bits| bits as usize))
}

/// Samples still tell the activity, but not the interpreted method.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn registers(_: &libc::mcontext_t) -> (usize, usize, [usize; 0]) {
    (0, usize::MAX, [])
}
