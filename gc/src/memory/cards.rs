//! The card table, in which the write barrier records where references were stored.
//!
//! The heap spans no more addresses than the table covers, so no two of its cards share a byte. A store outside the
//! heap marks an arbitrary card, which costs one needless scan.

use std::ops::Range;

pub const CARD_SHIFT: u32 = 9;
pub const CARD_COUNT: usize = 1 << 26;
pub(crate) const CARD_SIZE: usize = 1 << CARD_SHIFT;
/// The bytes that one word of cards covers. Ranges passed to the table are aligned to this.
pub(crate) const CARD_WORD_SPAN: usize = 8 * CARD_SIZE;
/// The bytes that one cache line of cards covers.
pub(crate) const CARD_LINE_SPAN: usize = 8 * CARD_WORD_SPAN;
/// The bytes that one page of cards covers. It has as many lines as a word has bits.
pub(crate) const CARD_PAGE_SPAN: usize = 64 * CARD_LINE_SPAN;

#[derive(Clone, Copy)]
pub(crate) struct Cards(*mut u8);

impl Cards {
    /// # Safety
    /// `table` must be `CARD_COUNT` page-aligned bytes that outlive every use of the result.
    pub unsafe fn new(table: *mut u8) -> Cards {
        Cards(table)
    }

    #[inline(always)]
    fn card(self, address: usize) -> *mut u8 {
        self.0.wrapping_add((address >> CARD_SHIFT) & (CARD_COUNT - 1))
    }

    pub fn is_dirty(self, address: usize) -> bool {
        // SAFETY: `card` stays inside the table.
        unsafe { self.card(address).read() != 0 }
    }

    pub fn make_dirty(self, address: usize) {
        // SAFETY: `card` stays inside the table.
        unsafe { self.card(address).write(1) }
    }

    /// A bit for each line of cards that has a dirty one, for a range that lies within one page of cards. The lowest
    /// bit is for the line that the range starts in.
    pub fn dirty_lines(self, range: Range<usize>) -> u64 {
        let first = range.start / CARD_LINE_SPAN;
        let count = range.end.div_ceil(CARD_LINE_SPAN) - first;
        let bit = |index: usize| u64::from(!self.is_line_clean((first + index) * CARD_LINE_SPAN)) << index;
        (0..count).fold(0, |lines, index| lines | bit(index))
    }

    /// Counts the dirty cards in a range that lies within one line of cards.
    #[inline(always)]
    pub fn count_dirty(self, range: Range<usize>) -> usize {
        // SAFETY: an aligned word of cards is inside the table.
        let word = |address: usize| unsafe { self.card(address & !(CARD_WORD_SPAN - 1)).cast::<u64>().read() };
        // A card is 0 or 1, so no byte of the sum carries, and the product adds them all up in its highest.
        let sums: u64 = range.step_by(CARD_WORD_SPAN).map(word).sum();
        (sums.wrapping_mul(u64::from_ne_bytes([1; 8])) >> 56) as usize
    }

    pub fn clean(self, range: Range<usize>) {
        range.step_by(CARD_WORD_SPAN).for_each(|address| _ = self.take_word(address));
    }

    /// Cleans each dirty card in `range` and visits the addresses that it covers.
    #[inline(always)]
    pub fn take_dirty(self, range: Range<usize>, mut visit: impl FnMut(Range<usize>)) {
        let mut address = range.start;
        while address < range.end {
            if address.is_multiple_of(CARD_LINE_SPAN) && self.is_line_clean(address) {
                address += CARD_LINE_SPAN;
                continue;
            }
            let mut dirty = self.take_word(address);
            while dirty != 0 {
                let index = dirty.trailing_zeros() as usize / 8;
                dirty &= !(0xff << (index * 8));
                let card = address + index * CARD_SIZE;
                visit(card..card + CARD_SIZE);
            }
            address += CARD_WORD_SPAN;
        }
    }

    #[inline(always)]
    fn is_line_clean(self, address: usize) -> bool {
        // SAFETY: an aligned line of cards is inside the table.
        let words = unsafe { self.card(address & !(CARD_LINE_SPAN - 1)).cast::<[u64; 8]>().read() };
        words.into_iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn take_word(self, address: usize) -> u64 {
        let word = self.card(address & !(CARD_WORD_SPAN - 1)).cast::<u64>();
        // SAFETY: an aligned word of cards is inside the table.
        unsafe {
            let dirty = word.read();
            if dirty != 0 {
                word.write(0);
            }
            u64::from_le(dirty)
        }
    }
}
