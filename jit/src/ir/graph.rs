//! Blocks, instructions and what is known of their values.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;
use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::{Class, Field, Kind, Method};
use smallvec::SmallVec;

use super::arena::List;
use super::{Arena, Exit, Key, Operator, StructArgument, SymbolRef};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);

impl Value {
    pub fn at(index: u32) -> Self {
        Self(index)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Block {
    pub const ENTRY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

const USUAL_VALUES: usize = 128;
const USUAL_BLOCKS: usize = 32;
const USUAL_CONSTANTS: usize = 28;

pub type Args = SmallVec<[Value; 4]>;

/// What is certain of a reference or address. A profile's guesses are never recorded here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValueFacts {
    /// If it is not null, it is one of these.
    pub class: Option<Key<Class>>,
    /// And not of a subtype.
    pub exact: bool,
    pub non_null: bool,
}

/// All that the passes know of a class.
#[derive(Clone, Copy, Default)]
pub struct ClassFacts<'a> {
    /// The offset of its table, if that has been made.
    pub table: Option<(u32, SymbolRef)>,
    /// It is an array of one dimension.
    pub is_vector: bool,
    /// Itself, and those of its bases that the graph mentions. Empty if they have not been loaded.
    pub ancestors: &'a [Key<Class>],
}

/// An op of the compiled method, which is scope 0, or of a call that was inlined. Those count up as they are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub scope: u32,
    pub pc: Pc,
}

pub struct Node<'a> {
    pub op: Operator,
    pub args: List<'a, Value>,
    /// None if it gives no value.
    pub kind: Option<Kind>,
    pub facts: ValueFacts,
    pub exit: Option<&'a Exit<'a>>,
    pub origin: Option<Origin>,
}

#[derive(Default)]
pub struct BlockData<'a> {
    pub params: List<'a, Value>,
    /// The last one ends the block.
    pub insts: List<'a, Value>,
    pub successors: List<'a, Block>,
    /// How often it is expected to run, for each entry into the code.
    pub weight: f32,
}

/// What tells constants apart: their bits, and a word for the rest. It is much quicker to hash than their operator.
#[derive(PartialEq, Eq, Hash)]
struct Identity(u64, u64);

impl Identity {
    fn of(op: Operator, kind: Kind) -> Self {
        let (bits, symbol, is_in_region) = match op {
            Operator::Const(bits, symbol) => (bits, symbol, false),
            Operator::Region(offset, symbol) => (offset.into(), symbol, true),
            _ => unreachable!("{op:?} is no constant"),
        };
        let symbol = symbol.map_or(0, |symbol| u64::from(symbol.key.0) + 1);
        Self(bits, symbol << 16 | u64::from(is_in_region) << 8 | kind as u64)
    }
}

pub struct Graph<'a> {
    pub arena: Arena<'a>,
    /// These grow large, and the arena would keep each smaller copy of them.
    nodes: Vec<Node<'a>>,
    /// For each value, the one that its uses are to be changed to, or else itself. It is apart because it is read so often.
    replacements: Vec<Value>,
    /// Some instruction's argument may have been replaced.
    has_stale_args: bool,
    blocks: Vec<BlockData<'a>>,
    constants: HashMap<Identity, Value>,
    /// By key. It is filled in when building ends, but stays empty in a quick compile.
    pub classes: &'a [ClassFacts<'a>],
    /// Memory may be viewed as more than one type, so the classes of accesses prove nothing.
    pub puns: bool,
    /// Each object must be made where the program makes it, so that a full heap is noticed there.
    pub keeps_allocations: bool,
    /// The fields that only their own stores here and `constructor_calls` can change, in an object that has been read.
    pub fixed_fields: Vec<Key<Field>>,
    pub constructor_calls: Vec<Value>,
    /// The size of the variable at each byref argument and static. Another address, such as a span's, may have none.
    pub extents: HashMap<Value, u32>,
    /// What new instructions are built for. It is only set while something listens to the compiler.
    pub origin: Option<Origin>,
    /// Each loop with an origin that has been vectorized, and how many turns it now takes at once.
    pub vectorized: Vec<(Origin, usize)>,
    /// Each allocation that has been moved to where its object escapes, with one that now stands for it.
    pub sunk: Vec<(Value, Value)>,
    /// Each copy with an origin that has been dropped, and its size.
    pub uncopied: Vec<(Origin, u32)>,
    /// By a call, and a position among its arguments.
    pub struct_arguments: HashMap<(Value, usize), StructArgument>,
    /// For each method with a bulky result, the register that points to the room for it.
    pub result_rooms: HashMap<Key<Method>, Reg>,
}

