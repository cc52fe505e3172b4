//! Compiles a method once that has paid: when interpreting it has cost about as much as compiling it will.
//!
//! This is the break-even rule of Jikes RVM. With no way to know the future, it expects a method to run for as long again.
//! Everything is measured in *work*: one simple op, interpreted, which takes a few nanoseconds.

use crate::MethodProfile;

/// What building the graph of a quick compile takes the program's thread: this much, and this much more for each op's work.
const FIXED_PRICE: u64 = 4000;
const PRICE_PER_WORK: u64 = 100;
/// A call from one tier into the other.
const CROSSING: u64 = 8;
/// Prices double while the helper thread has this many values of other graphs to get through.
const DOUBLING_BACKLOG: u64 = 2000;
/// The program waits for code once it has interpreted the method for this many times the whole compile's price.
const PATIENCE: u64 = 8;
/// Quick code is about this many times as fast as the interpreter, so it must do as much more work to cost the same.
const QUICK_SPEED: u64 = 10;
/// A full compile gains little on quick code. In a large program it also delays others, so it must wait for one more
/// price with each method that has been compiled, up to this many.
const MAX_RIVALS: u64 = 150;
/// The program's thread does one part in this many of a compile. The helper thread can do the rest.
const WHOLE_COMPILE: u64 = 3;
/// A full compile inlines more, and so costs this many quick ones.
const FULL_COMPILE: u64 = 2;
/// The wait before a recompile doubles with every second invalidation, up to this power of two.
const BACKOFF_LIMIT: u32 = 8;
/// A method's work is first looked at after this many calls, or turns of one loop.
const FIRST_CALLS: u64 = 128;
const FIRST_TURNS: u64 = 256;
/// While its code is on the way, a method asks for it this often.
const CALLS_PER_POLL: u64 = 8;
const TURNS_PER_POLL: u64 = 32;
/// A method that has done its work in fewer calls than this may not return for long, so it is entered in its loop.
const FEW_CALLS: u64 = 4;
/// A method whose loop has proved hot is compiled from its start too, after this many calls.
const CALLS_AROUND_HOT_LOOP: u64 = 16;

/// How hard the compiler tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For a lukewarm method: little inlining, few passes, and a count that tells when it has turned hot.
    Quick,
    Full,
}

/// What a method's profile adds up to. Each call counts with its callee, if that is small enough to inline.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    /// The work that the interpreter has done in it.
    pub done: u64,
    /// The work of running once each op that has run at all, which is what would be compiled.
    pub size: u64,
}

/// A method's counts at some moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    work: u64,
    calls: u64,
    calls_from_compiled: u64,
}

/// Where the rest of a compile would be done.
#[derive(Clone, Copy, Debug)]
pub enum Venue {
    InPlace,
    /// On the helper thread, which has this many values of other graphs to get through first.
    Background {
        backlog: u64,
    },
}

/// A compile that has been paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub effort: Effort,
    pub is_for_loop: bool,
    /// If the code has not come after this many polls, the program had better wait for it.
    pub patience: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct CostModel {
    /// Every price is divided by this. Only stress tests make it more than 1.
    pub discount: u64,
}

impl Default for CostModel {
    fn default() -> Self {
        Self { discount: 1 }
    }
}

impl Reading {
    fn of(profile: &MethodProfile, workload: Workload) -> Self {
        Self { work: workload.done, calls: profile.calls.get(), calls_from_compiled: profile.calls_from_compiled.get() }
    }

    fn since(self, earlier: Self) -> Self {
        Self {
            work: self.work.saturating_sub(earlier.work),
            calls: self.calls.saturating_sub(earlier.calls),
            calls_from_compiled: self.calls_from_compiled.saturating_sub(earlier.calls_from_compiled),
        }
    }

    /// What compiled code would have saved. A call between the tiers costs, whichever way it goes.
    fn saving(self) -> u64 {
        let from_interpreter = self.calls.saturating_sub(self.calls_from_compiled);
        (self.work + CROSSING * self.calls_from_compiled).saturating_sub(CROSSING * from_interpreter)
    }
}

impl CostModel {
    /// Compiles after a few calls, so that a short program goes through every tier.
    pub const STRESSED: Self = Self { discount: 64 };

    /// The program's thread's part of a quick compile.
    fn base_price(self, size: u64) -> u64 {
        ((FIXED_PRICE + PRICE_PER_WORK * size) / self.discount).max(1)
    }

