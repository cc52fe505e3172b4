//! The operations of lowered code, and their registers. What else each may do is in [`effects`](super::effects).

use std::ops::Range;

use interp_bytecode::{BinaryOp, Condition};
use smallvec::SmallVec;

use super::arithmetic::Unary;
use super::vector::VectorCall;
use crate::Fault;
use crate::memory::Dispatch;
use crate::natives::LeafFunction;
use crate::world::{Access, Class, Field, Method};

/// An index into [`Code::registers`](super::Code::registers).
pub type Reg = u32;
/// An index into [`Code::ops`](super::Code::ops).
pub type Pc = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Reg(Reg),
    /// As a register of the other operand's kind would hold it.
    Imm(u64),
}

/// An element of an array or string.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    pub array: Reg,
    pub index: Reg,
    /// Where the elements start in the object.
    pub start: u16,
    /// The index is already known to be in range.
    pub in_range: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Direct(Method),
    /// Checks the first argument for null, and finds the target through its class.
    Virtual(Method, Dispatch),
    /// The first argument is a delegate with this `Invoke`. Its target takes its place.
    Delegate(Method),
    /// The register holds the offset of an entry.
    Indirect(Reg),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub args: SmallVec<[Reg; 4]>,
    pub results: Range<Reg>,
    /// The method only returns the results afterwards, and must give up its frame before the call.
    pub is_tail: bool,
}

/// A call of Rust code that cannot throw, collect or invalidate.
#[derive(Clone, Debug)]
pub struct LeafCall {
    pub dst: Option<Reg>,
    pub function: &'static LeafFunction,
    pub args: SmallVec<[Reg; 4]>,
}

/// An op reads all its operands before it writes. One that throws has had no effect.
#[derive(Clone, Debug)]
pub enum Op {
    /// Copies the bits, whatever the two kinds.
    Move {
        dst: Reg,
        src: Reg,
    },
    /// A reference here is null or an object that never moves.
    Const {
        dst: Reg,
        bits: u64,
    },
    Binary {
        op: BinaryOp,
        dst: Reg,
        lhs: Reg,
        rhs: Source,
    },
    Unary {
        op: Unary,
        dst: Reg,
        src: Reg,
    },
    Compare {
        condition: Condition,
        dst: Reg,
        lhs: Reg,
        rhs: Source,
    },
    Vector(Box<VectorCall>),
    /// Gives `base + offset`, and throws if `base` is null.
    Offset {
        dst: Reg,
        base: Reg,
        offset: u32,
    },
    /// Gives `base + index * scale`, for a signed index. With `length`, throws unless the index is below it.
    Index {
        dst: Reg,
        base: Reg,
        index: Reg,
        scale: u32,
        length: Option<Reg>,
    },

    Jump {
        target: Pc,
    },
    Branch {
        condition: Condition,
        lhs: Reg,
        rhs: Source,
        target: Pc,
    },
    Switch {
        index: Reg,
        targets: Box<[Pc]>,
    },
    Return {
        values: Range<Reg>,
    },
    Throw {
        exception: Reg,
        keeps_trace: bool,
    },
    Resume {
        exception: Reg,
        state: Reg,
    },
    EndFilter {
        verdict: Reg,
    },
    Fail(Fault),

