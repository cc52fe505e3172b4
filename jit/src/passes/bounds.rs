//! Removes bounds checks that the surrounding comparisons already imply.
//!
//! Everything here is about `i32`s, and allows for wraparound: `i + 1` is larger than `i` only where `i` is known to
//! be less than something.

use std::cell::LazyCell;

use hashbrown::HashMap;
use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::world::Kind;
use smallvec::SmallVec;

use crate::ir::{Block, Cfg, Graph, Operator, Value, negate, swap};

/// How many definitions a proof may look through.
const MAX_DEPTH: usize = 4;

/// A comparison of some value with `other`, which holds from a point on.
#[derive(Clone, Copy)]
struct Fact {
    condition: Condition,
    other: Value,
    from: Point,
}

/// Some value, if it is not negative, is at least `distance` below `limit`, from a point on.
#[derive(Clone, Copy)]
struct Margin {
    limit: Value,
    distance: i64,
    from: Point,
}

/// A block, and a position among its instructions.
type Point = (Block, usize);

struct Prover<'p, 'a> {
    graph: &'p Graph<'a>,
    cfg: &'p Cfg,
    facts: HashMap<Value, SmallVec<[Fact; 2]>>,
    margins: HashMap<Value, SmallVec<[Margin; 2]>>,
    params: HashMap<Value, (Block, usize)>,
}

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let prover = Prover::new(graph, cfg);
    let mut proven = Vec::new();
    for &block in &cfg.order {
        for (position, &inst) in graph[block].insts.iter().enumerate() {
            let at = (block, position);
            if let (Operator::Guard(condition), &[lhs, rhs]) = (graph[inst].op, &graph[inst].args[..])
                && graph.kind(lhs) == Kind::I32
                && prover.proves(condition, lhs, rhs, at)
            {
                proven.push(at);
            }
        }
    }
    for &(block, position) in proven.iter().rev() {
        graph[block].insts.remove(position);
    }
    !proven.is_empty()
}

/// The signed divisions and remainders of an `i32` that cannot be negative.
pub(super) fn natural_divisions(graph: &Graph, cfg: &Cfg) -> Vec<Value> {
    let prover = LazyCell::new(|| Prover::new(graph, cfg));
    let mut found = Vec::new();
    for &block in &cfg.order {
        for (position, &inst) in graph[block].insts.iter().enumerate() {
            let divides = matches!(graph[inst].op, Operator::Binary(BinaryOp::Div | BinaryOp::Rem));
            if divides
                && graph.kind(inst) == Kind::I32
                && prover.is_natural(graph[inst].args[0], (block, position), &[])
            {
                found.push(inst);
            }
        }
    }
    found.sort_unstable();
    found
}

impl<'p, 'a> Prover<'p, 'a> {
    fn new(graph: &'p Graph<'a>, cfg: &'p Cfg) -> Self {
        let mut prover = Self { graph, cfg, facts: HashMap::new(), margins: HashMap::new(), params: HashMap::new() };
        for &block in &cfg.order {
            prover.params.extend(graph[block].params.iter().enumerate().map(|(index, &param)| (param, (block, index))));
            for (position, &inst) in graph[block].insts.iter().enumerate() {
                match graph[inst].op {
                    Operator::Guard(condition) => prover.note(inst, condition, (block, position + 1)),
                    Operator::Branch(condition) => {
                        prover.note(inst, condition, (graph[block].successors[0], 0));
                        prover.note(inst, negate(condition, Kind::I32), (graph[block].successors[1], 0));
                    }
                    _ => {}
                }
            }
        }
        prover
    }

    fn note(&mut self, inst: Value, condition: Condition, from: Point) {
        let (lhs, rhs) = (self.graph[inst].args[0], self.graph[inst].args[1]);
        // C# compiles `a < b && flag` to `(a < b) & flag`.
        if (condition, self.graph[lhs].op, self.graph.bits(rhs))
            == (Condition::Ne, Operator::Binary(BinaryOp::And), Some(0))
        {
            for &part in &self.graph[lhs].args {
                if let Operator::Compare(inner) = self.graph[part].op {
                    self.note(part, inner, from);
                }
            }
        }
        if self.graph.kind(lhs) == Kind::I32 {
            self.facts.entry(lhs).or_default().push(Fact { condition, other: rhs, from });
            self.facts.entry(rhs).or_default().push(Fact { condition: swap(condition), other: lhs, from });
            self.note_margin(condition, lhs, rhs, from);
            self.note_margin(swap(condition), rhs, lhs, from);
        }
    }

