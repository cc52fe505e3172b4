//! How much work a pause may do, and how much of a major collection the program owes for what it has allocated.
//!
//! Unless the host sets a target, nothing here depends on the clock, so a busy machine does not change the pace.

use crate::collector::budget::{Budget, CARD_WORK, CARDED_BYTES_PER_WORK};
use std::time::{Duration, Instant};

/// The work of one pause if there is no target. Copying a byte counts as one unit.
const DEFAULT_PAUSE_WORK: usize = 2 << 20;
const MIN_PAUSE_WORK: usize = 64 << 10;
const MAX_PAUSE_WORK: usize = 64 << 20;
/// Less than this is not worth a slice.
const MIN_SLICE_WORK: usize = 256 << 10;
/// The work that is owed for each byte that is likely to become old. With more, the heap would grow less during marking,
/// but more slices would fall in one frame of a game.
const WORK_PER_PROMOTED_BYTE: usize = 5;
/// With no target, a minor collection may spend this many pauses' work on cards. Its other choice is to promote garbage,
/// which a program that always dirties many cards would pay for in memory.
const DEFAULT_PAUSES_FOR_CARDS: usize = 8;
/// Survival is counted in parts of this many.
const SURVIVAL_SCALE: usize = 1024;
/// So that a collection comes to an end even if nothing more is promoted.
const MIN_CHARGED_SURVIVAL: usize = SURVIVAL_SCALE / 16;
/// Reached once two nurseries in a row have survived whole.
const GROWING_SURVIVAL: usize = SURVIVAL_SCALE * 2 / 3;
/// A major collection is done at once if it has at most this many bytes to look at for each unit of a pause's work.
const SMALL_HEAP_BYTES_PER_WORK: usize = 8;
/// And a young array is scanned at once if it has at most this many. Most of its elements take only a glance.
const YOUNG_ARRAY_BYTES_PER_WORK: usize = 5;
const MAX_HURRY: usize = 8;

pub struct Pacer {
    target: Option<Duration>,
    pause_work: usize,
    /// The parts of the nursery that survive, lately.
    survival: usize,
    /// What the last minor collection spent on cards.
    card_work: usize,
    /// Negative if the host's spare time has paid ahead.
    debt: isize,
    /// Multiplies the pace of marking and divides the nursery, while the program dirties cards too fast for marking to end.
    hurry: usize,
}

impl Pacer {
    pub fn new() -> Pacer {
        Pacer { target: None, pause_work: DEFAULT_PAUSE_WORK, survival: 0, card_work: 0, debt: 0, hurry: 1 }
    }

    pub fn target(&self) -> Option<Duration> {
        self.target
    }

    pub fn set_target(&mut self, target: Option<Duration>) {
        self.target = target;
        self.pause_work = target.map_or(DEFAULT_PAUSE_WORK, nominal_work);
    }

    /// Learns from a collection that has emptied the nursery.
    pub fn observe(&mut self, spent_bytes: usize, promoted_bytes: usize, cards: usize) {
        self.card_work = cards * CARD_WORK;
        if spent_bytes >= MIN_PAUSE_WORK {
            let latest = (promoted_bytes * SURVIVAL_SCALE / spent_bytes).min(SURVIVAL_SCALE);
            self.survival = (self.survival + latest).div_ceil(2);
        }
    }

    /// Learns from how long a minor collection took.
    pub fn observe_time(&mut self, time: Duration) {
        let Some(target) = self.target else { return };
        if time > target {
            self.pause_work = (self.pause_work / 4 * 3).max(MIN_PAUSE_WORK);
        } else if time < target / 2 {
            self.pause_work = (self.pause_work / 8 * 9).min(nominal_work(target));
        }
    }

    /// With a target, all of the nursery may survive. Otherwise as much as has lately.
    pub fn largest_nursery(&self, old_bytes: usize) -> usize {
        // Reading the card table is the part of a pause that grows most with the heap, so copying makes way for it.
        let table_work = old_bytes / CARDED_BYTES_PER_WORK;
        let size = if self.target.is_some() {
            self.pause_work.saturating_sub(table_work)
        } else {
            let survivors = if self.is_small(old_bytes) {
                // Its major collections take this long anyway, and would come more often if more were promoted.
                2 * self.pause_work
            } else {
                // The more survives, the less a larger nursery saves. When all does, half a pause's work is enough.
                (self.pause_work - self.expected_survivors(self.pause_work) / 2).saturating_sub(table_work)
            };
            // Where the cards make a pause long anyway, a small nursery would only have them scanned more often.
            let beside_cards = 2 * self.card_work.saturating_sub(self.pause_work);
            (survivors + beside_cards) * SURVIVAL_SCALE / self.survival.max(1)
        };
        (size / self.hurry).max(MIN_PAUSE_WORK)
    }

