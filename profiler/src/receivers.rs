//! What a virtual, interface, delegate or cast site has seen.

use std::cell::Cell;

pub const BUCKETS: usize = 4;

/// Counts the first four distinct keys, and everything else together. A key is a class or a target; never 0.
#[derive(Debug, Default)]
pub struct ReceiverProfile {
    keys: [Cell<u32>; BUCKETS],
    counts: [Cell<u64>; BUCKETS],
    overflow: Cell<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub key: u32,
    /// The fraction of the site's executions.
    pub share: f32,
}

#[derive(Debug, PartialEq)]
pub struct Receivers {
    /// Most frequent first.
    pub seen: Vec<Seen>,
    /// The site has seen more keys than these.
    pub megamorphic: bool,
}

impl ReceiverProfile {
    #[inline(always)]
    pub fn record(&self, key: u32) {
        match self.bucket_for(key) {
            Some(bucket) => self.count(bucket),
            None => self.overflow.set(self.overflow.get().wrapping_add(1)),
        }
    }

    /// The bucket that counts `key` from now on, or None if all are taken.
    #[inline(always)]
    pub fn bucket_for(&self, key: u32) -> Option<usize> {
        // An iterator's adapters are not always inlined, and a call would cost the interpreter's handlers their last jump.
        for bucket in 0..BUCKETS {
            if self.keys[bucket].get() == key || self.keys[bucket].get() == 0 {
                self.keys[bucket].set(key);
                return Some(bucket);
            }
        }
        None
    }

    #[inline(always)]
    pub fn count(&self, bucket: usize) {
        self.counts[bucket].set(self.counts[bucket].get().wrapping_add(1));
    }

    pub fn add(&self, key: u32, times: u64) {
        let count = self.bucket_for(key).map_or(&self.overflow, |bucket| &self.counts[bucket]);
        count.set(count.get() + times);
    }

    pub fn add_others(&self, times: u64) {
        self.overflow.set(self.overflow.get() + times);
    }

    /// Each key with its count, in the order that they were first seen.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u64)> {
        self.keys.iter().zip(&self.counts).map(|(key, count)| (key.get(), count.get())).filter(|&(key, _)| key != 0)
    }

    /// The count of all further keys.
    pub fn others(&self) -> u64 {
        self.overflow.get()
    }

    pub fn summary(&self) -> Receivers {
        let total = self.counts.iter().map(Cell::get).sum::<u64>() + self.overflow.get();
        let mut seen: Vec<_> =
            self.counts().map(|(key, count)| Seen { key, share: count as f32 / total as f32 }).collect();
        seen.sort_by(|a, b| b.share.total_cmp(&a.share));
        Receivers { seen, megamorphic: self.overflow.get() > 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary_of(keys: &[u32]) -> Receivers {
        let profile = ReceiverProfile::default();
        keys.iter().for_each(|&key| profile.record(key));
        profile.summary()
    }

    #[test]
    fn orders_keys_by_share() {
        let seen = vec![Seen { key: 16, share: 0.75 }, Seen { key: 8, share: 0.25 }];
        assert_eq!(summary_of(&[8, 16, 16, 16]), Receivers { seen, megamorphic: false });
    }

    #[test]
    fn a_fifth_key_makes_the_site_megamorphic() {
        assert!(!summary_of(&[1, 2, 3, 4, 4]).megamorphic);
        let summary = summary_of(&[1, 2, 3, 4, 5]);
        assert!(summary.megamorphic);
        assert_eq!(summary.seen.len(), 4);
        assert_eq!(summary.seen[0].share, 0.2);
    }
}
