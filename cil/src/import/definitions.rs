//! Imports the header, a class, a field or a method, with all that the runtime needs to load it.
//!
//! None has its details, since whoever asks for those also numbers them.

use std::ops::Range;

use interp_bytecode::{
    BlobId, BodyId, ClassDef, ClassId, Constant, FieldDef, FieldId, GenericParam, Header, MemberHead, MethodDef,
    MethodId, NameId, Override, Primitive, Resource, SignatureId, Type, TypeId,
};

use super::attributes::Meaning;
use super::outlines::{BASE, FIELD_RUN, METHOD_RUN, class_id, declaring_class, enclosing};
use super::types::{CLASS, primitive};
use super::{Importer, manifest, primitive_size};
use crate::error::{CilError, Result, malformed};
use crate::metadata::{Cursor, Row, Table};

pub(super) const STATIC_FIELD: u16 = 0x10;
/// `Literal` or `HasDefault`.
const FIELD_WITH_CONSTANT: u16 = 0x8040;
const FIELD_WITH_DATA: u16 = 0x100;

/// What a method's definition, its body and the calls of it all need.
pub(super) struct MethodOutline {
    pub name: NameId,
    pub owner: ClassId,
    /// It is left unread: a search by name passes over most of a class's methods.
    pub signature: SignatureId,
    flags: u16,
    impl_flags: u16,
    has_body: bool,
}

fn ids(rows: Range<usize>) -> Range<u32> {
    rows.start as u32..rows.end as u32
}

pub(super) fn method_id(method: Row) -> MethodId {
    MethodId(method.index as u32)
}

impl<'a> Importer<'a> {
    /// Refuses a reference assembly.
    pub fn require_code(&mut self) -> Result<()> {
        let is_reference = self.is_marked(manifest(self.metadata)?, Meaning::ReferenceAssembly)?;
        if is_reference { Err(&CilError::ReferenceAssembly) } else { Ok(()) }
    }

    pub fn header(&mut self) -> Result<Header> {
        let (assembly, entry) = (manifest(self.metadata)?, self.image.entry_point());
        let has_entry = entry.table() == Some(Table::MethodDef);
        Ok(Header {
            name: self.assembly_name,
            version: [1, 2, 3, 4].map(|column| assembly.number(column) as u16),
            entry: if has_entry { Some(method_id(self.metadata.row(entry)?)) } else { None },
            initializer: self.initializer()?,
            details: None,
            resources: self.resources()?,
        })
    }

    fn initializer(&self) -> Result<Option<MethodId>> {
        // The first class is `<Module>`.
        for method in self.class_row(ClassId(0))?.owned(METHOD_RUN, Table::MethodDef)? {
            if method.text(3)? == ".cctor" {
                return Ok(Some(method_id(method)));
            }
        }
        Ok(None)
    }

    /// Resources that lie in other files are left out.
    fn resources(&mut self) -> Result<Vec<Resource>> {
        let mut resources = Vec::new();
        for row in self.metadata.rows(Table::ManifestResource) {
            if row.reference(3)?.is_null() {
                let bytes = self.image.resource(row.number(0))?;
                self.allowance.spend(bytes.len())?;
                resources.push(Resource { name: self.name(row, 2)?, content: self.blobs.add(bytes) });
            }
        }
        Ok(resources)
    }

    pub fn class_def(&mut self, id: ClassId) -> Result<ClassDef> {
        let row = self.class_row(id)?;
        let base = row.reference(BASE)?;
        let mut class = ClassDef {
            name: self.outline(id)?.name,
            flags: row.number(0),
            enclosing: enclosing(row)?.map(class_id),
            generics: self.class_generics(row)?,
            base: if base.is_null() { None } else { Some(self.type_token(base)?) },
            fields: ids(row.run(FIELD_RUN, Table::Field)?),
            methods: ids(row.run(METHOD_RUN, Table::MethodDef)?),
            ..ClassDef::default()
        };
        (class.packing, class.min_size) = packing_and_size(row)?;
        for entry in row.listed_in(Table::InterfaceImpl)? {
            class.interfaces.push(self.type_token(entry.reference(1)?)?);
        }
        for entry in row.listed_in(Table::MethodImpl)? {
            let implementation = self.callee(entry.reference(1)?)?.id;
            let declaration = self.callee(entry.reference(2)?)?.id;
            class.overrides.push(Override { declaration, implementation });
        }
        for attribute in row.listed_in(Table::CustomAttribute)? {
            match self.meaning(attribute)? {
                Meaning::ByRefLike => class.byref_like = true,
                Meaning::InlineArray => {
                    class.inline_length = Cursor::at(attribute.blob(2)?, 2, malformed!("attribute"))?.u32()?
                }
                _ => {}
            }
        }
        Ok(class)
    }

    fn class_generics(&mut self, class: Row<'a>) -> Result<Vec<GenericParam>> {
        let rows = class.listed_in(Table::GenericParam)?;
        let mut generics = vec![GenericParam::default(); rows.len()];
        for row in rows {
            *generics.get_mut(row.number(0) as usize).ok_or(malformed!("type parameter"))? = self.generic_param(row)?;
        }
        Ok(generics)
    }

