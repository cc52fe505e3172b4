//! Walks a method's blocks, and builds its branches and loops.

use interp_bytecode::Condition;
use interp_profiler::{Effort, Speculation};
use interp_runtime::code::{Op, Pc, Reg};
use interp_runtime::world::Kind;
use interp_runtime::{Fault, FaultKind};

use super::plan::{Edge, LoopHeader};
use super::types::KnownType;
use super::{Builder, Path, Scope, ScopedOp};
use crate::ir::{Args, Block, Operator, Reason, Value, negate};

/// A `switch` case that takes this share of the runs is tested for ahead of the jump table.
const DOMINANT_CASE: f32 = 0.6;
/// An allocation is worth moving only to a way that is taken less often than this.
const UNLIKELY: f32 = 0.75;
/// Thousands of variables that live across thousands of calls would cost the product of the two to compile.
const MAX_STATE_SIZE: usize = 400_000;

/// The progress through one scope.
struct Walk {
    /// By the rank of each block.
    stops: Vec<Stop>,
    /// No path waits at a lower rank.
    next_rank: usize,
    entry_facts: Vec<(Value, KnownType)>,
    returns: Vec<(Path, Args)>,
}

#[derive(Default)]
struct Stop {
    waiting: Vec<Path>,
    /// The graph's block for a header that has been built.
    head: Option<Block>,
}

impl Walk {
    /// The first block at which any paths wait, by its rank, and those paths.
    fn next(&mut self) -> Option<(usize, Vec<Path>)> {
        self.next_rank += self.stops.get(self.next_rank..)?.iter().position(|stop| !stop.waiting.is_empty())?;
        Some((self.next_rank, std::mem::take(&mut self.stops[self.next_rank].waiting)))
    }
}

impl Builder<'_, '_> {
    /// Gives the paths that return, each with its results.
    pub(super) fn method_body(&mut self, scope: &Scope, path: Path) -> Result<Vec<(Path, Args)>, Fault> {
        let entry_facts = if scope.plan.is_irreducible { path.facts.clone() } else { Vec::new() };
        let stops = std::iter::repeat_with(Stop::default).take(scope.plan.reached_count()).collect();
        let mut walk = Walk { stops, next_rank: 0, entry_facts, returns: Vec::new() };
        self.send(scope, &mut walk, path, scope.plan.first);
        while let Some((rank, mut paths)) = walk.next() {
            let block = &scope.plan.blocks[scope.plan.ranked(rank)];
            if let Some(header) = &block.header {
                paths = vec![self.open_loop(ScopedOp { scope, pc: block.start }, &mut walk, paths, rank, header)];
            }
            for pc in block.start..block.end {
                self.step(ScopedOp { scope, pc }, &mut walk, &mut paths, &block.edges)?;
                if paths.iter().any(|path| path.is_dead) {
                    paths.retain(|path| !path.is_dead);
                }
                if paths.is_empty() {
                    break;
                }
            }
            paths.into_iter().for_each(|path| self.send(scope, &mut walk, path, block.edges[0].to));
        }
        Ok(walk.returns)
    }

    fn send(&mut self, scope: &Scope, walk: &mut Walk, path: Path, to: usize) {
        if path.is_dead {
            return;
        }
        let block = &scope.plan.blocks[to];
        let stop = &mut walk.stops[block.rank];
        if let (Some(head), Some(header)) = (stop.head, &block.header) {
            return self.jump_to_header(scope, &path, head, header);
        }
        if stop.waiting.is_empty() {
            stop.waiting = vec![path];
        } else {
            stop.waiting.push(path);
        }
        walk.next_rank = walk.next_rank.min(block.rank);
    }

    fn jump_to_header(&mut self, scope: &Scope, path: &Path, head: Block, header: &LoopHeader) {
        let value = |&register: &Reg| {
            path.registers[register as usize]
                .unwrap_or_else(|| self.graph.constant(scope.code.registers[register as usize], 0))
        };
        let args: Args = header.changing.iter().map(value).collect();
        self.graph.jump(path.block, head, &args);
    }

