//! How each kind of value is laid out in a record. Decoding checks every index against its bounds.

use std::ops::Range;

use super::{Decoder, Encoder, Result, Table};
use crate::*;

pub(crate) trait Codec: Sized {
    fn encode(&self, to: &mut Encoder);
    fn decode(from: &mut Decoder) -> Result<Self>;
}

/// Values that are one varint: how to make the number, and how to read the value.
macro_rules! scalars {
    (|$value:ident, $to:ident, $from:ident| $($ty:ty: $number:expr, $decode:expr;)*) => {$(
        impl Codec for $ty {
            #[inline]
            fn encode(&self, $to: &mut Encoder) {
                let $value = *self;
                let number = $number;
                $to.varint(number as u64);
            }

            #[inline]
            fn decode($from: &mut Decoder) -> Result<Self> {
                Ok($decode)
            }
        }
    )*};
}

scalars! { |value, to, from|
    bool: value, from.below(2, "flag")? == 1;
    u8: value, narrow(from)?;
    u16: value, narrow(from)?;
    u32: value, narrow(from)?;
    u64: value, from.varint()?;
    i64: (value << 1) ^ (value >> 63), from.varint().map(|bits| (bits >> 1) as i64 ^ -((bits & 1) as i64))?;
    // Round numbers have their zero bytes at the low end, where a varint cannot drop them.
    FloatBits: value.0.swap_bytes(), Self(from.varint()?.swap_bytes());

    Primitive: value, one_of(from, Self::from_code, "primitive type")?;
    Scope: value, one_of(from, Self::from_code, "parameter scope")?;
    BinaryOp: value, one_of(from, Self::from_code, "operator")?;
    UnaryOp: value, one_of(from, Self::from_code, "operator")?;
    Condition: value, one_of(from, Self::from_code, "condition")?;
    Number: value, one_of(from, Self::from_code, "conversion")?;

    Reg: value.0, Self(from.below(from.body.registers, "register (out of range)")?);
    Def: value.0.0, Self(from.read()?);
    Local: value.0, Self(from.below(from.body.locals, "local (out of range)")?);
    Label: value.0, Self(from.below(from.body.instructions, "label (out of range)")?);

    NameId: to.shared(Table::Names, &to.data.names, value.0, |name, to| to.bytes(name.as_bytes())),
        Self(from.index(Table::Names)?);
    BlobId: to.shared(Table::Blobs, &to.data.blobs, value.0, |blob, to| to.bytes(blob)),
        Self(from.index(Table::Blobs)?);
    LiteralId: to.shared(Table::Literals, &to.data.literals, value.0, Codec::encode),
        Self(from.index(Table::Literals)?);
    SignatureId: to.shared(Table::Signatures, &to.data.signatures, value.0, Codec::encode),
        Self(from.index(Table::Signatures)?);
    FieldRefId: to.shared(Table::FieldRefs, &to.data.field_refs, value.0, Codec::encode),
        Self(from.index(Table::FieldRefs)?);
    MethodRefId: to.shared(Table::MethodRefs, &to.data.method_refs, value.0, Codec::encode),
        Self(from.index(Table::MethodRefs)?);
    BodyId: to.owned(Table::Bodies, &to.data.bodies, value.0), Self(from.index(Table::Bodies)?);
    DetailsId: to.owned(Table::Details, &to.data.details, value.0), Self(from.index(Table::Details)?);
    TypeId: to.ty(value.0), Self(from.index(Table::Types)?);
    MethodId: to.method(value.0), Self(from.index(Table::Methods)?);
    ClassId: value.0, Self(from.index(Table::Classes)?);
}

#[inline]
fn narrow<T: TryFrom<u64>>(from: &mut Decoder) -> Result<T> {
    T::try_from(from.varint()?).map_err(|_| from.malformed("number (too large)"))
}

#[inline]
fn one_of<T>(from: &mut Decoder, from_code: impl Fn(u8) -> Option<T>, what: &'static str) -> Result<T> {
    u8::try_from(from.varint()?).ok().and_then(from_code).ok_or_else(|| from.malformed(what))
}

/// Structs that are their fields, in this order. `since 2:` comes before those that version 2 of the format added.
macro_rules! records {
    ($($ty:ty { $($field:ident),* $(; since $version:literal: $($added:ident),*)* })*) => {$(
        impl Codec for $ty {
            fn encode(&self, to: &mut Encoder) {
                $(self.$field.encode(to);)*
                $($(self.$added.encode(to);)*)*
            }

            fn decode(from: &mut Decoder) -> Result<Self> {
                Ok(Self { $($field: from.read()?,)* $($($added: from.read_since($version)?,)*)* })
            }
        }
    )*};
}

records! {
    Range<u32> { start, end }
    Header { name, version, entry, initializer, details, resources }
    Resource { name, content }
    Signature { has_this, generic_count, params, result; since 2: modifiers }
    Modifier { is_required, class, position, part }
    ClassDef {
        name, flags, enclosing, generics, base, interfaces, fields, methods, overrides, packing, min_size,
        inline_length, byref_like, details
    }
    GenericParam { name, flags, constraints }
    Override { declaration, implementation }
    FieldDef { name, flags, ty, offset, constant, data, details }
    MethodDef { name, owner, flags, impl_flags, signature, body, details }
    Details {
        attributes, generics, params, unscoped_this, readonly_this, readonly_ref, properties, events;
        since 2: modifiers, forwards, value_types, identities, version_id
    }
    Identity { name, version, culture, key }
    Attribute { constructor, arguments; since 2: target }
    Param { name, flags, scope, readonly_ref, default, attributes }
    Property { name, getter, setter, attributes }
    Event { name, ty, adder, remover, attributes }
    FieldRef { owner, name, ty }
    MethodRef { owner, name, signature, type_args, constraint }
}

