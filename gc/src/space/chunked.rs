//! A stack that grows and shrinks a chunk at a time, so that no push or pop takes longer for a deeper stack.
//!
//! Marking a long list can leave an entry for each of its nodes. Moving or freeing that much memory in one piece would
//! take longer than a pause may.

use std::mem;

const CHUNK_LENGTH: usize = 4 << 10;

pub struct ChunkedStack<T> {
    top: Vec<T>,
    /// None of them is empty.
    below: Vec<Vec<T>>,
    /// An empty chunk, so that going back and forth between two allocates nothing.
    spare: Vec<T>,
}

impl<T> Default for ChunkedStack<T> {
    fn default() -> Self {
        ChunkedStack { top: Vec::new(), below: Vec::new(), spare: Vec::new() }
    }
}

impl<T> ChunkedStack<T> {
    pub fn is_empty(&self) -> bool {
        self.top.is_empty() && self.below.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.below.iter().flatten().chain(&self.top)
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.top.len() == self.top.capacity() {
            return self.push_in_new_chunk(item);
        }
        self.top.push(item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        match self.top.pop() {
            None if !self.below.is_empty() => self.pop_from_below(),
            item => item,
        }
    }

    #[cold]
    fn push_in_new_chunk(&mut self, item: T) {
        let full = mem::replace(&mut self.top, mem::take(&mut self.spare));
        if !full.is_empty() {
            self.below.push(full);
        }
        self.top.reserve_exact(CHUNK_LENGTH);
        self.top.push(item);
    }

    #[cold]
    fn pop_from_below(&mut self) -> Option<T> {
        self.spare = mem::replace(&mut self.top, self.below.pop()?);
        self.top.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_acts_as_one_stack_across_its_chunks() {
        let (mut stack, mut model) = (ChunkedStack::default(), Vec::new());
        for (pushes, pops) in [(CHUNK_LENGTH + 1, 1), (0, 1), (2 * CHUNK_LENGTH, CHUNK_LENGTH), (3, 3 * CHUNK_LENGTH)] {
            for item in 0..pushes {
                stack.push(item);
                model.push(item);
            }
            (0..pops).for_each(|_| assert_eq!(stack.pop(), model.pop()));
            assert!(stack.iter().eq(&model));
            assert_eq!(stack.is_empty(), model.is_empty());
        }
    }
}
