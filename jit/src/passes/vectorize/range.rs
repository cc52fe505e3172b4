//! Works out, ahead of a loop, how many of its turns the vector loop may take.

use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::world::Kind;

use super::body::{Access, Body};
use super::emit;
use crate::ir::{Block, Comparison, Graph, MemoryClass, Operator, Value};

/// Each pair of a store and another access that might overlap costs a check.
const MAX_PAIRS: usize = 8;

struct Range<'p, 'a> {
    graph: &'p mut Graph<'a>,
    block: Block,
    body: &'p Body,
    start: Value,
    /// An `i32` that is not negative.
    count: Value,
}

/// Gives an `i32`: a number of turns, from the counter's `start` on, in which no stepping value is negative or reaches a
/// limit. It is 0 if a turn could store where another of the same group loads or stores.
pub(super) fn safe_turns(graph: &mut Graph, block: Block, body: &Body, start: Value) -> Option<Value> {
    let most = graph.constant(Kind::I32, i32::MAX as u64);
    let mut limits = body.limits.clone();
    // None of them may wrap round either.
    for index in body.accesses().map(|(access, _)| access.index).chain([body.counter()]) {
        if limits.iter().all(|&(limited, _)| limited != index) {
            limits.push((index, most));
        }
    }
    let mut range = Range { graph, block, body, start, count: most };
    limits.into_iter().for_each(|(value, limit)| range.keep_below(value, limit));

    let accesses: Vec<_> = body.accesses().collect();
    let mut checked = Vec::new();
    for (position, &(one, stores)) in accesses.iter().enumerate() {
        for &(other, other_stores) in &accesses[..position] {
            let pair = [one, other].map(|it| (it.base, it.index, it.memory.offset, it.memory.scale));
            let is_settled = pair[0] == pair[1] || checked.contains(&pair) || are_apart(range.graph, one, other);
            if (stores || other_stores) && !is_settled {
                range.keep_apart(one, other);
                checked.push(pair);
            }
        }
    }
    (checked.len() <= MAX_PAIRS).then_some(range.count)
}

/// Arrays convert only between integers of one size.
fn are_apart(graph: &Graph, one: Access, other: Access) -> bool {
    let are_elements = (one.memory.class, other.memory.class) == (MemoryClass::Element, MemoryClass::Element);
    are_elements && !graph.puns && one.memory.scale != other.memory.scale
}

impl Range<'_, '_> {
    fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value, kind: Kind) -> Value {
        emit(self.graph, self.block, Operator::Binary(op), &[lhs, rhs], kind)
    }

    fn choose(&mut self, (condition, lhs, rhs): Comparison, yes: Value, no: Value) -> Value {
        emit(self.graph, self.block, Operator::Select(condition), &[lhs, rhs, yes, no], Kind::I32)
    }

    fn none(&mut self) -> Value {
        self.graph.constant(Kind::I32, 0)
    }

    fn keep_below(&mut self, value: Value, limit: Value) {
        let (first, none) = (self.body.stepped(self.graph, self.block, value, self.start), self.none());
        let mut room = self.binary(BinaryOp::Sub, limit, first, Kind::I32);
        room = self.choose((Condition::Lt, first, limit), room, none);
        room = self.choose((Condition::Ge, first, none), room, none);
        self.count = self.choose((Condition::Le, room, self.count), room, self.count);
    }

    /// Where an access is on the first turn. With a negative index that means nothing, but then the count is 0.
    fn first_address(&mut self, access: Access) -> Value {
        let index = self.body.stepped(self.graph, self.block, access.index, self.start);
        let element = self.beyond(access.base, index, access);
        emit(self.graph, self.block, Operator::Offset(access.memory.offset), &[element], Kind::Addr)
    }

    fn beyond(&mut self, address: Value, count: Value, access: Access) -> Value {
        emit(self.graph, self.block, Operator::Index(access.memory.scale.into()), &[address, count], Kind::Addr)
    }

    fn keep_apart(&mut self, one: Access, other: Access) {
        let (first, second, none) = (self.first_address(one), self.first_address(other), self.none());
        let (either, or) = if one.memory.scale == other.memory.scale {
            // They keep their distance, which must be none at all, or a whole group's bytes.
            let reach = self.body.lane_count as u64 * u64::from(one.memory.scale) - 1;
            let [reach, span] = [reach, 2 * reach].map(|bytes| self.graph.constant(Kind::I64, bytes));
            let distance = self.binary(BinaryOp::Sub, first, second, Kind::I64);
            let shifted = self.binary(BinaryOp::Add, distance, reach, Kind::I64);
            ((Condition::Eq, first, second), (Condition::GtUn, shifted, span))
        } else {
            let (first_end, second_end) = (self.beyond(first, self.count, one), self.beyond(second, self.count, other));
            ((Condition::LeUn, first_end, second), (Condition::LeUn, second_end, first))
        };
        let otherwise = self.choose(or, self.count, none);
        self.count = self.choose(either, self.count, otherwise);
    }
}
