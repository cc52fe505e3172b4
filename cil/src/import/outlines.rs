//! The little that must be known of a class in order to mention it. Reading that leads to no other class.

use interp_bytecode::{ClassId, NameId, TypeId};

use super::definitions::STATIC_FIELD;
use super::kinds::primitive_kind;
use super::types::{FIELD_SIGNATURE, full_name, primitive};
use super::{Importer, Kind};
use crate::error::Result;
use crate::metadata::{Metadata, Row, Table};

// The columns of a class's row.
pub(super) const BASE: usize = 3;
pub(super) const FIELD_RUN: usize = 4;
pub(super) const METHOD_RUN: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub name: NameId,
    /// That of the class's values.
    pub kind: Kind,
    /// What [`Importer::own_type`] gives, once it has been asked.
    pub own_type: Option<TypeId>,
}

impl Importer<'_> {
    pub(super) fn outline(&mut self, class: ClassId) -> Result<Outline> {
        if let Some(&outline) = self.outlines.get(class.0) {
            return Ok(outline);
        }
        let row = self.class_row(class)?;
        let (name, _) = full_name(row, 1, enclosing)?;
        let name = self.names.add(self.arena.alloc_str(&name));
        let outline = Outline { name, kind: class_kind(row)?, own_type: None };
        self.outlines.insert(class.0, outline);
        Ok(outline)
    }

    /// That of a class which some type names.
    pub(super) fn known_outline(&self, class: ClassId) -> &Outline {
        self.outlines.get(class.0).expect("a class is outlined before it becomes a type")
    }
}

pub(super) fn class_id(class: Row) -> ClassId {
    ClassId(class.index as u32)
}

pub(super) fn enclosing(class: Row<'_>) -> Result<Option<Row<'_>>> {
    class.listed_in(Table::NestedClass)?.next_back().map(|nesting| nesting.follow(1)).transpose()
}

/// The class that declares a field or a method.
pub(super) fn declaring_class(member: Row<'_>) -> Result<Row<'_>> {
    member.run_owner(Table::TypeDef, if member.table == Table::Field { FIELD_RUN } else { METHOD_RUN })
}

pub(super) fn defines_object(metadata: &Metadata) -> Result<bool> {
    const INTERFACE: u32 = 0x20;
    for class in metadata.rows(Table::TypeDef) {
        if class.number(0) & INTERFACE == 0 && class.reference(BASE)?.is_null() && is_system(class, "Object")? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a `TypeDef` or `TypeRef` row names this class of the namespace `System`.
fn is_system(ty: Row, name: &str) -> Result<bool> {
    Ok(ty.text_bytes(1)? == name.as_bytes() && ty.text_bytes(2)? == b"System")
}

fn class_kind(class: Row) -> Result<Kind> {
    if class.reference(BASE)?.is_null() {
        return Ok(Kind::Ref);
    }
    let base = class.follow(BASE)?;
    if base.table == Table::TypeSpec {
        return Ok(Kind::Ref);
    }
    match base.text_bytes(1)? {
        b"Enum" if is_system(base, "Enum")? => enum_kind(class),
        b"ValueType" if is_system(base, "ValueType")? && !is_system(class, "Enum")? => Ok(Kind::Opaque),
        _ => Ok(Kind::Ref),
    }
}

fn enum_kind(class: Row) -> Result<Kind> {
    let mut fields = class.owned(FIELD_RUN, Table::Field)?;
    let Some(value) = fields.find(|field| field.number(0) as u16 & STATIC_FIELD == 0) else { return Ok(Kind::Opaque) };
    Ok(match *value.blob(2)? {
        [FIELD_SIGNATURE, code] => primitive(code).map_or(Kind::Opaque, primitive_kind),
        _ => Kind::Opaque,
    })
}