    fn price(self, profile: &MethodProfile, size: u64, venue: Venue) -> u64 {
        let quick = self.base_price(size);
        let own = if profile.is_hot.get() { FULL_COMPILE * quick } else { quick };
        let here = match venue {
            Venue::InPlace => WHOLE_COMPILE * own,
            // The longer the queue, the hotter a method must be to join it.
            Venue::Background { backlog } => own + own * backlog / DOUBLING_BACKLOG,
        };
        here << (profile.invalidations.get() / 2).min(BACKOFF_LIMIT)
    }

    /// About how long the program's thread would spend on the compile.
    pub fn nanoseconds(size: u64, effort: Effort, venue: Venue) -> u64 {
        const PER_WORK: u64 = 4;
        // A price goes by a typical full compile, but a limit on time must allow for one that inlines much.
        const LARGE_FULL_COMPILE: u64 = 2 * FULL_COMPILE;
        let effort = if effort == Effort::Full { LARGE_FULL_COMPILE } else { 1 };
        let share = if matches!(venue, Venue::InPlace) { WHOLE_COMPILE } else { 1 };
        PER_WORK * Self::default().base_price(size) * effort * share
    }

    pub(crate) fn schedule(self, profile: &MethodProfile) {
        look_again_after(profile, FIRST_CALLS / self.discount, |_| FIRST_TURNS / self.discount);
    }

    /// Makes the method's next compile wait for work that is done from now on.
    pub fn start_afresh(profile: &MethodProfile, workload: Workload) {
        profile.paid_up_to.set(Reading::of(profile, workload));
    }

    /// For a method whose counters have run out. If no compile is due, it sets them for about when one will be.
    pub fn review(self, profile: &MethodProfile, workload: Workload, venue: Venue, is_in_loop: bool) -> Option<Order> {
        let now = Reading::of(profile, workload);
        let (unpaid, price) = (now.since(profile.paid_up_to.get()), self.price(profile, workload.size, venue));
        let surrounds_hot_loop = profile.is_hot.get() && profile.is_only_entered_in_loops() && !is_in_loop;
        if unpaid.saving() < price && !(surrounds_hot_loop && now.calls >= CALLS_AROUND_HOT_LOOP) {
            // A method may change its ways, so the forecast looks only so far ahead.
            let more = ((price - unpaid.saving()) as f64 / unpaid.saving().max(1) as f64).clamp(0.1, 4.0);
            let share = unpaid.work as f64 / now.work.max(1) as f64;
            let calls = if surrounds_hot_loop {
                1
            } else {
                (more * unpaid.calls as f64) as u64 + CALLS_PER_POLL / self.discount
            };
            look_again_after(profile, calls, |taken| {
                (more * share * taken as f64) as u64 + TURNS_PER_POLL / self.discount
            });
            return None;
        }
        let is_for_loop = is_in_loop && unpaid.calls < FEW_CALLS;
        let turns: u64 = profile.branches.iter().map(|branch| branch.taken.get()).max().unwrap_or(0);
        let polls = now.calls / CALLS_PER_POLL + turns / TURNS_PER_POLL + 1;
        let patience = PATIENCE * WHOLE_COMPILE * price / (now.work / polls).max(1);
        Some(Order { effort: if profile.is_hot.get() { Effort::Full } else { Effort::Quick }, is_for_loop, patience })
    }

    /// An order is being carried out.
    pub fn accept(self, profile: &MethodProfile, workload: Workload, is_for_loop: bool) {
        Self::start_afresh(profile, workload);
        let starts = if is_for_loop { &profile.has_loop_code } else { &profile.has_call_code };
        starts.set(true);
        self.poll_soon(profile);
    }

    /// A compile is due, but there is no time for it now.
    pub fn postpone(profile: &MethodProfile) {
        look_again_after(profile, FIRST_CALLS, |_| FIRST_TURNS);
    }

    /// For a method whose code is on the way.
    pub fn poll_soon(self, profile: &MethodProfile) {
        look_again_after(profile, CALLS_PER_POLL / self.discount, |_| TURNS_PER_POLL / self.discount);
    }

    /// The same, without a walk over its branches, whose limits have not run out.
    pub fn poll_at_a_later_call(self, profile: &MethodProfile) {
        look_again_after_calls(profile, CALLS_PER_POLL / self.discount);
    }

    /// The calls and turns after which a method's quick code counts as hot. `rivals` is the count of compiles so far.
    pub fn quick_budget(self, profile: &MethodProfile, workload: Workload, loop_turns: u64, rivals: u64) -> i32 {
        let per_count = workload.done / (profile.calls.get() + loop_turns).max(1);
        let budget = ((QUICK_SPEED + rivals.min(MAX_RIVALS)) / self.discount).max(2) * self.base_price(workload.size)
            / per_count.max(1);
        budget.clamp(1, i32::MAX as u64) as i32
    }

