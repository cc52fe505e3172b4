//! What a method's compiled code has found out about the calls in it that its profile made little of.
//!
//! The interpreter's profile ends when a method is compiled, and mixes all the callers of a shared method. So compiled code
//! counts its *fallbacks*: the ordinary virtual call behind the guards, and the call that seemed too rare to inline. Every
//! so many counts, it shows where it is and with what receiver. Those samples belong to the compiled method, so each of
//! them knows the calls through which its site was inlined.

use std::time::{Duration, Instant};

use crate::Seen;

/// What samples have shown is compiled in at most this many times, so recompiling ends.
const MAX_REVISIONS: u32 = 3;
/// The samples that are reviewed together.
const WINDOW: u32 = 128;
/// The counts between samples are at least this many, which makes the cost of one negligible.
const LEAST_PERIOD: u32 = 2000;
/// They grow with the code's size, so that the counts of one window have cost about as much as its compile does.
const BYTES_PER_COUNT: usize = 4;
/// The period doubles with each review, up to this power of two.
const BACKOFF_LIMIT: u32 = 6;
/// A site with fewer samples may have them by chance.
const LEAST_SAMPLES: u32 = 2;
/// A receiver is worth a guard if it has this share of its site's samples, and at least so many.
const COMMON_SHARE: f32 = 0.4;
const LEAST_RECEIVER_SAMPLES: u32 = 12;
/// A window leads to a compile if this share of its samples tells something new.
const NEWS_SHARE: f32 = 0.25;
/// And if those calls came at least this often. Rarer ones are too small a part of the run, however long that is.
const LONGEST_GAP: Duration = Duration::from_micros(2);

/// An op, in a method that the compiler has given this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub method: u64,
    pub pc: u32,
}

#[derive(Debug)]
struct Tally {
    places: Box<[Place]>,
    samples: u32,
    receivers: Vec<(u32, u32)>,
}

/// A fallback that has turned hot.
#[derive(Clone, Debug, PartialEq)]
pub struct HotSite {
    /// The call, and then each call that it was inlined through.
    pub places: Box<[Place]>,
    /// Its part of a window's samples.
    pub share: f32,
    /// The common ones, each with its part of the site's samples.
    pub receivers: Vec<Seen>,
}

#[derive(Debug, Default)]
pub struct Samples {
    window: Vec<Tally>,
    taken: u32,
    began: Option<Instant>,
    reviews: u32,
    revision: u32,
    hot_sites: Vec<HotSite>,
}

/// How compiled code is sampled in this run.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// Periods and windows are divided by this. Only stress tests make it more than 1.
    pub discount: u32,
    /// A run that must repeat exactly cannot ask how fast the samples come.
    pub uses_clock: bool,
}

impl Sampling {
    /// The counts until the first sample of code of this size.
    pub fn first_period(self, bytes: usize) -> u32 {
        (LEAST_PERIOD.max((bytes / BYTES_PER_COUNT) as u32) / self.discount.pow(2)).max(1)
    }

    fn scaled(self, samples: u32) -> u32 {
        (samples / self.discount).max(1)
    }
}

impl Samples {
    pub fn hot_sites(&self) -> &[HotSite] {
        &self.hot_sites
    }

