//! Holds the metadata that lives as long as its runtime, side by side and in the order in which it was made.

use std::alloc::Layout;
use std::cell::{Cell, RefCell};
use std::mem::{MaybeUninit, needs_drop};
use std::ops::Deref;
use std::ptr::NonNull;

use crate::Handle;

type Word = MaybeUninit<u64>;

/// Small enough for the command's pools, which have huge pages.
const CHUNK_SIZE: usize = 16 << 10;
/// A larger value gets a chunk of its own, so that little of a shared one is left unused.
const MAX_SHARED_SIZE: usize = CHUNK_SIZE / 8;

/// A slice in an arena. Its length lies just before its items, so it takes one word. Like a [`Handle`], it has no lifetime.
pub struct Kept<T: 'static>(NonNull<T>);

impl<T> Kept<T> {
    /// Borrows for as long as the runtime lives.
    #[inline]
    pub fn lasting(self) -> &'static [T] {
        // SAFETY: the length and the items were written when this was made. They stay until the runtime is dropped.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr(), self.0.cast::<u32>().sub(1).read() as usize) }
    }
}

impl<T> Default for Kept<T> {
    #[inline]
    fn default() -> Self {
        static NO_ITEMS: [u64; 1] = [0];
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        // SAFETY: the end of an array may be pointed to.
        Self(unsafe { NonNull::from(&NO_ITEMS).add(1) }.cast())
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kept<T> {}

impl<T> Deref for Kept<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.lasting()
    }
}

impl<'a, T> IntoIterator for &'a Kept<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Lies before each value or slice that must be dropped.
#[repr(C)]
struct Cleanup {
    earlier: Option<NonNull<Cleanup>>,
    /// Takes the address that follows this record.
    run: unsafe fn(NonNull<u8>),
}

#[derive(Default)]
pub struct Arena {
    chunks: RefCell<Vec<NonNull<[Word]>>>,
    /// The addresses that are left of the latest shared chunk.
    next: Cell<usize>,
    end: Cell<usize>,
    last_cleanup: Cell<Option<NonNull<Cleanup>>>,
}

impl Arena {
    pub fn keep<T: 'static>(&self, value: T) -> Handle<T> {
        // SAFETY: the arena passes this the value that is written below, once.
        let drop = |start: NonNull<u8>| unsafe { start.cast::<T>().drop_in_place() };
        let place = self.reserve_for::<T>(Layout::new::<T>(), drop).cast::<T>();
        // SAFETY: the place is new, fits a `T`, and lasts as long as the arena.
        unsafe {
            place.write(value);
            Handle::from_word(place.as_ptr().expose_provenance() as u64)
        }
    }

    pub fn keep_copies<T: Copy>(&self, items: &[T]) -> Kept<T> {
        // SAFETY: copying is all that it takes to make another `T`.
        unsafe { self.keep_bits(items) }
    }

    pub fn keep_all<T>(&self, mut items: Vec<T>) -> Kept<T> {
        // SAFETY: the vector forgets its items at once.
        unsafe {
            let kept = self.keep_bits(&items);
            items.set_len(0);
            kept
        }
    }

    /// # Safety
    /// The items must be `Copy`, or never be used or dropped again.
    unsafe fn keep_bits<T>(&self, items: &[T]) -> Kept<T> {
        if items.is_empty() {
            return Kept::default();
        }
        let length = u32::try_from(items.len()).expect("the limits on metadata are far lower");
        let header = align_of::<T>().max(size_of::<u32>());
        let layout = Layout::from_size_align(header + size_of_val(items), header).expect("the items are in memory");
        // SAFETY: the arena passes this the header that is written below, once.
        let drop = |start: NonNull<u8>| unsafe {
            let first = start.add(align_of::<T>().max(size_of::<u32>())).cast::<T>();
            NonNull::slice_from_raw_parts(first, Kept(first).len()).drop_in_place();
        };
        // SAFETY: the place is new, and fits the header and the items.
        unsafe {
            let first = self.reserve_for::<T>(layout, drop).add(header).cast::<T>();
            first.cast::<u32>().sub(1).write(length);
            first.as_ptr().copy_from_nonoverlapping(items.as_ptr(), items.len());
            Kept(first)
        }
    }

    /// The caller must fill the place at once.
    #[inline]
    fn reserve_for<T>(&self, layout: Layout, run: unsafe fn(NonNull<u8>)) -> NonNull<u8> {
        const { assert!(align_of::<T>() <= align_of::<Word>()) };
        if !needs_drop::<T>() {
            return self.reserve(layout.size(), layout.align());
        }
        let cleanup = self.reserve(size_of::<Cleanup>() + layout.size(), align_of::<Word>()).cast::<Cleanup>();
        // SAFETY: the place is new, and fits the record and what follows it.
        unsafe {
            cleanup.write(Cleanup { earlier: self.last_cleanup.replace(Some(cleanup)), run });
            cleanup.add(1).cast()
        }
    }

    #[inline]
    fn reserve(&self, size: usize, align: usize) -> NonNull<u8> {
        let start = self.next.get().next_multiple_of(align);
        match NonNull::new(std::ptr::with_exposed_provenance_mut(start)) {
            Some(place) if start + size <= self.end.get() => {
                self.next.set(start + size);
                place
            }
            _ => self.reserve_in_new_chunk(size),
        }
    }

    #[cold]
    fn reserve_in_new_chunk(&self, size: usize) -> NonNull<u8> {
        let is_shared = size <= MAX_SHARED_SIZE;
        let words = if is_shared { CHUNK_SIZE } else { size }.div_ceil(size_of::<Word>());
        let chunk = NonNull::from(Box::leak(Box::<[u64]>::new_uninit_slice(words)));
        self.chunks.borrow_mut().push(chunk);
        let start = chunk.as_ptr().expose_provenance();
        if is_shared {
            self.next.set(start + size);
            self.end.set(start + CHUNK_SIZE);
        }
        chunk.cast()
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        while let Some(cleanup) = self.last_cleanup.take() {
            // SAFETY: the record and its value were written when they were reserved, and no handle is used any more.
            unsafe {
                let Cleanup { earlier, run } = cleanup.read();
                self.last_cleanup.set(earlier);
                run(cleanup.add(1).cast());
            }
        }
        for chunk in self.chunks.take() {
            // SAFETY: this box was leaked when the chunk was made.
            drop(unsafe { Box::from_raw(chunk.as_ptr()) });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn values_and_slices_of_all_sizes_stay_whole() {
        let arena = Arena::default();
        let bytes = |count: usize| (0..count).map(|index| (index + count) as u8).collect::<Vec<_>>();
        let kept: Vec<_> = (0..3000)
            .map(|count| (arena.keep_copies(&bytes(count)), arena.keep(count), arena.keep_all(vec![count; count % 5])))
            .collect();
        for (count, (narrow, single, wide)) in kept.into_iter().enumerate() {
            assert_eq!((&*narrow, *single, &*wide), (&*bytes(count), count, &*vec![count; count % 5]));
        }
    }

    #[test]
    fn everything_is_dropped_once_with_the_arena() {
        let (arena, shared) = (Arena::default(), Rc::new(()));
        arena.keep(shared.clone());
        for count in [0, 3, 1000] {
            arena.keep_all(vec![shared.clone(); count]);
        }
        assert_eq!(Rc::strong_count(&shared), 1005);
        drop(arena);
        assert_eq!(Rc::strong_count(&shared), 1);
    }
}
