//! Removes instructions and block parameters whose values nothing needs.

use hashbrown::HashSet;

use super::cleanup::retain_params;
use crate::ir::{Block, Cfg, Graph, Operator, Value};

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let live = find_live(graph, cfg);
    for &block in &cfg.order {
        retain_params(graph, cfg, block, |_, _, param| live[param.index()]);
        graph[block].insts.retain(|inst| live[inst.index()]);
    }
    graph.resolve_all_args(&cfg.order);
    false
}

/// Where a value is defined.
#[derive(Clone, Copy)]
enum Definer {
    /// A constant, or an allocation that has been removed. Neither has any needs.
    Nowhere,
    Instruction,
    Param(Block, u32),
}

struct Marker<'p, 'a> {
    graph: &'p Graph<'a>,
    live: Vec<bool>,
    pending: Vec<Value>,
}

impl Marker<'_, '_> {
    fn mark(&mut self, value: Value) {
        let value = self.graph.resolve(value);
        if !std::mem::replace(&mut self.live[value.index()], true) {
            self.pending.push(value);
        }
    }

    /// An exit works out a constant offset for itself.
    fn mark_for_exit(&mut self, value: Value) {
        self.mark(self.graph.base_of(value).0);
    }
}

fn find_live(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    let count = graph.value_count();
    let mut marker = Marker { graph, live: vec![false; count], pending: Vec::with_capacity(count) };
    let mut definers = vec![Definer::Nowhere; count];
    for &block in &cfg.order {
        (0..)
            .zip(&graph[block].params)
            .for_each(|(index, param)| definers[param.index()] = Definer::Param(block, index));
        for &inst in &graph[block].insts {
            definers[inst.index()] = Definer::Instruction;
            if !graph[inst].op.effects().allow_removal() {
                marker.mark(inst);
            }
        }
    }
    let mut seen_callers = HashSet::with_capacity(cfg.order.len());
    while let Some(value) = marker.pending.pop() {
        match definers[value.index()] {
            Definer::Nowhere => {}
            Definer::Param(block, index) => {
                let jumps = cfg.predecessors(block).iter().map(|&from| graph.terminator(from));
                jumps.for_each(|jump| marker.mark(graph[jump].args[index as usize]));
            }
            // A jump's arguments live only through the parameters.
            Definer::Instruction if matches!(graph[value].op, Operator::Jump) => {}
            Definer::Instruction => {
                graph[value].args.iter().for_each(|&arg| marker.mark(arg));
                let Some(exit) = graph[value].exit else { continue };
                exit.own_values().chain(exit.state.values()).for_each(|value| marker.mark_for_exit(value));
                let callers = exit.state.frames().skip(1);
                for frame in callers.take_while(|&frame| seen_callers.insert(std::ptr::from_ref(frame))) {
                    frame.values().for_each(|value| marker.mark_for_exit(value));
                }
            }
        }
    }
    marker.live
}
