//! Makes loops poll for an interrupt less often than at the start of every turn, which is where the builder puts it.
//!
//! Every cycle must still pass a poll, unless it is a [strip](strips). A poll can move past stores and calls, because an
//! interrupted frame never goes on.

mod strips;

use crate::ir::{Block, Cfg, Graph, Loop, Operator};
use strips::Counted;

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    if !each_cycle_has_its_own_poll(graph, cfg) {
        return false;
    }
    let mut counted = Vec::new();
    // Inner loops go first, since an outer one may rely on where their polls end up.
    for found in cfg.loops.iter().rev() {
        match Counted::of(graph, cfg, found) {
            Some(small) => counted.push(small),
            None => thin_out(graph, cfg, found),
        }
    }
    counted.into_iter().for_each(|small| small.run_in_strips(graph, cfg));
    false
}

/// In a tangle of `goto`s, the poll at the head of one loop may serve another cycle too, and so cannot move.
fn each_cycle_has_its_own_poll(graph: &Graph, cfg: &Cfg) -> bool {
    let mut heads = cfg.order.iter().filter(|&&block| cfg.latches(block).next().is_some());
    heads.all(|&head| cfg.loop_at(head).is_some() && graph[graph[head].insts[0]].op == Operator::Poll)
}

/// Drops the loop's poll if every turn passes another. Otherwise it goes behind as many of the loop's exits as it can,
/// so that a search which succeeds at once does not poll at all.
fn thin_out(graph: &mut Graph, cfg: &Cfg, found: &Loop) {
    let poll = graph[found.header].insts.remove(0);
    let polls = |block: Block| graph[block].insts.iter().any(|&inst| graph[inst].op == Operator::Poll);
    if on_every_turn(cfg, found).any(polls) {
        return;
    }
    // A block that only jumps is not written at all, until it has a poll.
    let cost = |&block: &Block| graph[block].weight * if only_jumps(graph, block) { 2.0 } else { 1.0 };
    let cheapest = on_every_turn(cfg, found).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(found.header);
    graph.insert_insts(cheapest, 0, &[poll]);
}

/// The blocks that are passed on every way round the loop, from the last to the header.
fn on_every_turn(cfg: &Cfg, found: &Loop) -> impl Iterator<Item = Block> {
    let last = cfg.latches(found.header).reduce(|a, b| cfg.common_dominator(a, b));
    std::iter::successors(last, |&block| (block != found.header).then(|| cfg.dominator(block)))
}

fn only_jumps(graph: &Graph, block: Block) -> bool {
    graph[graph[block].insts[0]].op == Operator::Jump
}
