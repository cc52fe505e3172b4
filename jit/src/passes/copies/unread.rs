//! Drops the writes to private locals and objects that nothing reads. A copy that only exits need is made on their way.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::originals::Repeatable;
use super::uses::{Use, UseAt, Uses};
use crate::ir::{Block, Cfg, Graph, Operator, Value};
use crate::passes::aliasing::Bytes;

/// A copy is written out again for at most this many exits.
const MAX_EXITS: usize = 4;

/// Gives true if anything changed.
pub fn drop_unread(graph: &mut Graph, cfg: &Cfg, uses: &Uses, repeatable: &Repeatable) -> bool {
    let (mut dropped, mut owed) = (HashSet::new(), BTreeMap::<Value, Vec<Value>>::new());
    for &block in &cfg.order {
        let ends_in_exit = graph[graph.terminator(block)].op == Operator::Exit;
        for &write in &graph[block].insts {
            let Some(written) = Bytes::written_by(graph, write) else { continue };
            let Some(uses) = uses.of_private(written.base) else { continue };
            let may_leave_to = |exit: UseAt| {
                // The copy for a call or a count is made whether or not that exits.
                let is_cheap = !matches!(graph[exit.inst].op, Operator::Call | Operator::Count)
                    || is_rare(graph, exit.block, block);
                is_cheap && !ends_in_exit && repeatable.contains(&(write, exit.inst))
            };
            if let Some(exits) = exits_that_read(graph, cfg, uses, (block, write), written)
                && exits.iter().all(|&exit| may_leave_to(exit))
            {
                dropped.insert(write);
                exits.into_iter().for_each(|exit| owed.entry(exit.inst).or_default().push(write));
            }
        }
    }
    if dropped.is_empty() {
        return false;
    }
    cfg.order.iter().for_each(|&block| rewrite_block(graph, block, &dropped, &owed));
    true
}

/// Whether a copy would be made less often at its exits, if they were all in such blocks, than it is in its own.
pub fn is_rare(graph: &Graph, block: Block, of_copy: Block) -> bool {
    graph[block].weight * (MAX_EXITS as f32) < graph[of_copy].weight
}

/// The exits that could see what an instruction writes. None if they are too many, or if anything else could read it.
fn exits_that_read(
    graph: &Graph,
    cfg: &Cfg,
    uses: &[UseAt],
    start: (Block, Value),
    written: Bytes,
) -> Option<Vec<UseAt>> {
    let within = |block: Block| {
        let first = uses.partition_point(|it| cfg.precedes(it.block, block));
        &uses[first..first + uses[first..].partition_point(|it| it.block == block)]
    };
    let after_start = within(start.0).iter().rposition(|it| it.inst == start.1)? + 1;
    let (mut exits, mut seen) = (Vec::<UseAt>::new(), HashSet::new());
    let mut pending = vec![(start.0, &within(start.0)[after_start..])];
    'blocks: while let Some((block, ahead)) = pending.pop() {
        for next in ahead {
            match next.kind {
                Use::Read(read) if read.may_overlap(written, graph) => return None,
                Use::Write(again) if again.covers(written) => continue 'blocks,
                Use::Exit if exits.iter().any(|known| known.inst == next.inst) => {}
                Use::Exit if exits.len() == MAX_EXITS => return None,
                Use::Exit => exits.push(*next),
                Use::Read(_) | Use::Write(_) => {}
            }
        }
        pending.extend(graph[block].successors.iter().filter(|&&to| seen.insert(to)).map(|&to| (to, within(to))));
    }
    Some(exits)
}

/// Each guard that is owed copies ends its block, as a branch to them and to its exit.
fn rewrite_block(graph: &mut Graph, mut block: Block, dropped: &HashSet<Value>, owed: &BTreeMap<Value, Vec<Value>>) {
    let (insts, successors) = (graph[block].insts.to_vec(), graph[block].successors.to_vec());
    let mut kept = Vec::new();
    for inst in insts {
        let copies = owed.get(&inst).into_iter().flatten();
        let mut copies: Vec<Value> = copies.map(|&copy| repeat(graph, copy)).collect();
        match graph[inst].op {
            Operator::Copy(copy) if dropped.contains(&inst) => {
                graph.uncopied.extend(graph[inst].origin.map(|origin| (origin, copy.size)));
            }
            _ if dropped.contains(&inst) => {}
            Operator::Guard(condition) if !copies.is_empty() => {
                let (passed, failed) = (graph.new_block(graph[block].weight), graph.new_block(0.0));
                let branch = repeat(graph, inst);
                graph[branch].op = Operator::Branch(condition);
                kept.push(branch);
                graph.set_insts(block, &std::mem::take(&mut kept));
                graph.set_successors(block, &[passed, failed]);
                graph.rewrite(inst, Operator::Exit, &[]);
                copies.push(inst);
                graph.set_insts(failed, &copies);
                block = passed;
            }
            _ => kept.extend(copies.into_iter().chain([inst])),
        }
    }
    graph.set_insts(block, &kept);
    graph.set_successors(block, &successors);
}

/// Another instruction like one that gives no value, without its exit.
fn repeat(graph: &mut Graph, inst: Value) -> Value {
    let (op, args, origin) = (graph[inst].op, graph[inst].args.to_vec(), graph[inst].origin);
    let again = graph.create(op, &args, None);
    graph[again].origin = origin;
    again
}
