//! Takes the poll for an interrupt out of small counted loops, by running them in strips.
//!
//! A new outer loop polls, and then lets the counter run up to the end of its strip or to the real limit, whichever
//! comes first. The loop's own test then serves for both.

use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::world::Kind;

use crate::ir::{Args, Block, Cfg, Effects, Graph, Loop, Operator, Value, negate, swap};

/// A power of two. With `MAX_LOOP_SIZE`, it keeps a strip to milliseconds even if every load misses the cache.
const STRIP_TURNS: u64 = 2048;
const MAX_LOOP_SIZE: usize = 128;
/// With fewer turns for each entry, setting up a strip costs more than the polls.
const MIN_TURNS: f32 = 16.0;

/// A loop that adds one to a counter on each turn, and goes on only while it is below an invariant limit.
pub(super) struct Counted {
    header: Block,
    /// Which of the header's parameters the counter is.
    counter: usize,
    test: LoopTest,
    /// What the header is given when the test is passed at the end of a strip.
    resumed: Args,
}

/// A branch that stays in the loop if `value < limit`.
struct LoopTest {
    block: Block,
    condition: Condition,
    value: Value,
    limit: Value,
    stay: Block,
    leave: Block,
}

/// An inner loop or a leaf that takes long shows itself by its poll.
fn is_small(graph: &Graph, found: &Loop) -> bool {
    let ops = || found.blocks.iter().flat_map(|&block| &graph[block].insts).map(|&inst| graph[inst].op);
    ops().nth(MAX_LOOP_SIZE).is_none() && !ops().skip(1).any(|op| op.effects().contains(Effects::IS_SLOW))
}

fn entry_weight(graph: &Graph, cfg: &Cfg, header: Block) -> f32 {
    cfg.entries(header).map(|from| graph[from].weight).sum()
}

impl LoopTest {
    fn ending(graph: &Graph, found: &Loop, block: Block) -> Option<Self> {
        let branch = &graph[graph.terminator(block)];
        let (Operator::Branch(condition), &[lhs, rhs], &[yes, no]) =
            (branch.op, &branch.args[..], &graph[block].successors[..])
        else {
            return None;
        };
        let (condition, stay, leave) = match (found.blocks.contains(&yes), found.blocks.contains(&no)) {
            (true, false) => (condition, yes, no),
            (false, true) => (negate(condition, graph.kind(lhs)), no, yes),
            _ => return None,
        };
        let (condition, value, limit) = match condition {
            Condition::Lt | Condition::LtUn => (condition, lhs, rhs),
            Condition::Gt | Condition::GtUn => (swap(condition), rhs, lhs),
            _ => return None,
        };
        let makes_limit = |&block: &Block| graph[block].params.contains(&limit) || graph[block].insts.contains(&limit);
        let is_counting = matches!(graph.kind(value), Kind::I32 | Kind::I64) && !found.blocks.iter().any(makes_limit);
        is_counting.then_some(Self { block, condition, value, limit, stay, leave })
    }
}

impl Counted {
    /// The test must be all that the header does, or the last thing before the only way back to it.
    pub(super) fn of(graph: &Graph, cfg: &Cfg, found: &Loop) -> Option<Self> {
        if graph[found.header].weight < MIN_TURNS * entry_weight(graph, cfg, found.header) || !is_small(graph, found) {
            return None;
        }
        let (header, params) = (found.header, &graph[found.header].params);
        let latches: Vec<Block> = cfg.latches(header).collect();
        let args = |latch: Block| &graph[graph.terminator(latch)].args;
        let counted = |test: LoopTest, resumed: &[Value]| {
            let counter = resumed.iter().position(|&value| value == test.value)?;
            let adds_one = |&latch: &Block| {
                let next = &graph[args(latch)[counter]];
                next.op == Operator::Binary(BinaryOp::Add)
                    && next.args[0] == params[counter]
                    && graph.integer(next.args[1]) == Some(1)
            };
            latches.iter().all(adds_one).then(|| Self { header, counter, test, resumed: resumed.into() })
        };
        if graph[header].insts.len() == 2
            && let Some(at_top) = LoopTest::ending(graph, found, header).and_then(|test| counted(test, params))
        {
            return Some(at_top);
        }
        let (&[latch], &[before]) = (&latches[..], cfg.predecessors(latches[0])) else { return None };
        if graph[latch].insts.len() != 1 {
            return None;
        }
        let test = LoopTest::ending(graph, found, before)?;
        counted(test, args(latch))
    }

    /// Even the first strip polls: each frame of a deep recursion may run one on the way back, with no call between.
    pub(super) fn run_in_strips(self, graph: &mut Graph, cfg: &Cfg) {
        let LoopTest { block, condition, value, limit, stay, leave } = self.test;
        let (outer, kind) = (graph.new_block(entry_weight(graph, cfg, self.header)), graph.kind(value));
        cfg.entries(self.header).for_each(|from| graph[from].successors[0] = outer);
        let params = Args::from_slice(&graph[self.header].params);
        let params: Args = params.into_iter().map(|param| graph.add_param(outer, graph.kind(param))).collect();
        let poll = graph[self.header].insts.remove(0);
        graph.set_insts(outer, &[poll]);

        // This wraps only for the largest counter, which is below no limit. So each strip has at least one turn.
        let (one, low_bits) = (graph.constant(kind, 1), graph.constant(kind, STRIP_TURNS - 1));
        let next = graph.append(outer, Operator::Binary(BinaryOp::Add), &[params[self.counter], one], Some(kind));
        let end = graph.append(outer, Operator::Binary(BinaryOp::Or), &[next, low_bits], Some(kind));
        let nearer = graph.append(outer, Operator::Select(condition), &[end, limit, end, limit], Some(kind));
        graph.jump(outer, self.header, &params);

        let (strip_end, resume) = (graph.new_block(graph[leave].weight), graph.new_block(0.0));
        let branch = graph.terminator(block);
        graph.rewrite(branch, Operator::Branch(condition), &[value, nearer]);
        graph.set_successors(block, &[stay, strip_end]);
        graph.append(strip_end, Operator::Branch(condition), &[value, limit], None);
        graph.set_successors(strip_end, &[resume, leave]);
        graph.jump(resume, outer, &self.resumed);
    }
}
