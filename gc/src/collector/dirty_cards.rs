//! Finds the dirty cards of old objects.
//!
//! The card table stays the only record of what is dirty, so a list of runs may be dropped at any time.

use super::budget::{Budget, CARD_WORK};
use crate::memory::cards::{CARD_LINE_SPAN, Cards};
use crate::memory::object::RawObject;
use crate::memory::starts::Starts;
use crate::space::Spaces;
use crate::space::blocks::{BLOCK_SIZE, State};
use std::ops::Range;

const _: () = assert!(BLOCK_SIZE == CARD_LINE_SPAN);

#[derive(Default)]
pub struct DirtyCards {
    pub runs: Vec<Run>,
    /// Leaves out the cards of nursery blocks, most of which cover only young objects.
    pub count: usize,
}

/// A block, or as much of a large object, with some dirty cards.
pub struct Run {
    extent: Range<usize>,
    large_object: Option<RawObject>,
    /// Its share of [`DirtyCards::count`].
    count: usize,
}

impl DirtyCards {
    pub fn find(spaces: &Spaces) -> DirtyCards {
        let (blocks, mut found) = (&spaces.blocks, DirtyCards::default());
        let mut rest = blocks.all();
        while let Some(block) = blocks.next_with_old_objects(&mut rest) {
            let count = blocks.cards.count_dirty(blocks.extent(block));
            if count > 0 {
                let count = if blocks.states[block] == State::Mixed { 0 } else { count };
                found.add(Run { extent: blocks.extent(block), large_object: None, count });
            }
        }
        for &(object, size) in &spaces.large.carded {
            let mut rest = object.address()..object.address() + size;
            while !rest.is_empty() {
                let extent = rest.start..rest.end.min((rest.start + 1).next_multiple_of(CARD_LINE_SPAN));
                rest.start = extent.end;
                let count = blocks.cards.count_dirty(extent.clone());
                if count > 0 {
                    found.add(Run { extent, large_object: Some(object), count });
                }
            }
        }
        found
    }

    fn add(&mut self, run: Run) {
        self.count += run.count;
        self.runs.push(run);
    }

    pub fn clean(&self, cards: Cards) {
        self.runs.iter().for_each(|run| cards.clean(run.extent.clone()));
    }

    /// During marking, does its share of a minor collection's work: shades what the cards lead to, and cleans those that
    /// lead to no young object. Takes the runs that it has seen off the list.
    pub fn refine(&mut self, spaces: &mut Spaces, budget: &mut Budget) {
        let (cards, layouts) = (spaces.blocks.cards, spaces.blocks.layouts);
        while budget.has_more()
            && let Some(run) = self.runs.pop()
        {
            self.count -= run.count;
            budget.spend(CARD_WORK * (1 + run.count));
            run.take(spaces.blocks.cards, spaces.blocks.starts, |holder, card| {
                let must_shade = spaces.is_marked(holder);
                holder.for_each_slot_in(layouts.of(holder), card, |slot| match slot.get() {
                    Some(target) if spaces.is_young(target) => cards.make_dirty(slot.address()),
                    Some(target) if must_shade => spaces.shade(target),
                    _ => {}
                });
            });
        }
    }
}

impl Run {
    /// Cleans the dirty cards, and visits each old object on each of them.
    #[inline(always)]
    pub fn take(&self, cards: Cards, starts: Starts, mut visit: impl FnMut(RawObject, Range<usize>)) {
        cards.take_dirty(self.extent.clone(), |card| {
            let first = match self.large_object {
                Some(object) => Some(object),
                None if card.start > self.extent.start => starts.last_up_to(self.extent.start, card.start - 1),
                None => None,
            };
            if let Some(straddler) = first {
                visit(straddler, card.clone());
            }
            if self.large_object.is_none() {
                starts.for_each(card.clone(), |object| visit(object, card.clone()));
            }
        });
    }
}