    /// Loops that take several elements a turn ask `length - i >= 8`, or `i <= length - 8`.
    fn note_margin(&mut self, condition: Condition, larger: Value, smaller: Value, from: Point) {
        let gap = match condition {
            Condition::Ge => 0,
            Condition::Gt => 1,
            _ => return,
        };
        let (value, limit, distance) =
            match (self.difference(larger), self.graph.integer(smaller), self.addition(larger)) {
                (Some((limit, value)), Some(least), _) => (value, limit, least + gap),
                (_, None, Some((limit, step @ ..0))) => (smaller, limit, gap - step),
                _ => return,
            };
        self.margins.entry(value).or_default().push(Margin { limit, distance, from });
    }

    fn reaches(&self, from: Point, (block, position): Point) -> bool {
        if from.0 == block { from.1 <= position } else { self.cfg.dominates(from.0, block) }
    }

    fn facts_at(&self, value: Value, at: Point) -> impl Iterator<Item = Fact> {
        let facts = if self.graph.is_constant(value) { None } else { self.facts.get(&value) };
        facts.into_iter().flatten().copied().filter(move |fact| self.reaches(fact.from, at))
    }

    /// Whether `value >= 0`, and `value + distance <= limit` with no wraparound. With no limit, any will do.
    fn has_margin(&self, value: Value, distance: i64, limit: Option<Value>, at: Point, assumed: &[Value]) -> bool {
        // Neither way of asking wraps around unless the limit is negative.
        let is_limit_natural = |limit: Value| {
            self.graph.range(limit).0 >= 0
                || self.facts_at(value, at).any(|fact| (fact.condition, fact.other) == (Condition::Lt, limit))
        };
        let is_enough = |margin: &Margin| {
            margin.distance >= distance
                && limit.is_none_or(|limit| limit == margin.limit)
                && self.reaches(margin.from, at)
                && is_limit_natural(margin.limit)
        };
        self.margins.get(&value).is_some_and(|margins| margins.iter().any(is_enough))
            && self.is_natural(value, at, assumed)
    }

    fn proves(&self, condition: Condition, lhs: Value, rhs: Value, at: Point) -> bool {
        let is_index = |index, length| self.is_natural(index, at, &[]) && self.is_below(index, length, at, &[]);
        match (condition, self.difference(lhs), self.graph.integer(rhs)) {
            (Condition::LtUn | Condition::LeUn, ..) => is_index(lhs, rhs),
            (Condition::GtUn | Condition::GeUn, ..) => is_index(rhs, lhs),
            (Condition::Ge, Some((limit, value)), Some(least @ 1..)) => {
                self.has_margin(value, least, Some(limit), at, &[])
            }
            (Condition::Ge, _, Some(0)) => self.is_natural(lhs, at, &[]),
            _ => false,
        }
    }

    /// Whether `holds` is true of everything that a block's parameter is given, where it is given.
    fn of_all_inputs(&self, param: Value, holds: impl Fn(Value, Point) -> bool) -> bool {
        self.params.get(&param).is_some_and(|&(block, index)| {
            let input = |from: Block| self.graph[self.graph.terminator(from)].args[index];
            self.cfg.predecessors(block).iter().all(|&from| holds(input(from), (from, usize::MAX)))
        })
    }

    fn addition(&self, value: Value) -> Option<(Value, i64)> {
        match (self.graph[value].op, &self.graph[value].args[..]) {
            (Operator::Binary(BinaryOp::Add), &[base, step]) => Some((base, self.graph.integer(step)?)),
            _ => None,
        }
    }