    pub(super) fn merge_at(&mut self, at: ScopedOp, mut paths: Vec<Path>) -> Path {
        if paths.len() == 1 {
            return paths.swap_remove(0);
        }
        let code = at.scope.code;
        self.merge(
            paths,
            code.liveness().before(at.pc).registers().map(|register| (register, code.registers[register as usize])),
        )
    }

    fn open_loop(&mut self, at: ScopedOp, walk: &mut Walk, paths: Vec<Path>, rank: usize, header: &LoopHeader) -> Path {
        let mut path = self.merge_at(at, paths);
        let may_hoist = self.settings.policy.allows(&at.scope.code.profile, Speculation::HoistedChecks, at.pc);
        if may_hoist && self.effort == Effort::Full {
            let entry = self.graph.append(path.block, Operator::LoopEntry, &[], None);
            self.attach_exit(at, &path, entry, Reason::HoistedCheck, None);
        }
        let head = self.graph.new_block(self.weight(&path) * header.turns);
        self.jump_to_header(at.scope, &path, head, header);
        walk.stops[rank].head = Some(head);
        self.peak_weight = self.peak_weight.max(self.graph[head].weight);
        path.block = head;
        for &register in &header.changing {
            let kind = at.scope.code.registers[register as usize];
            path.set(register, self.graph.add_param(head, kind));
            // The way out of the loop may be built before the allocation that comes round it.
            self.may_sink |= kind == Kind::Ref;
        }
        if at.scope.plan.is_irreducible {
            path.facts.clone_from(&walk.entry_facts);
            path.prepared.clear();
        }
        self.poll_in_loop(at, &path);
        self.stress_point(at, &path);
        self.count_turn(at, &mut path);
        path
    }

    /// Builds one op, and leaves the paths that go on to the next. Ops that cost nothing are built on each path.
    #[inline]
    fn step(&mut self, at: ScopedOp, walk: &mut Walk, paths: &mut Vec<Path>, edges: &[Edge]) -> Result<(), Fault> {
        self.turn_to(at);
        if self.state_size > MAX_STATE_SIZE {
            return Err(FaultKind::Limit.with(format!("its calls and checks keep more than {MAX_STATE_SIZE} values")));
        }
        match at.scope.code.ops[at.pc as usize] {
            Op::Jump { .. } => Ok(()),
            Op::Move { .. } | Op::Const { .. } => paths.iter_mut().try_for_each(|path| self.simple_op(at, path)),
            Op::Return { .. } | Op::Branch { .. } | Op::Switch { .. } | Op::Call(_) | Op::Cast { .. } => {
                *paths = self.op_with_ways(at, walk, std::mem::take(paths), edges)?;
                Ok(())
            }
            _ => {
                if paths.len() > 1 {
                    *paths = vec![self.merge_at(at, std::mem::take(paths))];
                }
                self.simple_op(at, &mut paths[0])
            }
        }
    }

