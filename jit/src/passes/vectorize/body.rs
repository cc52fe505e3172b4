//! Reads a loop as one straight list of steps, if it is simple enough.

use hashbrown::HashSet;
use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::arithmetic::{Conversion, Unary};
use interp_runtime::world::{Kind, Scalar};

use crate::ir::{Args, Block, Cfg, Comparison, Graph, Loop, MemoryAccess, Operator, Value, negate, swap};

const MAX_BLOCKS: usize = 16;
const MAX_STEPS: usize = 96;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// An instruction with no effects.
    Compute(Value),
    /// A select, or a parameter where the two sides of a branch meet.
    Choose {
        value: Value,
        test: Comparison,
        yes: Value,
        no: Value,
    },
    Load(Access),
    Store(Access),
    /// The loop goes on only if this holds of the elements.
    Test(Comparison),
}

/// Of the next element on each turn.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub inst: Value,
    pub memory: MemoryAccess,
    pub base: Value,
    /// An `i32` that steps.
    pub index: Value,
}

/// A value *steps* if it is the counter plus something that is the same on every turn.
pub(super) struct Body {
    pub params: Args,
    /// What the parameters are on the next turn.
    pub next: Args,
    pub counter_index: usize,
    pub steps: Vec<Step>,
    /// The loop goes on only while each of these stepping values is below its limit.
    pub limits: Vec<(Value, Value)>,
    pub poll: Option<Value>,
    pub lane_count: usize,
    varying: HashSet<Value>,
    stepping: HashSet<Value>,
    /// Some element may be reached by an index that no limit keeps in bounds.
    has_unchecked_access: bool,
}

fn is_possible(op: Operator) -> bool {
    use Operator::*;
    matches!(op, Load(_) | Store { .. } | Guard(_) | Branch(_) | Jump | Poll | Stress)
        || op.effects().allow_speculation()
        || op.divides()
}

impl Body {
    pub fn of(graph: &Graph, cfg: &Cfg, found: &Loop) -> Option<Self> {
        let insts = || found.blocks.iter().flat_map(|&block| graph[block].insts.iter().copied());
        let mut latches = cfg.latches(found.header);
        let (Some(latch), None) = (latches.next(), latches.next()) else { return None };
        if found.blocks.len() > MAX_BLOCKS || !insts().all(|inst| is_possible(graph[inst].op)) {
            return None;
        }
        let params = Args::from_slice(&graph[found.header].params);
        let next = Args::from_slice(&graph[graph.terminator(latch)].args);
        let counts = |(&param, &next): (&Value, &Value)| {
            let args = &graph[next].args;
            graph[next].op == Operator::Binary(BinaryOp::Add)
                && (graph.kind(param), args[0], graph.integer(args[1])) == (Kind::I32, param, Some(1))
        };
        let counter_index = params.iter().zip(&next).position(counts)?;
        let mut body = Self {
            stepping: [params[counter_index]].into_iter().collect(),
            varying: found
                .blocks
                .iter()
                .flat_map(|&block| graph[block].params.iter().copied())
                .chain(insts())
                .collect(),
            params,
            next,
            counter_index,
            steps: Vec::new(),
            limits: Vec::new(),
            poll: None,
            lane_count: 8,
            has_unchecked_access: false,
        };
        body.read_blocks(graph, cfg, found)?;
        body.is_sound().then_some(body)
    }

    pub fn counter(&self) -> Value {
        self.params[self.counter_index]
    }

    pub fn is_invariant(&self, value: Value) -> bool {
        !self.varying.contains(&value)
    }

    pub fn steps_with_counter(&self, value: Value) -> bool {
        self.stepping.contains(&value)
    }

    pub fn accesses(&self) -> impl Iterator<Item = (Access, bool)> {
        self.steps.iter().filter_map(|&step| match step {
            Step::Load(access) => Some((access, false)),
            Step::Store(access) => Some((access, true)),
            Step::Compute(_) | Step::Choose { .. } | Step::Test(_) => None,
        })
    }

    /// Turns are given up at a test, so they must have stored nothing yet. And they read past the element that fails it,
    /// which is safe only within checked bounds.
    fn is_sound(&self) -> bool {
        let last_test = self.steps.iter().rposition(|step| matches!(step, Step::Test(_)));
        let stores_before = |test: usize| self.steps[..test].iter().any(|step| matches!(step, Step::Store(_)));
        !self.limits.is_empty()
            && self.steps.len() <= MAX_STEPS
            && self.accesses().next().is_some()
            && last_test.is_none_or(|test| !stores_before(test) && !self.has_unchecked_access)
    }

    fn read_blocks(&mut self, graph: &Graph, cfg: &Cfg, found: &Loop) -> Option<()> {
        let mut block = found.header;
        loop {
            let (&end, insts) = graph[block].insts.split_last()?;
            insts.iter().try_for_each(|&inst| self.read(graph, inst))?;
            let next = match (graph[end].op, &graph[block].successors[..]) {
                (Operator::Jump, &[to]) if to == found.header => return Some(()),
                (Operator::Branch(condition), &[yes, no]) => {
                    let (lhs, rhs) = (graph[end].args[0], graph[end].args[1]);
                    match (found.blocks.contains(&yes), found.blocks.contains(&no)) {
                        (true, true) => self.read_sides(graph, cfg, (condition, lhs, rhs), [yes, no])?,
                        (true, false) => self.require(graph, (condition, lhs, rhs)).map(|()| yes)?,
                        (false, _) => {
                            self.require(graph, (negate(condition, graph.kind(lhs)), lhs, rhs)).map(|()| no)?
                        }
                    }
                }
                _ => return None,
            };
            // An inner loop would be followed for ever.
            if !cfg.precedes(block, next) {
                return None;
            }
            block = next;
        }
    }

