//! What an instruction does.

use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::code::vector::VectorOp;
use interp_runtime::natives::LeafFunction;
use interp_runtime::world::{Class, Field, Scalar};

use super::{Key, SymbolRef, ValueFacts};

/// An access at `base + index * scale + offset`. With no index, `scale` is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryAccess {
    pub offset: i32,
    /// One of [`Self::SCALES`], or 0 with no index.
    pub scale: u8,
    pub scalar: Scalar,
    pub class: MemoryClass,
    /// What the declared type says of a reference that is loaded.
    pub holds: ValueFacts,
}

impl MemoryAccess {
    /// What an index may be multiplied by: the size of any scalar. A back end takes each, in however many instructions.
    pub const SCALES: [u32; 4] = [1, 2, 4, 8];
}

/// The same for the first bytes of a vector, which may be anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorAccess {
    pub offset: i32,
    pub scale: u8,
    /// 4, 8, 16 or 32.
    pub size: u8,
}

/// Accesses of two known classes never overlap, unless memory is punned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryClass {
    Unknown,
    /// The innermost field, whether of an object, a struct or a class's statics.
    Field {
        field: Key<Field>,
        owner: Key<Class>,
        is_in_struct: bool,
    },
    /// An element of an array of scalars.
    Element,
    /// The length of an array or string, or something else that never changes.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Allocation {
    pub class: Key<Class>,
    pub table: SymbolRef,
    pub base_size: u32,
    /// 0 unless it is an array.
    pub element_size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockCopy {
    pub size: u32,
    pub has_references: bool,
    pub barrier: bool,
    /// The leaf that does it, barrier and all, if it is larger than [`Self::MAX_INLINE_SIZE`].
    pub leaf: Option<SymbolRef>,
}

impl BlockCopy {
    /// A back end copies this many bytes without a call.
    pub const MAX_INLINE_SIZE: u32 = 256;
}

/// An argument that points to a bulky struct. The callee keeps no such address.
#[derive(Clone, Copy)]
pub enum StructArgument {
    /// It is only read.
    Value { size: u32 },
    /// It is filled with the result, and returned.
    Room { size: u32 },
}

/// A question that an object's class table answers, once the runtime has filled the answer in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    /// The slot or the selector.
    pub key: SymbolRef,
    /// That of the class or method to ask the runtime about.
    pub handle: SymbolRef,
}

/// A variable on the stack of locals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalSlot {
    /// The offset counts from the blocks of the inlined methods, rather than from that of the compiled one.
    pub is_inlined: bool,
    pub offset: u32,
    pub size: u32,
    /// It already has a value, from the interpreted frame that this code replaces.
    pub is_adopted: bool,
    /// Something outside this code may have its address.
    pub is_pinned: bool,
}

/// The comments give the arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Operator {
    /// With a symbol, the bits are its value in this run.
    Const(u64, Option<SymbolRef>),
    /// The base of the shared region, where class tables are, or the address of a static or a cell at this offset in it.
    Region(u32, Option<SymbolRef>),
    /// A block's parameter.
    #[default]
    Param,
    /// The argument that the calling convention puts at this transfer index.
    Argument(u32),

    /// `lhs, rhs`. An overflow takes the exit. A division is known not to fault.
    Binary(BinaryOp),
    /// `lhs, rhs`: the upper half of a 64-bit product.
    MulHigh {
        signed: bool,
    },
    /// `lhs, rhs, addend`: floats, rounded once. Only a program that asks for that gets it.
    MulAdd,
    /// `value`. Never a checked conversion.
    Unary(Unary),
    /// `lhs, rhs`
    Compare(Condition),
    /// `lhs, rhs, if it holds, otherwise`
    Select(Condition),
    /// `value`: between an integer and a float.
    Bitcast,
    /// `base`
    Offset(i32),
    /// `base, index`: adds the index times this. An `i32` index is not negative.
    Index(u32),

    /// `operands...`
    Vector(VectorOp),
    /// `parts...`: a vector of these words or floats.
    Pack,
    /// `vector`: its word or float at this index. It has no lasting register, and an exit reads it from the vector.
    Part(u8),
    /// `base, [index]`
    LoadVector(VectorAccess),
    /// `base, [index], vector`
    StoreVector(VectorAccess),

    /// `base, [index]`
    Load(MemoryAccess),
    /// `base, [index], value`
    Store {
        memory: MemoryAccess,
        barrier: bool,
    },
    /// `base`: zeroes this many bytes.
    Clear(u32),
    /// `to, from`, which may overlap.
    Copy(BlockCopy),
    /// `object`
    TableOf,
    /// `object`: 1 or 0, by way of the class's selector.
    InstanceOf(Lookup),
    /// `array, object or null`: 1 or 0.
    FitsArray,
    /// `object`: the offset of the entry that a virtual call reaches.
    FindMethod {
        lookup: Lookup,
        is_by_slot: bool,
    },

    /// `[length]`
    New(Allocation),
    /// The address of a local, which starts a new life here.
    Local(LocalSlot),
    /// `size`
    StackAlloc,

    /// `lhs, rhs`: takes the exit unless the condition holds.
    Guard(Condition),
    /// Does nothing. Its exit serves the guards that are hoisted out of the loop that follows.
    LoopEntry,
    /// Does nothing. Its exit serves the allocations that escape analysis moves here.
    AllocationPoint,
    /// Takes the exit now and then.
    Stress,
    /// Takes the exit if the program is interrupted.
    Poll,
    /// Takes the exit if the alarm is raised for any reason. The code is left for good, so nothing that it knows of memory
    /// can go stale while other threads run.
    OfferTurn,
    /// `budget`: counts it down, and takes the exit once it has run out.
    Count,
    /// Has the runtime do what the op at the exit's state needs first.
    Prepare,
    /// `entry, arguments...`
    Call,
    /// `call`: one of its results. These come right after it, apart from those that nothing uses.
    Result {
        ordinal: u32,
        /// Where the calling convention puts it, which depends on the kinds of all the results before it.
        transfer_index: u32,
    },
    /// `arguments...`: calls the function, whose address is the symbol.
    Leaf(&'static LeafFunction, SymbolRef),

    /// `arguments...`
    Jump,
    /// `lhs, rhs`: to the first successor if the condition holds.
    Branch(Condition),
    /// `index`: to that successor, or to the last.
    Switch,
    /// `results...`
    Return,
    /// `entry, arguments...`: leaves the frame, and jumps to the entry.
    TailCall,
    Exit,
}

impl Operator {
    pub fn divides(self) -> bool {
        matches!(self, Self::Binary(BinaryOp::Div | BinaryOp::Rem | BinaryOp::DivUn | BinaryOp::RemUn))
    }
}
