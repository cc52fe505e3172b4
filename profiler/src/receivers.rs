//! What a virtual, interface, delegate or cast site has seen.

use std::cell::Cell;

pub const BUCKETS: usize = 4;

/// A full site is first reviewed after this many calls with other keys, and then after twice as many each time.
const FIRST_REVIEW: u64 = 16;
/// A review divides every count by this, so that what the site sees now soon outweighs what it saw before.
const AGEING: u64 = 4;
/// A key gives up its bucket if the keys that have none are this many times as common, together.
const OUTNUMBERED: u64 = 3;

/// Counts four distinct keys, and everything else together. A key is a class or a target; never 0.
#[derive(Debug, Default)]
pub struct ReceiverProfile {
    keys: [Cell<u32>; BUCKETS],
    counts: [Cell<u64>; BUCKETS],
    overflow: Cell<u64>,
    reviews: Cell<u8>,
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

    /// Whether the keys that have no bucket have come often enough for a [review](Self::review).
    #[inline(always)]
    pub fn is_due_for_review(&self) -> bool {
        self.overflow.get() >> self.reviews.get() >= FIRST_REVIEW
    }

    /// Lets the site follow the program. `key` has no bucket, and takes that of the rarest key if that has become rare
    /// enough. It is the one that happened to come, so a common key has the best chance.
    pub fn review(&self, key: u32) -> Option<usize> {
        let others = self.overflow.get();
        let rarest = (0..BUCKETS).min_by_key(|&bucket| self.counts[bucket].get())?;
        let is_outnumbered = self.counts[rarest].get().saturating_mul(OUTNUMBERED) < others;
        if is_outnumbered {
            self.keys[rarest].set(key);
            self.counts[rarest].set(0);
        }
        self.counts.iter().chain([&self.overflow]).for_each(|count| count.set(count.get().div_ceil(AGEING)));
        self.reviews.set((self.reviews.get() + 1).min(63));
        is_outnumbered.then_some(rarest)
    }

    pub fn add(&self, key: u32, times: u64) {
        let count = self.bucket_for(key).map_or(&self.overflow, |bucket| &self.counts[bucket]);
        count.set(count.get() + times);
    }

    pub fn add_others(&self, times: u64) {
        self.overflow.set(self.overflow.get() + times);
    }

    /// Each key with its count.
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

    /// As a call site does.
    fn follow(profile: &ReceiverProfile, keys: impl Iterator<Item = u32>) -> Vec<Seen> {
        for key in keys {
            if profile.bucket_for(key).is_none() && profile.is_due_for_review() {
                profile.review(key);
            }
            profile.record(key);
        }
        profile.summary().seen
    }

    #[test]
    fn later_keys_that_dominate_take_the_buckets_of_early_ones() {
        let profile = ReceiverProfile::default();
        follow(&profile, (1..=4).cycle().take(1000));
        let seen = follow(&profile, [5, 5, 6].into_iter().cycle().take(1000));
        assert_eq!((seen[0].key, seen[1].key), (5, 6));
        assert!(seen[0].share + seen[1].share > 0.8, "{seen:?}");
    }

    #[test]
    fn a_tail_of_rare_keys_displaces_no_common_one() {
        let keys = (0..10_000).map(|turn| if turn % 10 == 9 { 100 + turn % 70 } else { 1 + turn % 4 });
        let seen = follow(&ReceiverProfile::default(), keys);
        assert!(seen.iter().all(|seen| seen.key <= 4 && seen.share > 0.15), "{seen:?}");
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
