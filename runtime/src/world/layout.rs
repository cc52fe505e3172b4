//! How a value splits into the scalars that registers hold.

use interp_bytecode::{Primitive, enum_with_codes};

use super::{Class, Definition, Field, FieldLayout, Form, World, cached, flags};
use crate::{Fault, FaultKind, Kept};

/// An object starts with its class table's offset, then 32 bits for the collector and the identity hash.
pub const HEADER_SIZE: u32 = 8;
/// A struct with more scalar fields than this is moved in words.
const MAX_SPLIT_LEAVES: usize = 32;
/// A struct is not split at all if it would take more registers than this, and has more bytes than the next.
const MAX_REGISTERS: usize = 16;
const MAX_ALWAYS_SPLIT_SIZE: u32 = 64;

enum_with_codes! {
    /// What a register holds. An `I32` or `F32` is zero-extended to the register's 64 bits.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Kind {
        I32 = 0,
        I64 = 1,
        F32 = 2,
        F64 = 3,
        Ref = 4,
        /// A byref.
        Addr = 5,
        /// Only the compiler's values are vectors. Lowered code holds their parts.
        V128 = 6,
        V256 = 7,
    }
}

impl Kind {
    /// A vector counts too: it is no integer, and shares the floats' machine registers.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::V128 | Self::V256)
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self, Self::V128 | Self::V256)
    }

    #[inline]
    pub fn is_wide(self) -> bool {
        !matches!(self, Self::I32 | Self::F32)
    }
}

enum_with_codes! {
    /// What one memory access moves.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Scalar {
        I8 = 0,
        U8 = 1,
        I16 = 2,
        U16 = 3,
        I32 = 4,
        I64 = 5,
        F32 = 6,
        F64 = 7,
        Ref = 8,
        Addr = 9,
    }
}

impl Scalar {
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

    pub const fn untyped(scalar: Scalar) -> Self {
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
    /// In order of offset. Each takes one register, unless the struct is bulky.
    pub leaves: Kept<Leaf>,
    /// Each field has leaves of its own. Otherwise the leaves are words that may span fields.
    pub split_by_field: bool,
    /// It is too large for registers. One register points to a copy of it instead, which nothing changes meanwhile.
    pub is_bulky: bool,
    /// A missing struct within it, for whose size a guess stands.
    pub(super) guessed: Option<Class>,
}

impl Layout {
    fn void() -> Self {
        Self { size: 1, align: 1, leaves: Kept::default(), split_by_field: true, is_bulky: false, guessed: None }
    }

    /// What each register of a value holds.
    pub fn registers(&self) -> impl ExactSizeIterator<Item = Access> {
        const COPY: &[Leaf] = &[Leaf { offset: 0, access: Access::untyped(Scalar::Addr) }];
        if self.is_bulky { COPY } else { self.leaves.lasting() }.iter().map(|leaf| leaf.access)
    }

    pub fn references(&self) -> impl Iterator<Item = u32> {
        self.leaves.iter().filter(|leaf| leaf.access.scalar == Scalar::Ref).map(|leaf| leaf.offset)
    }

    /// Whether a value is one scalar that is no field of its own, so that its place is wherever the value lies.
    fn takes_place(&self) -> bool {
        self.split_by_field && matches!(*self.leaves, [Leaf { access: Access { place: Place::Unknown, .. }, .. }])
    }

    /// The leaves of a value that lies at `offset` in `place`.
    fn leaves_in(&self, place: Place, offset: u32) -> impl Iterator<Item = Leaf> {
        self.leaves.iter().map(move |&Leaf { offset: inner, mut access }| {
            if self.takes_place() {
                access.place = place;
            }
            Leaf { offset: offset + inner, access }
        })
    }
}

impl World {
    /// The one lasting copy, for ops to point to.
    pub(crate) fn keep_access(&self, access: Access) -> &'static Access {
        self.accesses.borrow_mut().get_or_insert_with(&access, |_| self.arena.keep(access).get())
    }

    /// The offset and the lasting access of each scalar of a value that lies at `offset` in `place`.
    #[inline]
    pub(crate) fn accesses_in(
        &self,
        layout: &'static Layout,
        place: Place,
        offset: u32,
    ) -> impl Iterator<Item = (u32, &'static Access)> + use<> {
        let placed = (place != Place::Unknown && layout.takes_place())
            .then(|| self.placed_access(Access { place, ..layout.leaves[0].access }));
        layout.leaves.iter().map(move |leaf| (offset + leaf.offset, placed.unwrap_or(&leaf.access)))
    }

