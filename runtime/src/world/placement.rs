//! Where fields lie. A struct's are where .NET puts them, since its size and its bytes can be seen.

use std::cmp::Reverse;

use interp_bytecode::ClassDef;

use super::HEADER_SIZE;
use super::{Category, Class, Field, Form, Layout, World, cached, flags};
use crate::{Fault, FaultKind, Kept};

/// The largest struct, or object without elements, in bytes.
const MAX_TYPE_SIZE: u64 = 1 << 24;
const WORD: u32 = 8;
/// The alignment that the C ABI gives 128-bit integers.
const WIDE_ALIGN: u32 = 16;

/// The instance fields of a class or struct, placed. A class's offsets count from the object's header.
pub struct FieldLayout {
    /// Its own fields, without the inherited ones.
    pub fields: Kept<Field>,
    pub size: u32,
    pub(super) align: u32,
    /// The offsets of all references, inherited ones too.
    pub references: Kept<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// Each field says where it lies.
    Explicit,
    Declared,
    /// A struct that leaves the order open, or that holds a reference.
    Automatic,
    /// Nothing can see the order of a class's fields.
    Tightest,
}

type SizedField = (Field, &'static Layout);

impl World {
    pub fn field_layout(&self, class: Class) -> Result<&'static FieldLayout, Fault> {
        cached(&class.field_layout, || Ok(self.arena.keep(self.nested(|| self.place_fields(class))?).get())).copied()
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
        let mut sized =
            fields.iter().map(|&f| Ok((f, self.layout(f.ty)?))).collect::<Result<Vec<SizedField>, Fault>>()?;
        let unnamed = ClassDef::default();
        let record = class.definition().map_or(&unnamed, |definition| &definition.get().record);
        let repeats = u64::from(record.inline_length.max(1));
        if repeats > 1 && (fields.len() != 1 || class.category() != Some(Category::Struct)) {
            return Err(refuse("is an inline array, so it must be a struct with one field"));
        }
        let order = order_of(class, record, &sized);
        match order {
            Order::Explicit | Order::Declared => {}
            Order::Automatic => sized.sort_by_key(|&(field, layout)| automatic_rank(field, layout)),
            Order::Tightest => sized.sort_by_key(|(_, layout)| Reverse(layout.align)),
        }
        let is_packed = order != Order::Automatic && record.packing.is_power_of_two();
        let packing = if is_packed { record.packing.into() } else { WIDE_ALIGN };
        let is_wide = class.is_library("System.UInt128");
        let (mut align, mut extents) = (if is_wide { WIDE_ALIGN } else { 1 }, Vec::new());
        for &(field, layout) in &sized {
            let holds_byrefs = matches!(field.ty.form, Form::ByRef(_)) || field.ty.is_byref_like();
            if holds_byrefs
                && (order == Order::Explicit || repeats > 1 || !class.is_byref_like() || !class.is_value_type())
            {
                return Err(refuse("cannot hold a byref"));
            }
            let is_traced = layout.references().next().is_some();
            let field_align = if is_traced || holds_byrefs { layout.align } else { layout.align.min(packing) };
            let declared_offset = if order == Order::Explicit { field.whole_record()?.offset } else { None };
            let offset = match declared_offset {
                Some(offset) => start + u64::from(offset),
                None => end.next_multiple_of(field_align.into()),
            };
            end = end.max(offset + u64::from(layout.size) * repeats);
            if end > MAX_TYPE_SIZE {
                return Err(refuse(&format!("is larger than the limit of {MAX_TYPE_SIZE} bytes")));
            }
            align = align.max(field_align);
            field.offset.set(offset as u32);
            if is_traced {
                for copy in 0..repeats as u32 {
                    references.extend(layout.references().map(|inner| offset as u32 + copy * layout.size + inner));
                }
            }
            if order == Order::Explicit {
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
        if references.iter().any(|offset| offset % WORD != 0) || extents.iter().any(overlaps) {
            return Err(refuse("has a reference field that is misaligned or overlaps other data"));
        }
        let mut size = end as u32;
        if order == Order::Automatic && repeats == 1 {
            align = automatic_align(size, align, &sized, !references.is_empty());
        }
        if class.is_value_type() {
            let declared = record.min_size.min(MAX_TYPE_SIZE as u32);
            let is_exact = declared > 0 && order != Order::Automatic && references.is_empty() && !class.is_byref_like();
            size = if is_exact { size.max(declared) } else { size.max(1).next_multiple_of(align) };
        }
        if size == 16 && class.is_widened_vector() {
            size = 32;
        }
        Ok(FieldLayout {
            fields: self.arena.keep_copies(&fields),
            size,
            align,
            references: self.arena.keep_all(references),
        })
    }
}

fn order_of(class: Class, record: &ClassDef, fields: &[SizedField]) -> Order {
    if record.flags & flags::class::EXPLICIT_LAYOUT != 0 {
        return Order::Explicit;
    }
    // The runtime knows strings, spans and typed references by the positions of their fields.
    if class.primitive().is_some() || class.is_byref_like() {
        return Order::Declared;
    }
    if !class.is_value_type() {
        return Order::Tightest;
    }
    let holds_references = fields.iter().any(|(_, layout)| layout.references().next().is_some());
    if holds_references || record.flags & flags::class::SEQUENTIAL_LAYOUT == 0 {
        Order::Automatic
    } else {
        Order::Declared
    }
}

fn is_struct(field: Field) -> bool {
    field.ty.category() == Some(Category::Struct) && field.ty.primitive().is_none()
}

/// References come first, then numbers from the widest down, then structs as they were declared.
fn automatic_rank(field: Field, layout: &Layout) -> (bool, bool, Reverse<u32>) {
    if is_struct(field) { (true, true, Reverse(0)) } else { (false, !field.ty.is_reference(), Reverse(layout.size)) }
}

/// A small struct is aligned as an integer of its size. A larger one is aligned to a word, unless it is all structs.
fn automatic_align(size: u32, widest: u32, fields: &[SizedField], holds_references: bool) -> u32 {
    if size <= WORD {
        size.next_power_of_two()
    } else if holds_references {
        WORD
    } else if fields.iter().all(|&(field, _)| is_struct(field)) {
        widest
    } else {
        widest.max(WORD)
    }
}
