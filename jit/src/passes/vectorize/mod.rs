//! Runs several turns of a counted loop at once: maps, reductions of integers, and searches.
//!
//! The loop itself is left as it is, and a *vector loop* is put ahead of it. That one takes only turns in which no check
//! fails and no way out is taken, and hands over for all the rest. So it has no exits, no frame state names its values,
//! and an exception is thrown at just the element where it would have been. Floats are worked out lane by lane, in the
//! loop's own order, so their results are the same too.

mod body;
mod lanes;
mod range;
mod reductions;

use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::world::Kind;

use self::body::{Body, Step};
use self::lanes::Widener;
use crate::Settings;
use crate::ir::{Args, Block, Cfg, Folded, Graph, Loop, Operator, Value};

/// With fewer turns for each entry, finding out whether the vector loop may run costs more than it saves.
const MIN_TURNS: f32 = 16.0;
/// What is left for the loop itself, on average.
const TURNS_LEFT: f32 = 4.0;

pub fn run(graph: &mut Graph, cfg: &Cfg, settings: &Settings) -> bool {
    // With no profile, any loop may be long. Under stress, the more that are vectorized, the more is tested.
    let min_turns = if settings.policy.has_profiles() && settings.stress_seed.is_none() { MIN_TURNS } else { 0.0 };
    cfg.loops.iter().fold(false, |changed, found| vectorize(graph, cfg, found, min_turns).is_some() | changed)
}

/// Appends an instruction, unless it folds away.
fn emit(graph: &mut Graph, block: Block, op: Operator, args: &[Value], kind: Kind) -> Value {
    match graph.fold(op, args, Some(kind)) {
        Folded::Value(value) => value,
        Folded::Inst(op, args) => graph.append(block, op, &args, Some(kind)),
        Folded::Decided(_) => unreachable!("only guards and branches are decided"),
    }
}

/// Ends a block, and gives the new ones where the condition holds and where it does not.
fn fork(graph: &mut Graph, block: Block, condition: Condition, args: [Value; 2], weights: [f32; 2]) -> [Block; 2] {
    let sides = weights.map(|weight| graph.new_block(weight));
    graph.append(block, Operator::Branch(condition), &args, None);
    graph.set_successors(block, &sides);
    sides
}

/// The new blocks are joined to the graph last, so giving up halfway changes nothing.
fn vectorize(graph: &mut Graph, cfg: &Cfg, found: &Loop, min_turns: f32) -> Option<()> {
    let mut entries = cfg.entries(found.header);
    let (Some(before), None) = (entries.next(), entries.next()) else { return None };
    let (entry_weight, turns_weight) = (graph[before].weight, graph[found.header].weight);
    if turns_weight < min_turns * entry_weight {
        return None;
    }
    let body = Body::of(graph, cfg, found)?;
    let reductions = reductions::find(graph, &body)?;
    let mut inputs = Args::from_slice(&graph[graph.terminator(before)].args);
    let (start, step) = (inputs[body.counter_index], graph.constant(Kind::I32, body.lane_count as u64));
    let weight = turns_weight / body.lane_count as f32;

    let setup = graph.new_block(entry_weight);
    let count = range::safe_turns(graph, setup, &body, start)?;
    let [enter, skip] = fork(graph, setup, Condition::Ge, [count, step], [0.9 * entry_weight, 0.1 * entry_weight]);
    graph.jump(skip, found.header, &inputs);
    let end = emit(graph, enter, Operator::Binary(BinaryOp::Add), &[start, count], Kind::I32);
    let last = emit(graph, enter, Operator::Binary(BinaryOp::Sub), &[end, step], Kind::I32);

    // Both of these take the counter, and then a vector for each reduction.
    let (head, done) = (graph.new_block(weight), graph.new_block(entry_weight));
    if let Some(poll) = body.poll {
        let copy = graph.append(head, Operator::Poll, &[], None);
        graph[copy].exit = graph[poll].exit;
    }
    let counter = graph.add_param(head, Kind::I32);
    let mut widener = Widener::new(graph, &body, enter, head, counter);
    let (mut first, mut current) = (Args::from_slice(&[start]), Args::from_slice(&[counter]));
    for reduction in &reductions {
        first.push(reduction.start(&mut widener, inputs[reduction.index]));
        current.push(widener.add_param(head, reduction.param));
    }
    for &step in &body.steps {
        if let Step::Test(test) = step {
            let failures = widener.failures(test)?;
            let zero = widener.graph.constant(Kind::I32, 0);
            let [go_on, give_up] =
                fork(widener.graph, widener.block, Condition::Eq, [failures, zero], [weight, entry_weight]);
            widener.graph.jump(give_up, done, &current);
            widener.block = go_on;
        } else {
            widener.widen(step)?;
        }
    }
    let mut next = Args::from_slice(&[emit(
        widener.graph,
        widener.block,
        Operator::Binary(BinaryOp::Add),
        &[counter, step],
        Kind::I32,
    )]);
    for reduction in &reductions {
        next.push(widener.vector_of(body.next[reduction.index])?);
    }
    let [again, finish] = fork(widener.graph, widener.block, Condition::Le, [next[0], last], [weight, entry_weight]);

    inputs[body.counter_index] = widener.graph.add_param(done, Kind::I32);
    widener.block = done;
    for reduction in &reductions {
        inputs[reduction.index] = reduction.finish(&mut widener, inputs[reduction.index]);
    }
    for (from, to, args) in
        [(enter, head, first), (again, head, next.clone()), (finish, done, next), (done, found.header, inputs)]
    {
        graph.jump(from, to, &args);
    }
    graph.rewrite(graph.terminator(before), Operator::Jump, &[]);
    graph.set_successors(before, &[setup]);
    for &block in &found.blocks {
        graph[block].weight *= (TURNS_LEFT * entry_weight / turns_weight).min(1.0);
    }
    let origin = graph[graph.terminator(found.header)].origin;
    graph.vectorized.extend(origin.map(|origin| (origin, body.lane_count)));
    Some(())
}
