//! Everything that has been learnt about one method, from the interpreter and from failed compiled code.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::BTreeMap;

use crate::cost::Reading;
use crate::{ReceiverProfile, Samples};

/// The directions of one branch, or the uses of one `switch` case.
#[derive(Debug, Default)]
pub struct BranchProfile {
    pub taken: Cell<u64>,
    pub skipped: Cell<u64>,
    /// The branch's [threshold](MethodProfile::threshold), or [`WATCHED`].
    stops_at: Cell<u64>,
}

/// Every count has reached this.
const WATCHED: u64 = 0;

impl BranchProfile {
    /// A backward branch leaves the interpreter's fast path once `taken` reaches this.
    #[inline(always)]
    pub fn stops_at(&self) -> u64 {
        self.stops_at.get()
    }

    fn key(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

/// A guess that compiled code can make about one site. A saved profile lists failures in the order of these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speculation {
    /// Code that has not run yet will not run.
    Unreached = 0,
    /// The receiver is one that the site has seen.
    ProfiledReceiver = 1,
    /// The receiver is the one that the caller was seen to store.
    PredictedReceiver = 2,
    /// The checks in this loop may be made once, ahead of it.
    HoistedChecks = 3,
}

#[derive(Debug, Default)]
pub struct MethodProfile {
    pub calls: Cell<u64>,
    /// Those of `calls` that came from compiled code.
    pub calls_from_compiled: Cell<u64>,
    /// The method asks for compiled code once `calls` reaches this.
    pub compile_at: Cell<u64>,
    /// How many times compiled code for this method has been thrown away.
    pub invalidations: Cell<u32>,
    /// The counts began as those of a training run, in which the method or one of its loops got hot.
    pub was_hot: Cell<bool>,
    /// Its quick code has run for long enough to pay for a full compile.
    pub is_hot: Cell<bool>,
    /// How often its code has been thrown away because a static changed.
    pub changed_statics: Cell<u8>,
    /// The heap had no room for an object that its code had put off making. That is a fact of this run, so it is not saved.
    pub has_met_full_heap: Cell<bool>,
    /// The work up to here has gone towards earlier compiles.
    pub(crate) paid_up_to: Cell<Reading>,
    /// Whether the cost model has ever had it compiled from its start, and from a loop.
    pub(crate) has_call_code: Cell<bool>,
    pub(crate) has_loop_code: Cell<bool>,
    pub branches: Box<[BranchProfile]>,
    pub receivers: Box<[ReceiverProfile]>,
    /// None until its full code has taken one.
    pub samples: RefCell<Option<Box<Samples>>>,
    failures: OnceCell<Box<Failures>>,
    watches: OnceCell<Box<Watches>>,
}

/// The key and the threshold of each branch that is watched.
type Watches = RefCell<Vec<(usize, u64)>>;

/// How often each guess has failed at each op.
type Failures = RefCell<BTreeMap<(Speculation, u32), u32>>;

impl MethodProfile {
    pub fn new(branches: usize, receivers: usize) -> Self {
        Self {
            branches: (0..branches).map(|_| BranchProfile::default()).collect(),
            receivers: (0..receivers).map(|_| ReceiverProfile::default()).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn is_only_entered_in_loops(&self) -> bool {
        self.has_loop_code.get() && !self.has_call_code.get()
    }

    pub fn never_compile(&self) {
        self.compile_at.set(u64::MAX);
        self.branches.iter().for_each(|branch| self.set_threshold(branch, u64::MAX));
    }

    /// One of this method's backward branches asks for compiled code once its `taken` reaches this.
    #[inline]
    pub fn threshold(&self, branch: &BranchProfile) -> u64 {
        self.watched_threshold(branch).map_or(branch.stops_at(), |threshold| *threshold)
    }

    #[inline]
    pub fn set_threshold(&self, branch: &BranchProfile, threshold: u64) {
        match self.watched_threshold(branch) {
            Some(mut kept) => *kept = threshold,
            None => branch.stops_at.set(threshold),
        }
    }

    /// Makes a branch that is not yet watched stop each time that it is taken, whatever becomes of its threshold.
    pub fn watch(&self, branch: &BranchProfile) {
        self.watches.get_or_init(Box::default).borrow_mut().push((branch.key(), branch.stops_at.replace(WATCHED)));
    }

    pub fn end_watch(&self, branch: &BranchProfile) {
        branch.stops_at.set(self.threshold(branch));
        if let Some(watches) = self.watches.get() {
            watches.borrow_mut().retain(|&(key, _)| key != branch.key());
        }
    }

    #[inline]
    fn watched_threshold(&self, branch: &BranchProfile) -> Option<RefMut<'_, u64>> {
        if branch.stops_at() != WATCHED {
            return None;
        }
        RefMut::filter_map(self.watches.get()?.borrow_mut(), |watches| {
            watches.iter_mut().find(|(key, _)| *key == branch.key()).map(|(_, threshold)| threshold)
        })
        .ok()
    }

    /// Returns how often the guess has now failed at `pc`.
    pub fn record_failure(&self, speculation: Speculation, pc: u32) -> u32 {
        let count = self.failures_at(speculation, pc).saturating_add(1);
        self.set_failures(speculation, pc, count);
        count
    }

    pub fn set_failures(&self, speculation: Speculation, pc: u32, count: u32) {
        self.failures.get_or_init(Box::default).borrow_mut().insert((speculation, pc), count);
    }

    /// Each guess that has failed, where, and how often.
    pub fn failures(&self) -> Vec<(Speculation, u32, u32)> {
        let Some(failures) = self.failures.get() else { return Vec::new() };
        failures.borrow().iter().map(|(&(speculation, pc), &count)| (speculation, pc, count)).collect()
    }

    pub fn failures_at(&self, speculation: Speculation, pc: u32) -> u32 {
        self.failures.get().and_then(|failures| failures.borrow().get(&(speculation, pc)).copied()).unwrap_or(0)
    }

    /// The number of sites at which the guess has failed.
    pub fn failed_sites(&self, speculation: Speculation) -> usize {
        self.failures
            .get()
            .map_or(0, |failures| failures.borrow().range((speculation, 0)..=(speculation, u32::MAX)).count())
    }
}