    /// Builds an op that may split a path or end it, and gives the paths that go on to the next.
    fn op_with_ways(
        &mut self,
        at: ScopedOp,
        walk: &mut Walk,
        mut paths: Vec<Path>,
        edges: &[Edge],
    ) -> Result<Vec<Path>, Fault> {
        match at.scope.code.ops[at.pc as usize] {
            Op::Return { ref values } => {
                for path in paths {
                    let results = values.clone().map(|register| path.get(register)).collect();
                    walk.returns.push((path, results));
                }
            }
            Op::Branch { condition, lhs, rhs, .. } => {
                let mut index = 0;
                while let Some(path) = paths.get(index) {
                    let (lhs, rhs) = (path.get(lhs), self.source(path, lhs, rhs));
                    match self.decide(path, condition, lhs, rhs) {
                        Some(holds) => self.follow(at, walk, paths.remove(index), edges[usize::from(!holds)]),
                        // Merging would turn this path's comparison into a number, only to compare that.
                        None if paths.len() > 1 && self.is_comparison(lhs) && self.graph.is_constant(rhs) => {
                            self.branch(at, walk, paths.remove(index), (condition, lhs, rhs), edges);
                        }
                        None => index += 1,
                    }
                }
                if !paths.is_empty() {
                    let path = self.merge_at(at, paths);
                    let test = (condition, path.get(lhs), self.source(&path, lhs, rhs));
                    self.branch(at, walk, path, test, edges);
                }
            }
            Op::Switch { index, .. } => {
                let path = self.merge_at(at, paths);
                self.switch(at, walk, path.get(index), path, edges);
            }
            Op::Call(ref call) => {
                let path = self.merge_at(at, paths);
                return self.call(at, path, call);
            }
            Op::Cast { dst, src, class, throws } => {
                let path = self.merge_at(at, paths);
                return self.cast(at, path, dst, src, class, throws);
            }
            ref op => unreachable!("{op:?} has one way out"),
        }
        Ok(Vec::new())
    }

    fn is_comparison(&self, value: Value) -> bool {
        matches!(self.graph[self.graph.before_widening(value)].op, Operator::Compare(_))
    }

    fn follow(&mut self, at: ScopedOp, walk: &mut Walk, mut path: Path, edge: Edge) {
        if edge.is_pruned {
            self.exit(at, &mut path, Reason::Unreached, None);
        } else if self.may_sink && edge.probability < UNLIKELY && self.effort == Effort::Full {
            self.allocation_point(at, &path);
        }
        self.send(at.scope, walk, path, edge.to);
    }

    fn branch(
        &mut self,
        at: ScopedOp,
        walk: &mut Walk,
        mut path: Path,
        test: (Condition, Value, Value),
        edges: &[Edge],
    ) {
        let (condition, lhs, rhs) = test;
        if let Some(pruned) = edges.iter().position(|edge| edge.is_pruned) {
            let condition = if pruned == 0 { negate(condition, self.graph.kind(lhs)) } else { condition };
            self.guard(at, &mut path, (condition, lhs, rhs), Reason::Unreached);
            return self.follow(at, walk, path, edges[1 - pruned]);
        }
        for (path, &edge) in self.fork(path, condition, lhs, rhs, edges[0].probability).into_iter().zip(edges) {
            path.into_iter().for_each(|path| self.follow(at, walk, path, edge));
        }
    }

    fn switch(&mut self, at: ScopedOp, walk: &mut Walk, index: Value, mut path: Path, edges: &[Edge]) {
        let cases = &edges[..edges.len() - 1];
        if let Some(case) = self.graph.bits(index) {
            return self.follow(at, walk, path, edges[(case as usize).min(cases.len())]);
        }
        let weight = self.weight(&path);
        if let Some((case, &edge)) = (0 as Pc..).zip(cases).find(|(_, edge)| edge.probability >= DOMINANT_CASE) {
            let case = self.graph.constant(Kind::I32, case.into());
            if edges.iter().filter(|edge| !edge.is_pruned).count() == 1 {
                self.guard(at, &mut path, (Condition::Eq, index, case), Reason::Unreached);
                return self.follow(at, walk, path, edge);
            }
            let [taken, rest] = self.fork(path, Condition::Eq, index, case, edge.probability);
            taken.into_iter().for_each(|taken| self.follow(at, walk, taken, edge));
            let Some(rest) = rest else { return };
            path = rest;
        }
        self.graph.append(path.block, Operator::Switch, &[index], None);
        for &edge in edges {
            let block =
                self.graph.new_block(weight * if edge.probability < DOMINANT_CASE { edge.probability } else { 0.01 });
            self.graph.add_successor(path.block, block);
            self.follow(at, walk, Path { block, ..path.clone() }, edge);
        }
    }
}