    /// How often the hot sites have changed. Code that was compiled at a lower count has not heard of them all.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn allows_recompile(&self) -> bool {
        self.revision < MAX_REVISIONS
    }

    /// The counts until the next sample. They vary, so that samples do not keep step with a loop.
    pub fn period(&self, sampling: Sampling, bytes: usize) -> u32 {
        let usual = self.usual_period(sampling, bytes);
        usual / 2 + (self.taken.wrapping_mul(0x9e37_79b9) >> 8) % usual
    }

    fn usual_period(&self, sampling: Sampling, bytes: usize) -> u32 {
        sampling.first_period(bytes) << self.reviews.min(BACKOFF_LIMIT)
    }

    /// Takes one sample from code of this size. Gives true if that is now to be compiled again.
    pub fn take(&mut self, sampling: Sampling, bytes: usize, places: &[Place], receiver: Option<u32>) -> bool {
        if self.taken == 0 && sampling.uses_clock {
            self.began = Some(Instant::now());
        }
        self.taken += 1;
        self.tally_at(places).add(receiver);
        self.taken >= sampling.scaled(WINDOW) && self.review(sampling, bytes)
    }

    fn tally_at(&mut self, places: &[Place]) -> &mut Tally {
        let index = self.window.iter().position(|tally| *tally.places == *places).unwrap_or_else(|| {
            self.window.push(Tally { places: places.into(), samples: 0, receivers: Vec::new() });
            self.window.len() - 1
        });
        &mut self.window[index]
    }

    fn review(&mut self, sampling: Sampling, bytes: usize) -> bool {
        let (window, taken) = (std::mem::take(&mut self.window), std::mem::take(&mut self.taken));
        let counts = taken as f32 * self.usual_period(sampling, bytes) as f32;
        self.reviews += 1;
        let found: Vec<_> = window.into_iter().filter_map(|tally| tally.into_hot_site(sampling, taken)).collect();
        let news: f32 = found.iter().map(|site| self.news_in(site)).sum();
        let is_rare = self.began.is_some_and(|began| began.elapsed() > LONGEST_GAP.mul_f32(news * counts));
        if news < NEWS_SHARE || is_rare || !self.allows_recompile() {
            return false;
        }
        found.into_iter().for_each(|site| self.remember(site));
        self.revision += 1;
        true
    }

    /// The share of the window in which this site has shown something that the last compile did not know.
    fn news_in(&self, site: &HotSite) -> f32 {
        let known = self.hot_sites.iter().find(|known| known.places == site.places);
        if site.receivers.is_empty() {
            return if known.is_some_and(|known| site.share < 2.0 * known.share) { 0.0 } else { site.share };
        }
        let is_new = |seen: &&Seen| known.is_none_or(|known| !known.has_receiver(seen.key));
        site.share * site.receivers.iter().filter(is_new).map(|seen| seen.share).sum::<f32>()
    }

    /// What an earlier window found is no longer a fallback, and so is missing from this one. It stays.
    fn remember(&mut self, mut site: HotSite) {
        let Some(known) = self.hot_sites.iter_mut().find(|known| known.places == site.places) else {
            return self.hot_sites.push(site);
        };
        site.receivers.extend(known.receivers.iter().filter(|seen| !site.has_receiver(seen.key)).collect::<Vec<_>>());
        *known = HotSite { share: site.share.max(known.share), ..site };
    }
}

impl HotSite {
    fn has_receiver(&self, key: u32) -> bool {
        self.receivers.iter().any(|seen| seen.key == key)
    }
}

impl Tally {
    fn add(&mut self, receiver: Option<u32>) {
        self.samples += 1;
        let Some(key) = receiver else { return };
        match self.receivers.iter_mut().find(|(known, _)| *known == key) {
            Some((_, count)) => *count += 1,
            None => self.receivers.push((key, 1)),
        }
    }

    /// None if a compile could do nothing for it.
    fn into_hot_site(self, sampling: Sampling, taken: u32) -> Option<HotSite> {
        let mut receivers = Vec::new();
        for &(key, count) in &self.receivers {
            let share = count as f32 / self.samples as f32;
            if share >= COMMON_SHARE && count >= sampling.scaled(LEAST_RECEIVER_SAMPLES) {
                receivers.push(Seen { key, share });
            }
        }
        let is_scattered = receivers.is_empty() && !self.receivers.is_empty();
        if is_scattered || self.samples < sampling.scaled(LEAST_SAMPLES) {
            return None;
        }
        Some(HotSite { places: self.places, share: self.samples as f32 / taken as f32, receivers })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLING: Sampling = Sampling { discount: 1, uses_clock: false };

    /// Gives whether a whole window of these receivers, at one op, asks for a compile.
    fn window(samples: &mut Samples, pc: u32, receiver: impl Fn(u32) -> Option<u32>) -> bool {
        let take = |index| samples.take(SAMPLING, 0, &[Place { method: 1, pc }], receiver(index));
        (0..WINDOW).map(take).filter(|&is_due| is_due).count() == 1
    }

    #[test]
    fn a_common_receiver_is_news_once_and_is_kept() {
        let mut samples = Samples::default();
        assert!(window(&mut samples, 0, |index| Some(if index % 4 == 0 { 8 + index } else { 7 })));
        assert!(!window(&mut samples, 0, |_| Some(7)));
        assert!(window(&mut samples, 0, |_| Some(5)));
        assert_eq!(samples.hot_sites()[0].receivers, [Seen { key: 5, share: 1.0 }, Seen { key: 7, share: 0.75 }]);
    }

    #[test]
    fn scattered_receivers_only_lengthen_the_period() {
        let mut samples = Samples::default();
        let period = samples.period(SAMPLING, 0);
        assert!(!window(&mut samples, 0, |index| Some(1 + index % 5)));
        assert_eq!((samples.hot_sites(), samples.period(SAMPLING, 0)), (&[][..], 2 * period));
    }

    #[test]
    fn recompiling_ends() {
        let mut samples = Samples::default();
        let recompiles = (0..10).filter(|&pc| window(&mut samples, pc, |_| None)).count();
        assert_eq!(recompiles, MAX_REVISIONS as usize);
    }
}
