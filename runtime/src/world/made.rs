//! The fields and methods of one class that have been made so far.

use std::cell::RefCell;

use hashbrown::HashTable;

use super::{Field, Method};

pub(super) trait Numbered: Copy {
    fn number(self) -> u32;
}

impl Numbered for Field {
    fn number(self) -> u32 {
        self.id.0
    }
}

impl Numbered for Method {
    fn number(self) -> u32 {
        self.id.0
    }
}

#[derive(Default)]
pub(super) struct MadeMembers {
    pub fields: ByNumber<Field>,
    pub methods: ByNumber<Method>,
}

/// Holds no keys, since each member knows its number.
pub(super) struct ByNumber<T>(RefCell<HashTable<T>>);

impl<T> Default for ByNumber<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

/// A class's members are numbered in a row, so spreading the bits is enough.
fn hash(number: u32) -> u64 {
    let spread = u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 32
}

impl<T: Numbered> ByNumber<T> {
    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        self.0.borrow().find(hash(number), |member| member.number() == number).copied()
    }

    /// Takes the place of any other with its number.
    pub fn set(&self, member: T) {
        let (mut table, number) = (self.0.borrow_mut(), member.number());
        table.entry(hash(number), |other| other.number() == number, |other| hash(other.number())).insert(member);
    }

    pub fn make_room(&self, count: usize) {
        let mut table = self.0.borrow_mut();
        let more = count.saturating_sub(table.len());
        table.reserve(more, |member| hash(member.number()));
    }

    pub fn all(&self) -> Vec<T> {
        self.0.borrow().iter().copied().collect()
    }
}