    pub fn mark_hot(self, profile: &MethodProfile) {
        if !profile.is_hot.replace(true) && profile.is_only_entered_in_loops() {
            profile.compile_at.set(0);
        }
    }
}

fn look_again_after_calls(profile: &MethodProfile, calls: u64) {
    if profile.compile_at.get() != u64::MAX {
        profile.compile_at.set(profile.calls.get() + calls.max(1));
    }
}

/// `turns` is given how often a branch has been taken so far.
fn look_again_after(profile: &MethodProfile, calls: u64, turns: impl Fn(u64) -> u64) {
    look_again_after_calls(profile, calls);
    for branch in profile.branches.iter().filter(|branch| profile.threshold(branch) != u64::MAX) {
        profile.set_threshold(branch, branch.taken.get() + turns(branch.taken.get()).max(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDLE: Venue = Venue::Background { backlog: 0 };
    const SIZE: u64 = 50;

    /// Calls a method with no loop, which does `size` work each time, until it is to be compiled.
    fn calls_until_ordered(profile: &MethodProfile, size: u64, venue: Venue) -> Option<(u64, Order)> {
        let (model, before) = (CostModel::default(), profile.calls.get());
        model.schedule(profile);
        while profile.calls.get() < 1_000_000 {
            profile.calls.set(profile.compile_at.get());
            let workload = Workload { done: profile.calls.get() * size, size };
            if let Some(order) = model.review(profile, workload, venue, false) {
                model.accept(profile, workload, false);
                return Some((profile.calls.get() - before, order));
            }
        }
        None
    }

    fn first_wait(size: u64, venue: Venue) -> Option<u64> {
        calls_until_ordered(&MethodProfile::default(), size, venue).map(|(calls, _)| calls)
    }

    #[test]
    fn a_method_is_compiled_soon_after_it_has_paid() {
        let (calls, order) = calls_until_ordered(&MethodProfile::default(), SIZE, IDLE).unwrap();
        let break_even = (FIXED_PRICE + PRICE_PER_WORK * SIZE) / (SIZE - CROSSING);
        assert!((break_even..break_even * 5 / 4).contains(&calls), "{calls} calls, against {break_even}");
        assert_eq!((order.effort, order.is_for_loop), (Effort::Quick, false));
    }

    #[test]
    fn a_compile_in_place_or_behind_others_must_wait_longer() {
        let idle = first_wait(SIZE, IDLE).unwrap();
        assert!(first_wait(SIZE, Venue::InPlace).unwrap() > 2 * idle);
        assert!(first_wait(SIZE, Venue::Background { backlog: 2 * DOUBLING_BACKLOG }).unwrap() > 2 * idle);
    }

    #[test]
    fn a_method_that_is_cheaper_than_crossing_is_compiled_only_for_compiled_callers() {
        assert_eq!(first_wait(CROSSING - 1, IDLE), None);
        let profile = MethodProfile::default();
        profile.calls.set(1000);
        profile.calls_from_compiled.set(1000);
        let workload = Workload { done: 1000 * (CROSSING - 1), size: CROSSING - 1 };
        assert!(CostModel::default().review(&profile, workload, IDLE, false).is_some());
    }

    #[test]
    fn a_watch_outlasts_reviews_and_changes_no_threshold() {
        let profile = MethodProfile::new(2, 0);
        let [usual, refused] = &*profile.branches else { unreachable!() };
        profile.set_threshold(refused, u64::MAX);
        profile.branches.iter().for_each(|branch| profile.watch(branch));
        CostModel::default().poll_soon(&profile);
        assert_eq!((usual.stops_at(), refused.stops_at(), profile.threshold(usual)), (0, 0, TURNS_PER_POLL));
        profile.branches.iter().for_each(|branch| profile.end_watch(branch));
        assert_eq!((usual.stops_at(), refused.stops_at()), (TURNS_PER_POLL, u64::MAX));
    }

    #[test]
    fn invalidations_lengthen_the_wait() {
        let profile = MethodProfile::default();
        let (first, _) = calls_until_ordered(&profile, SIZE, IDLE).unwrap();
        profile.invalidations.set(6);
        assert!(calls_until_ordered(&profile, SIZE, IDLE).unwrap().0 > 6 * first);
    }

    #[test]
    fn only_a_method_that_seldom_returns_is_entered_in_its_loop() {
        let order_after = |calls| {
            let profile = MethodProfile::new(1, 0);
            profile.calls.set(calls);
            profile.branches[0].taken.set(10_000);
            CostModel::default().review(&profile, Workload { done: 100_000, size: SIZE }, IDLE, true).unwrap()
        };
        assert!(order_after(1).is_for_loop);
        assert!(!order_after(100).is_for_loop);
    }
}
