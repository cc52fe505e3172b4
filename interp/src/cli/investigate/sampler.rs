//! Stops the program's thread with a timer signal, and notes where it stands.
//!
//! The kernel's CPU-time timers fire only at its ticks, which are too far apart for short runs. So the timer follows
//! the wall clock, and each sample is weighed by the CPU time that the thread has used since the last.

use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::io;
use std::time::{Duration, Instant};

use interp::{Glance, Inspector, Registers};
use interp_runtime::Activity;

const PERIOD: Duration = Duration::from_micros(500);
/// A thread that is in a native, and has used less time than this in a period, is waiting.
const WAITING: Duration = Duration::from_micros(60);
/// When there are this many, every other one is dropped, and they are taken half as often.
const MAX_SAMPLES: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    pub weight: Duration,
    pub glance: Glance,
}

struct Sampler<'a> {
    inspector: &'a Inspector<'a>,
    began: Instant,
    /// It never grows past its capacity, since a signal handler cannot allocate.
    samples: Vec<Sample>,
    ticks_per_sample: u32,
    /// The ticks and the CPU time since the last sample.
    ticks: u32,
    weight: Duration,
    cpu_time: Duration,
}

/// Deletes the timer when it is dropped. A signal that is still on its way arrives before that call returns.
struct Timer(libc::timer_t);

pub fn sample<R>(inspector: &Inspector, began: Instant, run: impl FnOnce() -> R) -> io::Result<(R, Vec<Sample>)> {
    let (samples, weight) = (Vec::with_capacity(MAX_SAMPLES), Duration::ZERO);
    let sampler = UnsafeCell::new(Sampler {
        inspector,
        began,
        samples,
        ticks_per_sample: 1,
        ticks: 0,
        weight,
        cpu_time: cpu_time(),
    });
    // SAFETY: the timer is dropped first, also by a panic, and until then only the handler uses the sampler.
    let timer = unsafe { Timer::start(sampler.get()) }?;
    let outcome = in_own_frame(run);
    drop(timer);
    Ok((outcome, sampler.into_inner().samples))
}

#[inline(never)]
fn in_own_frame<R>(run: impl FnOnce() -> R) -> R {
    run()
}

fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

impl Timer {
    /// # Safety
    /// The sampler must be for this thread's machine, and must be left alone until the timer is dropped.
    unsafe fn start(sampler: *mut Sampler) -> io::Result<Self> {
        let check = |status| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
        let period = libc::timespec { tv_sec: 0, tv_nsec: PERIOD.subsec_nanos().into() };
        // SAFETY: zeros are valid in these C structures, and the calls keep no pointer to them.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            check(libc::sigaction(libc::SIGPROF, &action, std::ptr::null_mut()))?;
            let mut event: libc::sigevent = std::mem::zeroed();
            (event.sigev_notify, event.sigev_notify_thread_id) = (libc::SIGEV_THREAD_ID, libc::gettid());
            (event.sigev_signo, event.sigev_value.sival_ptr) = (libc::SIGPROF, sampler.cast());
            let mut id = std::mem::zeroed();
            check(libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut id))?;
            let (timer, times) = (Self(id), libc::itimerspec { it_interval: period, it_value: period });
            check(libc::timer_settime(timer.0, 0, &times, std::ptr::null_mut())).map(|()| timer)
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
    // of the sampler that it carries. The signal is blocked while this runs.
    unsafe {
        if (*info).si_code == libc::SI_TIMER {
            let sampler = &mut *(*info).si_value().sival_ptr.cast::<Sampler>();
            let (pc, sp, general) = registers(&(*context.cast::<libc::ucontext_t>()).uc_mcontext);
            // The sampler lies in a frame that all managed code runs below.
            let stack = sp..std::ptr::from_ref(sampler) as usize;
            sampler.tick(sampler.inspector.glance(&Registers { pc, stack, general: &general }));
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

impl Sampler<'_> {
    fn tick(&mut self, glance: Glance) {
        let now = cpu_time();
        let used = now - std::mem::replace(&mut self.cpu_time, now);
        if glance.activity == Activity::Native && used < WAITING {
            return;
        }
        (self.ticks, self.weight) = (self.ticks + 1, self.weight + used);
        if self.ticks < self.ticks_per_sample {
            return;
        }
        self.samples.push(Sample { time: self.began.elapsed(), weight: self.weight, glance });
        (self.ticks, self.weight) = (0, Duration::ZERO);
        if self.samples.len() == MAX_SAMPLES {
            thin_out(&mut self.samples);
            self.ticks_per_sample *= 2;
        }
    }
}

/// Makes one sample of each two, with the weight of both.
fn thin_out(samples: &mut Vec<Sample>) {
    for index in 0..samples.len() / 2 {
        let (earlier, later) = (samples[2 * index], samples[2 * index + 1]);
        samples[index] = Sample { weight: earlier.weight + later.weight, ..later };
    }
    samples.truncate(samples.len() / 2);
}
