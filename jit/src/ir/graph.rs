//! Blocks, instructions and what is known of their values.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;
use interp_runtime::code::Pc;
use interp_runtime::world::{Class, Kind, Method};
use smallvec::SmallVec;

use super::{Exit, Op, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

pub type Args = SmallVec<[Value; 4]>;

/// What is certain of a reference or address. A profile's guesses are never recorded here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Type {
    /// If it is not null, it is one of these.
    pub class: Option<Class>,
    /// And not of a subtype.
    pub exact: bool,
    pub non_null: bool,
}

impl Type {
    pub const NON_NULL: Self = Self { class: None, exact: false, non_null: true };

    pub fn declared(class: Option<Class>) -> Self {
        let class = class.filter(|class| class.is_reference());
        Self { class, exact: class.is_some_and(|class| class.is_exact()), non_null: false }
    }

    pub fn exactly(class: Class) -> Self {
        Self { class: Some(class), exact: true, non_null: true }
    }

    pub fn exact_class(self) -> Option<Class> {
        self.class.filter(|_| self.exact)
    }
}

/// An op of the compiled method, which is scope 0, or of a call that was inlined. Those count up as they are built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub scope: u32,
    pub pc: Pc,
}

pub struct Inst {
    pub op: Op,
    pub args: Args,
    /// None if it gives no value.
    pub kind: Option<Kind>,
    pub ty: Type,
    pub exit: Option<Box<Exit>>,
    pub origin: Option<Origin>,
    replacement: Option<Value>,
}

#[derive(Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// The last one ends the block.
    pub insts: Vec<Value>,
    pub successors: SmallVec<[Block; 2]>,
    /// How often it is expected to run, for each entry into the code.
    pub weight: f32,
}

pub struct Graph {
    insts: Vec<Inst>,
    blocks: Vec<BlockData>,
    constants: HashMap<(Op, Kind), Value>,
    /// Memory may be viewed as more than one type, so places prove nothing.
    pub puns: bool,
    /// The size of the variable at each byref argument and static. Another address, such as a span's, may have none.
    pub extents: HashMap<Value, u32>,
    /// What new instructions are built for. It is only set while something listens to the compiler.
    pub origin: Option<Origin>,
}

impl Graph {
    pub fn new() -> Self {
        let entry = BlockData { weight: 1.0, ..BlockData::default() };
        Self {
            insts: Vec::new(),
            blocks: vec![entry],
            constants: HashMap::new(),
            puns: false,
            extents: HashMap::new(),
            origin: None,
        }
    }

    pub fn value_count(&self) -> usize {
        self.insts.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn new_block(&mut self, weight: f32) -> Block {
        self.blocks.push(BlockData { weight, ..BlockData::default() });
        Block(self.blocks.len() as u32 - 1)
    }

    /// An instruction that is in no block yet.
    pub fn create(&mut self, op: Op, args: &[Value], kind: Option<Kind>) -> Value {
        let ty = match op {
            Op::New(allocation) => Type::exactly(allocation.class),
            Op::Const(_, Some(Symbol::Object(class))) => Type::exactly(class),
            Op::Const(bits, _) if bits != 0 => Type::NON_NULL,
            Op::Region(..) | Op::Local(_) | Op::StackAlloc => Type::NON_NULL,
            Op::Load(memory) => Type::declared(memory.access.class),
            _ => Type::default(),
        };
        self.insts.push(Inst { op, args: args.into(), kind, ty, exit: None, origin: self.origin, replacement: None });
        Value(self.insts.len() as u32 - 1)
    }

    pub fn append(&mut self, block: Block, op: Op, args: &[Value], kind: Option<Kind>) -> Value {
        let value = self.create(op, args, kind);
        self[block].insts.push(value);
        value
    }

    pub fn add_param(&mut self, block: Block, kind: Kind) -> Value {
        let param = self.create(Op::Param, &[], Some(kind));
        self[block].params.push(param);
        param
    }

    pub fn jump(&mut self, from: Block, to: Block, args: &[Value]) {
        self.append(from, Op::Jump, args, None);
        self[from].successors.push(to);
    }

    pub fn terminator(&self, block: Block) -> Value {
        *self[block].insts.last().expect("a finished block has a terminator")
    }

    fn intern(&mut self, op: Op, kind: Kind) -> Value {
        if let Some(&value) = self.constants.get(&(op, kind)) {
            return value;
        }
        let value = self.create(op, &[], Some(kind));
        self.constants.insert((op, kind), value);
        value
    }

    pub fn constant(&mut self, kind: Kind, bits: u64) -> Value {
        self.intern(Op::Const(if kind.is_wide() { bits } else { bits & 0xffff_ffff }, None), kind)
    }

    pub fn symbol(&mut self, kind: Kind, bits: u64, symbol: Symbol) -> Value {
        self.intern(Op::Const(bits, Some(symbol)), kind)
    }

    pub fn region(&mut self) -> Value {
        self.intern(Op::Region(0, None), Kind::Addr)
    }

    pub fn in_region(&mut self, symbol: Symbol, offset: u32) -> Value {
        self.intern(Op::Region(offset, Some(symbol)), Kind::Addr)
    }

    /// The method whose entry a constant is.
    pub fn entry_of(&self, value: Value) -> Option<Method> {
        if let Op::Const(_, Some(Symbol::Entry(method))) = self[value].op { Some(method) } else { None }
    }

    /// The bits of a constant that is the same in every run.
    pub fn bits(&self, value: Value) -> Option<u64> {
        if let Op::Const(bits, None) = self[value].op { Some(bits) } else { None }
    }

    /// An integer constant's value, with its sign.
    pub fn integer(&self, value: Value) -> Option<i64> {
        let bits = self.bits(value).filter(|_| !self.kind(value).is_float())?;
        Some(if self.kind(value).is_wide() { bits as i64 } else { i64::from(bits as i32) })
    }

    /// Constants belong to no block.
    pub fn floats(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Const(..) | Op::Region(..))
    }

    pub fn kind(&self, value: Value) -> Kind {
        self[value].kind.expect("an instruction that is used has a value")
    }

    /// Makes every use of `old` a use of `new`, once it is resolved. The caller takes `old` out of its block.
    pub fn replace(&mut self, old: Value, new: Value) {
        self[old].replacement = Some(self.resolve(new));
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(replacement) = self[value].replacement {
            value = replacement;
        }
        value
    }

    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self[value].args.len() {
            self[value].args[index] = self.resolve(self[value].args[index]);
        }
    }

    /// The value that an address is a constant distance from, and that distance.
    pub fn base_of(&self, value: Value) -> (Value, i32) {
        let (mut value, mut distance) = (self.resolve(value), 0i32);
        while let Op::Offset(offset) = self[value].op {
            (value, distance) = (self.resolve(self[value].args[0]), distance.wrapping_add(offset));
        }
        (value, distance)
    }
}

macro_rules! index_by {
    ($id:ty, $field:ident, $output:ty) => {
        impl Index<$id> for Graph {
            type Output = $output;

            fn index(&self, id: $id) -> &$output {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Graph {
            fn index_mut(&mut self, id: $id) -> &mut $output {
                &mut self.$field[id.index()]
            }
        }
    };
}

index_by!(Value, insts, Inst);
index_by!(Block, blocks, BlockData);
