//! Drops the write barrier where the collector cannot need it: storing null, storing to a local or a static, which
//! are roots, and storing into an object that is too new to have been promoted.

use interp_runtime::memory::MAX_INLINE_SIZE;

use crate::ir::{Cfg, Effects, Graph, Operator, Value};

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    // The last allocation, at the end of each block, if nothing that can collect has come since.
    let mut newest_at_end: Vec<Option<Value>> = vec![None; graph.block_count()];
    for &block in &cfg.order {
        let mut arriving = cfg.predecessors(block).iter().map(|from| newest_at_end[from.index()]);
        let mut newest = arriving.next().filter(|&first| arriving.all(|other| other == first)).flatten();
        for index in 0..graph[block].insts.len() {
            let inst = graph[block].insts[index];
            match graph[inst].op {
                Operator::Store { memory, barrier: true } => {
                    let (base, value) = (graph[inst].args[0], graph[inst].args[graph[inst].args.len() - 1]);
                    let is_root = matches!(graph[base].op, Operator::Local(_) | Operator::Region(..));
                    let barrier = !is_root && newest != Some(base) && graph.bits(value) != Some(0);
                    graph[inst].op = Operator::Store { memory, barrier };
                }
                op if op.effects().contains(Effects::COLLECTS) => {
                    newest = is_small_allocation(graph, inst).then_some(inst)
                }
                _ => {}
            }
        }
        newest_at_end[block.index()] = newest;
    }
    false
}

/// A large object may be born old.
fn is_small_allocation(graph: &Graph, inst: Value) -> bool {
    let Operator::New(allocation) = graph[inst].op else { return false };
    let length = graph[inst].args.first().map_or(Some(0), |&length| graph.bits(length));
    length.is_some_and(|length| {
        u64::from(allocation.base_size) + length * u64::from(allocation.element_size) < MAX_INLINE_SIZE as u64
    })
}
