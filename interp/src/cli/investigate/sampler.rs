//! Stops the thread that has the turn with a timer signal, and notes where it stands.
//!
//! The kernel's CPU-time timers fire only at its ticks, which are too far apart for short runs. So the timer follows
//! the wall clock, and each sample is weighed by the CPU time that the program's threads have used since the last.
//!
//! A thread has the timer only during its turn. So a tick never sees a machine that another thread is changing.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use interp::{Glance, Inspector, Registers};
use interp_runtime::{Activity, SeatId};
use interp_sys::clock::thread_cpu_time;
use interp_sys::ticks::{Stopped, Ticker};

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

pub struct ThreadTime {
    pub name: Rc<str>,
    /// In its turns.
    pub cpu_time: Duration,
}

pub struct Sampler {
    inspector: Inspector<'static>,
    ticker: Ticker,
    /// Outside a tick, it is borrowed only while the ticker is stopped.
    record: Rc<RefCell<Record>>,
    threads: RefCell<HashMap<SeatId, ThreadTime>>,
}

struct Record {
    began: Instant,
    /// It never grows past its capacity, since a signal handler cannot allocate.
    samples: Vec<Sample>,
    ticks_per_sample: u32,
    /// The ticks and the CPU time since the last sample.
    ticks: u32,
    weight: Duration,
    /// The CPU time of turns that have ended since the last tick.
    carried: Duration,
    /// The CPU time that threads have used without the turn, and that no sample stands for yet.
    between_turns: Duration,
    /// The running thread's clock at the start of its turn, and at the last tick since.
    turn_start: Duration,
    cpu_time: Duration,
    /// An address above all of the running thread's managed frames.
    stack_top: usize,
}

impl Sampler {
    pub fn new(inspector: &Inspector<'static>, began: Instant) -> io::Result<Self> {
        let record = Rc::new(RefCell::new(Record {
            began,
            samples: Vec::with_capacity(MAX_SAMPLES),
            ticks_per_sample: 1,
            ticks: 0,
            weight: Duration::ZERO,
            carried: Duration::ZERO,
            between_turns: Duration::ZERO,
            turn_start: Duration::ZERO,
            cpu_time: Duration::ZERO,
            stack_top: 0,
        }));
        let (shared, viewer) = (record.clone(), inspector.clone());
        let on_tick = move |&Stopped { pc, stack_pointer, general }: &Stopped| {
            let Ok(mut record) = shared.try_borrow_mut() else { return };
            // SAFETY: these are the registers and the stack of the thread that has the turn, which is stopped.
            let glance = unsafe { viewer.glance(&Registers { pc, stack: stack_pointer..record.stack_top, general }) };
            record.tick(glance);
        };
        // SAFETY: a glance trusts nothing that it reads, and a tick only reads clocks and fills room that it already has.
        // Each thread stops the ticker before its turn ends.
        let ticker = unsafe { Ticker::new(PERIOD, Box::new(on_tick)) }?;
        // A system that gives no timer is found out before the program runs. The borrow keeps a tick from counting.
        let unused = record.borrow_mut();
        ticker.start()?;
        ticker.stop();
        drop(unused);
        Ok(Self { inspector: inspector.clone(), ticker, record, threads: RefCell::default() })
    }

    /// Samples the calling thread, which has the turn, while it runs managed code in `life`.
    #[inline(never)]
    pub fn follow_thread(&self, life: &mut dyn FnMut()) {
        let start = thread_cpu_time();
        self.begin_turn(&raw const start as usize, start);
        // A frame of its own puts all managed code below that address.
        std::hint::black_box(life)();
        self.end_turn();
    }

    pub fn follow_wait(&self, wait: &mut dyn FnMut()) {
        let (before, stack_top) = (self.end_turn(), self.record.borrow().stack_top);
        wait();
        let after = thread_cpu_time();
        self.add_time_between_turns(after - before);
        self.begin_turn(stack_top, after);
    }

    /// The samples, and the threads that have run, busiest first.
    pub fn finish(&self) -> (Vec<Sample>, Vec<ThreadTime>) {
        let mut threads: Vec<_> = self.threads.take().into_iter().collect();
        threads.sort_by_key(|(seat, thread)| (std::cmp::Reverse(thread.cpu_time), *seat));
        (self.record.borrow().samples.clone(), threads.into_iter().map(|(_, thread)| thread).collect())
    }

    fn begin_turn(&self, stack_top: usize, cpu_time: Duration) {
        let mut record = self.record.borrow_mut();
        (record.stack_top, record.turn_start, record.cpu_time) = (stack_top, cpu_time, cpu_time);
        drop(record);
        // A turn that gets no timer has no samples, and its time goes to the next one.
        let _ = self.ticker.start();
    }

    /// Gives the thread's clock.
    fn end_turn(&self) -> Duration {
        self.ticker.stop();
        let (now, record) = (thread_cpu_time(), &mut *self.record.borrow_mut());
        record.carried += now - record.cpu_time;
        let threads = &self.inspector.runtime().threads;
        let name = threads.name().unwrap_or_else(|| "main thread".into());
        let mut times = self.threads.borrow_mut();
        let before = times.get(&threads.identity()).map_or(Duration::ZERO, |thread| thread.cpu_time);
        times.insert(threads.identity(), ThreadTime { name, cpu_time: before + (now - record.turn_start) });
        now
    }

    /// Blocking calls and the switches themselves count as natives.
    fn add_time_between_turns(&self, used: Duration) {
        let record = &mut *self.record.borrow_mut();
        record.between_turns += used;
        if record.between_turns >= PERIOD {
            // SAFETY: this thread has the turn, and the stack that is shown is empty.
            let mut glance = unsafe { self.inspector.glance(&Registers { pc: 0, stack: 0..0, general: &[] }) };
            glance.activity = Activity::Native;
            let used = std::mem::take(&mut record.between_turns);
            record.add(glance, used);
        }
    }
}

impl Record {
    fn tick(&mut self, glance: Glance) {
        let now = thread_cpu_time();
        let used = now.saturating_sub(std::mem::replace(&mut self.cpu_time, now)) + std::mem::take(&mut self.carried);
        if glance.activity != Activity::Native || used >= WAITING {
            self.add(glance, used);
        }
    }

    fn add(&mut self, glance: Glance, used: Duration) {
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