    fn difference(&self, value: Value) -> Option<(Value, Value)> {
        match (self.graph[value].op, &self.graph[value].args[..]) {
            (Operator::Binary(BinaryOp::Sub), &[lhs, rhs]) => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// Whether `value >= 0`. `assumed` are the values whose proofs are under way, which is how induction works.
    fn is_natural(&self, value: Value, at: Point, assumed: &[Value]) -> bool {
        let graph = self.graph;
        if graph.range(value).0 >= 0 || (graph[value].op == Operator::Param && assumed.contains(&value)) {
            return true;
        }
        let by_fact = self.facts_at(value, at).any(|fact| match fact.condition {
            Condition::Ge | Condition::Eq | Condition::LtUn | Condition::LeUn => graph.range(fact.other).0 >= 0,
            Condition::Gt => graph.range(fact.other).0 >= -1,
            _ => false,
        });
        if by_fact || assumed.len() >= MAX_DEPTH {
            return by_fact;
        }
        let (assumed, args) = (&[assumed, &[value]].concat()[..], &graph[value].args);
        match (graph[value].op, self.addition(value)) {
            (Operator::Param, _) => self.of_all_inputs(value, |input, at| self.is_natural(input, at, assumed)),
            (_, Some((base, step @ 1..))) if self.has_margin(base, step, None, at, assumed) => true,
            (_, Some((base, 1))) => {
                self.is_natural(base, at, assumed) && self.facts_at(base, at).any(|f| self.bounds_above(f))
            }
            (_, Some((base, step @ ..=-1))) => self.facts_at(base, at).any(|fact| match fact.condition {
                Condition::Ge => graph.range(fact.other).0 + step >= 0,
                Condition::Gt => graph.range(fact.other).0 + 1 + step >= 0,
                _ => false,
            }),
            (Operator::Binary(BinaryOp::And), _) => args.iter().any(|&arg| self.is_natural(arg, at, assumed)),
            (Operator::Binary(BinaryOp::Shr | BinaryOp::Rem), _) => self.is_natural(args[0], at, assumed),
            (Operator::Binary(BinaryOp::Div), _) => args.iter().all(|&arg| self.is_natural(arg, at, assumed)),
            _ => false,
        }
    }

    /// Whether the fact shows its value to be less than the largest `i32`.
    fn bounds_above(&self, fact: Fact) -> bool {
        fact.condition == Condition::Lt || (fact.condition == Condition::LtUn && self.graph.range(fact.other).0 >= 0)
    }

    /// Whether `value < limit`.
    fn is_below(&self, value: Value, limit: Value, at: Point, assumed: &[Value]) -> bool {
        let graph = self.graph;
        if graph.range(value).1 < graph.range(limit).0
            || (graph[value].op == Operator::Param && assumed.contains(&value))
        {
            return true;
        }
        let is_at_most = |other: Value| other == limit || graph.range(other).1 <= graph.range(limit).0;
        let is_less = |other: Value| {
            self.addition(other).is_some_and(|(base, step)| base == limit && step < 0 && graph.range(limit).0 >= 0)
        };
        let by_fact = self.facts_at(value, at).any(|fact| match fact.condition {
            Condition::Lt => is_at_most(fact.other) || is_less(fact.other),
            Condition::Le => is_less(fact.other),
            _ => false,
        });
        let (base, step) = self.addition(value).filter(|&(_, step)| step > 0).unwrap_or((value, 0));
        let by_fact = by_fact || self.has_margin(base, step + 1, Some(limit), at, &[]);
        if by_fact || is_less(value) || assumed.len() >= MAX_DEPTH {
            return by_fact || is_less(value);
        }
        let assumed = &[assumed, &[value]].concat()[..];
        match (graph[value].op, self.addition(value)) {
            // A limit that is made inside the loop is a different number on each turn.
            (Operator::Param, _) if self.is_made_before(limit, value) => {
                self.of_all_inputs(value, |input, at| self.is_below(input, limit, at, assumed))
            }
            (_, Some((base, ..=-1))) => self.is_natural(base, at, &[]) && self.is_below(base, limit, at, assumed),
            (Operator::Binary(BinaryOp::Rem | BinaryOp::RemUn), _) => {
                graph[value].args[1] == limit && graph.range(limit).0 >= 0
            }
            _ => false,
        }
    }

    fn is_made_before(&self, value: Value, param: Value) -> bool {
        let Some(&(mut block, _)) = self.params.get(&param) else { return false };
        while !self.graph.is_constant(value) && block != Block::ENTRY {
            block = self.cfg.dominator(block);
            if self.graph[block].insts.contains(&value) || self.graph[block].params.contains(&value) {
                return true;
            }
        }
        self.graph.is_constant(value)
    }
}
