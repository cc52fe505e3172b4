//! Decoded CIL: short forms and prefixes folded in, tokens resolved, and jump targets as indices of operations.

use bumpalo::Bump;
use interp_bytecode::{BinaryOp, BlobId, Condition, LiteralId, Number, SignatureId, TypeId, UnaryOp};

use crate::error::Result;
use crate::import::{Callee, Field, Importer, TYPES};

/// An argument or a local. Arguments come first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Var(pub u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Conversion {
    pub to: Number,
    pub checked: bool,
    /// The source is read as unsigned.
    pub unsigned: bool,
}

impl Conversion {
    pub const fn plain(to: Number) -> Self {
        Self { to, checked: false, unsigned: false }
    }
}

#[derive(Clone, Copy)]
pub struct Call<'m> {
    pub callee: &'m Callee<'m>,
    pub constraint: Option<TypeId>,
    pub is_virtual: bool,
    pub is_tail: bool,
}

/// Its tag is a byte of its own, which is the quickest kind to match on.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum IlOp<'m> {
    Nop,
    Dup,
    Pop,
    Null,
    I32(i32),
    I64(i64),
    F32(f32),
    F64(f64),
    String(LiteralId),
    SizeOf(TypeId),
    TypeHandle(TypeId),
    FieldHandle(Field),
    MethodHandle(&'m Callee<'m>),

    GetVar(Var),
    SetVar(Var),
    VarAddr(Var),
    Load(TypeId),
    Store(TypeId),
    Clear(TypeId),
    Copy(TypeId),
    GetField(Field),
    SetField(Field),
    FieldAddr(Field),
    GetStatic(Field),
    SetStatic(Field),
    StaticAddr(Field),
    NewArray(TypeId),
    ArrayLength,
    GetElement(TypeId),
    SetElement(TypeId),
    ElementAddr {
        element: TypeId,
        readonly: bool,
    },
    StackAlloc,
    BlockCopy,
    BlockFill,

    Binary(BinaryOp),
    Unary(UnaryOp),
    Compare(Condition),
    Convert(Conversion),
    CheckFinite,
    Box(TypeId),
    Unbox(TypeId),
    UnboxAddr(TypeId),
    Cast(TypeId),
    TryCast(TypeId),
    MakeTyped(TypeId),
    TypedAddr(TypeId),
    TypedType,

    Call(Call<'m>),
    New(&'m Callee<'m>),
    CallIndirect {
        signature: SignatureId,
        is_native: bool,
        is_tail: bool,
    },
    FunctionAddr(Call<'m>),

    Jump(u32),
    BranchIf {
        truth: bool,
        target: u32,
    },
    Branch {
        condition: Condition,
        target: u32,
    },
    Switch(&'m [u32]),
    Return,
    Throw,
    Rethrow,
    Leave(u32),
    EndFinally,
    EndFilter,
    /// What bytecode cannot express. It throws, and says why.
    Unsupported(&'static str),

    // The rest are not in CIL: each stands for an idiom.
    TypeOf(TypeId),
    NewDelegate {
        ty: TypeId,
        method: Call<'m>,
    },
    InitArray(BlobId),
    DataSpan {
        span: TypeId,
        element: TypeId,
        data: BlobId,
    },
    StackSpan {
        span: TypeId,
        element: TypeId,
    },
    SetSpan {
        element: TypeId,
        index: i32,
    },
    InitSpan {
        element: TypeId,
        data: BlobId,
    },
}

impl<'m> IlOp<'m> {
    #[inline]
    pub fn targets(&self) -> &[u32] {
        match self {
            Self::Jump(target) | Self::Leave(target) | Self::BranchIf { target, .. } | Self::Branch { target, .. } => {
                std::slice::from_ref(target)
            }
            Self::Switch(targets) => targets,
            _ => &[],
        }
    }

    pub fn retarget(&mut self, scratch: &'m Bump, map: impl Fn(u32) -> Result<u32>) -> Result<()> {
        match self {
            Self::Jump(target) | Self::Leave(target) | Self::BranchIf { target, .. } | Self::Branch { target, .. } => {
                *target = map(*target)?;
            }
            Self::Switch(targets) => *targets = scratch.alloc_slice_try_fill_iter(targets.iter().copied().map(map))?,
            _ => {}
        }
        Ok(())
    }

    #[inline]
    pub fn falls_through(&self) -> bool {
        use IlOp::*;
        !matches!(self, Jump(_) | Return | Throw | Rethrow | Leave(_) | EndFinally | EndFilter | Unsupported(_))
    }

    /// How many values it pops, and whether it pushes one. `Dup` pops nothing, and `Return` is not counted.
    #[inline]
    pub fn stack_effect(&self, importer: &Importer) -> (usize, bool) {
        use IlOp::*;
        match self {
            Nop | Jump(_) | Return | Rethrow | Leave(_) | EndFinally | Unsupported(_) => (0, false),
            Dup
            | Null
            | I32(_)
            | I64(_)
            | F32(_)
            | F64(_)
            | String(_)
            | SizeOf(_)
            | TypeHandle(_)
            | FieldHandle(_)
            | MethodHandle(_)
            | GetVar(_)
            | VarAddr(_)
            | GetStatic(_)
            | StaticAddr(_)
            | TypeOf(_)
            | DataSpan { .. } => (0, true),
            Pop
            | SetVar(_)
            | Clear(_)
            | SetStatic(_)
            | BranchIf { .. }
            | Switch(_)
            | Throw
            | EndFilter
            | InitArray(_)
            | InitSpan { .. } => (1, false),
            Load(_)
            | GetField(_)
            | FieldAddr(_)
            | NewArray(_)
            | ArrayLength
            | StackAlloc
            | Unary(_)
            | Convert(_)
            | Box(_)
            | Unbox(_)
            | UnboxAddr(_)
            | Cast(_)
            | TryCast(_)
            | CheckFinite
            | MakeTyped(_)
            | TypedAddr(_)
            | TypedType
            | StackSpan { .. } => (1, true),
            Store(_) | Copy(_) | SetField(_) | Branch { .. } | SetSpan { .. } => (2, false),
            GetElement(_) | ElementAddr { .. } | Binary(_) | Compare(_) => (2, true),
            SetElement(_) | BlockCopy | BlockFill => (3, false),
            Call(call) => (usize::from(call.callee.has_this) + call.callee.params.len(), call.callee.result.is_some()),
            New(constructor) => (constructor.params.len(), true),
            FunctionAddr(method) => (method.is_virtual.into(), true),
            NewDelegate { method, .. } => (1 + usize::from(method.is_virtual), true),
            CallIndirect { signature, .. } => {
                let signature = &importer.builder.data.signatures[signature.index()];
                (usize::from(signature.has_this) + signature.params.len() + 1, signature.result != TYPES.void)
            }
        }
    }
}