    /// A larger object that holds references starts out old, so that a minor collection reads only its dirty cards.
    pub fn largest_young_array(&self) -> usize {
        self.pause_work * YOUNG_ARRAY_BYTES_PER_WORK
    }

    pub fn hurry(&mut self) {
        self.hurry = (2 * self.hurry).min(MAX_HURRY);
    }

    pub fn is_in_greatest_hurry(&self) -> bool {
        self.hurry == MAX_HURRY
    }

    pub fn relax(&mut self) {
        self.hurry = 1;
    }

    /// How many of these bytes of nursery are likely to be promoted.
    pub fn expected_survivors(&self, bytes: usize) -> usize {
        bytes * self.survival / SURVIVAL_SCALE
    }

    /// How many are to have pages ready for them.
    pub fn survivors_to_provide_for(&self, bytes: usize) -> usize {
        let survivors = if self.target.is_some() { bytes } else { self.expected_survivors(bytes) };
        survivors + survivors / 8
    }

    /// Whether so much survives that holes are unlikely to take it.
    pub fn is_heap_growing(&self) -> bool {
        self.survival >= GROWING_SURVIVAL
    }

    /// Whether a minor collection had better not scan `dirty` cards, of which an earlier one left `backlog` to slices.
    pub fn has_too_many_cards(&self, dirty: usize, backlog: usize) -> bool {
        // While the program adds only a few, slices are sure to get through the rest.
        let few = self.pause_work / CARD_WORK / 4;
        dirty > self.most_cards() || (backlog > few && dirty < backlog + few)
    }

    /// The most dirty cards that one pause should scan.
    pub fn most_cards(&self) -> usize {
        let pauses = if self.target.is_some() { 1 } else { DEFAULT_PAUSES_FOR_CARDS };
        pauses * self.pause_work / CARD_WORK
    }

    /// Whether a major collection that has this many bytes to look at fits in one pause.
    pub fn is_small(&self, bytes: usize) -> bool {
        bytes <= if self.target.is_some() { self.pause_work } else { self.pause_work * SMALL_HEAP_BYTES_PER_WORK }
    }

    /// Runs up a debt for bytes that are allocated in the nursery.
    pub fn charge_nursery(&mut self, bytes: usize) {
        self.charge(bytes * self.survival.max(MIN_CHARGED_SURVIVAL) / SURVIVAL_SCALE);
    }

    /// Runs up a debt for bytes that all count towards the next major collection.
    pub fn charge(&mut self, bytes: usize) {
        self.debt = self.debt.saturating_add_unsigned(bytes * WORK_PER_PROMOTED_BYTE * self.hurry);
    }

    pub fn pay(&mut self, budget: &Budget) {
        self.debt = self.debt.saturating_sub_unsigned(budget.spent());
    }

    pub fn forget_debt(&mut self) {
        self.debt = 0;
    }

    pub fn is_slice_due(&self) -> bool {
        self.debt >= MIN_SLICE_WORK.min(self.pause_work) as isize
    }

    /// For a slice that starts at `start`, and pays the debt.
    pub fn debt_budget(&self, start: Instant) -> Budget {
        self.budget(self.payable_debt(), start)
    }

    /// For what follows a minor collection that started at `start`.
    pub fn closing_budget(&self, start: Instant) -> Budget {
        self.budget(self.payable_debt().max(self.pause_work / 4), start)
    }

    /// With no target, a large object is paid for at once, or a program that allocates little else would outrun marking.
    fn payable_debt(&self) -> usize {
        let most = if self.target.is_some() { self.pause_work } else { usize::MAX };
        most.min(self.debt.max(0) as usize)
    }

    fn budget(&self, work: usize, start: Instant) -> Budget {
        Budget::new(work, self.target.and_then(|target| start.checked_add(target)))
    }
}

/// A unit of work takes about a nanosecond.
fn nominal_work(target: Duration) -> usize {
    target.as_nanos().clamp(MIN_PAUSE_WORK as u128, MAX_PAUSE_WORK as u128) as usize
}
