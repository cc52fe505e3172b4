//! Tells whether an instruction may change what a load reads.

use interp_runtime::natives::leaves::Effect;
use interp_runtime::world::{Kind, Place, Scalar};

use crate::ir::{Graph, Memory, Op, Value};

/// The memory that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Location {
    base: Value,
    index: Option<Value>,
    memory: Memory,
}

impl Location {
    pub fn of(graph: &Graph, inst: Value) -> Option<Self> {
        let (Op::Load(memory) | Op::Store { memory, .. }) = graph[inst].op else { return None };
        let arg = |index: usize| graph.resolve(graph[inst].args[index]);
        Some(Self { base: arg(0), index: (memory.scale != 0).then(|| arg(1)), memory })
    }

    pub fn scalar(self) -> Scalar {
        self.memory.access.scalar
    }

    fn has_same_origin(self, other: Self) -> bool {
        (self.base, self.index, self.memory.scale) == (other.base, other.index, other.memory.scale)
    }

    pub fn is_same(self, other: Self) -> bool {
        self.has_same_origin(other)
            && self.memory.offset == other.memory.offset
            && self.scalar().size() == other.scalar().size()
    }

    fn may_overlap(self, other: Self, graph: &Graph) -> bool {
        let (a, b) = (self.memory, other.memory);
        if self.has_same_origin(other) {
            let end = |memory: Memory| i64::from(memory.offset) + i64::from(memory.access.scalar.size());
            return i64::from(a.offset) < end(b) && i64::from(b.offset) < end(a);
        }
        let is_own_object = |base: Value| matches!(graph[base].op, Op::New(_) | Op::Region(..));
        if self.base != other.base && is_own_object(self.base) && is_own_object(other.base) {
            return false;
        }
        let is_reference = |memory: Memory| memory.access.scalar == Scalar::Ref;
        graph.puns
            || match (a.access.place, b.access.place) {
                _ if is_reference(a) != is_reference(b) => false,
                (Place::Unknown, _) | (_, Place::Unknown) => true,
                // Arrays convert only between integers of one size.
                (Place::Element, Place::Element) => {
                    a.access.scalar.size() == b.access.scalar.size() && a.access.scalar.kind() == b.access.scalar.kind()
                }
                (a, b) => a == b || (self.may_be_in_union(graph) && other.may_be_in_union(graph)),
            }
    }

    /// An explicit layout can put two structs in one place. Code that reaches into one is known to pun, but it may
    /// have passed a byref on.
    fn may_be_in_union(self, graph: &Graph) -> bool {
        let mut root = self.base;
        while let Op::Offset(_) | Op::Index(_) = graph[root].op {
            root = graph.resolve(graph[root].args[0]);
        }
        matches!(self.memory.access.place, Place::Field(field) if field.owner.is_value_type())
            && graph.kind(root) != Kind::Ref
            && !matches!(graph[root].op, Op::Local(_) | Op::Region(..))
    }

    /// Whether `inst` may write here.
    pub fn is_changed_by(self, graph: &Graph, inst: Value) -> bool {
        match graph[inst].op {
            _ if self.memory.access.place == Place::Length => false,
            Op::Store { .. } => Self::of(graph, inst).is_some_and(|written| self.may_overlap(written, graph)),
            Op::Leaf(function) if function.effect == Effect::WritesNumbers => {
                self.scalar() != Scalar::Ref || graph.puns
            }
            op => writes_memory(op),
        }
    }
}

pub(super) fn writes_memory(op: Op) -> bool {
    match op {
        Op::Leaf(function) => matches!(function.effect, Effect::WritesNumbers | Effect::WritesReferences),
        _ => matches!(op, Op::Store { .. } | Op::Clear(_) | Op::Call(_) | Op::Prepare),
    }
}

/// The instructions of these blocks that write to memory.
pub(super) fn writers(graph: &Graph, blocks: &[crate::ir::Block]) -> Vec<Value> {
    blocks
        .iter()
        .flat_map(|&block| &graph[block].insts)
        .copied()
        .filter(|&inst| writes_memory(graph[inst].op))
        .collect()
}
