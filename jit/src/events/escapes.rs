//! Says why each allocation that is left in an optimized graph could not be removed.

use hashbrown::HashMap;
use interp_profiler::Effort;

use super::Origin;
use crate::ir::{Cfg, Graph, Legend, Lookup, MemoryClass, Operator, Value};
use crate::passes::escape;
use crate::{Optimization, Settings};

#[derive(Clone)]
pub struct EscapingObject {
    pub reason: String,
    /// The use that lets the object out, if one is to blame.
    pub at: Option<Origin>,
    /// It is made only on the paths where it escapes.
    pub is_sunk: bool,
}

/// Has an entry for every object that is still made.
pub(super) fn explain(
    graph: &Graph,
    legend: &Legend,
    settings: &Settings,
    effort: Effort,
) -> HashMap<Value, EscapingObject> {
    let cfg = Cfg::of(graph);
    let verdicts = escape::verdicts(graph, &cfg, settings);
    let explain = |object: Value| {
        let user = verdicts.get(&object);
        let reason = match (user, graph[object].args.first()) {
            _ if !settings.enables(Optimization::Escape) => "escape analysis is off".to_owned(),
            _ if graph.keeps_allocations => "this method has met a full heap".to_owned(),
            (Some(user), _) if effort == Effort::Quick && user.is_none_or(|user| graph[user].op == Operator::Jump) => {
                "the compile is a quick one".to_owned()
            }
            (Some(&Some(user)), _) => describe_use(graph, legend, object, user),
            (Some(None), _) => "it is nested too deeply in other objects".to_owned(),
            (None, Some(&length)) if graph.bits(length).is_none() => "its length is not a constant".to_owned(),
            (None, _) => "it is too long".to_owned(),
        };
        EscapingObject { reason, at: user.and_then(|&user| graph[user?].origin), is_sunk: false }
    };
    let insts = cfg.order.iter().flat_map(|&block| &graph[block].insts).copied();
    let made = insts.filter(|&inst| matches!(graph[inst].op, Operator::New(_)));
    let mut escapes: HashMap<_, _> = made.map(|object| (object, explain(object))).collect();
    // An allocation may have moved more than once, so the last moves come first.
    for (original, moved) in graph.sunk.iter().rev() {
        if let Some(escape) = escapes.get(moved) {
            escapes.insert(*original, EscapingObject { is_sunk: true, ..escape.clone() });
        }
    }
    escapes
}

fn describe_use(graph: &Graph, legend: &Legend, object: Value, user: Value) -> String {
    let args = &graph[user].args;
    let is_accessed = args.first().is_some_and(|&base| graph.base_of(base).0 == object);
    let words = match graph[user].op {
        Operator::Call | Operator::TailCall => match graph[args[0]].op {
            Operator::Const(_, Some(callee)) | Operator::FindMethod { lookup: Lookup { handle: callee, .. }, .. } => {
                return format!("it is passed to {}", legend.symbol(callee));
            }
            _ => "it is passed to a delegate",
        },
        Operator::Leaf(function, _) => return format!("it is passed to the native {}", function.name),
        Operator::Load(memory) | Operator::Store { memory, .. } if is_accessed && memory.scale != 0 => {
            "its index is not a constant"
        }
        Operator::Index(_) => "its index is not a constant",
        Operator::Load(_) | Operator::Store { .. } | Operator::Clear(_) if is_accessed => {
            "its fields are too many, or overlap"
        }
        Operator::Store { memory, .. } => match memory.class {
            MemoryClass::Field { field, .. } => return format!("it is stored in {}", legend.fields[field]),
            MemoryClass::Element => "it is stored in an array",
            _ => "it is stored through a reference",
        },
        Operator::Copy(_) => "it is copied as a block",
        Operator::FitsArray => "it is stored in an array",
        Operator::Return => "it is returned",
        Operator::Exit => "it is thrown",
        Operator::Jump | Operator::Select(_) => "it shares a variable with other objects",
        Operator::Compare(_) | Operator::Branch(_) | Operator::Guard(_) => "it is compared with another reference",
        _ => "its address is needed",
    };
    words.to_owned()
}
