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

use attributes::Meaning;
use blobs::Blobs;
use bumpalo::Bump;
use class_names::ClassNames;
use definitions::MethodOutline;
use externs::Externs;
use hashbrown::{HashMap, HashSet};
use interp_bytecode::{
    BlobId, Builder, ClassId, FieldDef, IdMap, LiteralId, MethodId, NameId, Primitive, Signature, SignatureId, Type,
    TypeId,
};
pub use kinds::{Kind, TYPES, primitive_size, small_range};
pub use members::{Builtin, Callee, Field};
use outlines::{FIELD_RUN, METHOD_RUN, Outline, defines_object};
use token_map::TokenMap;

use crate::error::{Error, Result, malformed};
use crate::made::Made;
use crate::metadata::{Allowance, Image, Metadata, Row, Table, Token};
use crate::names::Names;

pub struct Importer<'a> {
    /// Holds the types, signatures and references. Definitions are handed to whoever asks for them.
    pub builder: Builder,
    pub names: Names<'a>,
    /// Each is UTF-16, as it lies in the file.
    pub literals: Blobs<'a, LiteralId>,
    pub blobs: Blobs<'a, BlobId>,
    pub metadata: &'a Metadata<'a>,
    pub image: Image<'a>,
    /// For what must last as long as the file's bytes.
    pub arena: &'a Bump,
    allowance: Allowance,
    assembly_name: NameId,
    /// The assembly defines `System.Object`.
    is_corelib: bool,
    /// It has every class that a [`Type::Class`] names.
    outlines: IdMap<Outline>,
    /// That of each type.
    kinds: Vec<Kind>,
    class_names: Option<ClassNames<'a>>,
    externs: Externs,
    types: TokenMap<TypeId>,
    /// By offset in the blob heap.
    signatures: HashMap<u32, SignatureId>,
    /// The signatures that have an id but only a blank record, each with its offset.
    unread_signatures: IdMap<u32>,
    /// Those of them that could not be read.
    damaged_signatures: HashMap<SignatureId, Error>,
    method_outlines: Made<&'a MethodOutline>,
    field_defs: Made<&'a FieldDef>,
    fields: TokenMap<&'a Field>,
    callees: TokenMap<&'a Callee<'a>>,
    /// By an attribute's constructor.
    meanings: HashMap<Token, Meaning>,
    /// Whether each class that has been asked about is a `readonly` struct.
    readonly_classes: HashMap<ClassId, bool>,
    /// For each class that has been asked about, the accessors of its `UnscopedRef` properties.
    unscoped_accessors: HashMap<ClassId, HashSet<MethodId>>,
}

impl<'a> Importer<'a> {
    pub fn new(image: Image<'a>, metadata: &'a Metadata<'a>, arena: &'a Bump) -> Result<Self> {
        let mut names = Names::new(arena);
        let assembly_name = names.shared(manifest(metadata)?.text(7)?);
        metadata.check_runs(Table::TypeDef, FIELD_RUN, Table::Field)?;
        metadata.check_runs(Table::TypeDef, METHOD_RUN, Table::MethodDef)?;
        let mut importer = Self {
            builder: Builder::default(),
            names,
            literals: Blobs::new(LiteralId),
            blobs: Blobs::new(BlobId),
            metadata,
            allowance: Allowance::new(image.file_size()),
            image,
            arena,
            assembly_name,
            is_corelib: defines_object(metadata)?,
            outlines: IdMap::default(),
            kinds: Vec::new(),
            class_names: None,
            externs: Externs::default(),
            types: TokenMap::new(),
            signatures: HashMap::new(),
            unread_signatures: IdMap::default(),
            damaged_signatures: HashMap::new(),
            method_outlines: Made::default(),
            field_defs: Made::default(),
            fields: TokenMap::new(),
            callees: TokenMap::new(),
            meanings: HashMap::new(),
            readonly_classes: HashMap::new(),
            unscoped_accessors: HashMap::new(),
        };
        for primitive in (0..).map_while(Primitive::from_code) {
            importer.ty(Type::Primitive(primitive));
        }
        Ok(importer)
    }

    pub fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    /// The bytes that start with the method's CIL header.
    pub fn body_bytes(&self, method: MethodId) -> Result<&'a [u8]> {
        self.image.bytes_at(self.method_row(method)?.number(0))
    }

    /// The type of the method's `this`, if it has one, and its signature.
    pub fn receiver_and_signature(&mut self, method: MethodId) -> Result<(Option<TypeId>, &Signature)> {
        let &MethodOutline { owner, signature, .. } = self.method_outline(method)?;
        let mut receiver = None;
        if self.signature_of(method)?.has_this {
            let own = self.own_type(owner)?;
            receiver = Some(if self.kind(own) == Kind::Ref { own } else { self.byref(own) });
        }
        Ok((receiver, &self.builder.data.signatures[signature.index()]))
    }

    fn signature_of(&mut self, method: MethodId) -> Result<&Signature> {
        let id = self.method_outline(method)?.signature;
        self.signature(id)?;
        let signature = &self.builder.data.signatures[id.index()];
        // Many methods may share one long signature, and each use may go through it.
        self.allowance.spend(signature.params.len() + signature.modifiers.len())?;
        Ok(signature)
    }

    fn class_row(&self, class: ClassId) -> Result<Row<'a>> {
        self.metadata.nth(Table::TypeDef, class.index())
    }

    fn method_row(&self, method: MethodId) -> Result<Row<'a>> {
        self.metadata.nth(Table::MethodDef, method.index())
    }

    pub fn byref(&mut self, pointee: TypeId) -> TypeId {
        self.ty(Type::ByRef(pointee))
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

    fn text(&self, name: NameId) -> &'a str {
        self.names.all()[name.index()]
    }

    fn name(&mut self, row: Row<'a>, column: usize) -> Result<NameId> {
        Ok(self.names.add(row.text(column)?))
    }

    fn assembly_name(&mut self, row: Row, column: usize) -> Result<NameId> {
        Ok(self.names.shared(row.text(column)?))
    }
}

/// The code units of one of [`Importer::literals`].
pub fn code_units(utf16: &[u8]) -> Vec<u16> {
    utf16.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect()
}

fn manifest<'a>(metadata: &'a Metadata<'a>) -> Result<Row<'a>> {
    metadata.rows(Table::Assembly).next().ok_or(malformed!("assembly manifest"))
}
