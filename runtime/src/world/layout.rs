//! Where fields lie, and how a value splits into the scalars that registers hold.

use interp_bytecode::Primitive;

use super::{Category, Class, Definition, Field, Form, World, cached, flags};
use crate::memory::HEADER_SIZE;
use crate::{Fault, FaultKind};

/// The largest struct, or object without elements, in bytes.
const MAX_TYPE_SIZE: u64 = 1 << 24;
/// A struct with more scalar fields than this is moved in words.
const MAX_SPLIT_LEAVES: usize = 32;

/// What a register holds. An `I32` or `F32` is zero-extended to the register's 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    I32,
    I64,
    F32,
    F64,
    Ref,
    /// A byref.
    Addr,
}

impl Kind {
    pub const ALL: [Self; 6] = [Self::I32, Self::I64, Self::F32, Self::F64, Self::Ref, Self::Addr];

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    #[inline]
    pub fn is_wide(self) -> bool {
        !matches!(self, Self::I32 | Self::F32)
    }
}

/// What one memory access moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    Ref,
    Addr,
}

impl Scalar {
    pub const ALL: [Self; 10] =
        [Self::I8, Self::U8, Self::I16, Self::U16, Self::I32, Self::I64, Self::F32, Self::F64, Self::Ref, Self::Addr];

    #[inline(always)]
    pub const fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 | Self::Ref | Self::Addr => 8,
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::I8 | Self::U8 | Self::I16 | Self::U16 | Self::I32 => Kind::I32,
            Self::I64 => Kind::I64,
            Self::F32 => Kind::F32,
            Self::F64 => Kind::F64,
            Self::Ref => Kind::Ref,
            Self::Addr => Kind::Addr,
        }
    }

    fn of(primitive: Primitive) -> Option<Self> {
        Some(match primitive {
            Primitive::Void => return None,
            Primitive::I8 => Self::I8,
            Primitive::Bool | Primitive::U8 => Self::U8,
            Primitive::I16 => Self::I16,
            Primitive::Char | Primitive::U16 => Self::U16,
            Primitive::I32 | Primitive::U32 => Self::I32,
            Primitive::I64 | Primitive::U64 | Primitive::ISize | Primitive::USize => Self::I64,
            Primitive::F32 => Self::F32,
            Primitive::F64 => Self::F64,
            Primitive::String | Primitive::Object => Self::Ref,
        })
    }
}

/// What is known of the memory that an access touches. Two accesses to different known places never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Unknown,
    /// The innermost field, whether of an object, a struct or a class's statics.
    Field(Field),
    /// An element of an array of scalars.
    Element,
    /// The length of an array or string, which never changes.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub scalar: Scalar,
    pub place: Place,
    /// The declared type of a reference.
    pub class: Option<Class>,
}

impl Access {
    pub const LENGTH: Self = Self { scalar: Scalar::I32, place: Place::Length, class: None };

    pub fn untyped(scalar: Scalar) -> Self {
        Self { scalar, place: Place::Unknown, class: None }
    }
}

/// One scalar of a value.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub offset: u32,
    pub access: Access,
}

/// How a variable of some type is stored.
pub struct Layout {
    pub size: u32,
    pub align: u32,
    /// In order of offset. Each takes one register.
    pub leaves: Box<[Leaf]>,
    /// Each field has leaves of its own. Otherwise the leaves are words that may span fields.
    pub split_by_field: bool,
}

impl Layout {
    fn scalar(scalar: Scalar, class: Option<Class>) -> Self {
        let leaf = Leaf { offset: 0, access: Access { scalar, place: Place::Unknown, class } };
        Self { size: scalar.size(), align: scalar.size(), leaves: Box::new([leaf]), split_by_field: true }
    }

    pub fn references(&self) -> impl Iterator<Item = u32> {
        self.leaves.iter().filter(|leaf| leaf.access.scalar == Scalar::Ref).map(|leaf| leaf.offset)
    }

    /// The leaves of a value that lies at `offset` in `place`.
    pub fn leaves_in(&self, place: Place, offset: u32) -> impl Iterator<Item = Leaf> {
        let is_scalar = self.split_by_field;
        self.leaves.iter().map(move |&Leaf { offset: inner, mut access }| {
            if is_scalar && access.place == Place::Unknown && self.leaves.len() == 1 {
                access.place = place;
            }
            Leaf { offset: offset + inner, access }
        })
    }
}

/// The instance fields of a class or struct, placed. A class's offsets count from the object's header.
pub struct FieldLayout {
    /// Its own fields, without the inherited ones.
    pub fields: Box<[Field]>,
    pub size: u32,
    align: u32,
    /// The offsets of all references, inherited ones too.
    pub references: Box<[u32]>,
}

