//! Copies of some of a file's records, side by side.
//!
//! A file keeps each kind of record in a table of its own, so even a few related records lie all over it. The system
//! maps the pages around each one that is read. A reader that looks in an excerpt first leaves those pages alone.
//!
//! An excerpt is made and read by the same build, and is never stored. Its parts, in order:
//! 1. For each table, where its groups start.
//! 2. For each group of 32 indices, a mask of those that are here, and where the first of their offsets is.
//! 3. The offset of each record, and that of the end of the last.
//! 4. The records.

use std::collections::BTreeMap;

use super::{Directory, Table, WORD, two_words, word};

const GROUP_LENGTH: u32 = u32::BITS;
const GROUP_SIZE: usize = 2 * WORD;

#[derive(Clone, Copy)]
pub(super) struct Excerpt(pub &'static [u8]);

impl Excerpt {
    /// `index` must be within its table.
    #[inline]
    pub fn record(self, table: Table, index: u32) -> Option<&'static [u8]> {
        let group = word(self.0, table as usize * WORD) as usize + (index / GROUP_LENGTH) as usize * GROUP_SIZE;
        let ((mask, offsets), bit) = (two_words(self.0, group), 1 << (index % GROUP_LENGTH));
        if mask & bit == 0 {
            return None;
        }
        let earlier = (mask & (bit - 1)).count_ones() as usize;
        let (start, end) = two_words(self.0, offsets as usize + earlier * WORD);
        Some(&self.0[start as usize..end as usize])
    }
}

/// The records that an excerpt is to hold: for each table, by index.
#[derive(Default)]
pub(super) struct Selection([BTreeMap<u32, Vec<u8>>; Table::COUNT]);

impl Selection {
    #[cold]
    pub fn add(&mut self, table: Table, index: u32, record: &[u8]) {
        self.0[table as usize].entry(index).or_insert_with(|| record.to_vec());
    }

    pub fn write(&self, directory: &Directory) -> Vec<u8> {
        let mut words = Vec::new();
        let mut masks = Vec::new();
        for (chosen, table) in self.0.iter().zip(directory.tables) {
            let first = masks.len();
            words.push(Table::COUNT * WORD + first * GROUP_SIZE);
            masks.resize(first + table.count.div_ceil(GROUP_LENGTH) as usize, 0u32);
            for index in chosen.keys() {
                masks[first + (index / GROUP_LENGTH) as usize] |= 1 << (index % GROUP_LENGTH);
            }
        }

        let mut next_offset = Table::COUNT * WORD + masks.len() * GROUP_SIZE;
        for mask in masks {
            words.extend([mask as usize, next_offset]);
            next_offset += mask.count_ones() as usize * WORD;
        }

        let records = self.0.iter().flat_map(BTreeMap::values);
        let mut next_record = next_offset + WORD;
        for record in records.clone() {
            words.push(next_record);
            next_record += record.len();
        }
        words.push(next_record);

        words.into_iter().flat_map(|word| (word as u32).to_le_bytes()).chain(records.flatten().copied()).collect()
    }
}
