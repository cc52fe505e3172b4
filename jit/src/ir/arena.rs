//! The memory that one compile's IR lives in. It is all given back at once, and the next compile uses it again.

use std::ops::{Deref, DerefMut};

use bumpalo::Bump;

/// A list that is pushed to starts with room for this many.
const FIRST_ROOM: usize = 4;

/// The only way to a [`Bump`] for as long as it is lent.
pub struct Arena<'a>(&'a Bump);

// SAFETY: a `Bump` may move between threads, and is only unfit to be shared. This was made from a unique reference, and
// is neither `Clone` nor `Sync`, so one thread at a time can allocate. What it has handed out does not lead back to it.
unsafe impl Send for Arena<'_> {}

impl<'a> Arena<'a> {
    pub fn reusing(memory: &'a mut Bump) -> Self {
        memory.reset();
        Self(memory)
    }

    pub fn keep<T: Copy>(&self, value: T) -> &'a T {
        self.0.alloc(value)
    }

    pub fn keep_all<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.0.alloc_slice_copy(values)
    }
}

/// A vector in an arena. Unlike `bumpalo`'s own, it does not point to the arena, and so is `Send`.
pub struct List<'a, T> {
    /// The first `length` are in use.
    room: &'a mut [T],
    length: usize,
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { room: &mut [], length: 0 }
    }
}

impl<'a, T: Default> List<'a, T> {
    #[inline(always)]
    pub(super) fn push(&mut self, arena: &Arena<'a>, item: T) {
        if self.length == self.room.len() {
            self.reserve(arena, self.length.max(FIRST_ROOM));
        }
        self.room[self.length] = item;
        self.length += 1;
    }

    pub(super) fn reserve(&mut self, arena: &Arena<'a>, more: usize) {
        const { assert!(!std::mem::needs_drop::<T>(), "an arena drops nothing") };
        if self.length + more <= self.room.len() {
            return;
        }
        let larger = arena.0.alloc_slice_fill_default((self.length + more).max(2 * self.length));
        larger[..self.length].swap_with_slice(self);
        self.room = larger;
    }
}

impl<'a, T: Copy + Default> List<'a, T> {
    #[inline]
    pub(super) fn of(arena: &Arena<'a>, items: &[T]) -> Self {
        Self { room: arena.0.alloc_slice_fill_with(items.len(), |index| items[index]), length: items.len() }
    }

    pub(super) fn insert(&mut self, arena: &Arena<'a>, at: usize, items: &[T]) {
        self.reserve(arena, items.len());
        self.room.copy_within(at..self.length, at + items.len());
        self.room[at..at + items.len()].copy_from_slice(items);
        self.length += items.len();
    }

    pub(super) fn assign(&mut self, arena: &Arena<'a>, items: &[T]) {
        match self.room.get_mut(..items.len()) {
            Some(room) => room.iter_mut().zip(items).for_each(|(slot, &item)| *slot = item),
            None => self.room = arena.0.alloc_slice_fill_with(items.len(), |index| items[index]),
        }
        self.length = items.len();
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        Some(self.room[self.length])
    }

    pub fn remove(&mut self, index: usize) -> T {
        let item = self[index];
        self.room.copy_within(index + 1..self.length, index);
        self.length -= 1;
        item
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        for index in 0..std::mem::take(&mut self.length) {
            if keep(&self.room[index]) {
                self.room[self.length] = self.room[index];
                self.length += 1;
            }
        }
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.room[..self.length]
    }
}

impl<T> DerefMut for List<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.length]
    }
}

impl<'l, T> IntoIterator for &'l List<'_, T> {
    type Item = &'l T;
    type IntoIter = std::slice::Iter<'l, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_keeps_its_order_as_it_grows_and_shrinks() {
        let mut memory = Bump::new();
        let (arena, mut list) = (Arena::reusing(&mut memory), List::default());
        (0..6).for_each(|number| list.push(&arena, number));
        list.insert(&arena, 2, &[10, 11, 12]);
        assert_eq!((list.remove(0), list.pop()), (0, Some(5)));
        list.retain(|&number| number != 11);
        assert_eq!(*list, [1, 10, 12, 2, 3, 4]);
    }

    #[test]
    fn the_next_compile_uses_the_same_memory() {
        let mut memory = Bump::new();
        let [first, second] = [1u8, 2].map(|value| std::ptr::from_ref(Arena::reusing(&mut memory).keep(value)));
        assert_eq!(first, second);
    }
}
