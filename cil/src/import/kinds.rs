//! What a type means on the evaluation stack, as far as this assembly alone can tell.

use std::ops::RangeInclusive;

use interp_bytecode::{Number, Primitive, Type, TypeId};

use super::Importer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    I32,
    /// Also native integers and pointers.
    I64,
    F32,
    F64,
    Ref,
    ByRef,
    /// A struct, a type parameter, or another assembly's type that may be an enum or a class.
    /// Its register declares the type itself, and the runtime derives the kind.
    Opaque,
}

impl Kind {
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// The types that instructions imply.
pub struct Common {
    pub void: TypeId,
    pub bool: TypeId,
    pub i8: TypeId,
    pub u8: TypeId,
    pub i16: TypeId,
    pub u16: TypeId,
    pub i32: TypeId,
    pub u32: TypeId,
    pub i64: TypeId,
    pub isize: TypeId,
    pub f32: TypeId,
    pub f64: TypeId,
    pub object: TypeId,
}

pub const TYPES: Common = Common {
    void: primitive_type(Primitive::Void),
    bool: primitive_type(Primitive::Bool),
    i8: primitive_type(Primitive::I8),
    u8: primitive_type(Primitive::U8),
    i16: primitive_type(Primitive::I16),
    u16: primitive_type(Primitive::U16),
    i32: primitive_type(Primitive::I32),
    u32: primitive_type(Primitive::U32),
    i64: primitive_type(Primitive::I64),
    isize: primitive_type(Primitive::ISize),
    f32: primitive_type(Primitive::F32),
    f64: primitive_type(Primitive::F64),
    object: primitive_type(Primitive::Object),
};

/// The primitives are a module's first types, in the order of their codes.
pub const fn primitive_type(primitive: Primitive) -> TypeId {
    TypeId(primitive as u32)
}

impl Common {
    /// The type of what a conversion gives.
    pub fn number(&self, number: Number) -> TypeId {
        match number {
            Number::I8 => self.i8,
            Number::U8 => self.u8,
            Number::I16 => self.i16,
            Number::U16 => self.u16,
            Number::I32 | Number::U32 => self.i32,
            Number::I64 | Number::U64 => self.i64,
            Number::F32 => self.f32,
            Number::F64 => self.f64,
        }
    }
}

pub fn primitive_size(ty: &Type) -> Option<usize> {
    use Primitive::*;
    match ty {
        Type::Primitive(Bool | I8 | U8) => Some(1),
        Type::Primitive(Char | I16 | U16) => Some(2),
        Type::Primitive(I32 | U32 | F32) => Some(4),
        Type::Primitive(I64 | U64 | F64 | ISize | USize) => Some(8),
        _ => None,
    }
}

pub(super) fn primitive_kind(primitive: Primitive) -> Kind {
    use Primitive::*;
    match primitive {
        Bool | Char | I8 | U8 | I16 | U16 | I32 | U32 => Kind::I32,
        I64 | U64 | ISize | USize => Kind::I64,
        F32 => Kind::F32,
        F64 => Kind::F64,
        String | Object => Kind::Ref,
        Void => Kind::Opaque,
    }
}

impl Importer<'_> {
    #[inline]
    pub fn kind(&self, ty: TypeId) -> Kind {
        self.kinds[ty.index()]
    }

    /// Gives equal types one id.
    pub(super) fn ty(&mut self, ty: Type) -> TypeId {
        let id = self.builder.ty(ty);
        if id.index() == self.kinds.len() {
            self.kinds.push(self.find_kind(id));
        }
        id
    }

    fn find_kind(&self, ty: TypeId) -> Kind {
        match *self.shape(ty) {
            Type::Primitive(primitive) => primitive_kind(primitive),
            Type::Pointer(_) | Type::FunctionPointer(_) => Kind::I64,
            Type::Array(_) | Type::MultiArray { .. } => Kind::Ref,
            Type::ByRef(_) => Kind::ByRef,
            Type::Class(class) => self.known_outline(class).kind,
            Type::Instance { generic, .. } => self.kind(generic),
            Type::Extern { .. } | Type::ClassParam(_) | Type::MethodParam(_) => Kind::Opaque,
        }
    }

    /// The plainest type of the same kind, so that more values can share a register.
    #[inline]
    pub fn register_type(&self, ty: TypeId) -> TypeId {
        match self.kind(ty) {
            Kind::I32 => TYPES.i32,
            Kind::I64 => TYPES.i64,
            Kind::F32 => TYPES.f32,
            Kind::F64 => TYPES.f64,
            Kind::Ref => TYPES.object,
            Kind::ByRef | Kind::Opaque => ty,
        }
    }
}

/// For a type narrower than `i32`: the conversion that narrows to it, and the values that it holds.
#[inline]
pub fn small_range(ty: TypeId) -> Option<(Number, RangeInclusive<i64>)> {
    match Primitive::from_code(ty.0.try_into().ok()?)? {
        Primitive::Bool => Some((Number::U8, 0..=1)),
        Primitive::I8 => Some((Number::I8, -0x80..=0x7f)),
        Primitive::U8 => Some((Number::U8, 0..=0xff)),
        Primitive::I16 => Some((Number::I16, -0x8000..=0x7fff)),
        Primitive::U16 | Primitive::Char => Some((Number::U16, 0..=0xffff)),
        _ => None,
    }
}