    /// A field is nearly always reached as its own type, and so remembers that access.
    fn placed_access(&self, access: Access) -> &'static Access {
        if let Place::Field(field) = access.place
            && let &usual = field.access.get_or_init(|| self.arena.keep(access).get())
            && *usual == access
        {
            return usual;
        }
        self.keep_access(access)
    }

    #[inline]
    pub fn layout(&self, class: Class) -> Result<&'static Layout, Fault> {
        cached(&class.layout, || Ok(self.arena.keep(self.lay_out(class)?).get())).copied()
    }

    fn scalar_layout(&self, scalar: Scalar, class: Option<Class>) -> Layout {
        let leaf = Leaf { offset: 0, access: Access { scalar, place: Place::Unknown, class } };
        Layout { size: scalar.size(), align: scalar.size(), leaves: self.arena.keep_copies(&[leaf]), ..Layout::void() }
    }

    fn lay_out(&self, class: Class) -> Result<Layout, Fault> {
        match class.form {
            // The real class may yet come, so the compiler must conclude nothing from the stand-in.
            _ if class.is_reference() && class.lack().is_some() => Ok(self.scalar_layout(Scalar::Ref, None)),
            _ if class.is_reference() => Ok(self.scalar_layout(Scalar::Ref, Some(class))),
            _ if class.lack().is_some() => Ok(Layout { guessed: Some(class), ..self.scalar_layout(Scalar::I32, None) }),
            Form::ByRef(_) => Ok(self.scalar_layout(Scalar::Addr, None)),
            Form::Pointer(_) | Form::FunctionPointer(_) => Ok(self.scalar_layout(Scalar::I64, None)),
            Form::Named(definition, _) if !class.is_open => match self.underlying(class)?.primitive().map(Scalar::of) {
                Some(Some(scalar)) => Ok(self.scalar_layout(scalar, None)),
                Some(None) => Ok(Layout::void()),
                None => self.struct_layout(class, definition),
            },
            _ => Err(FaultKind::TypeLoad.with(format!("the open type {class} has no values"))),
        }
    }

    fn struct_layout(&self, class: Class, definition: Definition) -> Result<Layout, Fault> {
        let placed = self.field_layout(class)?;
        let record = &definition.record;
        let mut split_by_field =
            !definition.has_flag(flags::class::EXPLICIT_LAYOUT) && record.inline_length == 0 && record.min_size <= 1;
        let (mut leaves, mut byrefs, mut guessed) = (Vec::new(), Vec::new(), None);
        for &field in &placed.fields {
            let layout = self.layout(field.ty)?;
            guessed = guessed.or(layout.guessed);
            let own_byrefs = layout.leaves.iter().filter(|leaf| leaf.access.scalar == Scalar::Addr);
            byrefs.extend(own_byrefs.map(|leaf| field.offset() + leaf.offset));
            split_by_field &= layout.split_by_field && leaves.len() + layout.leaves.len() <= MAX_SPLIT_LEAVES;
            if split_by_field {
                leaves.extend(layout.leaves_in(Place::Field(field), field.offset()));
            }
        }
        if class.is_widened_vector() && placed.size == 32 && leaves.iter().all(|leaf| leaf.offset < 16) {
            leaves.extend([16, 24].map(|offset| Leaf { offset, access: Access::untyped(Scalar::I64) }));
        }
        leaves.sort_by_key(|leaf| leaf.offset);
        let leaves = self.arena.keep_all(if split_by_field { leaves } else { words_of(placed, &byrefs) });
        // Words can neither be kept apart by the compiler nor be picked out as fields, so they are not worth as much.
        let is_bulky = placed.size > MAX_ALWAYS_SPLIT_SIZE && (leaves.len() > MAX_REGISTERS || !split_by_field);
        Ok(Layout { size: placed.size, align: placed.align, leaves, split_by_field, is_bulky, guessed })
    }
}

/// Covers a struct with its references, its byrefs and the widest integers that fit between them.
fn words_of(placed: &FieldLayout, byrefs: &[u32]) -> Vec<Leaf> {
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
    leaves
}
