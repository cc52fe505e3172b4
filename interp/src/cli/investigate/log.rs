//! Keeps what the runtime and the compiler tell during a run. What can happen without end is only counted.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use interp_jit::events::{Compile, Deoptimization, Event, Invalidation, Observer, Reason};
use interp_runtime::world::{Class, Method};
use interp_runtime::{Pause, PauseKind, RuntimeObserver, TraceFrame};

use super::figures::{self, Tally};
use super::sampler::Sampler;
use super::timeline::Timeline;

/// The bytes of IR and assembly that are kept for the report. Later compiles go without.
const LISTINGS_BUDGET: usize = 64 << 20;

/// The deoptimizations of one method at one place for one reason.
pub struct Deoptimizations {
    pub time: Duration,
    pub first: Deoptimization,
    pub count: u64,
}

pub struct Discard {
    pub time: Duration,
    pub invalidation: Invalidation,
    /// How many running frames of the code went back to the interpreter for it.
    pub frames: u64,
}

#[derive(Default)]
pub struct Log {
    /// Each with the time at which it was installed.
    pub compiles: Vec<(Duration, Rc<Compile>)>,
    pub refusals: HashMap<Method, String>,
    pub deoptimizations: Vec<Deoptimizations>,
    pub discards: Vec<Discard>,
    /// Estimated from samples.
    pub allocated: Tally<Class, u64>,
    /// By class, and by the innermost frame that is not the base library's.
    pub thrown: Tally<(Class, Option<TraceFrame>), u64>,
    pub compile_times: Timeline,
    pub deoptimization_times: Timeline,
    pub collection_times: Timeline,
    deoptimizations_by_place: HashMap<(Method, TraceFrame, Reason), usize>,
    last_discards: HashMap<Method, usize>,
}

pub struct Listener {
    began: Instant,
    listings_budget: Cell<usize>,
    log: RefCell<Log>,
    pub sampler: Sampler,
}

impl Listener {
    pub fn new(began: Instant, wants_listings: bool, sampler: Sampler) -> Self {
        let listings_budget = Cell::new(if wants_listings { LISTINGS_BUDGET } else { 0 });
        Self { began, listings_budget, log: RefCell::default(), sampler }
    }

    pub fn take_log(&self) -> Log {
        self.log.take()
    }
}

impl Log {
    fn add_deoptimization(&mut self, time: Duration, event: &Deoptimization) {
        let place = (event.method, event.frames[0], event.reason);
        let index = *self.deoptimizations_by_place.entry(place).or_insert_with(|| {
            self.deoptimizations.push(Deoptimizations { time, first: event.clone(), count: 0 });
            self.deoptimizations.len() - 1
        });
        self.deoptimizations[index].count += 1;
        if let (Reason::Call | Reason::Prepare, Some(&index)) = (event.reason, self.last_discards.get(&event.method)) {
            self.discards[index].frames += 1;
        }
    }

    pub fn compiles_of(&self, method: Method) -> impl DoubleEndedIterator<Item = (usize, &Compile)> {
        let all = self.compiles.iter().map(|(_, compile)| &**compile).enumerate();
        all.filter(move |(_, compile)| compile.method == method)
    }

    pub fn deoptimization_count(&self) -> u64 {
        self.deoptimizations.iter().map(|same| same.count).sum()
    }

    pub fn code_size(&self) -> u64 {
        self.compiles.iter().map(|(_, compile)| compile.bytes as u64).sum()
    }
}

impl Observer for Listener {
    fn observe(&self, event: &Event) {
        let (time, log) = (self.began.elapsed(), &mut *self.log.borrow_mut());
        let describe = || event.line().words;
        match event {
            Event::Compiled(compile) => {
                let listed = compile.listing.as_ref().map_or(0, |listing| listing.ir.len() + listing.assembly.len());
                self.listings_budget.update(|budget| budget.saturating_sub(listed));
                log.compiles.push((time, compile.clone()));
                log.compile_times.add(time, &describe);
            }
            Event::Refused { method, reason, .. } => _ = log.refusals.insert(*method, reason.clone()),
            Event::Unplaced { .. } => {}
            Event::Deoptimized(deoptimization) => {
                log.add_deoptimization(time, deoptimization);
                log.deoptimization_times.add(time, &describe);
            }
            Event::Invalidated(invalidation) => {
                log.last_discards.insert(invalidation.method, log.discards.len());
                log.discards.push(Discard { time, invalidation: invalidation.clone(), frames: 0 });
                log.deoptimization_times.add(time, &describe);
            }
        }
    }

    fn wants_listing(&self) -> bool {
        self.listings_budget.get() > 0
    }
}

impl RuntimeObserver for Listener {
    fn allocated(&self, class: Class, bytes: u64) {
        self.log.borrow_mut().allocated.add(class, bytes);
    }

    fn collected(&self, pause: Pause) {
        let kind = match pause.kind {
            PauseKind::Minor => "minor",
            PauseKind::Major => "major",
            PauseKind::Slice => "slice",
        };
        let describe = || format!("{kind}, {}", figures::time(pause.length));
        self.log.borrow_mut().collection_times.add(self.began.elapsed(), &describe);
    }

    fn thrown(&self, class: Class, passed: &[TraceFrame]) {
        let thrower = passed.iter().find(|frame| frame.method.assembly.is_user_code()).or(passed.first());
        self.log.borrow_mut().thrown.add((class, thrower.copied()), 1);
    }

    fn around_thread(&self, life: &mut dyn FnMut()) {
        self.sampler.follow_thread(life);
    }

    fn around_wait(&self, wait: &mut dyn FnMut()) {
        self.sampler.follow_wait(wait);
    }
}
