//! The methods of the base library that lowering knows: each is one row of [`TABLE`], found by its full signature.
//!
//! A row only says what its method becomes. `lower/intrinsics.rs` emits the ops, and `tidy/generics.rs` does the folds.

mod signature;
mod table;

use interp_bytecode::{BinaryOp, Condition};

pub use self::signature::signature_of;
pub use self::table::TABLE;
pub(super) use self::table::is_integer;
use super::arithmetic::Unary;
use super::effects::{Calls, Memory, OpEffects, Throws};
use super::vector::Operation;
use crate::natives::leaves::{self, Effect, LeafFunction};
use crate::world::{Class, Method};

/// The intrinsics of one class.
pub struct ClassRows {
    /// With its namespace.
    pub class: &'static str,
    pub rows: &'static [Intrinsic],
}

pub struct Intrinsic {
    /// As [`signature_of`] spells it.
    pub signature: &'static str,
    name: &'static str,
    pub becomes: Becomes,
    /// Debug builds hold the ops to this.
    may: &'static [May],
}

/// What an intrinsic may do besides giving its result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum May {
    Throw,
    Read,
    /// And read.
    Write,
    /// Allocate or run managed code, and so do anything.
    Call,
}

/// What takes the place of a call. An instance method's first argument is `this`.
#[derive(Clone, Copy)]
pub enum Becomes {
    Nothing,
    /// The bits of the one argument.
    Argument,
    Zero,
    Unary(Unary),
    /// Of the two arguments, in order.
    Binary(BinaryOp),
    Compare(Condition),
    /// Of `Vector4`s. An argument that is one float stands for four of it.
    OnFourFloats(Operation),
    /// For `new` of a struct: its scalars are those of the arguments in order, or all the one argument.
    OwnFields,
    /// A call of Rust code, with one to three scalar arguments.
    Leaf(&'static LeafFunction),
    /// The one for the size of the type argument: 1, 2, 4 or 8 bytes. It must be an integer's.
    LeafBySize(&'static [LeafFunction; 4]),
    /// A constant that the method's type arguments decide.
    AboutTypes(TypeQuestion),
    /// Read from the class table of an array of any type.
    AboutArray(ArrayQuestion),
    /// Still a call, unless tidying knows enough of its arguments.
    Folded(Fold),

    TypeOfObject,
    SameClass,
    /// Of an array or a string.
    Length,
    StringChar,
    NewString,
    SpanLength,
    SpanElement,
    /// From a start to the end, or of a length.
    SpanSlice,
    FirstElement,
    /// The same byref, to another type.
    Pun,
    AddElements,
    AddBytes,
    ByteOffset,
    IsNull,
    Rethrow,
    /// `new T()`.
    NewDefault,
    /// A call of `T`'s implementation of a method of `interface<T>`, although `T` is not declared to have one.
    InterfaceCall {
        interface: &'static str,
        name: &'static str,
    },
    /// For each field of the struct `T`, a call of this method of `Interp.Fieldwise`. The last argument is the first
    /// result so far, and the others are boxes of `T`.
    FoldFields {
        step: &'static str,
    },
    /// A call of the namesake in `Interp.Reflection.Caller`, which takes the calling method first.
    CallWithCaller,
    /// An ordinary call, once the native stack beyond the caller is zeroed. Old words would show through the gaps of the new frames.
    CallOnClearStack,
    /// `cil` replaces the one way in which compilers use it. Any other call is not supported.
    Translated,
}

#[derive(Clone, Copy)]
pub enum TypeQuestion {
    Size,
    HoldsReferences,
    /// Whether the first is assignable to the second.
    IsAssignable,
    Property(fn(Class) -> bool),
}

#[derive(Clone, Copy)]
pub enum ArrayQuestion {
    Rank,
    ElementSize,
    HoldsReferences,
    Data,
    /// The length of the dimension that the second argument gives.
    Dimension,
}

#[derive(Clone, Copy)]
pub enum Fold {
    /// Of two `Type`s, one of which is the runtime's own.
    CompareTypes(Condition),
    /// Of a constant `Type`.
    TypeProperty(fn(Class) -> bool),
    /// Of two fresh boxes.
    HasFlag,
}

impl Intrinsic {
    const fn new(signature: &'static str, becomes: Becomes, may: &'static [May]) -> Self {
        let mut name_length = 0;
        while !matches!(signature.as_bytes()[name_length], b'(' | b'`') {
            name_length += 1;
        }
        Self { signature, name: signature.split_at(name_length).0, becomes, may }
    }

    /// Whether the row owns up to all that one of its ops may do.
    pub(super) fn allows(&self, effects: OpEffects) -> bool {
        let may = |what| self.may.contains(&what) || self.may.contains(&May::Call);
        let may_read = may(May::Read) || may(May::Write);
        let allows_memory = match effects.memory {
            Memory::Nothing | Memory::Address => true,
            Memory::Reads => may_read,
            Memory::Writes | Memory::Local(..) | Memory::Static(..) => may(May::Write),
        };
        let allows_call = match effects.calls {
            Calls::Nothing => true,
            Calls::Leaf(function) => match function.effect {
                Effect::None => true,
                Effect::Reads => may_read,
                Effect::WritesNumbers | Effect::WritesReferences => may(May::Write),
            },
            Calls::Runtime | Calls::Constructor(_) | Calls::Method(_) => may(May::Call),
        };
        allows_memory && allows_call && (effects.throws == Throws::Never || may(May::Throw))
    }
}

/// This runs for every call that is lowered, so all of a method's instantiations share one search.
#[inline]
pub fn find(method: Method) -> Option<&'static Intrinsic> {
    if !method.assembly.trust.defines_known_classes() {
        return None;
    }
    let (class, row) =
        (*method.assembly.intrinsics.borrow_mut().slot(method.id.0).get_or_insert_with(|| search(method)))?;
    Some(&TABLE[usize::from(class)].rows[usize::from(row)])
}

/// Gives the indices of the class and of its row. A signature is spelt out only once the class and the name have matched.
fn search(method: Method) -> Option<(u16, u16)> {
    let owner = method.owner.definition()?;
    let class = TABLE.iter().position(|rows| owner.is_library(rows.class))?;
    let rows = TABLE[class].rows;
    rows.iter().find(|row| row.name == method.name)?;
    let signature = signature_of(method).ok()?;
    Some((class as u16, rows.iter().position(|row| row.signature == signature)? as u16))
}

/// Whether any intrinsic has this name.
pub(super) fn has_name(name: &str) -> bool {
    TABLE.iter().flat_map(|class| class.rows).any(|row| row.name == name)
}

/// Every leaf that compiled code can call.
pub fn all_leaves() -> impl Iterator<Item = &'static LeafFunction> {
    let of_row = |row: &Intrinsic| match row.becomes {
        Becomes::Leaf(function) => std::slice::from_ref(function),
        Becomes::LeafBySize(functions) => functions,
        _ => &[],
    };
    TABLE.iter().flat_map(|class| class.rows).flat_map(of_row).chain(leaves::WITHOUT_A_ROW)
}

/// Saved machine code knows a leaf by its name.
pub fn leaf_named(name: &str) -> Option<&'static LeafFunction> {
    all_leaves().find(|leaf| leaf.name == name)
}