    NullCheck {
        src: Reg,
    },
    BoundsCheck {
        index: Reg,
        length: Reg,
    },
    /// Throws if `base` is null, as `Store` and `Clear` do.
    Load {
        dst: Reg,
        base: Reg,
        offset: u32,
        access: &'static Access,
    },
    Store {
        base: Reg,
        offset: u32,
        src: Reg,
        access: &'static Access,
    },
    /// Zeroes a variable that is too large to be worth splitting.
    Clear {
        base: Reg,
        size: u32,
    },
    /// Copies a bulky struct. Neither address is null, and the two may overlap.
    Copy {
        to: Reg,
        from: Reg,
        size: u32,
        has_references: bool,
    },
    LoadElement {
        dst: Reg,
        element: Element,
        access: &'static Access,
    },
    /// Checks that a reference fits the array's element type.
    StoreElement {
        element: Element,
        src: Reg,
        access: &'static Access,
    },
    /// With `exact`, throws unless that is the array's class.
    ElementAddr {
        dst: Reg,
        element: Element,
        size: u32,
        exact: Option<Class>,
    },
    LoadLocal {
        dst: Reg,
        local: u32,
        offset: u32,
        access: &'static Access,
    },
    /// `replaces` marks the first of a run of stores that overwrite the whole local.
    StoreLocal {
        local: u32,
        offset: u32,
        src: Reg,
        access: &'static Access,
        replaces: bool,
    },
    LocalAddr {
        dst: Reg,
        local: u32,
    },
    /// The address of a local that is about to be written in full. Only a handler, or an earlier address, can read its old value.
    LocalRoom {
        dst: Reg,
        local: u32,
    },
    ClearLocal {
        local: u32,
    },
    StackAlloc {
        dst: Reg,
        size: Reg,
    },
    /// Runs the static constructor, unless it has started.
    Initialize {
        class: Class,
    },
    /// `offset` counts from the base of the shared region.
    LoadStatic {
        dst: Reg,
        field: Field,
        offset: u32,
        access: &'static Access,
    },
    StoreStatic {
        field: Field,
        offset: u32,
        src: Reg,
        access: &'static Access,
    },
    StaticAddr {
        dst: Reg,
        field: Field,
    },

    New {
        dst: Reg,
        class: Class,
    },
    NewArray {
        dst: Reg,
        class: Class,
        length: Reg,
    },
    /// `values` are the struct's registers, so for a bulky one they are its address.
    Box {
        dst: Reg,
        class: Class,
        values: Range<Reg>,
    },
    /// Passes null or an instance. Anything else throws, or gives null.
    Cast {
        dst: Reg,
        src: Reg,
        class: Class,
        throws: bool,
    },
    /// Throws unless `src` is a box that can be read as `class`.
    CheckBox {
        src: Reg,
        class: Class,
    },
    /// Gives the offset of the object's class table; throws on null.
    TableOf {
        dst: Reg,
        src: Reg,
    },
    /// Gives the offset of the entry that a virtual call on `src` would reach.
    FindVirtual {
        dst: Reg,
        src: Reg,
        method: Method,
        dispatch: Dispatch,
    },
    Call(Box<Call>),
    CallLeaf(Box<LeafCall>),
}

// A large program keeps half a million of them.
const _: () = assert!(size_of::<Op>() <= 32);

impl Op {
    pub(super) fn call_leaf(dst: Option<Reg>, function: &'static LeafFunction, args: &[Reg]) -> Self {
        Self::CallLeaf(Box::new(LeafCall { dst, function, args: args.into() }))
    }

    /// Whether it is a call whose target is found at run time.
    pub fn is_dispatch(&self) -> bool {
        matches!(self, Self::Call(call) if !matches!(call.callee, Callee::Direct(_)))
    }