impl World {
    pub fn layout(&self, class: Class) -> Result<&'static Layout, Fault> {
        cached(&class.get().layout, || match class.form {
            _ if class.is_reference() => Ok(Layout::scalar(Scalar::Ref, Some(class))),
            Form::ByRef(_) => Ok(Layout::scalar(Scalar::Addr, None)),
            Form::Pointer(_) | Form::FunctionPointer(_) => Ok(Layout::scalar(Scalar::I64, None)),
            Form::Named(definition, _) if !class.is_open => match self.underlying(class)?.primitive().map(Scalar::of) {
                Some(Some(scalar)) => Ok(Layout::scalar(scalar, None)),
                Some(None) => Ok(Layout { size: 1, align: 1, leaves: Box::new([]), split_by_field: true }),
                None => self.struct_layout(class, definition),
            },
            _ => Err(FaultKind::TypeLoad.with(format!("the open type {class} has no values"))),
        })
    }

    fn struct_layout(&self, class: Class, definition: Definition) -> Result<Layout, Fault> {
        let placed = self.field_layout(class)?;
        let record = &definition.record;
        let mut split_by_field =
            !definition.has_flag(flags::class::EXPLICIT_LAYOUT) && record.inline_length == 0 && record.min_size <= 1;
        let (mut leaves, mut byrefs) = (Vec::new(), Vec::new());
        for &field in &placed.fields {
            let layout = self.layout(field.ty)?;
            let own_byrefs = layout.leaves.iter().filter(|leaf| leaf.access.scalar == Scalar::Addr);
            byrefs.extend(own_byrefs.map(|leaf| field.offset() + leaf.offset));
            split_by_field &= layout.split_by_field && leaves.len() + layout.leaves.len() <= MAX_SPLIT_LEAVES;
            if split_by_field {
                leaves.extend(layout.leaves_in(Place::Field(field), field.offset()));
            }
        }
        let leaves = if split_by_field { leaves.into() } else { words_of(placed, &byrefs) };
        Ok(Layout { size: placed.size, align: placed.align, leaves, split_by_field })
    }

    pub fn field_layout(&self, class: Class) -> Result<&'static FieldLayout, Fault> {
        cached(&class.get().field_layout, || self.nested(|| self.place_fields(class)))
    }

    fn place_fields(&self, class: Class) -> Result<FieldLayout, Fault> {
        let refuse = |why: &str| FaultKind::TypeLoad.with(format!("{class} {why}"));
        let (mut end, mut references) = match self.base(class)? {
            _ if class.is_value_type() => (0, Vec::new()),
            Some(base) => self.field_layout(base).map(|base| (u64::from(base.size), base.references.to_vec()))?,
            None => (u64::from(HEADER_SIZE), Vec::new()),
        };
        let start = end;
        let fields = self.instance_fields(class)?;
        let mut order = fields.iter().map(|&f| Ok((f, self.layout(f.ty)?))).collect::<Result<Vec<_>, Fault>>()?;
        let record = class.definition().map(|definition| &definition.get().record);
        let is_explicit = record.is_some_and(|record| record.flags & flags::class::EXPLICIT_LAYOUT != 0);
        let repeats = u64::from(record.map_or(0, |record| record.inline_length).max(1));
        if repeats > 1 && (fields.len() != 1 || class.category() != Some(Category::Struct)) {
            return Err(refuse("is an inline array, so it must be a struct with one field"));
        }
        // Strings and arrays are laid out as the runtime expects; other classes are packed tightly.
        if !class.is_value_type() && class.primitive().is_none() {
            order.sort_by_key(|(_, layout)| std::cmp::Reverse(layout.align));
        }
        let packing = record.map(|record| u32::from(record.packing)).filter(|pack| pack.is_power_of_two()).unwrap_or(8);
        let (mut align, mut extents) = (1, Vec::new());
        for (field, layout) in order {
            let holds_byrefs = matches!(field.ty.form, Form::ByRef(_)) || field.ty.is_byref_like();
            if holds_byrefs && (is_explicit || repeats > 1 || !class.is_byref_like() || !class.is_value_type()) {
                return Err(refuse("cannot hold a byref"));
            }
            let is_traced = layout.references().next().is_some();
            let field_align = if is_traced || holds_byrefs { layout.align } else { layout.align.min(packing) };
            let offset = match field.record.offset {
                Some(offset) if is_explicit => start + u64::from(offset),
                _ => end.next_multiple_of(field_align.into()),
            };
            end = end.max(offset + u64::from(layout.size) * repeats);
            if end > MAX_TYPE_SIZE {
                return Err(refuse(&format!("is larger than the limit of {MAX_TYPE_SIZE} bytes")));
            }
            align = align.max(field_align);
            field.offset.set(offset as u32);
            for copy in (0..repeats as u32).filter(|_| is_traced) {
                references.extend(layout.references().map(|inner| offset as u32 + copy * layout.size + inner));
            }
            if is_explicit {
                extents.push((offset as u32, layout));
            }
        }
        references.sort_unstable();
        references.dedup();
        // Padding counts as data, since a struct can be cleared or copied as a block.
        let overlaps = |&(start, layout): &(u32, &Layout)| {
            let below = |limit| references.partition_point(|&offset| offset < limit);
            below(start + layout.size) - below(start & !7) > layout.references().count()
        };
        if references.iter().any(|offset| offset % 8 != 0) || extents.iter().any(overlaps) {
            return Err(refuse("has a reference field that is misaligned or overlaps other data"));
        }
        if class.is_value_type() {
            let declared = u64::from(record.map_or(0, |record| record.min_size)).min(MAX_TYPE_SIZE);
            let padded = end.max(1).next_multiple_of(align.into());
            end = if declared >= end && declared > 0 && references.is_empty() { declared } else { padded };
        }
        Ok(FieldLayout { fields, size: end as u32, align, references: references.into() })
    }
}

/// Covers a struct with its references, its byrefs and the widest integers that fit between them.
fn words_of(placed: &FieldLayout, byrefs: &[u32]) -> Box<[Leaf]> {
    let (mut leaves, mut offset) = (Vec::new(), 0);
    while offset < placed.size {
        let scalar = match placed.size - offset {
            _ if placed.references.binary_search(&offset).is_ok() => Scalar::Ref,
            _ if byrefs.binary_search(&offset).is_ok() => Scalar::Addr,
            8.. => Scalar::I64,
            4.. => Scalar::I32,
            2.. => Scalar::U16,
            _ => Scalar::U8,
        };
        leaves.push(Leaf { offset, access: Access::untyped(scalar) });
        offset += scalar.size();
    }
    leaves.into()
}
