//! Turns metadata into bytecode records, one at a time and in any order.
//!
//! What a record says never depends on which were read before it: a profile that is trained on an assembly must fit the
//! file that is built from it. Only the ids of names, types and other shared records do.
//!
//! A class, field or method has the same index in the module as its row has in the metadata.

mod attributes;
mod blobs;
mod class_names;
mod definitions;
mod details;
mod externs;
mod interop;
mod kinds;
mod linkage;
mod members;
mod outlines;
mod token_map;
mod types;

use std::cell::RefCell;
use std::rc::Rc;

use attributes::Meaning;
use blobs::Blobs;
use bumpalo::Bump;
use class_names::ClassNames;
use externs::Externs;
use hashbrown::{HashMap, HashSet};
use interp_bytecode::{Builder, ClassId, IdMap, LiteralId, MethodId, NameId, Signature, SignatureId, Type, TypeId};
pub use kinds::{Common, Kind, primitive_size};
pub use members::{Builtin, Callee, Field};
use outlines::{FIELD_RUN, METHOD_RUN, Outline, defines_object};
use token_map::TokenMap;

use crate::error::{Result, malformed};
use crate::metadata::{Allowance, Image, Metadata, Row, Table, Token};

pub struct Importer<'a> {
    /// Holds the shared records, except for `blobs`. Definitions are handed to whoever asks for them.
    pub builder: Builder,
    pub blobs: Blobs<'a>,
    pub common: Common,
    pub metadata: &'a Metadata<'a>,
    pub image: Image<'a>,
    /// For bytes that must last as long as the file's.
    pub arena: &'a Bump,
    allowance: Allowance,
    assembly_name: NameId,
    /// The assembly defines `System.Object`.
    is_corelib: bool,
    /// It has every class that a [`Type::Class`] names.
    outlines: IdMap<Outline>,
    kinds: RefCell<IdMap<Kind>>,
    class_names: Option<ClassNames>,
    externs: Externs,
    types: TokenMap<TypeId>,
    /// By offset in the blob heap.
    signatures: HashMap<u32, SignatureId>,
    /// The signatures that have an id but only a blank record, each with its bytes or with what is wrong with them.
    unread_signatures: IdMap<Result<&'a [u8]>>,
    fields: TokenMap<Field>,
    callees: TokenMap<Rc<Callee>>,
    /// By an attribute's constructor.
    meanings: HashMap<Token, Meaning>,
    /// Whether each class that has been asked about is a `readonly` struct.
    readonly_classes: HashMap<ClassId, bool>,
    /// For each class that has been asked about, the accessors of its `UnscopedRef` properties.
    unscoped_accessors: HashMap<ClassId, HashSet<MethodId>>,
}

impl<'a> Importer<'a> {
    pub fn new(image: Image<'a>, metadata: &'a Metadata<'a>, arena: &'a Bump) -> Result<Self> {
        let mut builder = Builder::default();
        let assembly_name = builder.name(manifest(metadata)?.text(7)?);
        metadata.check_runs(Table::TypeDef, FIELD_RUN, Table::Field)?;
        metadata.check_runs(Table::TypeDef, METHOD_RUN, Table::MethodDef)?;
        Ok(Self {
            common: Common::new(&mut builder),
            builder,
            blobs: Blobs::default(),
            metadata,
            allowance: Allowance::new(image.file_size()),
            image,
            arena,
            assembly_name,
            is_corelib: defines_object(metadata)?,
            outlines: IdMap::default(),
            kinds: RefCell::default(),
            class_names: None,
            externs: Externs::default(),
            types: TokenMap::new(),
            signatures: HashMap::new(),
            unread_signatures: IdMap::default(),
            fields: TokenMap::new(),
            callees: TokenMap::new(),
            meanings: HashMap::new(),
            readonly_classes: HashMap::new(),
            unscoped_accessors: HashMap::new(),
        })
    }

    pub fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    pub fn has_body(&self, method: MethodId) -> Result<bool> {
        const NOT_CIL: u32 = 0x3;
        let row = self.method_row(method)?;
        let (address, impl_flags) = (row.number(0), row.number(1));
        Ok(address != 0 && impl_flags & NOT_CIL == 0)
    }

    /// The bytes that start with the method's CIL header.
    pub fn body_bytes(&self, method: MethodId) -> Result<&'a [u8]> {
        self.image.bytes_at(self.method_row(method)?.number(0))
    }

    /// The types of `this`, if any, and the parameters.
    pub fn arguments(&mut self, method: MethodId) -> Result<Vec<TypeId>> {
        let signature = self.signature_of(method)?;
        let mut arguments = Vec::with_capacity(signature.params.len() + 1);
        arguments.extend(&signature.params);
        if signature.has_this {
            let own = self.member_owner(self.method_row(method)?)?;
            arguments.insert(0, if self.kind(own) == Kind::Ref { own } else { self.byref(own) });
        }
        Ok(arguments)
    }

    pub fn result(&mut self, method: MethodId) -> Result<TypeId> {
        Ok(self.signature_of(method)?.result)
    }

    fn signature_of(&mut self, method: MethodId) -> Result<&Signature> {
        let id = self.signature_id(self.method_row(method)?, 4)?;
        self.signature(id)
    }

    fn class_row(&self, class: ClassId) -> Result<Row<'a>> {
        self.metadata.nth(Table::TypeDef, class.index())
    }

    fn method_row(&self, method: MethodId) -> Result<Row<'a>> {
        self.metadata.nth(Table::MethodDef, method.index())
    }

    pub fn literal(&mut self, utf16: &[u8]) -> LiteralId {
        let units: Vec<u16> = utf16.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect();
        self.builder.literal(&units)
    }

    pub fn byref(&mut self, pointee: TypeId) -> TypeId {
        self.builder.ty(Type::ByRef(pointee))
    }

    pub fn shape(&self, ty: TypeId) -> &Type {
        &self.builder.data.types[ty.index()]
    }

    /// The full name of a class or of an instance's generic class, and otherwise nothing.
    pub fn class_name(&self, ty: TypeId) -> &str {
        match *self.shape(ty) {
            Type::Class(class) => self.text(self.known_outline(class).name),
            Type::Extern { name, .. } => self.text(name),
            Type::Instance { generic, .. } => self.class_name(generic),
            _ => "",
        }
    }

    fn text(&self, name: NameId) -> &str {
        &self.builder.data.names[name.index()]
    }

    fn name(&mut self, row: Row, column: usize) -> Result<NameId> {
        Ok(self.builder.name(row.text(column)?))
    }
}

fn manifest<'a>(metadata: &'a Metadata<'a>) -> Result<Row<'a>> {
    metadata.rows(Table::Assembly).next().ok_or(malformed("assembly manifest"))
}
