//! Finds the handlers that protect a place, without going through all of a method's handlers.

use std::ops::Range;

use smallvec::SmallVec;

use super::Pc;

/// The code, cut wherever a protected range starts or ends.
pub(super) struct Coverage {
    cuts: Vec<Pc>,
    /// For the stretch before each cut, and the one after the last, the ranges that cover it.
    stretches: Vec<SmallVec<[u32; 4]>>,
}

impl Coverage {
    pub fn of(ranges: impl Iterator<Item = Range<Pc>> + Clone) -> Self {
        if ranges.clone().next().is_none() {
            return Self { cuts: Vec::new(), stretches: Vec::new() };
        }
        let mut cuts: Vec<Pc> = ranges.clone().flat_map(|range| [range.start, range.end]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut coverage = Self { stretches: vec![SmallVec::new(); cuts.len() + 1], cuts };
        for (index, range) in (0..).zip(ranges) {
            for stretch in coverage.stretch(range.start)..coverage.stretch(range.end) {
                coverage.stretches[stretch].push(index);
            }
        }
        coverage
    }

    fn stretch(&self, pc: Pc) -> usize {
        self.cuts.partition_point(|&cut| cut <= pc)
    }

    /// The indices of the ranges that contain `pc`, in order.
    #[inline]
    pub fn at(&self, pc: Pc) -> &[u32] {
        self.stretches.get(self.stretch(pc)).map_or(&[], |ranges| ranges)
    }
}

#[cfg(test)]
mod tests {
    use super::Coverage;

    #[test]
    fn nested_adjacent_and_empty_ranges_cover_what_they_contain() {
        let ranges = [3..5, 5..7, 4..4, 1..9, 6..12, 1..9];
        let coverage = Coverage::of(ranges.iter().cloned());
        for pc in 0..14 {
            let wanted: Vec<u32> = (0..6).filter(|&index| ranges[index as usize].contains(&pc)).collect();
            assert_eq!(coverage.at(pc), wanted, "at {pc}");
        }
    }
}
