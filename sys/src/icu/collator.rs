//! Orders and searches text as a locale does.

use std::ops::Range;
use std::ptr::{null, null_mut};

use super::{Icu, Locale, Owned, Text, checked, copy_of_units, length_of};

/// What is left false keeps the locale's own choice.
#[derive(Clone, Copy)]
pub struct CollatorOptions {
    pub ignores_case: bool,
    pub ignores_accents: bool,
    pub ignores_symbols: bool,
    /// Orders runs of digits by their value.
    pub is_numeric: bool,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Backward,
}

// From `UColAttribute`, `UColAttributeValue` and `UColReorderCode`.
const ALTERNATE_HANDLING: i32 = 1;
const CASE_LEVEL: i32 = 3;
const STRENGTH: i32 = 5;
const NUMERIC: i32 = 7;
const DEFAULT: i32 = -1;
const PRIMARY: i32 = 0;
const SECONDARY: i32 = 1;
const ON: i32 = 17;
const SHIFTED: i32 = 20;
const UP_TO_CURRENCY: i32 = 0x1003;
/// What ends a walk through collation elements, and a search.
const DONE: i32 = -1;

/// Each part is dropped before those that it points to.
pub struct Collator {
    search: Option<Search>,
    collator: Owned,
    icu: Icu,
}

struct Search {
    searcher: Owned,
    _boundaries: Owned,
}

impl Icu {
    /// `rules` are added to the locale's, in the syntax of ICU's tailorings.
    pub fn collator(&self, locale: &Locale, rules: &[u16], options: CollatorOptions) -> Option<Collator> {
        let call = &self.call;
        // SAFETY: `ucol_close` frees a collator.
        let plain = unsafe { Owned::new(call.ucol_close, |status| (call.ucol_open)(locale.as_ptr(), status)) }?;
        let mut collator = Collator { search: None, collator: plain, icu: *self };
        if !rules.is_empty() {
            let all = [&collator.rules()?, rules].concat();
            // SAFETY: as above. The rules go with their length, and are copied.
            collator.collator = unsafe {
                Owned::new(call.ucol_close, |status| {
                    (call.ucol_openRules)(all.as_ptr(), length_of(&all), DEFAULT, DEFAULT, null_mut(), status)
                })
            }?;
        }
        collator.apply(options)?;
        Some(collator)
    }
}

impl Collator {
    fn apply(&mut self, options: CollatorOptions) -> Option<()> {
        let (call, collator) = (&self.icu.call, self.collator.pointer);
        let set = |attribute, value| {
            // SAFETY: the collator is open, and ICU checks the attribute and its value.
            checked(|status| unsafe { (call.ucol_setAttribute)(collator, attribute, value, status) })
        };
        match (options.ignores_accents, options.ignores_case) {
            (true, true) => set(STRENGTH, PRIMARY)?,
            (true, false) => set(STRENGTH, PRIMARY).and(set(CASE_LEVEL, ON))?,
            (false, true) => set(STRENGTH, SECONDARY)?,
            (false, false) => {}
        }
        if options.ignores_symbols {
            set(ALTERNATE_HANDLING, SHIFTED)?;
            // SAFETY: the collator is open.
            checked(|status| unsafe { (call.ucol_setMaxVariable)(collator, UP_TO_CURRENCY, status) })?;
        }
        if options.is_numeric {
            set(NUMERIC, ON)?;
        }
        Some(())
    }

    /// How it differs from the order that all locales start from.
    pub fn rules(&self) -> Option<Text> {
        let mut length = 0;
        // SAFETY: the collator is open, and gives the length of the rules, which it keeps.
        unsafe { copy_of_units((self.icu.call.ucol_getRules)(self.collator.pointer, &mut length), length) }
    }

    pub fn version(&self) -> [u8; 4] {
        let mut version = [0; 4];
        // SAFETY: the collator is open, and a version has four bytes.
        unsafe { (self.icu.call.ucol_getVersion)(self.collator.pointer, &mut version) };
        version
    }

    /// -1, 0 or 1.
    pub fn compare(&self, a: &[u16], b: &[u16]) -> i32 {
        // SAFETY: the collator is open, and each text goes with its length.
        unsafe {
            (self.icu.call.ucol_strcoll)(self.collator.pointer, a.as_ptr(), length_of(a), b.as_ptr(), length_of(b))
        }
    }