/// Enums that are a tag and then the variant's fields.
macro_rules! unions {
    ($($ty:ident $what:literal {
        $($tag:literal $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?,)*
    })*) => {$(
        impl Codec for $ty {
            fn encode(&self, to: &mut Encoder) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.varint($tag);
                        $($($item.encode(to);)*)?
                        $($($field.encode(to);)*)?
                    }
                )*}
            }

            fn decode(from: &mut Decoder) -> Result<Self> {
                match from.varint()? {
                    $($tag => {
                        $($(let $item = from.read()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field: from.read()?),* })?)
                    })*
                    _ => Err(from.malformed($what)),
                }
            }
        }
    )*};
}

pub(crate) use unions;

unions! {
    Type "type" {
        0 Primitive(primitive),
        1 Class(class),
        2 Extern { assembly, name },
        3 Instance { generic, args },
        4 Array(element),
        5 MultiArray { element, rank },
        6 ByRef(target),
        7 Pointer(target),
        8 FunctionPointer(signature),
        9 ClassParam(index),
        10 MethodParam(index),
    }
    Constant "constant" {
        0 Null,
        1 Bits(primitive, bits),
        2 String(literal),
    }
    AttributeTarget "attribute target" {
        0 Whole,
        1 Result,
        2 Module,
        3 TypeParameter(position),
    }
    HandlerKind "handler kind" {
        0 Catch(ty),
        1 Filter(entry),
        2 Fault { state },
    }
    Source "operand" {
        0 Reg(reg),
        1 Imm(value),
    }
}

impl<T: Codec> Codec for Option<T> {
    fn encode(&self, to: &mut Encoder) {
        self.is_some().encode(to);
        if let Some(value) = self {
            value.encode(to);
        }
    }

    #[inline]
    fn decode(from: &mut Decoder) -> Result<Self> {
        from.read::<bool>()?.then(|| from.read()).transpose()
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn encode(&self, to: &mut Encoder) {
        to.varint(self.len() as u64);
        self.iter().for_each(|item| item.encode(to));
    }

    #[inline]
    fn decode(from: &mut Decoder) -> Result<Self> {
        // Most lists are empty.
        match from.count()? {
            0 => Ok(Self::new()),
            count => from.items(count),
        }
    }
}

impl<T: Codec> Codec for List<T> {
    fn encode(&self, to: &mut Encoder) {
        to.varint(self.len() as u64);
        self.iter().for_each(|item| item.encode(to));
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        from.read().map(Vec::into_boxed_slice)
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn encode(&self, to: &mut Encoder) {
        self.0.encode(to);
        self.1.encode(to);
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        Ok((from.read()?, from.read()?))
    }
}

impl Codec for [u16; 4] {
    fn encode(&self, to: &mut Encoder) {
        self.iter().for_each(|part| part.encode(to));
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        Ok([from.read()?, from.read()?, from.read()?, from.read()?])
    }
}

/// Reads a label that may also be the end of the code.
fn boundary(from: &mut Decoder, what: &'static str) -> Result<Label> {
    from.below(from.body.instructions + 1, what).map(Label)
}

impl Codec for Handler {
    fn encode(&self, to: &mut Encoder) {
        (self.start, self.end).encode(to);
        self.kind.encode(to);
        (self.target, self.exception).encode(to);
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        let (start, end) = (boundary(from, "handler range")?, boundary(from, "handler range")?);
        if start > end {
            return Err(from.malformed("handler range"));
        }
        Ok(Self { start, end, kind: from.read()?, target: from.read()?, exception: from.read()? })
    }
}

impl Codec for LinePoint {
    fn encode(&self, to: &mut Encoder) {
        self.start.encode(to);
        (self.file, self.line).encode(to);
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        Ok(Self { start: boundary(from, "line table")?, file: from.read()?, line: from.read()? })
    }
}

impl Codec for Body {
    fn encode(&self, to: &mut Encoder) {
        self.registers.encode(to);
        self.locals.encode(to);
        self.code.encode(to);
        self.handlers.encode(to);
        self.lines.encode(to);
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        let (registers, locals): (Vec<TypeId>, Vec<TypeId>) = from.read()?;
        from.body.registers = registers.len() as u32;
        from.body.locals = locals.len() as u32;
        from.body.instructions = from.count()?;
        let code: Vec<Instr> = from.items(from.body.instructions)?;
        if !code.last().is_some_and(Instr::ends) {
            return Err(from.malformed("code (it can fall off its end)"));
        }
        let (handlers, lines): (_, Vec<LinePoint>) = from.read()?;
        if !lines.is_sorted_by_key(|point| point.start) {
            return Err(from.malformed("line table (not sorted)"));
        }
        Ok(Self { registers, locals, code, handlers, lines })
    }
}
