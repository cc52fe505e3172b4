//! The clocks that `std` lacks, or whose readings it hides.

use std::time::Duration;

/// The time since the machine started.
#[inline]
pub fn monotonic() -> Duration {
    read(libc::CLOCK_MONOTONIC)
}

/// The same as of the kernel's last tick, a few milliseconds ago at most. It is several times quicker to read.
#[inline]
pub fn coarse_monotonic() -> Duration {
    #[cfg(target_os = "linux")]
    return read(libc::CLOCK_MONOTONIC_COARSE);
    #[cfg(not(target_os = "linux"))]
    monotonic()
}

/// The time of day.
#[inline]
pub fn since_unix_epoch() -> Duration {
    read(libc::CLOCK_REALTIME)
}

/// The CPU time that the calling thread has used. A signal handler may ask.
pub fn thread_cpu_time() -> Duration {
    read(libc::CLOCK_THREAD_CPUTIME_ID)
}

pub struct CpuTime {
    pub user: Duration,
    pub kernel: Duration,
}

pub fn process_cpu_time() -> CpuTime {
    // SAFETY: zeros are valid for the structure, which the call only fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    CpuTime { user: duration(usage.ru_utime), kernel: duration(usage.ru_stime) }
}

#[inline]
fn read(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: this only fills in the structure.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

pub(crate) fn timespec(time: Duration) -> libc::timespec {
    libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() }
}
