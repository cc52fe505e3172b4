//! Keeps a loop the innermost one when code is entered in the middle of it.
//!
//! A `for` loop is entered at its test, but on-stack replacement enters at its body. An outer loop would then seem to be
//! a cycle around that test, inside the loop, and what only it changes could not be hoisted. So the outer loop gets its
//! own copy of the test, and both ways in meet at an empty block ahead of the body.

use super::plan::{Edge, PlannedBlock};

/// A longer test is not copied.
const MAX_COPIED_OPS: usize = 40;

/// Gives the block to start at, in place of `body`.
pub fn separate_entries(blocks: &mut Vec<PlannedBlock>, body: usize) -> usize {
    let jumps_back = |block: &PlannedBlock| block.edges.iter().any(|edge| edge.to == body);
    let Some(last) = blocks.iter().rposition(jumps_back) else { return body };
    let inside = body..last + 1;
    let outside: Vec<usize> = (0..blocks.len()).filter(|index| !inside.contains(index)).collect();
    let ways_in = || outside.iter().flat_map(|&index| &blocks[index].edges).filter(|edge| inside.contains(&edge.to));
    let entries: u64 = ways_in().map(|edge| edge.count).sum();

    let (mut test, mut pending) = (Vec::new(), ways_in().map(|edge| edge.to).collect::<Vec<_>>());
    let mut length = 0;
    while let Some(index) = pending.pop() {
        if index != body && inside.contains(&index) && !test.contains(&index) {
            length += (blocks[index].end - blocks[index].start) as usize;
            if length > MAX_COPIED_OPS {
                return body;
            }
            test.push(index);
            pending.extend(blocks[index].edges.iter().map(|edge| edge.to));
        }
    }

    let (meeting, start) = (blocks.len(), blocks[body].start);
    let edges = [Edge { to: body, probability: 1.0, is_pruned: false, count: entries }].into_iter().collect();
    blocks.push(PlannedBlock { start, end: start, edges, count: entries, ..PlannedBlock::default() });
    let share = entries as f64 / test.first().map_or(0, |&index| blocks[index].count).max(entries).max(1) as f64;
    for &index in &test {
        let copy = blocks[index].split_off(share);
        blocks.push(copy);
    }
    for index in outside.into_iter().chain(meeting + 1..blocks.len()) {
        for edge in &mut blocks[index].edges {
            let copy = test.iter().position(|&original| original == edge.to).map(|position| meeting + 1 + position);
            edge.to = if edge.to == body { meeting } else { copy.unwrap_or(edge.to) };
        }
    }
    meeting
}

impl PlannedBlock {
    /// A copy that takes this share of the counts with it.
    fn split_off(&mut self, share: f64) -> Self {
        let take = |count: &mut u64| {
            let taken = (*count as f64 * share) as u64;
            *count = count.saturating_sub(taken);
            taken
        };
        let edges = self.edges.iter_mut().map(|edge| Edge { count: take(&mut edge.count), ..*edge }).collect();
        let Self { start, end, sketched, .. } = *self;
        Self { start, end, sketched, edges, count: take(&mut self.count), ..Self::default() }
    }
}
