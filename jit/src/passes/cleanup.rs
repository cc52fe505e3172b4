//! Removes block parameters that always have one value, and joins blocks that always follow one another.

use crate::ir::{Block, Cfg, Graph, Operator, Value};

/// Gives true if a parameter was removed, which may leave more to simplify.
pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let mut removed_any = false;
    while cfg.order.iter().fold(false, |removed, &block| remove_trivial_params(graph, cfg, block) | removed) {
        removed_any = true;
    }
    for &block in &cfg.order {
        while let [next] = graph[block].successors[..]
            && cfg.predecessors(next).len() == 1
            && graph[graph.terminator(block)].op == Operator::Jump
        {
            let next = std::mem::take(&mut graph[next]);
            graph[block].insts.pop();
            graph.insert_insts(block, graph[block].insts.len(), &next.insts);
            graph[block].successors = next.successors;
        }
    }
    graph.resolve_all_args(&cfg.order);
    removed_any
}

fn remove_trivial_params(graph: &mut Graph, cfg: &Cfg, block: Block) -> bool {
    retain_params(graph, cfg, block, |graph, index, param| {
        let inputs =
            cfg.predecessors(block).iter().map(|&from| graph.resolve(graph[graph.terminator(from)].args[index]));
        let mut others = inputs.filter(|&input| input != param);
        let only = others.next().filter(|&first| others.all(|other| other == first));
        if let Some(only) = only {
            graph.replace(param, only);
        }
        only.is_none()
    })
}

/// Drops the parameters that `keep` refuses, and their arguments. Gives true if there were any.
pub(super) fn retain_params(
    graph: &mut Graph,
    cfg: &Cfg,
    block: Block,
    mut keep: impl FnMut(&mut Graph, usize, Value) -> bool,
) -> bool {
    let count = graph[block].params.len();
    for index in (0..count).rev() {
        if !keep(graph, index, graph[block].params[index]) {
            graph[block].params.remove(index);
            for &from in cfg.predecessors(block) {
                let jump = graph.terminator(from);
                graph[jump].args.remove(index);
            }
        }
    }
    graph[block].params.len() < count
}