    /// Writes as much of the key as fits, and gives its whole length.
    pub fn sort_key(&self, text: &[u16], into: &mut [u8]) -> Option<usize> {
        /// A character can have 18 elements of 8 bytes, and ICU counts the key in 32 bits.
        const MAX_LENGTH: usize = i32::MAX as usize / 256;
        if text.len() > MAX_LENGTH {
            return None;
        }
        let capacity = into.len().try_into().ok()?;
        // SAFETY: the collator is open, and the text and the buffer go with their sizes.
        let length = unsafe {
            (self.icu.call.ucol_getSortKey)(
                self.collator.pointer,
                text.as_ptr(),
                length_of(text),
                into.as_mut_ptr(),
                capacity,
            )
        };
        if length > 0 { Some(length as usize) } else { None }
    }

    /// Fills `into` with collation elements from one end of the text, each with the offset that follows it.
    /// Gives their number, which is less than fit only if the text has no more.
    pub fn elements(&self, text: &[u16], direction: Direction, into: &mut [[i32; 2]]) -> Option<usize> {
        let call = &self.icu.call;
        // SAFETY: `ucol_closeElements` frees a walk, which is dropped before the text and the collator.
        let walk = unsafe {
            Owned::new(call.ucol_closeElements, |status| {
                (call.ucol_openElements)(self.collator.pointer, text.as_ptr(), length_of(text), status)
            })
        }?;
        let step = match direction {
            Direction::Forward => call.ucol_next,
            Direction::Backward => call.ucol_previous,
        };
        for (count, place) in into.iter_mut().enumerate() {
            // SAFETY: the walk is open, and keeps to one direction.
            let element = checked(|status| unsafe { step(walk.pointer, status) })?;
            if element == DONE {
                return Some(count);
            }
            // SAFETY: the walk is open.
            *place = [element, unsafe { (call.ucol_getOffset)(walk.pointer) }];
        }
        Some(into.len())
    }

    /// Makes [`find`](Self::find) ready, unless it is. The rules, in the syntax of ICU's break iterators, say where a
    /// match may start and end.
    pub fn prepare_search(&mut self, boundary_rules: &[u16]) -> Option<()> {
        static PLACEHOLDER: [u16; 1] = [b' ' as u16];
        if self.search.is_some() {
            return Some(());
        }
        let (call, blank) = (&self.icu.call, PLACEHOLDER.as_ptr());
        // SAFETY: `ubrk_close` frees a break iterator. The rules go with their length, and are compiled at once.
        let boundaries = unsafe {
            Owned::new(call.ubrk_close, |status| {
                (call.ubrk_openRules)(boundary_rules.as_ptr(), length_of(boundary_rules), null(), 0, null_mut(), status)
            })
        }?;
        // SAFETY: `usearch_close` frees a searcher, which is dropped before the collator and the break iterator.
        let searcher = unsafe {
            Owned::new(call.usearch_close, |status| {
                (call.usearch_openFromCollator)(blank, 1, blank, 1, self.collator.pointer, boundaries.pointer, status)
            })
        }?;
        self.search = Some(Search { searcher, _boundaries: boundaries });
        Some(())
    }

    /// The first or last match, if there is one. An empty text or pattern is an error.
    pub fn find(&mut self, text: &[u16], pattern: &[u16], direction: Direction) -> Option<Option<Range<usize>>> {
        /// A character can have 18 elements, and ICU sizes its buffers for them in 32 bits.
        const MAX_PATTERN_LENGTH: usize = 1 << 20;
        if pattern.len() > MAX_PATTERN_LENGTH {
            return None;
        }
        let (call, searcher) = (&self.icu.call, self.search.as_ref()?.searcher.pointer);
        let search = match direction {
            Direction::Forward => call.usearch_first,
            Direction::Backward => call.usearch_last,
        };
        // SAFETY: the searcher is open. It keeps pointers to the text and the pattern, but follows them only when it
        // searches, and both are replaced before each search.
        let (start, length) = unsafe {
            checked(|status| (call.usearch_setText)(searcher, text.as_ptr(), length_of(text), status))?;
            checked(|status| (call.usearch_setPattern)(searcher, pattern.as_ptr(), length_of(pattern), status))?;
            (checked(|status| search(searcher, status))?, (call.usearch_getMatchedLength)(searcher))
        };
        if start == DONE {
            return Some(None);
        }
        let (start, length) = (usize::try_from(start).ok()?, usize::try_from(length).ok()?);
        (start + length <= text.len()).then_some(Some(start..start + length))
    }
}