    /// Both sides are worked out, so they may have no effects. Gives the block where they meet.
    fn read_sides(&mut self, graph: &Graph, cfg: &Cfg, test: Comparison, sides: [Block; 2]) -> Option<Block> {
        let join = *graph[sides[0]].successors.first()?;
        for side in sides {
            let (&jump, work) = graph[side].insts.split_last()?;
            if graph[jump].op != Operator::Jump
                || graph[side].successors[0] != join
                || cfg.predecessors(join).len() != 2
            {
                return None;
            }
            for &inst in work {
                if !graph[inst].op.effects().allow_speculation() {
                    return None;
                }
                self.read(graph, inst)?;
            }
        }
        let [yes, no] = sides.map(|side| &graph[graph.terminator(side)].args);
        for (index, &value) in graph[join].params.iter().enumerate() {
            self.add(graph, Step::Choose { value, test, yes: yes[index], no: no[index] }, &[value, test.1]);
        }
        Some(join)
    }

    fn add(&mut self, graph: &Graph, step: Step, values: &[Value]) {
        if values.iter().any(|&value| graph.kind(value).is_wide()) {
            self.lane_count = 4;
        }
        self.steps.push(step);
    }

    fn read(&mut self, graph: &Graph, inst: Value) -> Option<()> {
        let args = &graph[inst].args[..];
        // A bounds check may have been dropped on the strength of `(i < n) & flag`, which is a test and not a limit.
        self.has_unchecked_access |=
            matches!(graph[inst].op, Operator::Compare(_)) && args.iter().any(|&arg| self.steps_with_counter(arg));
        match (graph[inst].op, args) {
            (Operator::Poll, _) => self.poll = Some(inst),
            (Operator::Stress, _) => {}
            (Operator::Guard(condition), &[lhs, rhs]) => self.require(graph, (condition, lhs, rhs))?,
            (Operator::Binary(BinaryOp::Add | BinaryOp::Sub), &[lhs, rhs])
                if self.steps_with_counter(lhs) && self.is_invariant(rhs) =>
            {
                self.stepping.insert(inst);
            }
            (Operator::Binary(BinaryOp::Add), &[lhs, rhs])
                if self.is_invariant(lhs) && self.steps_with_counter(rhs) =>
            {
                self.stepping.insert(inst);
            }
            // It is widened if it is ever used as a number.
            _ if self.extended_index(graph, inst).is_some() => {}
            (Operator::Load(memory), _) => {
                let access = self.access(graph, inst, memory)?;
                self.add(graph, Step::Load(access), &[inst]);
            }
            (Operator::Store { memory, .. }, &[.., value]) => {
                let access = self.access(graph, inst, memory)?;
                self.add(graph, Step::Store(access), &[value]);
            }
            (Operator::Select(condition), &[lhs, rhs, yes, no]) => {
                self.add(graph, Step::Choose { value: inst, test: (condition, lhs, rhs), yes, no }, &[inst, lhs]);
            }
            (_, &[first, ..]) => self.add(graph, Step::Compute(inst), &[inst, first]),
            (_, []) => return None,
        }
        Some(())
    }

    /// The stepping `i32` of which this is the `i64`.
    pub fn extended_index(&self, graph: &Graph, value: Value) -> Option<Value> {
        let Operator::Unary(Unary::Convert(Conversion { to: Number::I64, .. })) = graph[value].op else { return None };
        Some(graph[value].args[0]).filter(|&index| self.steps_with_counter(index))
    }

    fn access(&mut self, graph: &Graph, inst: Value, memory: MemoryAccess) -> Option<Access> {
        let base = graph[inst].args[0];
        let is_number = !matches!(memory.scalar, Scalar::Ref | Scalar::Addr);
        if u32::from(memory.scale) != memory.scalar.size() || !is_number || !self.is_invariant(base) {
            return None;
        }
        let mut index = graph[inst].args[1];
        // An index that has been checked is never extended.
        if let Some(narrow) = self.extended_index(graph, index) {
            (index, self.has_unchecked_access) = (narrow, true);
        }
        self.steps_with_counter(index).then_some(Access { inst, memory, base, index })
    }

    /// Notes a comparison that holds on every turn that goes on.
    fn require(&mut self, graph: &Graph, (condition, lhs, rhs): Comparison) -> Option<()> {
        if self.steps_with_counter(rhs) && !self.steps_with_counter(lhs) {
            return self.require(graph, (swap(condition), rhs, lhs));
        }
        match condition {
            // Each of these holds while the value is from 0 up to below the limit.
            Condition::Lt | Condition::LtUn | Condition::Le | Condition::LeUn | Condition::Ne
                if self.steps_with_counter(lhs) && self.is_invariant(rhs) =>
            {
                self.limits.push((lhs, rhs));
            }
            // A bounds check may have been dropped on the strength of such a test.
            _ if self.steps_with_counter(lhs) => return None,
            _ => self.add(graph, Step::Test((condition, lhs, rhs)), &[lhs]),
        }
        Some(())
    }

    /// Works out a stepping value in another block, for another value of the counter.
    pub fn stepped(&self, graph: &mut Graph, block: Block, value: Value, counter: Value) -> Value {
        if value == self.counter() {
            return counter;
        }
        if self.is_invariant(value) {
            return value;
        }
        let args = [0, 1].map(|index| self.stepped(graph, block, graph[value].args[index], counter));
        super::emit(graph, block, graph[value].op, &args, Kind::I32)
    }
}
