//! What a type means on the evaluation stack, as far as this assembly alone can tell.

use std::ops::RangeInclusive;

use interp_bytecode::{Builder, Number, Primitive, Type, TypeId};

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

/// The types that instructions imply, interned once.
#[derive(Clone, Copy)]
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

impl Common {
    pub(super) fn new(builder: &mut Builder) -> Self {
        let mut intern = |primitive| builder.ty(Type::Primitive(primitive));
        Self {
            void: intern(Primitive::Void),
            bool: intern(Primitive::Bool),
            i8: intern(Primitive::I8),
            u8: intern(Primitive::U8),
            i16: intern(Primitive::I16),
            u16: intern(Primitive::U16),
            i32: intern(Primitive::I32),
            u32: intern(Primitive::U32),
            i64: intern(Primitive::I64),
            isize: intern(Primitive::ISize),
            f32: intern(Primitive::F32),
            f64: intern(Primitive::F64),
            object: intern(Primitive::Object),
        }
    }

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
        *self.kinds.borrow_mut().slot(ty.0).get_or_insert_with(|| self.find_kind(ty))
    }

    fn find_kind(&self, ty: TypeId) -> Kind {
        match *self.shape(ty) {
            Type::Primitive(primitive) => primitive_kind(primitive),
            Type::Pointer(_) | Type::FunctionPointer(_) => Kind::I64,
            Type::Array(_) | Type::MultiArray { .. } => Kind::Ref,
            Type::ByRef(_) => Kind::ByRef,
            Type::Class(class) => self.known_outline(class).kind,
            Type::Instance { generic, .. } => self.find_kind(generic),
            Type::Extern { .. } if self.externs.is_reference(ty) => Kind::Ref,
            Type::Extern { .. } | Type::ClassParam(_) | Type::MethodParam(_) => Kind::Opaque,
        }
    }

    /// The plainest type of the same kind, so that more values can share a register.
    pub fn register_type(&self, ty: TypeId) -> TypeId {
        match self.kind(ty) {
            Kind::I32 => self.common.i32,
            Kind::I64 => self.common.i64,
            Kind::F32 => self.common.f32,
            Kind::F64 => self.common.f64,
            Kind::Ref => self.common.object,
            Kind::ByRef | Kind::Opaque => ty,
        }
    }

    /// For a type narrower than `i32`: the conversion that narrows to it, and the values that it holds.
    pub fn small_range(&self, ty: TypeId) -> Option<(Number, RangeInclusive<i64>)> {
        match self.shape(ty) {
            Type::Primitive(Primitive::Bool) => Some((Number::U8, 0..=1)),
            Type::Primitive(Primitive::I8) => Some((Number::I8, -0x80..=0x7f)),
            Type::Primitive(Primitive::U8) => Some((Number::U8, 0..=0xff)),
            Type::Primitive(Primitive::I16) => Some((Number::I16, -0x8000..=0x7fff)),
            Type::Primitive(Primitive::U16 | Primitive::Char) => Some((Number::U16, 0..=0xffff)),
            _ => None,
        }
    }
}
