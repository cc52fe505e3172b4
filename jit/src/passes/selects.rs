//! Turns a branch whose sides are both tiny and both likely into conditional moves.

use crate::ir::{Args, Block, Cfg, Graph, Operator, Value};

/// A branch that goes one way more often than this is left to the predictor.
const PREDICTABLE: f32 = 0.9;
const MAX_SIDE_LENGTH: usize = 2;
const MAX_SELECTS: usize = 2;

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    cfg.order.iter().rev().fold(false, |changed, &block| convert(graph, block).is_some() | changed)
}

/// The block that a side jumps to, its instructions, and the jump's arguments.
fn side(graph: &Graph, block: Block) -> Option<(Block, Vec<Value>, Args)> {
    let (&jump, work) = graph[block].insts.split_last()?;
    let is_cheap = |&inst: &Value| graph[inst].op.effects().allow_speculation() && !graph.kind(inst).is_float();
    let fits = graph[jump].op == Operator::Jump && work.len() <= MAX_SIDE_LENGTH && work.iter().all(is_cheap);
    fits.then(|| (graph[block].successors[0], work.to_vec(), Args::from_slice(&graph[jump].args)))
}

fn convert(graph: &mut Graph, block: Block) -> Option<()> {
    let branch = graph.terminator(block);
    let (Operator::Branch(condition), &[yes, no]) = (graph[branch].op, &graph[block].successors[..]) else {
        return None;
    };
    let ((join, yes_work, yes_args), (other_join, no_work, no_args)) = (side(graph, yes)?, side(graph, no)?);
    let (lhs, rhs) = (graph[branch].args[0], graph[branch].args[1]);
    let (yes_weight, no_weight) = (graph[yes].weight, graph[no].weight);
    let differing: Vec<_> =
        yes_args.iter().zip(&no_args).filter(|(a, b)| a != b).map(|(&a, _)| graph.kind(a)).collect();
    if join != other_join
        || yes_weight.max(no_weight) > PREDICTABLE * (yes_weight + no_weight)
        || differing.len() > MAX_SELECTS
        || differing.iter().any(|kind| kind.is_float())
        || graph.kind(lhs).is_float()
    {
        return None;
    }
    graph[block].insts.pop();
    graph.insert_insts(block, graph[block].insts.len(), &[yes_work, no_work].concat());
    graph[block].successors.clear();
    let choose = |(&a, &b): (&Value, &Value)| {
        if a == b { a } else { graph.append(block, Operator::Select(condition), &[lhs, rhs, a, b], graph[a].kind) }
    };
    let args: Args = yes_args.iter().zip(&no_args).map(choose).collect();
    graph.jump(block, join, &args);
    Some(())
}