    pub(super) fn generic_param(&mut self, row: Row<'a>) -> Result<GenericParam> {
        let mut constraints = Vec::new();
        for constraint in row.listed_in(Table::GenericParamConstraint)? {
            constraints.push(self.type_token(constraint.reference(1)?)?);
        }
        Ok(GenericParam { name: self.name(row, 3)?, flags: row.number(1) as u16, constraints })
    }

    pub fn field_head(&self, id: FieldId) -> Result<MemberHead<'a>> {
        let row = self.metadata.nth(Table::Field, id.index())?;
        Ok(MemberHead { name: row.text_bytes(1)?, flags: row.number(0) as u16 })
    }

    pub fn method_head(&self, id: MethodId) -> Result<MemberHead<'a>> {
        let row = self.method_row(id)?;
        Ok(MemberHead { name: row.text_bytes(3)?, flags: row.number(2) as u16 })
    }

    pub fn field_def(&mut self, id: FieldId) -> Result<&'a FieldDef> {
        if let Some(made) = self.field_defs.get(id.0) {
            return made.copied();
        }
        let made = self.read_field(self.metadata.nth(Table::Field, id.index())?);
        self.field_defs.insert(id.0, made.map(|field| &*self.arena.alloc(field))).copied()
    }

    fn read_field(&mut self, row: Row<'a>) -> Result<FieldDef> {
        let ty = self.field_signature(row.blob(2)?)?;
        let flags = row.number(0) as u16;
        Ok(FieldDef {
            name: self.name(row, 1)?,
            flags,
            ty,
            offset: row.listed_in(Table::FieldLayout)?.next_back().map(|layout| layout.number(0)),
            constant: if flags & FIELD_WITH_CONSTANT == 0 { None } else { self.constant(row)? },
            data: self.field_data(row, ty)?,
            details: None,
        })
    }

    /// The bytes that a static field of type `ty` starts with.
    pub(super) fn field_data(&mut self, field: Row, ty: TypeId) -> Result<Option<BlobId>> {
        if field.number(0) as u16 & FIELD_WITH_DATA == 0 {
            return Ok(None);
        }
        let Some(place) = field.listed_in(Table::FieldRva)?.next_back() else { return Ok(None) };
        let size = match self.shape(ty) {
            Type::Class(class) => Some(packing_and_size(self.class_row(*class)?)?.1 as usize),
            other => primitive_size(other),
        };
        let Some(size) = size else { return Ok(None) };
        let bytes = self.image.bytes_at(place.number(0))?.get(..size).ok_or(malformed!("field data"))?;
        self.allowance.spend(size)?;
        Ok(Some(self.blobs.add(bytes)))
    }

    /// The value of a `const` field, or a parameter's default.
    pub(super) fn constant(&mut self, owner: Row<'a>) -> Result<Option<Constant>> {
        let Some(row) = owner.listed_in(Table::Constant)?.next_back() else { return Ok(None) };
        let (element_type, bytes) = (row.number(0) as u8, row.blob(2)?);
        Ok(Some(match primitive(element_type) {
            None if element_type == CLASS => Constant::Null,
            Some(Primitive::String) => Constant::String(self.literals.add(bytes)),
            Some(number) if bytes.len() <= 8 => {
                Constant::Bits(number, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
            }
            _ => return Err(malformed!("constant")),
        }))
    }

    /// Its body, if it has one, has its own number.
    pub fn method_def(&mut self, id: MethodId) -> Result<MethodDef> {
        let &MethodOutline { name, owner, signature, flags, impl_flags, has_body } = self.method_outline(id)?;
        let body = has_body.then_some(BodyId(id.0));
        Ok(MethodDef { name, owner, flags, impl_flags, signature, body, details: None })
    }

    #[inline]
    pub(super) fn method_outline(&mut self, id: MethodId) -> Result<&'a MethodOutline> {
        self.method_outlines.get(id.0).map(|made| made.copied()).unwrap_or_else(|| self.read_method(id))
    }

    #[inline(never)]
    fn read_method(&mut self, id: MethodId) -> Result<&'a MethodOutline> {
        const NOT_CIL: u16 = 0x3;
        let row = self.method_row(id)?;
        let made = self.name(row, 3).and_then(|name| {
            let (owner, signature) = (class_id(declaring_class(row)?), self.signature_id(row, 4));
            let (address, impl_flags, flags) = (row.number(0), row.number(1) as u16, row.number(2) as u16);
            let has_body = address != 0 && impl_flags & NOT_CIL == 0;
            Ok(&*self.arena.alloc(MethodOutline { name, owner, signature, flags, impl_flags, has_body }))
        });
        self.method_outlines.insert(id.0, made).copied()
    }
}

fn packing_and_size(class: Row) -> Result<(u16, u32)> {
    Ok(class
        .listed_in(Table::ClassLayout)?
        .next_back()
        .map_or((0, 0), |layout| (layout.number(0) as u16, layout.number(1))))
}
