//! What one collection found and did.

use std::time::Duration;

/// The bytes of objects in each part of the heap.
#[derive(Default, Clone, Copy, PartialEq, Eq, Debug)]
pub struct Sizes {
    pub young: usize,
    /// With the permanent ones.
    pub old: usize,
    /// With the pinned ones.
    pub large: usize,
}

#[derive(Default, Clone, Copy, PartialEq, Eq, Debug)]
pub struct Report {
    /// Collections of both kinds are counted together, from 1. It is 0 if there has been none.
    pub number: u64,
    pub before: Sizes,
    pub after: Sizes,
    pub committed_bytes: usize,
    /// The bytes that survived, of the objects that it could have freed.
    pub promoted_bytes: usize,
    /// The young objects that conservative roots held in place.
    pub pinned_objects: usize,
    /// The objects that were waiting for their finalizers afterwards.
    pub finalizable_objects: usize,
    pub pause: Duration,
}
