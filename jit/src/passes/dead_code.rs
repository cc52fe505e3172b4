//! Removes instructions and block parameters whose values nothing needs.

use hashbrown::{HashMap, HashSet};

use super::cleanup::retain_params;
use crate::ir::{Cfg, Graph, Operator, Value};

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let live = find_live(graph, cfg);
    for &block in &cfg.order {
        retain_params(graph, cfg, block, |_, _, param| live[param.index()]);
        graph[block].insts.retain(|inst| live[inst.index()]);
    }
    for &block in &cfg.order {
        for index in 0..graph[block].insts.len() {
            graph.resolve_args(graph[block].insts[index]);
        }
    }
    false
}

fn find_live(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    let (mut live, mut pending, mut homes) = (vec![false; graph.value_count()], Vec::new(), HashMap::new());
    let mut is_placed = vec![false; graph.value_count()];
    for &block in &cfg.order {
        homes.extend(graph[block].params.iter().enumerate().map(|(index, &param)| (param, (block, index))));
        pending.extend(graph[block].insts.iter().filter(|&&inst| !graph[inst].op.effects().allow_removal()));
        graph[block].insts.iter().for_each(|inst| is_placed[inst.index()] = true);
    }
    // An exit works out a constant offset for itself.
    let base = |value: Value| graph.base_of(value).0;
    let mut seen_frames = HashSet::new();
    while let Some(value) = pending.pop() {
        let value = graph.resolve(value);
        if std::mem::replace(&mut live[value.index()], true) {
            continue;
        }
        match (graph[value].op, homes.get(&value)) {
            (Operator::Param, Some(&(block, index))) => {
                pending.extend(cfg.predecessors(block).iter().map(|&from| graph[graph.terminator(from)].args[index]));
            }
            // A jump's arguments live only through the parameters, and a removed allocation has no needs.
            (Operator::Jump, _) => {}
            _ if !is_placed[value.index()] => {}
            _ => {
                pending.extend(&graph[value].args);
                let Some(exit) = graph[value].exit else { continue };
                pending.extend(exit.own_values().map(base));
                for frame in exit.state.frames().take_while(|&frame| seen_frames.insert(std::ptr::from_ref(frame))) {
                    pending.extend(frame.values().map(base));
                }
            }
        }
    }
    live
}
