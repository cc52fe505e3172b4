//! A major collection in slices: marking, then sweeping, with the program running in between.
//!
//! It needs no barrier but the cards. While it marks, a black object refers to a white one only from a dirty card, and
//! whoever cleans that card shades the target. Roots have no cards, so marking ends only in a pause that has cleaned every
//! card, shaded every root, and still had the budget to scan all that was gray. A pause that runs out leaves it to a later
//! one. What a minor collection traces is black, so only one that promotes the whole nursery adds white objects. The
//! pacer's hurry puts an end to those.

use super::budget::{Budget, SWEEP_WORK};
use super::dirty_cards::DirtyCards;
use super::marker::{self, Marker};
use super::weak_tables::WeakTables;
use crate::Roots;
use crate::space::Spaces;
use crate::space::blocks::State;
use crate::space::marks::Gray;

#[derive(Default, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Phase {
    #[default]
    Idle,
    Marking,
    Sweeping,
}

#[derive(Default)]
pub struct Cycle {
    pub phase: Phase,
    outcome: Outcome,
    /// The cards that the last minor collection left to marking.
    backlog: DirtyCards,
    /// Whether marking has ever run out of gray objects. Most of those that it finds afterwards come from cards.
    has_reached_cards: bool,
}

#[derive(Default, Clone, Copy)]
pub struct Outcome {
    /// The bytes that survived, of the objects that were white.
    pub live_bytes: usize,
    /// The free bytes of sparse blocks.
    pub waste: usize,
}

impl Cycle {
    /// The nursery must be empty. `pending` bytes are about to be allocated, and count as alive.
    pub fn start(&mut self, spaces: &mut Spaces, pending: usize, roots: &dyn Roots) {
        let outcome = Outcome { live_bytes: spaces.tenured_bytes() + pending, waste: 0 };
        *self = Cycle { phase: Phase::Marking, outcome, ..Cycle::default() };
        spaces.large.start_marking();
        let blocks = &spaces.blocks;
        for block in blocks.all().filter(|&block| blocks.states[block] == State::Permanent) {
            blocks.marks.copy_from(blocks.starts, blocks.extent(block));
        }
        for index in 0..spaces.permanent.roots.len() {
            let object = spaces.permanent.roots[index];
            if spaces.is_marked(object) { spaces.gray.objects.push(object) } else { spaces.shade(object) }
        }
        marker::shade_roots(spaces, roots);
    }

    /// Whether only [`Self::try_to_end_marking`] can take it further.
    pub fn awaits_minor_collection(&self, spaces: &Spaces) -> bool {
        self.phase == Phase::Marking && spaces.gray.is_empty() && self.backlog.is_empty()
    }

    /// If it is cards that keep marking from its end, gives how many of these the program has dirtied since the last
    /// minor collection.
    pub fn cards_in_the_way(&self, dirty: &DirtyCards) -> usize {
        let waits_for_cards = self.phase == Phase::Marking && self.has_reached_cards;
        if waits_for_cards { dirty.count.saturating_sub(self.backlog.count) } else { 0 }
    }

    /// How many of the cards that the last minor collection left to marking are still dirty.
    pub fn backlog_count(&self) -> usize {
        self.backlog.count
    }

    /// Hears that a minor collection has left these cards dirty, and made `white_bytes` of objects old.
    pub fn take_cards(&mut self, cards: DirtyCards, white_bytes: usize) {
        if self.phase == Phase::Marking {
            self.backlog = cards;
            self.outcome.live_bytes += white_bytes;
        }
    }

    /// Hears that a minor collection has cleaned every card.
    pub fn forget_cards(&mut self) {
        self.backlog = DirtyCards::default();
    }

    /// Marks or sweeps, whatever the nursery holds. Gives the outcome if that was the end of the cycle.
    pub fn advance(&mut self, spaces: &mut Spaces, budget: &mut Budget, poison: bool) -> Option<Outcome> {
        match self.phase {
            Phase::Idle => {}
            Phase::Marking => {
                Marker { spaces, budget }.drain();
                self.has_reached_cards |= spaces.gray.is_empty();
                self.backlog.refine(spaces, budget);
            }
            Phase::Sweeping => return self.sweep(spaces, budget, poison),
        }
        None
    }

    /// A minor collection must have just cleaned every card.
    pub fn try_to_end_marking(
        &mut self,
        spaces: &mut Spaces,
        weaks: &mut WeakTables,
        roots: &dyn Roots,
        budget: &mut Budget,
        poison: bool,
    ) -> bool {
        marker::shade_roots(spaces, roots);
        let mut marker = Marker { spaces, budget };
        marker.drain();
        if !marker.spaces.gray.is_empty() || !weaks.settle(&mut marker) {
            return false;
        }
        let bytes_before = spaces.old.bytes;
        spaces.old.start_sweep(&mut spaces.blocks, spaces.nursery.blocks(), poison);
        self.outcome.live_bytes -= bytes_before - spaces.old.bytes;
        spaces.large.start_sweep();
        spaces.gray = Gray::default();
        self.phase = Phase::Sweeping;
        true
    }

    fn sweep(&mut self, spaces: &mut Spaces, budget: &mut Budget, poison: bool) -> Option<Outcome> {
        while budget.has_more() {
            budget.spend(SWEEP_WORK);
            if let Some(freed_bytes) = spaces.large.sweep_next(&spaces.blocks, poison) {
                self.outcome.live_bytes -= freed_bytes;
            } else if let Some(waste) = spaces.old.sweep_next(&mut spaces.blocks, poison) {
                self.outcome.waste += waste;
            } else {
                self.phase = Phase::Idle;
                return Some(self.outcome);
            }
        }
        None
    }

    /// Makes way for a major collection that is done at once. Marks may be of objects that have died since.
    pub fn abandon(&mut self, spaces: &mut Spaces, poison: bool) {
        match self.phase {
            Phase::Idle => {}
            Phase::Marking => {
                spaces.blocks.clear_marks();
                spaces.large.abandon_marking();
                self.forget_cards();
                spaces.gray = Gray::default();
            }
            Phase::Sweeping => _ = self.sweep(spaces, &mut Budget::unlimited(), poison),
        }
        self.phase = Phase::Idle;
    }
}
