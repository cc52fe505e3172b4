//! What the builder needs to know of a method before it starts: its blocks, their order, its loops and its cold edges.

use std::cell::OnceCell;

use interp_profiler::{Policy, Speculation};
use interp_runtime::code::{Code, Op, Pc, Reg};
use interp_runtime::world::Kind;
use smallvec::{SmallVec, smallvec};

use super::nesting::separate_entries;
use super::outline::Outline;
use crate::sketch::Sketch;

/// A cheap path that has not run yet is still compiled, until its branch has run this often.
const CERTAIN_COUNT: u64 = 2000;
/// How many ops such a path may have.
const CHEAP_PATH_LENGTH: usize = 10;
/// The turns of a loop that has no profile.
const ASSUMED_TURNS: f32 = 4.0;

/// A way out of a block. They come in the order of [`Op::successors`].
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: usize,
    pub probability: f32,
    /// It has never been taken, and becomes an exit.
    pub is_pruned: bool,
    pub count: u64,
}

/// The head of a cycle.
pub struct LoopHeader {
    /// The live registers that may change on the way round.
    pub changing: Vec<Reg>,
    /// The runs of the header for each entry.
    pub turns: f32,
    /// The header of the loop around this one.
    outer: Option<usize>,
}

#[derive(Default)]
pub struct PlannedBlock {
    pub start: Pc,
    pub end: Pc,
    pub edges: SmallVec<[Edge; 2]>,
    /// Its place in reverse postorder.
    pub rank: usize,
    pub header: Option<Box<LoopHeader>>,
    /// The header of the innermost loop that it is in.
    pub within: Option<usize>,
    pub count: u64,
    /// The index of the block of the sketch that has the same ops, unless it has none.
    pub sketched: usize,
}

#[derive(Default)]
pub struct Plan {
    pub blocks: Vec<PlannedBlock>,
    pub first: usize,
    /// Some cycle has more than one way in, so a header need not dominate it.
    pub is_irreducible: bool,
    /// The ops that would be compiled.
    pub size: usize,
    pub has_loops: bool,
    /// How often the hottest block has run.
    pub peak_count: u64,
    handler_returns: Vec<OnceCell<bool>>,
    /// The blocks that are reached, by rank.
    order: Vec<usize>,
    outline: OnceCell<Outline>,
}

impl Plan {
    /// The sketch must have a block that begins at `start`.
    pub fn new(code: &Code, sketch: &Sketch, start: Pc, pruning: Option<Policy>) -> Self {
        let mut blocks = counted_blocks(sketch);
        prune(code, &mut blocks, pruning);
        let first = blocks.partition_point(|block| block.start < start);
        let first = if start == 0 { first } else { separate_entries(&mut blocks, first) };
        let handler_returns = vec![OnceCell::new(); code.handlers.len()];
        let mut plan = Self { blocks, first, handler_returns, ..Self::default() };
        let order = plan.order();
        let with_ops = order.iter().map(|&index| &plan.blocks[index]).filter(|block| block.start < block.end);
        plan.size = with_ops.map(|block| sketch.size_of(&sketch.blocks[block.sketched])).sum();
        plan.peak_count = order.iter().map(|&index| plan.blocks[index].count).max().unwrap_or(0);
        plan.find_headers(code, &order);
        Self { order, ..plan }
    }

    pub fn outline(&self, code: &Code) -> &Outline {
        self.outline.get_or_init(|| Outline::new(code, self))
    }

    /// The blocks that are reached, by rank, each with how often it runs for each entry.
    pub fn frequencies(&self) -> impl Iterator<Item = (&PlannedBlock, f32)> {
        let mut arrivals = vec![0.0; self.blocks.len()];
        arrivals[self.first] = 1.0;
        self.order.iter().map(move |&index| {
            let block = &self.blocks[index];
            let frequency = arrivals[index] * block.header.as_ref().map_or(1.0, |header| header.turns);
            block.edges.iter().for_each(|edge| arrivals[edge.to] += frequency * edge.probability);
            (block, frequency)
        })
    }

    /// The index of the block that has this rank.
    pub fn ranked(&self, rank: usize) -> usize {
        self.order[rank]
    }

    pub fn reached_count(&self) -> usize {
        self.order.len()
    }

    /// Whether running a handler can lead to a return, rather than only to another throw.
    pub fn handler_returns(&self, code: &Code, handler: usize) -> bool {
        *self.handler_returns[handler].get_or_init(|| can_return(code, code.handlers[handler].target))
    }

    fn block_of(&self, pc: Pc) -> Option<usize> {
        self.order.iter().copied().find(|&index| (self.blocks[index].start..self.blocks[index].end).contains(&pc))
    }

