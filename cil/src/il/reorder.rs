//! Lays a method out again, so that one forward pass can follow it. What Roslyn writes seldom needs this.
//!
//! Afterwards all the code can be reached, each block comes after one that leads to it, and each handler comes after
//! its `try` block. Regions stay whole, so no jump crosses one that did not before.

use std::cmp::Reverse;
use std::ops::Range;

use bumpalo::collections::Vec as ScratchVec;

use super::{BAD_REGIONS, Clause, ClauseKind, IlOp, Method, RUNS_OFF_END, joins_of};
use crate::error::Result;
use crate::metadata::Allowance;

/// Whether there is a reason besides the evaluation stack.
pub(super) fn is_needed(method: &Method) -> bool {
    let has_early_handler = |clause: &Clause| clause.entries().any(|entry| entry < clause.protected.end);
    method.clauses.iter().any(has_early_handler)
        || method.features.unsupported
        || method.ops.last().is_some_and(IlOp::falls_through)
}

pub(super) fn reorder(method: &mut Method, allowance: &Allowance) -> Result<()> {
    let mut blocks = reachable_blocks(method, allowance)?;
    let mut turns = vec![usize::MAX; method.ops.len()];
    for (turn, block) in blocks.iter().enumerate() {
        turns[block.start] = turn;
    }
    method.clauses.retain(|clause| turns[clause.protected.start] != usize::MAX);
    // A region is entered at its start, so it moves as a whole to where that was first reached.
    let regions = regions(&method.clauses);
    allowance.spend(blocks.len() * regions.len())?;
    blocks.sort_by_cached_key(|block| {
        let around = regions.iter().filter(|region| region.contains(&block.start));
        around.chain([block]).map(|range| turns[range.start]).collect::<Vec<_>>()
    });
    move_blocks(method, &blocks)
}

/// In the order in which they are first reached.
fn reachable_blocks(method: &Method, allowance: &Allowance) -> Result<Vec<Range<usize>>> {
    let (mut blocks, mut is_reached, mut pending) = (Vec::new(), vec![false; method.ops.len()], vec![0]);
    while let Some(start) = pending.pop() {
        if std::mem::replace(is_reached.get_mut(start).ok_or(RUNS_OFF_END)?, true) {
            continue;
        }
        let is_last = |&at: &usize| !method.ops[at].falls_through() || method.joins[at + 1].is_some();
        let end = (start..method.ops.len()).find(is_last).ok_or(RUNS_OFF_END)? + 1;
        allowance.spend(method.clauses.len())?;
        for clause in method.clauses.iter().rev().filter(|clause| clause.protected.start == start) {
            // The filter comes off the stack first, as it must stay before its handler.
            pending.push(clause.handler.start);
            pending.extend(clause.filter().map(|filter| filter.start));
        }
        pending.extend(method.ops[start..end].iter().flat_map(IlOp::targets).map(|&target| target as usize));
        if method.ops[end - 1].falls_through() {
            pending.push(end);
        }
        blocks.push(start..end);
    }
    Ok(blocks)
}

/// The ranges that must stay whole, outer ones first.
fn regions(clauses: &[Clause]) -> Vec<Range<usize>> {
    let mut regions = Vec::new();
    for clause in clauses {
        regions.extend([clause.protected.clone(), clause.handler.clone()]);
        if let Some(filter) = clause.filter() {
            regions.extend([filter.start..clause.handler.end, filter]);
        }
    }
    regions.sort_by_key(|region| Reverse(region.len()));
    regions
}

fn move_blocks(method: &mut Method, blocks: &[Range<usize>]) -> Result<()> {
    let scratch = method.scratch;
    let (mut ops, mut offsets) = (ScratchVec::new_in(scratch), ScratchVec::new_in(scratch));
    // For the start of each block, where the whole block now lies.
    let mut moved: Vec<Option<Range<usize>>> = vec![None; method.ops.len()];
    for (index, block) in blocks.iter().enumerate() {
        let start = ops.len();
        ops.extend_from_slice(&method.ops[block.clone()]);
        offsets.extend_from_slice(&method.offsets[block.clone()]);
        let next = blocks.get(index + 1).map(|next| next.start);
        if method.ops[block.end - 1].falls_through() && next != Some(block.end) {
            ops.push(IlOp::Jump(block.end as u32));
            offsets.push(method.offsets[block.end - 1]);
        }
        moved[block.start] = Some(start..ops.len());
    }
    offsets.extend(method.offsets.last().copied());
    for op in &mut ops {
        op.retarget(scratch, |target| Ok(moved[target as usize].as_ref().map_or(0, |block| block.start as u32)))?;
    }
    let new_range = |old: Range<usize>| {
        let blocks = || moved[old.clone()].iter().flatten();
        blocks().map(|block| block.start).min().unwrap_or(0)..blocks().map(|block| block.end).max().unwrap_or(0)
    };
    for clause in &mut method.clauses {
        if let Some(filter) = clause.filter() {
            clause.kind = ClauseKind::Filter(new_range(filter).start);
        }
        (clause.protected, clause.handler) = (new_range(clause.protected.clone()), new_range(clause.handler.clone()));
        // Only regions that overlap, or that are entered in the middle, end up so.
        let is_broken = clause.entries().any(|entry| entry < clause.protected.end)
            || clause.filter().is_some_and(|filter| filter.is_empty());
        if is_broken {
            return Err(BAD_REGIONS);
        }
    }
    (method.joins, method.ops, method.offsets) =
        (joins_of(ops.len(), ops.iter(), &method.clauses, scratch), ops, offsets);
    Ok(())
}