impl<'a> Graph<'a> {
    pub fn new(arena: Arena<'a>) -> Self {
        let mut graph = Self {
            arena,
            nodes: Vec::with_capacity(USUAL_VALUES),
            replacements: Vec::with_capacity(USUAL_VALUES),
            has_stale_args: false,
            blocks: Vec::with_capacity(USUAL_BLOCKS),
            constants: HashMap::with_capacity(USUAL_CONSTANTS),
            classes: &[],
            puns: false,
            keeps_allocations: false,
            fixed_fields: Vec::new(),
            constructor_calls: Vec::new(),
            extents: HashMap::new(),
            origin: None,
            vectorized: Vec::new(),
            sunk: Vec::new(),
            uncopied: Vec::new(),
            struct_arguments: HashMap::new(),
            result_rooms: HashMap::new(),
        };
        graph.new_block(1.0);
        graph
    }

    pub fn value_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Those that cannot be reached too.
    pub fn all_blocks(&self) -> impl Iterator<Item = Block> + use<> {
        (0..self.blocks.len() as u32).map(Block)
    }

    /// Those that are in no block count too.
    pub fn accesses_memory(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.op, Operator::Load(_) | Operator::Store { .. } | Operator::Copy(_)))
    }

    pub fn new_block(&mut self, weight: f32) -> Block {
        self.blocks.push(BlockData { weight, ..BlockData::default() });
        Block(self.blocks.len() as u32 - 1)
    }

    /// An instruction that is in no block yet.
    #[inline]
    pub fn create(&mut self, op: Operator, args: &[Value], kind: Option<Kind>) -> Value {
        let facts = match op {
            Operator::New(allocation) => ValueFacts { class: Some(allocation.class), exact: true, non_null: true },
            Operator::Const(1.., _) | Operator::Region(..) | Operator::Local(_) | Operator::StackAlloc => {
                ValueFacts { non_null: true, ..ValueFacts::default() }
            }
            Operator::Load(memory) => memory.holds,
            _ => ValueFacts::default(),
        };
        let args = List::of(&self.arena, args);
        self.nodes.push(Node { op, args, kind, facts, exit: None, origin: self.origin });
        let value = Value(self.nodes.len() as u32 - 1);
        self.replacements.push(value);
        value
    }

    pub fn append(&mut self, block: Block, op: Operator, args: &[Value], kind: Option<Kind>) -> Value {
        let value = self.create(op, args, kind);
        self.blocks[block.index()].insts.push(&self.arena, value);
        value
    }

    pub fn add_param(&mut self, block: Block, kind: Kind) -> Value {
        let param = self.create(Operator::Param, &[], Some(kind));
        self.blocks[block.index()].params.push(&self.arena, param);
        param
    }

    pub fn jump(&mut self, from: Block, to: Block, args: &[Value]) {
        self.append(from, Operator::Jump, args, None);
        self.add_successor(from, to);
    }

    pub fn add_successor(&mut self, block: Block, successor: Block) {
        self.blocks[block.index()].successors.push(&self.arena, successor);
    }

    pub fn set_successors(&mut self, block: Block, successors: &[Block]) {
        self.blocks[block.index()].successors.assign(&self.arena, successors);
    }

    pub fn set_insts(&mut self, block: Block, insts: &[Value]) {
        self.blocks[block.index()].insts.assign(&self.arena, insts);
    }

    /// Puts instructions ahead of the one at `position`, or at the end.
    pub fn insert_insts(&mut self, block: Block, position: usize, insts: &[Value]) {
        self.blocks[block.index()].insts.insert(&self.arena, position, insts);
    }

    /// Makes an instruction do something else, in its place and for the same users.
    pub fn rewrite(&mut self, inst: Value, op: Operator, args: &[Value]) {
        self[inst].op = op;
        self.nodes[inst.index()].args.assign(&self.arena, args);
    }

    pub fn add_arg(&mut self, inst: Value, arg: Value) {
        self.nodes[inst.index()].args.push(&self.arena, arg);
    }

    /// What is known of the class that a reference has, or derives from.
    pub fn class_facts(&self, value: Value) -> Option<&ClassFacts<'a>> {
        self.classes.get(self[value].facts.class?.index())
    }

    pub fn terminator(&self, block: Block) -> Value {
        *self[block].insts.last().expect("a finished block has a terminator")
    }

    #[inline]
    fn intern(&mut self, op: Operator, kind: Kind) -> Value {
        if let Some(&value) = self.constants.get(&Identity::of(op, kind)) {
            return value;
        }
        let value = self.create(op, &[], Some(kind));
        self.constants.insert(Identity::of(op, kind), value);
        value
    }

    pub fn constant(&mut self, kind: Kind, bits: u64) -> Value {
        self.intern(Operator::Const(if kind.is_wide() { bits } else { bits & 0xffff_ffff }, None), kind)
    }

    pub fn symbol(&mut self, kind: Kind, bits: u64, symbol: SymbolRef) -> Value {
        self.intern(Operator::Const(bits, Some(symbol)), kind)
    }

    pub fn region(&mut self) -> Value {
        self.intern(Operator::Region(0, None), Kind::Addr)
    }

    pub fn in_region(&mut self, symbol: SymbolRef, offset: u32) -> Value {
        self.intern(Operator::Region(offset, Some(symbol)), Kind::Addr)
    }

    /// The bits of a constant that is the same in every run.
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let Operator::Const(bits, None) = self[value].op { Some(bits) } else { None }
    }

    /// An integer constant's value, with its sign.
    pub fn integer(&self, value: Value) -> Option<i64> {
        if self.kind(value).is_float() {
            return None;
        }
        let bits = self.bits(value)?;
        Some(if self.kind(value).is_wide() { bits as i64 } else { i64::from(bits as i32) })
    }

    /// Constants belong to no block.
    pub fn is_constant(&self, value: Value) -> bool {
        matches!(self[value].op, Operator::Const(..) | Operator::Region(..))
    }

    pub fn kind(&self, value: Value) -> Kind {
        self[value].kind.expect("an instruction that is used has a value")
    }

    /// Makes every use of `old` a use of `new`, once it is resolved. The caller takes `old` out of its block.
    pub fn replace(&mut self, old: Value, new: Value) {
        self.replacements[old.index()] = self.resolve(new);
        self.has_stale_args = true;
    }

    pub fn resolve(&self, value: Value) -> Value {
        follow(&self.replacements, value)
    }

    pub fn resolve_args(&mut self, value: Value) {
        let replacements = &self.replacements;
        self.nodes[value.index()].args.iter_mut().for_each(|arg| *arg = follow(replacements, *arg));
    }

    /// `blocks` must be all that can be reached.
    pub fn resolve_all_args(&mut self, blocks: &[Block]) {
        if !std::mem::take(&mut self.has_stale_args) {
            return;
        }
        let replacements = &self.replacements;
        for inst in blocks.iter().flat_map(|block| &self.blocks[block.index()].insts) {
            self.nodes[inst.index()].args.iter_mut().for_each(|arg| *arg = follow(replacements, *arg));
        }
    }

    /// The value that an address is a constant distance from, and that distance.
    pub fn base_of(&self, value: Value) -> (Value, i32) {
        let (mut value, mut distance) = (self.resolve(value), 0i32);
        while let Operator::Offset(offset) = self[value].op {
            (value, distance) = (self.resolve(self[value].args[0]), distance.wrapping_add(offset));
        }
        (value, distance)
    }

    /// What an address is made from, by offsets and indices.
    pub fn root_of(&self, address: Value) -> Value {
        let mut root = self.resolve(address);
        while let Operator::Offset(_) | Operator::Index(_) = self[root].op {
            root = self.resolve(self[root].args[0]);
        }
        root
    }
}

fn follow(replacements: &[Value], mut value: Value) -> Value {
    while replacements[value.index()] != value {
        value = replacements[value.index()];
    }
    value
}

macro_rules! index_by {
    ($id:ty, $field:ident, $output:ty) => {
        impl<'a> Index<$id> for Graph<'a> {
            type Output = $output;

            fn index(&self, id: $id) -> &$output {
                &self.$field[id.index()]
            }
        }

        impl<'a> IndexMut<$id> for Graph<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $output {
                &mut self.$field[id.index()]
            }
        }
    };
}

index_by!(Value, nodes, Node<'a>);
index_by!(Block, blocks, BlockData<'a>);