    /// How often the op would run for each entry, if it ran on every turn of the loops around it.
    pub fn turns_around(&self, pc: Pc) -> f32 {
        let header = |index: Option<usize>| self.blocks[index?].header.as_ref();
        let innermost = self.block_of(pc).and_then(|index| header(self.blocks[index].within));
        std::iter::successors(innermost, |inner| header(inner.outer)).map(|header| header.turns).product()
    }

    /// Counts as if the op had run on this share of the turns of its loop, or of the calls, by the likeliest way there.
    pub fn warm(&mut self, pc: Pc, share: f32) {
        let Some(mut index) = self.block_of(pc) else { return };
        let within = self.blocks[index].within;
        let top = within.unwrap_or(self.first);
        let wanted = (share * self.blocks[top].count as f32).ceil() as u64;
        let missing = wanted.saturating_sub(self.blocks[index].count);
        while index != top {
            self.blocks[index].count += missing;
            let earlier = self.order[..self.blocks[index].rank].iter().copied();
            let ways_in = earlier.filter(|&from| self.successors(from).any(|to| to == index));
            let Some(from) = ways_in.max_by_key(|&from| self.blocks[from].count) else { return };
            let block = &mut self.blocks[from];
            // An inner loop on the way is left as often as it was entered.
            if block.within == within
                && let Some(edge) = block.edges.iter_mut().find(|edge| edge.to == index && !edge.is_pruned)
            {
                edge.count += missing;
                weigh(&mut block.edges);
            }
            index = from;
        }
    }

    fn successors(&self, index: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.blocks[index].edges.iter().filter(|edge| !edge.is_pruned).map(|edge| edge.to)
    }

    fn order(&mut self) -> Vec<usize> {
        if self.blocks[self.first].edges.is_empty() {
            return vec![self.first];
        }
        let (mut order, mut seen) = (Vec::with_capacity(self.blocks.len()), vec![false; self.blocks.len()]);
        let mut pending: SmallVec<[_; 32]> = smallvec![(self.first, false)];
        while let Some((index, is_done)) = pending.pop() {
            if is_done {
                order.push(index);
            } else if !std::mem::replace(&mut seen[index], true) {
                pending.push((index, true));
                self.successors(index).rev().for_each(|to| pending.push((to, false)));
            }
        }
        order.reverse();
        order.iter().enumerate().for_each(|(rank, &index)| self.blocks[index].rank = rank);
        order
    }

    fn find_headers(&mut self, code: &Code, order: &[usize]) {
        let goes_back = |&from: &usize| self.successors(from).any(|to| self.blocks[to].rank <= self.blocks[from].rank);
        if !order.iter().any(goes_back) {
            return;
        }
        // By rank.
        let mut predecessors: Vec<_> = order.iter().map(|_| SmallVec::<[usize; 2]>::new()).collect();
        for &from in order {
            self.successors(from).for_each(|to| predecessors[self.blocks[to].rank].push(from));
        }
        let mut member_of = vec![usize::MAX; self.blocks.len()];
        for &head in order {
            let rank = self.blocks[head].rank;
            let mut pending: Vec<_> =
                predecessors[rank].iter().copied().filter(|&from| self.blocks[from].rank >= rank).collect();
            if pending.is_empty() {
                continue;
            }
            let edges = pending.iter().flat_map(|&latch| &self.blocks[latch].edges);
            let repeats: u64 = edges.filter(|edge| edge.to == head).map(|edge| edge.count).sum();
            let (mut assigned, mut members) = (vec![false; code.registers.len()], Vec::new());
            pending.push(head);
            while let Some(index) = pending.pop() {
                if std::mem::replace(&mut member_of[index], head) != head {
                    let block = &self.blocks[index];
                    members.push(index);
                    self.is_irreducible |= block.rank < rank;
                    let ops = &code.ops[block.start as usize..block.end as usize];
                    ops.iter().flat_map(Op::defs).for_each(|register| assigned[register as usize] = true);
                    if index != head {
                        pending.extend_from_slice(&predecessors[block.rank]);
                    }
                }
            }
            let entries = self.blocks[head].count.saturating_sub(repeats);
            self.count_unseen_exits(&members, entries, |index| member_of[index] == head);
            let outer = self.blocks[head].within;
            members.iter().for_each(|&member| self.blocks[member].within = Some(head));
            let block = &mut self.blocks[head];
            let turns = if block.count == 0 { ASSUMED_TURNS } else { block.count as f32 / entries.max(1) as f32 };
            let changing =
                code.liveness().before(block.start).registers().filter(|&register| assigned[register as usize]);
            block.header = Some(Box::new(LoopHeader { changing: changing.collect(), turns, outer }));
            self.has_loops = true;
        }
        if !self.is_irreducible {
            return;
        }
        for block in &mut self.blocks {
            if let Some(header) = &mut block.header {
                header.changing = code.liveness().before(block.start).registers().collect();
            }
        }
    }

