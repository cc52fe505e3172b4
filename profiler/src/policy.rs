//! When to compile, and when to stop guessing. Every threshold is here, or in the cost model.

use crate::{CostModel, MethodProfile, Speculation};

/// After this many surprises in one method, all of it is compiled.
const UNREACHED_SITES_LIMIT: usize = 3;
/// Each receiver that a profile can hold may fail the site's guards in a few of the methods that inline it.
const RECEIVER_FAILURES_LIMIT: u32 = 12;
/// After this many invalidations, a method is compiled with all the code of everything that it inlines.
const PRUNING_LIMIT: u32 = 8;
/// After this many of its statics have changed, a method's code folds only those that are read-only.
const CHANGED_STATICS_LIMIT: u8 = 3;
/// By thresholds, the wait before a recompile doubles with each invalidation, up to this power of two.
const BACKOFF_LIMIT: u32 = 10;
/// The same for a loop, whose threshold is higher to begin with.
const LOOP_BACKOFF_LIMIT: u32 = 3;
/// Saved code that has no profile is replaced after this many calls and turns.
const UNPROFILED_BUDGET: i32 = 10_000;
/// Checks and loads that live code would not make, this many for each byte of code, take about as long as its compile.
const BUDGET_PER_BYTE: i32 = 512;

#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Calls before a method is compiled.
    pub calls: u32,
    /// Turns of a loop before it is entered by on-stack replacement.
    pub turns: u32,
}

impl Thresholds {
    /// Where only one is given, this has the other. A training run goes by these too.
    pub const USUAL: Self = Self { calls: 30, turns: 1000 };
}

/// What decides when a method is compiled.
#[derive(Clone, Copy, Debug)]
pub enum Timing {
    ByCost(CostModel),
    /// Each compile is a full one, and is done at once and in place, so a run can be repeated exactly.
    ByThresholds(Thresholds),
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub timing: Timing,
    /// This is a training run. Compiled code leaves out every path that has not run, so that each is counted once.
    pub is_training: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self::by(Thresholds::USUAL)
    }
}

impl Policy {
    pub const EAGER: Self = Self::by(Thresholds { calls: 1, turns: 1 });

    const fn by(thresholds: Thresholds) -> Self {
        Self { timing: Timing::ByThresholds(thresholds), is_training: false }
    }

    /// How far provisional code of this size may count down before it is replaced.
    pub fn budget(has_profile: bool, bytes: usize) -> i32 {
        if has_profile { BUDGET_PER_BYTE.saturating_mul(bytes as i32) } else { UNPROFILED_BUDGET }
    }

    /// Methods that are compiled at their first call have no profile to go by.
    pub fn has_profiles(self) -> bool {
        !matches!(self.timing, Timing::ByThresholds(Thresholds { calls: 0 | 1, .. }))
    }

    /// Starts the count towards the method's next compile. Each invalidation buys a longer look at its behaviour.
    pub fn schedule(self, profile: &MethodProfile) {
        let backoff = profile.invalidations.get().min(BACKOFF_LIMIT);
        let thresholds = match self.timing {
            Timing::ByThresholds(thresholds) => {
                profile.compile_at.set(profile.calls.get() + (u64::from(thresholds.calls) << backoff));
                let turns = u64::from(thresholds.turns) << backoff.min(LOOP_BACKOFF_LIMIT);
                profile.branches.iter().for_each(|branch| profile.set_threshold(branch, branch.taken.get() + turns));
                thresholds
            }
            Timing::ByCost(model) => {
                model.schedule(profile);
                Thresholds::USUAL
            }
        };
        // What was hot in training need not be watched again.
        if profile.was_hot.get() && backoff == 0 {
            profile.compile_at.set(0);
            let hot_loops = profile.branches.iter().filter(|branch| branch.taken.get() >= thresholds.turns.into());
            hot_loops.for_each(|branch| profile.set_threshold(branch, 0));
        }
    }

    /// Whether this method's code may take it that a static which could change will not.
    pub fn allows_folding(self, profile: &MethodProfile) -> bool {
        profile.changed_statics.get() < CHANGED_STATICS_LIMIT
    }

    /// Whether a compile of this method may leave out any code that has not run.
    pub fn allows_pruning(self, profile: &MethodProfile) -> bool {
        self.is_training || profile.invalidations.get() < PRUNING_LIMIT
    }

    /// Whether this method's full code is to count its fallbacks.
    pub fn allows_sampling(self, profile: &MethodProfile) -> bool {
        let has_recompiles_left = profile.samples.borrow().as_ref().is_none_or(|samples| samples.allows_recompile());
        self.has_profiles() && !self.is_training && has_recompiles_left
    }

    /// Whether compiled code may still make this guess at `pc`. Every guess runs out, so recompiling ends.
    pub fn allows(self, profile: &MethodProfile, speculation: Speculation, pc: u32) -> bool {
        let failures = profile.failures_at(speculation, pc);
        match speculation {
            // Each failure adds a path to the profile, and there are only so many.
            Speculation::Unreached if self.is_training => true,
            Speculation::Unreached => {
                self.has_profiles() && failures == 0 && profile.failed_sites(speculation) < UNREACHED_SITES_LIMIT
            }
            Speculation::ProfiledReceiver => failures < RECEIVER_FAILURES_LIMIT,
            Speculation::PredictedReceiver | Speculation::HoistedChecks => failures == 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_invalidation_doubles_the_wait() {
        let profile = MethodProfile::new(1, 0);
        profile.calls.set(30);
        profile.invalidations.set(2);
        Policy::default().schedule(&profile);
        assert_eq!(profile.compile_at.get(), 150);
        assert_eq!(profile.branches[0].stops_at(), 4000);
    }

    #[test]
    fn a_method_that_keeps_surprising_is_compiled_whole() {
        let (policy, profile) = (Policy::default(), MethodProfile::default());
        profile.record_failure(Speculation::Unreached, 1);
        assert!(!policy.allows(&profile, Speculation::Unreached, 1));
        assert!(policy.allows(&profile, Speculation::Unreached, 9));
        profile.record_failure(Speculation::Unreached, 2);
        profile.record_failure(Speculation::Unreached, 3);
        assert!(!policy.allows(&profile, Speculation::Unreached, 9));
    }
}
