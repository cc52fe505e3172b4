//! Finds the dirty cards of old objects.
//!
//! The card table stays the only record of what is dirty, so a list of them may be dropped at any time. It has at
//! most one entry for each page of the table and each large object, however many of their cards are dirty.

use super::budget::{Budget, CARD_WORK};
use crate::memory::cards::{CARD_LINE_SPAN, CARD_PAGE_SPAN, Cards};
use crate::memory::object::RawObject;
use crate::memory::starts::Starts;
use crate::space::Spaces;
use crate::space::blocks::{BLOCK_SIZE, Blocks, State};
use std::ops::Range;

const _: () = assert!(BLOCK_SIZE == CARD_LINE_SPAN);

const BLOCKS_PER_STRETCH: usize = CARD_PAGE_SPAN / BLOCK_SIZE;

#[derive(Default)]
pub struct DirtyCards {
    stretches: Vec<Stretch>,
    /// Leaves out the cards of nursery blocks, most of which cover only young objects.
    pub count: usize,
}

/// The blocks that one page of cards covers, or as much of a large object.
#[derive(Clone)]
struct Stretch {
    extent: Range<usize>,
    large_object: Option<RawObject>,
    /// A bit for each of its runs, from the line of cards that `extent` starts in.
    lines: u64,
}

/// A block, or as much of a large object, with some dirty cards.
pub struct Run {
    extent: Range<usize>,
    large_object: Option<RawObject>,
}

impl Stretch {
    /// Takes out the first run, and gives it with its bit.
    #[inline(always)]
    fn pop(&mut self) -> Option<(Run, u64)> {
        if self.lines == 0 {
            return None;
        }
        let index = self.lines.trailing_zeros() as usize;
        self.lines &= self.lines - 1;
        let line = (self.extent.start / CARD_LINE_SPAN + index) * CARD_LINE_SPAN;
        let extent = line.max(self.extent.start)..(line + CARD_LINE_SPAN).min(self.extent.end);
        Some((Run { extent, large_object: self.large_object }, 1 << index))
    }
}

impl DirtyCards {
    pub fn find(spaces: &Spaces) -> DirtyCards {
        let (blocks, mut found) = (&spaces.blocks, DirtyCards::default());
        for (index, states) in blocks.states.chunks(BLOCKS_PER_STRETCH).enumerate() {
            // A heap that has shrunk has long runs of free blocks, and every minor collection passes them.
            if states.iter().fold(false, |any, &state| any | (state != State::Free)) {
                let start = blocks.extent(index * BLOCKS_PER_STRETCH).start;
                found.search(blocks, start..start + states.len() * BLOCK_SIZE, None);
            }
        }
        for &(object, size) in &spaces.large.carded {
            let mut rest = object.address()..object.address() + size;
            while !rest.is_empty() {
                let extent = rest.start..rest.end.min((rest.start + 1).next_multiple_of(CARD_PAGE_SPAN));
                rest.start = extent.end;
                found.search(blocks, extent, Some(object));
            }
        }
        found
    }

    fn search(&mut self, blocks: &Blocks, extent: Range<usize>, large_object: Option<RawObject>) {
        let mut stretch = Stretch { lines: blocks.cards.dirty_lines(extent.clone()), extent, large_object };
        let mut lines = 0;
        while let Some((run, bit)) = stretch.pop() {
            let state = blocks.state_at(run.extent.start);
            if state.is_none_or(State::holds_old_objects) {
                // A large object can share its first and last line with others.
                let count = blocks.cards.count_dirty(run.extent);
                lines |= if count > 0 { bit } else { 0 };
                self.count += if state == Some(State::Mixed) { 0 } else { count };
            }
        }
        if lines != 0 {
            self.stretches.push(Stretch { lines, ..stretch });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let runs_of = |mut stretch: Stretch| std::iter::from_fn(move || Some(stretch.pop()?.0));
        self.stretches.iter().cloned().flat_map(runs_of)
    }

    fn pop(&mut self) -> Option<Run> {
        let stretch = self.stretches.last_mut()?;
        let (run, _) = stretch.pop()?;
        if stretch.lines == 0 {
            self.stretches.pop();
        }
        Some(run)
    }

    pub fn clean(&self, cards: Cards) {
        self.runs().for_each(|run| cards.clean(run.extent));
    }

    /// During marking, does its share of a minor collection's work: shades what the cards lead to, and cleans those that
    /// lead to no young object. Takes the runs that it has seen off the list.
    pub fn refine(&mut self, spaces: &mut Spaces, budget: &mut Budget) {
        let (cards, layouts) = (spaces.blocks.cards, spaces.blocks.layouts);
        while budget.has_more()
            && let Some(run) = self.pop()
        {
            // The program may have dirtied more of them since they were counted.
            let count = cards.count_dirty(run.extent.clone());
            self.count = self.count.saturating_sub(count);
            budget.spend(CARD_WORK * (1 + count));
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