    /// A loop that goes on in compiled code ends there uncounted, which would make all that follows it seem cold.
    fn count_unseen_exits(&mut self, members: &[usize], entries: u64, is_member: impl Fn(usize) -> bool) {
        let leaves = |edge: &Edge| !edge.is_pruned && !is_member(edge.to);
        let exits = || members.iter().flat_map(|&index| &self.blocks[index].edges).filter(|edge| leaves(edge));
        let (ways, seen) = (exits().count() as u64, exits().map(|edge| edge.count).sum::<u64>());
        if seen >= entries {
            return;
        }
        for &index in members {
            let edges = &mut self.blocks[index].edges;
            for edge in edges.iter_mut().filter(|edge| leaves(edge)) {
                let share = if seen == 0 { 1.0 / ways as f64 } else { edge.count as f64 / seen as f64 };
                edge.count = (share * entries as f64).ceil() as u64;
            }
            weigh(edges);
        }
    }
}

/// Sets the probabilities of a block's edges from their counts.
fn weigh(edges: &mut [Edge]) {
    let (total, ways) = (edges.iter().map(|edge| edge.count).sum::<u64>(), edges.len() as f32);
    edges.iter_mut().for_each(|edge| edge.probability = (edge.count as f32 + 0.1 / ways) / (total as f32 + 0.1));
}

fn counted_blocks(sketch: &Sketch) -> Vec<PlannedBlock> {
    let counts = sketch.counts();
    let mut blocks = Vec::with_capacity(counts.len());
    for (sketched, (block, &count)) in sketch.blocks.iter().zip(&counts).enumerate() {
        let mut edges = SmallVec::new();
        for (to, count) in sketch.edges(block, count) {
            edges.push(Edge { to, probability: 1.0, is_pruned: false, count });
        }
        let (start, end) = (block.start, block.end);
        blocks.push(PlannedBlock { start, end, edges, rank: 0, header: None, within: None, count, sketched });
    }
    blocks
}

/// Weighs each block's edges, and prunes those that have never been taken.
fn prune(code: &Code, blocks: &mut [PlannedBlock], pruning: Option<Policy>) {
    for index in 0..blocks.len() {
        if blocks[index].edges.len() < 2 {
            continue;
        }
        weigh(&mut blocks[index].edges);
        let (pc, total) = (blocks[index].end - 1, blocks[index].edges.iter().map(|edge| edge.count).sum::<u64>());
        if total == 0 {
            continue;
        }
        for position in 0..blocks[index].edges.len() {
            let Edge { to, count, .. } = blocks[index].edges[position];
            let throws = || matches!(code.ops[blocks[to].end as usize - 1], Op::Throw { .. });
            let is_allowed = |policy: Policy| {
                policy.allows(&code.profile, Speculation::Unreached, pc)
                    && (total >= CERTAIN_COUNT || policy.is_training || !is_cheap(code, blocks, to))
            };
            blocks[index].edges[position].is_pruned = count == 0 && (throws() || pruning.is_some_and(is_allowed));
        }
    }
}

/// Whether a block soon returns or rejoins code that has run, with nothing but simple ops on the way.
fn is_cheap(code: &Code, blocks: &[PlannedBlock], mut index: usize) -> bool {
    let mut length = 0;
    while blocks[index].count == 0 {
        let block = &blocks[index];
        let ops = &code.ops[block.start as usize..block.end as usize];
        let ops = || ops.iter().filter(|op| !op.is_settled());
        length += ops().count();
        // A second source for a reference would blur its class, or make a new object escape.
        let is_simple = |op: &Op| {
            op.defs().all(|register| code.registers[register as usize] != Kind::Ref)
                && !matches!(
                    op,
                    Op::Call(_)
                        | Op::CallLeaf { .. }
                        | Op::New { .. }
                        | Op::NewArray { .. }
                        | Op::Box { .. }
                        | Op::Initialize { .. }
                        | Op::StoreStatic { .. }
                )
        };
        match block.edges[..] {
            _ if length > CHEAP_PATH_LENGTH || !ops().all(is_simple) => return false,
            [] => return true,
            [edge] => index = edge.to,
            _ => return false,
        }
    }
    true
}

fn can_return(code: &Code, start: Pc) -> bool {
    let (mut seen, mut pending) = (vec![false; code.ops.len()], vec![start]);
    while let Some(pc) = pending.pop() {
        if matches!(code.ops[pc as usize], Op::Return { .. }) {
            return true;
        }
        if !std::mem::replace(&mut seen[pc as usize], true) {
            pending
                .extend(code.ops[pc as usize].successors(pc).chain(code.handlers_at(pc).map(|handler| handler.target)));
        }
    }
    false
}