    /// The registers that the op writes.
    #[inline]
    pub fn defs(&self) -> Range<Reg> {
        match *self {
            Self::Move { dst, .. }
            | Self::Const { dst, .. }
            | Self::Binary { dst, .. }
            | Self::Unary { dst, .. }
            | Self::Compare { dst, .. }
            | Self::Offset { dst, .. }
            | Self::Index { dst, .. }
            | Self::Load { dst, .. }
            | Self::LoadElement { dst, .. }
            | Self::ElementAddr { dst, .. }
            | Self::LoadLocal { dst, .. }
            | Self::LocalAddr { dst, .. }
            | Self::LocalRoom { dst, .. }
            | Self::StackAlloc { dst, .. }
            | Self::LoadStatic { dst, .. }
            | Self::StaticAddr { dst, .. }
            | Self::New { dst, .. }
            | Self::NewArray { dst, .. }
            | Self::Box { dst, .. }
            | Self::Cast { dst, .. }
            | Self::TableOf { dst, .. }
            | Self::FindVirtual { dst, .. } => dst..dst + 1,
            Self::CallLeaf(ref call) => call.dst.map_or(0..0, |dst| dst..dst + 1),
            Self::Call(ref call) => call.results.clone(),
            Self::Vector(ref call) => call.results.clone(),
            Self::Jump { .. }
            | Self::Branch { .. }
            | Self::Switch { .. }
            | Self::Return { .. }
            | Self::Throw { .. }
            | Self::Resume { .. }
            | Self::EndFilter { .. }
            | Self::Fail(_)
            | Self::NullCheck { .. }
            | Self::BoundsCheck { .. }
            | Self::Store { .. }
            | Self::Clear { .. }
            | Self::Copy { .. }
            | Self::StoreElement { .. }
            | Self::StoreLocal { .. }
            | Self::ClearLocal { .. }
            | Self::Initialize { .. }
            | Self::StoreStatic { .. }
            | Self::CheckBox { .. } => 0..0,
        }
    }

    #[inline(always)]
    pub fn for_each_use(&self, mut visit: impl FnMut(Reg)) {
        match *self {
            Self::Move { src, .. }
            | Self::Unary { src, .. }
            | Self::Offset { base: src, .. }
            | Self::Switch { index: src, .. }
            | Self::Throw { exception: src, .. }
            | Self::EndFilter { verdict: src }
            | Self::NullCheck { src }
            | Self::Load { base: src, .. }
            | Self::Clear { base: src, .. }
            | Self::StoreLocal { src, .. }
            | Self::StackAlloc { size: src, .. }
            | Self::StoreStatic { src, .. }
            | Self::NewArray { length: src, .. }
            | Self::Cast { src, .. }
            | Self::CheckBox { src, .. }
            | Self::TableOf { src, .. }
            | Self::FindVirtual { src, .. } => visit(src),
            Self::Binary { lhs, rhs, .. } | Self::Compare { lhs, rhs, .. } | Self::Branch { lhs, rhs, .. } => {
                visit(lhs);
                if let Source::Reg(rhs) = rhs {
                    visit(rhs);
                }
            }
            Self::Resume { exception: a, state: b }
            | Self::BoundsCheck { index: a, length: b }
            | Self::Store { base: a, src: b, .. }
            | Self::Copy { to: a, from: b, .. }
            | Self::LoadElement { element: Element { array: a, index: b, .. }, .. }
            | Self::ElementAddr { element: Element { array: a, index: b, .. }, .. } => {
                [a, b].into_iter().for_each(visit)
            }
            Self::Index { base, index, length, .. } => [base, index].into_iter().chain(length).for_each(visit),
            Self::StoreElement { element, src, .. } => [element.array, element.index, src].into_iter().for_each(visit),
            Self::Return { ref values } | Self::Box { ref values, .. } => values.clone().for_each(visit),
            Self::CallLeaf(ref call) => call.args.iter().copied().for_each(visit),
            Self::Vector(ref call) => call.args.iter().copied().for_each(visit),
            Self::Call(ref call) => {
                if let Callee::Indirect(function) = call.callee {
                    visit(function);
                }
                call.args.iter().copied().for_each(visit);
            }
            Self::Const { .. }
            | Self::Jump { .. }
            | Self::Fail(_)
            | Self::LoadLocal { .. }
            | Self::LocalAddr { .. }
            | Self::LocalRoom { .. }
            | Self::ClearLocal { .. }
            | Self::Initialize { .. }
            | Self::LoadStatic { .. }
            | Self::StaticAddr { .. }
            | Self::New { .. } => {}
        }
    }

    /// It will never do anything again, so neither tier spends any code on it.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Initialize { class } if class.is_initialized())
    }

    pub(crate) fn has_receiver_profile(&self) -> bool {
        match self {
            Self::Call(call) => !matches!(call.callee, Callee::Direct(_)),
            _ => matches!(self, Self::Cast { .. }),
        }
    }
}
