//! Lets a rare path rejoin the usual one later, after the checks that only it needs.
//!
//! In `if (full) Grow(); items[count++] = item`, the call makes the code that follows load and check everything again. So
//! the start of that code is copied into both paths, where simplifying finds that the usual one knows the answers.

use hashbrown::HashMap;

use crate::ir::{Args, Block, Cfg, Effects, Graph, Operator, Value};

/// The rare path runs at most this often for each run of the usual one.
const RARE_SHARE: f32 = 0.25;
const MAX_COPIED: usize = 10;

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let mut changed = false;
    for &join in &cfg.order {
        if let &[a, b] = cfg.predecessors(join)
            && cfg.latches(join).next().is_none()
            && (is_detour(graph, a, b) || is_detour(graph, b, a))
            && let count @ 1.. = checks_at_start(graph, join)
        {
            move_into(graph, [a, b], join, count);
            changed = true;
        }
    }
    changed
}

fn is_detour(graph: &Graph, rare: Block, usual: Block) -> bool {
    graph[rare].weight <= RARE_SHARE * graph[usual].weight
        && graph[usual].insts.len() == 1
        && graph[rare].insts.iter().any(|&inst| graph[inst].op.effects().intersects(Effects::WRITES))
}

/// How many of the block's instructions are to be copied: those up to the last guard that can be.
fn checks_at_start(graph: &Graph, block: Block) -> usize {
    let (mut differing, mut count) = (graph[block].params.to_vec(), 0);
    for (position, &inst) in graph[block].insts.iter().enumerate().take(MAX_COPIED) {
        let differs =
            |value: Value| differing.contains(&graph.base_of(value).0) || differing.contains(&graph.resolve(value));
        let follows = graph[inst].args.iter().any(|&arg| differs(arg));
        match graph[inst].op {
            // The copies share the exit, so it must name nothing that they do not share.
            Operator::Guard(_) if graph[inst].exit.is_some_and(|exit| exit.values().any(differs)) => break,
            Operator::Guard(_) if follows => count = position + 1,
            Operator::Guard(_) | Operator::Load(_) | Operator::Store { .. } => {}
            // Any other arithmetic, such as a loop's step, is better left in one piece.
            Operator::Binary(_) | Operator::Unary(_) | Operator::Offset(_) | Operator::Index(_)
                if follows && graph[inst].op.effects().allow_speculation() => {}
            _ => break,
        }
        differing.push(inst);
    }
    count
}

/// Replaces the first instructions of `join` by copies at the ends of its predecessors, and their values by parameters.
fn move_into(graph: &mut Graph, predecessors: [Block; 2], join: Block, count: usize) {
    let insts = graph[join].insts.to_vec();
    let (moved, kept) = insts.split_at(count);
    for from in predecessors {
        let jump = graph.terminator(from);
        let mut copies: HashMap<Value, Value> =
            graph[join].params.iter().copied().zip(graph[jump].args.iter().copied()).collect();
        for &inst in moved {
            let args = graph[inst].args.iter().map(|&arg| graph.resolve(arg));
            let args: Args = args.map(|arg| copies.get(&arg).copied().unwrap_or(arg)).collect();
            let copy = graph.create(graph[inst].op, &args, graph[inst].kind);
            (graph[copy].exit, graph[copy].origin) = (graph[inst].exit, graph[inst].origin);
            graph.insert_insts(from, graph[from].insts.len() - 1, &[copy]);
            copies.insert(inst, copy);
            if graph[inst].kind.is_some() {
                graph.add_arg(jump, copy);
            }
        }
    }
    graph.set_insts(join, kept);
    for &inst in moved {
        if let Some(kind) = graph[inst].kind {
            let param = graph.add_param(join, kind);
            graph[param].facts = graph[inst].facts;
            graph.replace(inst, param);
        }
    }
}
