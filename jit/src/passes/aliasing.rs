//! Tells whether an instruction may change what a load reads.

use interp_runtime::world::{Kind, Scalar};

use crate::ir::{Block, BlockCopy, Effects, Graph, MemoryAccess, MemoryClass, Operator, Value};

/// The memory that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Touched {
    base: Value,
    index: Option<Value>,
    memory: MemoryAccess,
}

impl Touched {
    pub fn of(graph: &Graph, inst: Value) -> Option<Self> {
        let (Operator::Load(memory) | Operator::Store { memory, .. }) = graph[inst].op else { return None };
        let arg = |index: usize| graph.resolve(graph[inst].args[index]);
        Some(Self { base: arg(0), index: (memory.scale != 0).then(|| arg(1)), memory })
    }

    pub fn scalar(self) -> Scalar {
        self.memory.scalar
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
            let end = |memory: MemoryAccess| i64::from(memory.offset) + i64::from(memory.scalar.size());
            return i64::from(a.offset) < end(b) && i64::from(b.offset) < end(a);
        }
        let is_own_object = |base: Value| matches!(graph[base].op, Operator::New(_) | Operator::Region(..));
        if self.base != other.base && is_own_object(self.base) && is_own_object(other.base) {
            return false;
        }
        graph.puns || may_share_memory(a, b, || self.may_be_in_union(graph) && other.may_be_in_union(graph))
    }

    /// An explicit layout can put two structs in one place. Code that reaches into one is known to pun, but it may
    /// have passed a byref on.
    fn may_be_in_union(self, graph: &Graph) -> bool {
        let root = graph.root_of(self.base);
        matches!(self.memory.class, MemoryClass::Field { is_in_struct: true, .. })
            && graph.kind(root) != Kind::Ref
            && !matches!(graph[root].op, Operator::Local(_) | Operator::Region(..))
    }

    fn may_be_in_struct(self) -> bool {
        !matches!(self.memory.class, MemoryClass::Field { is_in_struct: false, .. })
    }

    fn is_apart_from(self, graph: &Graph, writer: Value) -> bool {
        let start = Bytes::at(graph, self.base, self.scalar().size());
        let own = Bytes { offset: start.offset.wrapping_add(self.memory.offset), ..start };
        Bytes::written_by(graph, writer).is_some_and(|written| {
            (self.index.is_none() || own.base != written.base) && !own.may_overlap(written, graph)
        })
    }

    fn is_fixed(self, graph: &Graph) -> bool {
        matches!(self.memory.class, MemoryClass::Field { field, .. } if graph.fixed_fields.contains(&field))
    }

    /// Whether `inst` is a constructor's store to this field, or its call.
    fn may_be_initialized_by(self, graph: &Graph, inst: Value) -> bool {
        match graph[inst].op {
            Operator::Store { memory, .. } => memory.class == self.memory.class,
            _ => graph.constructor_calls.contains(&inst),
        }
    }

    /// Whether `inst` may write here.
    pub fn is_changed_by(self, graph: &Graph, inst: Value) -> bool {
        match graph[inst].op {
            _ if self.memory.class == MemoryClass::Length => false,
            _ if self.is_fixed(graph) && !self.may_be_initialized_by(graph, inst) => false,
            Operator::Store { .. } => Self::of(graph, inst).is_some_and(|written| self.may_overlap(written, graph)),
            Operator::Copy(_) if !graph.puns && !self.may_be_in_struct() => false,
            Operator::Copy(_) | Operator::Clear(_) if self.is_apart_from(graph, inst) => false,
            op if self.scalar() == Scalar::Ref && !graph.puns => op.effects().contains(Effects::WRITES_REFERENCES),
            op => op.effects().intersects(Effects::WRITES),
        }
    }
}

/// Goes by what is accessed, whatever the addresses are.
fn may_share_memory(a: MemoryAccess, b: MemoryAccess, may_be_in_one_union: impl Fn() -> bool) -> bool {
    let is_reference = |memory: MemoryAccess| memory.scalar == Scalar::Ref;
    match (a.class, b.class) {
        _ if is_reference(a) != is_reference(b) => false,
        (MemoryClass::Unknown, _) | (_, MemoryClass::Unknown) => true,
        // Arrays convert only between integers of one size.
        (MemoryClass::Element, MemoryClass::Element) => {
            a.scalar.size() == b.scalar.size() && a.scalar.kind() == b.scalar.kind()
        }
        (a, b) => a == b || may_be_in_one_union(),
    }
}

/// A run of bytes of any type, which starts `offset` past `base`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bytes {
    pub base: Value,
    pub offset: i32,
    pub size: u32,
}

impl Bytes {
    pub fn at(graph: &Graph, address: Value, size: u32) -> Self {
        let (base, offset) = graph.base_of(address);
        Self { base, offset, size }
    }

    /// For a load or store with no index.
    pub fn accessed(graph: &Graph, inst: Value, memory: MemoryAccess) -> Self {
        let start = Self::at(graph, graph[inst].args[0], memory.scalar.size());
        Self { offset: start.offset.wrapping_add(memory.offset), ..start }
    }

    /// All that the instruction writes, if that is one known run.
    pub fn written_by(graph: &Graph, inst: Value) -> Option<Self> {
        match graph[inst].op {
            Operator::Store { memory, .. } if memory.scale == 0 => Some(Self::accessed(graph, inst, memory)),
            Operator::Clear(size) | Operator::Copy(BlockCopy { size, .. }) => {
                Some(Self::at(graph, graph[inst].args[0], size))
            }
            _ => None,
        }
    }

    fn end(self) -> i64 {
        i64::from(self.offset) + i64::from(self.size)
    }

    pub fn covers(self, other: Self) -> bool {
        self.base == other.base && self.offset <= other.offset && other.end() <= self.end()
    }

    pub fn may_overlap(self, other: Self, graph: &Graph) -> bool {
        if self.base == other.base {
            return i64::from(self.offset) < other.end() && i64::from(other.offset) < self.end();
        }
        let (a, b) = (graph.root_of(self.base), graph.root_of(other.base));
        let is_outside_frame = |root: Value| {
            graph.kind(root) == Kind::Ref || matches!(graph[root].op, Operator::Region(..) | Operator::Argument(_))
        };
        match (graph[a].op, graph[b].op) {
            // Inlined methods that do not run at once have their locals in the same place.
            (Operator::Local(a), Operator::Local(b)) => {
                a.is_inlined == b.is_inlined && a.offset < b.offset + b.size && b.offset < a.offset + a.size
            }
            (Operator::Local(_), _) => !is_outside_frame(b),
            (_, Operator::Local(_)) => !is_outside_frame(a),
            (Operator::New(_), Operator::New(_)) => a == b,
            (Operator::New(_), Operator::Argument(_)) | (Operator::Argument(_), Operator::New(_)) => false,
            _ => true,
        }
    }
}

/// The instructions of these blocks that write to memory.
pub(super) fn writers(graph: &Graph, blocks: &[Block]) -> Vec<Value> {
    blocks
        .iter()
        .flat_map(|&block| &graph[block].insts)
        .copied()
        .filter(|&inst| graph[inst].op.effects().intersects(Effects::WRITES))
        .collect()
}
