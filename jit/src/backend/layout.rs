//! Orders blocks for emission, so that the likely path falls through and cold code is out of its way.

use crate::ir::{Block, Cfg, Graph, Operator};

/// A block is cold if it runs less than this often for each turn of its loop, or each entry if it is in none.
const COLD_SHARE: f32 = 0.02;

/// Each block's position in the CFG's order, in the order to emit them, and whether a hot loop jumps back to it.
pub fn order(graph: &Graph, cfg: &Cfg) -> Vec<(usize, bool)> {
    let is_cold = cold_blocks(graph, cfg);
    let (mut hot, cold): (Vec<Block>, Vec<Block>) = cfg.order.iter().partition(|block| !is_cold[block.index()]);
    let mut starts_loop = vec![false; graph.block_count()];
    for found in cfg.loops.iter().rev().filter(|found| !is_cold[found.header.index()]) {
        let count = found.blocks.iter().filter(|block| !is_cold[block.index()]).count();
        let Some(start) = hot.iter().position(|block| found.blocks.contains(block)) else { continue };
        let blocks = &mut hot[start..start + count];
        // With the test for leaving at the bottom, each turn takes one jump and not two.
        let leaves = |block: &Block| {
            matches!(graph[graph.terminator(*block)].op, Operator::Branch(_))
                && graph[*block].successors.iter().any(|to| !found.blocks.contains(to))
        };
        let bottom =
            blocks.iter().rposition(|&block| graph[block].insts.len() > 1 || graph[block].successors.len() > 1);
        if blocks[0] == found.header && leaves(&found.header) && bottom.is_some_and(|bottom| !leaves(&blocks[bottom])) {
            blocks.rotate_left(1);
        }
        // Padding would be run through as often as the block before it is.
        let before = start.checked_sub(1).map_or(0.0, |before| graph[hot[before]].weight);
        starts_loop[hot[start].index()] |= 2.0 * before <= graph[hot[start]].weight;
    }
    hot.into_iter().chain(cold).map(|block| (cfg.position(block), starts_loop[block.index()])).collect()
}

pub fn cold_blocks(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    // What a block is compared with: the entry, or the header of its innermost loop.
    let mut reference = vec![graph[Block::ENTRY].weight; graph.block_count()];
    for found in &cfg.loops {
        found.blocks[1..].iter().for_each(|block| reference[block.index()] = graph[found.header].weight);
    }
    let mut is_cold = vec![false; graph.block_count()];
    for &block in &cfg.order[1..] {
        let exits = graph[graph.terminator(block)].op == Operator::Exit && graph[block].insts.len() == 1;
        is_cold[block.index()] = exits || graph[block].weight < COLD_SHARE * reference[block.index()];
    }
    is_cold
}
