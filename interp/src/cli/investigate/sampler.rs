//! Stops the program's thread with a timer signal, and notes where it stands.
//!
//! The kernel's CPU-time timers fire only at its ticks, which are too far apart for short runs. So the timer follows
//! the wall clock, and each sample is weighed by the CPU time that the thread has used since the last.

use std::io;
use std::time::{Duration, Instant};

use interp::{Glance, Inspector, Registers};
use interp_runtime::Activity;
use interp_sys::clock::thread_cpu_time;
use interp_sys::ticks::{self, Stopped};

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

struct Sampler {
    began: Instant,
    /// It never grows past its capacity, since a signal handler cannot allocate.
    samples: Vec<Sample>,
    ticks_per_sample: u32,
    /// The ticks and the CPU time since the last sample.
    ticks: u32,
    weight: Duration,
    cpu_time: Duration,
}

pub fn sample<R>(inspector: &Inspector, began: Instant, run: impl FnOnce() -> R) -> io::Result<(R, Vec<Sample>)> {
    let mut sampler = Sampler {
        began,
        samples: Vec::with_capacity(MAX_SAMPLES),
        ticks_per_sample: 1,
        ticks: 0,
        weight: Duration::ZERO,
        cpu_time: thread_cpu_time(),
    };
    // All managed code runs below this frame.
    let stack_top = &raw const sampler as usize;
    let mut on_tick = |&Stopped { pc, stack_pointer, general }: &Stopped| {
        // SAFETY: these are the registers and the stack of the machine's thread, which is stopped.
        sampler.tick(unsafe { inspector.glance(&Registers { pc, stack: stack_pointer..stack_top, general }) });
    };
    // SAFETY: a glance trusts nothing that it reads, and a tick only reads clocks and fills room that it already has.
    let outcome = unsafe { ticks::during(PERIOD, &mut on_tick, run) }?;
    Ok((outcome, sampler.samples))
}

impl Sampler {
    fn tick(&mut self, glance: Glance) {
        let now = thread_cpu_time();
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
