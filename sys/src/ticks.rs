//! Stops a thread at regular times with `SIGPROF`, and shows where it stands.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::time::Duration;
use std::{io, mem, ptr};

use crate::clock::{monotonic, timespec};
use crate::errors::checked;

/// The registers of the thread where it was stopped.
pub struct Stopped<'a> {
    pub pc: usize,
    pub stack_pointer: usize,
    /// Others, starting with those for the first two arguments of a C function.
    pub general: &'a [usize],
}

type OnTick = Box<dyn Fn(&Stopped)>;

/// Ticks once in each period of the wall clock, on one thread at a time.
pub struct Ticker {
    // First, since it points to `on_tick`.
    timer: Cell<Option<Timer>>,
    period: Duration,
    /// Boxed again, since a signal carries only a thin pointer.
    on_tick: Box<OnTick>,
}

impl Ticker {
    /// # Safety
    /// `on_tick` runs in a signal handler, between any two instructions of the thread that has started the ticker. It must
    /// not allocate, lock or panic, nor rely on anything that the thread may be changing. That thread must be the one to stop it.
    pub unsafe fn new(period: Duration, on_tick: OnTick) -> io::Result<Self> {
        // SAFETY: zeros are valid for the action, and the call keeps no pointer to it.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            checked(libc::sigaction(libc::SIGPROF, &action, ptr::null_mut()))?;
        }
        Ok(Self { timer: Cell::new(None), period, on_tick: Box::new(on_tick) })
    }

    /// Ticks on the calling thread from now on. The moments do not depend on this one, so that a short stretch has its
    /// fair chance of a tick.
    pub fn start(&self) -> io::Result<()> {
        let now = monotonic();
        let into_period = Duration::from_nanos((now.as_nanos() % self.period.as_nanos()) as u64);
        let first = now - into_period + self.period;
        let times = libc::itimerspec { it_interval: timespec(self.period), it_value: timespec(first) };
        // SAFETY: zeros are valid in these C structures, and the calls keep no pointer to them. `on_tick` outlives the timer.
        unsafe {
            let mut event: libc::sigevent = mem::zeroed();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_notify_thread_id = libc::gettid();
            event.sigev_signo = libc::SIGPROF;
            event.sigev_value.sival_ptr = ptr::from_ref(&*self.on_tick).cast_mut().cast();
            let mut id = mem::zeroed();
            checked(libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut id))?;
            self.timer.set(Some(Timer(id)));
            checked(libc::timer_settime(id, libc::TIMER_ABSTIME, &times, ptr::null_mut())).map(drop)
        }
    }

    pub fn stop(&self) {
        self.timer.take();
    }
}

/// Deletes the timer when it is dropped. No signal of its comes after that.
struct Timer(libc::timer_t);

impl Drop for Timer {
    fn drop(&mut self) {
        // SAFETY: the timer exists.
        unsafe { libc::timer_delete(self.0) };
    }
}

extern "C" fn on_signal(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both pointers. Only our timer sends this signal with this code, and the closure
    // that it carries is alive. The signal is blocked while this runs.
    unsafe {
        if (*info).si_code == libc::SI_TIMER {
            let on_tick = &*(*info).si_value().sival_ptr.cast::<OnTick>();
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
