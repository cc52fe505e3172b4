//! Finds the integers that a loop builds up in an order that does not matter. Each lane then builds up one of its own.

use hashbrown::HashSet;
use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::vector::{Operation, integer_lane};
use interp_runtime::world::Kind;

use super::body::{Body, Step};
use super::emit;
use super::lanes::Widener;
use crate::ir::{Comparison, Graph, Operator, Value};

pub(super) struct Reduction {
    /// Among the loop's parameters.
    pub index: usize,
    pub param: Value,
    operation: Operation,
    lane: Number,
}

/// Gives None unless every parameter but the counter is one.
pub(super) fn find(graph: &Graph, body: &Body) -> Option<Vec<Reduction>> {
    (0..body.params.len())
        .filter(|&index| index != body.counter_index)
        .map(|index| reduction(graph, body, index))
        .collect()
}

/// The operation and lane, if the choice is of the lesser or the greater of two integers.
pub(super) fn extreme(
    graph: &Graph,
    (condition, lhs, rhs): Comparison,
    yes: Value,
    no: Value,
) -> Option<(Operation, Number)> {
    use Condition::*;
    let is_less = match condition {
        _ if !matches!(graph.kind(lhs), Kind::I32 | Kind::I64)
            || ((yes, no) != (lhs, rhs) && (yes, no) != (rhs, lhs)) =>
        {
            return None;
        }
        Lt | Le | LtUn | LeUn => true,
        Gt | Ge | GtUn | GeUn => false,
        Eq | Ne => return None,
    };
    let operation = if is_less == (yes == lhs) { Operation::Min } else { Operation::Max };
    Some((operation, integer_lane(size_of_number(graph.kind(lhs)), matches!(condition, Lt | Le | Gt | Ge))))
}

pub(super) fn size_of_number(kind: Kind) -> usize {
    if kind.is_wide() { 8 } else { 4 }
}

/// Follows the *partial results*, which are made from the parameter. Nothing else may be made from one.
fn reduction(graph: &Graph, body: &Body, index: usize) -> Option<Reduction> {
    let param = body.params[index];
    if !matches!(graph.kind(param), Kind::I32 | Kind::I64) {
        return None;
    }
    let plain = integer_lane(size_of_number(graph.kind(param)), true);
    let (mut partial, mut found): (HashSet<Value>, _) = ([param].into_iter().collect(), None);
    for &step in &body.steps {
        let has = |value: Value| partial.contains(&value);
        let (value, combines) = match step {
            Step::Compute(inst) if graph[inst].args.iter().any(|&arg| has(arg)) => {
                let (Operator::Binary(op), &[lhs, rhs]) = (graph[inst].op, &graph[inst].args[..]) else { return None };
                let operation = match op {
                    _ if has(lhs) && has(rhs) => return None,
                    BinaryOp::Add => Operation::Add,
                    BinaryOp::Sub if has(lhs) => Operation::Add,
                    BinaryOp::And => Operation::And,
                    BinaryOp::Or => Operation::Or,
                    BinaryOp::Xor => Operation::Xor,
                    _ => return None,
                };
                (inst, Some((operation, plain)))
            }
            Step::Choose { value, test, yes, no } => match (has(test.1) || has(test.2), has(yes), has(no)) {
                (false, false, false) => continue,
                (false, true, true) => (value, None),
                (true, ..) => (value, Some(extreme(graph, test, yes, no)?)),
                (false, ..) => return None,
            },
            Step::Store(access) if graph[access.inst].args.iter().any(|&arg| has(arg)) => return None,
            Step::Test((_, lhs, rhs)) if has(lhs) || has(rhs) => return None,
            Step::Compute(_) | Step::Load(_) | Step::Store(_) | Step::Test(_) => continue,
        };
        if combines.is_some_and(|combines| *found.get_or_insert(combines) != combines) {
            return None;
        }
        partial.insert(value);
    }
    let feeds_only_itself =
        body.next.iter().enumerate().all(|(other, next)| partial.contains(next) == (other == index));
    let (operation, lane) = found?;
    feeds_only_itself.then_some(Reduction { index, param, operation, lane })
}

impl Reduction {
    /// For one whose first value must count only once, and so joins at the end.
    fn joining_op(&self) -> Option<BinaryOp> {
        match self.operation {
            Operation::Add => Some(BinaryOp::Add),
            Operation::Xor => Some(BinaryOp::Xor),
            _ => None,
        }
    }

    pub fn start(&self, widener: &mut Widener, first: Value) -> Value {
        let zero = widener.graph.constant(widener.graph.kind(self.param), 0);
        widener.invariant(if self.joining_op().is_some() { zero } else { first }, self.lane)
    }

    /// Gives the widener's block a parameter for the lanes, and combines them.
    pub fn finish(&self, widener: &mut Widener, first: Value) -> Value {
        let lanes = widener.add_param(widener.block, self.param);
        let (total, kind) = (widener.combine_lanes(self.operation, self.lane, lanes), widener.graph.kind(self.param));
        self.joining_op()
            .map_or(total, |op| emit(widener.graph, widener.block, Operator::Binary(op), &[first, total], kind))
    }
}
