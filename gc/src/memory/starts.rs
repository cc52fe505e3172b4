//! One bit per word of block space, set where an old object starts.
//!
//! The bitmap finds the objects on a card, the object around an interior pointer and the holes in a block. A major
//! collection clears it and uses it as the mark bits, so marking leaves it exact and nothing sweeps dead objects.
//! Marking in slices needs it meanwhile, and so fills a second bitmap, which then takes its place.

use super::cards::CARD_SIZE;
use super::object::{Layouts, RawObject, WORD};
use std::ops::Range;

/// The bytes of heap that one byte of the bitmap describes.
pub const BYTES_PER_BITMAP_BYTE: usize = 8 * WORD;

#[derive(Clone, Copy)]
pub struct Starts {
    /// Biased so that an address divided by `CARD_SIZE` indexes it.
    words: *mut u64,
}

impl Starts {
    /// # Safety
    /// `bitmap` must be zeroed, outlive every use of the result, and cover every address passed in, from `base` up.
    pub unsafe fn new(bitmap: *mut u64, base: usize) -> Starts {
        Starts { words: bitmap.wrapping_sub(base / CARD_SIZE) }
    }

    #[inline(always)]
    fn word(self, address: usize) -> u64 {
        // SAFETY: the contract of `new`.
        unsafe { self.words.wrapping_add(address / CARD_SIZE).read() }
    }

    #[inline(always)]
    fn set_word(self, address: usize, word: u64) {
        // SAFETY: the contract of `new`.
        unsafe { self.words.wrapping_add(address / CARD_SIZE).write(word) }
    }

    #[inline(always)]
    fn bit(address: usize) -> usize {
        address / WORD % 64
    }

    #[inline(always)]
    fn object(address: usize, bit: u32) -> RawObject {
        // SAFETY: callers pass a set bit, and only `insert` sets one.
        unsafe { RawObject::at(address / CARD_SIZE * CARD_SIZE + bit as usize * WORD) }
    }

    #[inline(always)]
    pub fn contains(self, address: usize) -> bool {
        self.word(address) & 1 << Self::bit(address) != 0
    }

    #[inline(always)]
    pub fn insert(self, object: RawObject) {
        let address = object.address();
        self.set_word(address, self.word(address) | 1 << Self::bit(address));
    }

    /// Forgets the objects on whole cards.
    pub fn clear(self, cards: Range<usize>) {
        cards.step_by(CARD_SIZE).for_each(|card| self.set_word(card, 0));
    }

    /// Takes the objects on whole cards from another bitmap.
    pub fn copy_from(self, other: Starts, cards: Range<usize>) {
        cards.step_by(CARD_SIZE).for_each(|card| self.set_word(card, other.word(card)));
    }

    /// Counts the objects on whole cards.
    pub fn count(self, cards: Range<usize>) -> usize {
        cards.step_by(CARD_SIZE).map(|card| self.word(card).count_ones() as usize).sum()
    }

    /// Visits the objects that start on whole cards.
    #[inline(always)]
    pub fn for_each(self, cards: Range<usize>, mut visit: impl FnMut(RawObject)) {
        for card in cards.step_by(CARD_SIZE) {
            let mut word = self.word(card);
            while word != 0 {
                visit(Self::object(card, word.trailing_zeros()));
                word &= word - 1;
            }
        }
    }

    /// The last object that starts between the card boundary `floor` and `address`, inclusive.
    #[inline]
    pub fn last_up_to(self, floor: usize, mut address: usize) -> Option<RawObject> {
        let mut word = self.word(address) & u64::MAX >> (63 - Self::bit(address));
        while word == 0 {
            address -= CARD_SIZE;
            if address < floor {
                return None;
            }
            word = self.word(address);
        }
        Some(Self::object(address, word.ilog2()))
    }

    /// The first object that starts in a range that is not empty and ends on a card boundary.
    fn first_in(self, range: Range<usize>) -> Option<RawObject> {
        let mut address = range.start;
        let mut word = self.word(address) & u64::MAX << Self::bit(address);
        while word == 0 {
            address += CARD_SIZE;
            if address >= range.end {
                return None;
            }
            word = self.word(address);
        }
        Some(Self::object(address, word.trailing_zeros()))
    }

    /// Advances `rest`, the tail of a block, past its first gap of at least `size` bytes, and returns that gap.
    pub fn take_hole(self, rest: &mut Range<usize>, size: usize, layouts: Layouts) -> Option<Range<usize>> {
        while rest.start < rest.end {
            let next = self.first_in(rest.clone()).map_or(rest.end..rest.end, |object| object.extent(layouts));
            let hole = rest.start..next.start;
            rest.start = next.end;
            if hole.len() >= size {
                return Some(hole);
            }
        }
        None
    }
}
