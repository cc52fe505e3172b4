//! What marking in slices has found so far.
//!
//! An old object is *white* until it is marked, then *gray* until its references have been read, and then *black*.
//! Young objects have no colour, and are left to minor collections. What one of those traces during marking is black at
//! once. If it promotes the whole nursery instead, the small objects are white and the large ones gray.

use super::Spaces;
use super::blocks::State;
use super::chunked::ChunkedStack;
use crate::memory::object::RawObject;
use std::ops::Range;

#[derive(Default)]
pub struct Gray {
    pub objects: ChunkedStack<RawObject>,
    /// Large objects, each with the part that is not yet scanned.
    pub parts: Vec<(RawObject, Range<usize>)>,
}

impl Gray {
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.parts.is_empty()
    }
}

impl Spaces {
    /// Makes a white object gray, and leaves any other as it is.
    #[inline(always)]
    pub fn shade(&mut self, object: RawObject) {
        let address = object.address();
        match self.blocks.state_at(address) {
            Some(state) => {
                let is_young = state != State::Old && !self.blocks.starts.contains(address);
                if is_young || self.blocks.marks.contains(address) {
                    return;
                }
                self.blocks.marks.insert(object);
            }
            None if self.large.is_marked(object) => return,
            None => self.large.mark(object),
        }
        object.prefetch();
        self.gray.objects.push(object);
    }

    /// Whether an old object is gray or black.
    #[inline(always)]
    pub fn is_marked(&self, object: RawObject) -> bool {
        match self.blocks.state_at(object.address()) {
            Some(_) => self.blocks.marks.contains(object.address()),
            None => self.large.is_marked(object),
        }
    }
}
