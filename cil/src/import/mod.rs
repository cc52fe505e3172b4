//! Turns metadata into bytecode records: the definitions up front, and each token when code first names it.
//!
//! A class, field or method has the same index in the module as its row has in the metadata.

mod definitions;
mod details;
mod kinds;
mod linkage;
mod members;
mod types;

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use interp_bytecode::{Builder, ClassId, LiteralId, MethodId, NameId, SignatureId, Type, TypeId};
pub use kinds::{Common, Kind, primitive_size};
pub use members::{Builtin, Callee, Field};

use crate::error::Result;
use crate::metadata::{Allowance, Image, Metadata, Row, Table, Token};

pub struct Importer<'a> {
    pub builder: Builder,
    pub common: Common,
    pub metadata: &'a Metadata<'a>,
    image: &'a Image<'a>,
    allowance: Allowance,
    /// The assembly defines `System.Object`.
    is_corelib: bool,
    pub is_reference_assembly: bool,
    /// The kind of each class's values.
    class_kinds: Vec<Kind>,
    field_owners: Vec<ClassId>,
    /// Types of other assemblies that some signature has shown to be reference types.
    extern_references: HashSet<TypeId>,
    /// And those that one has shown to be structs or enums.
    extern_values: BTreeSet<TypeId>,
    types: HashMap<Token, TypeId>,
    /// By offset in the blob heap.
    signatures: HashMap<u32, SignatureId>,
    fields: HashMap<Token, Field>,
    callees: HashMap<Token, Rc<Callee>>,
}

impl<'a> Importer<'a> {
    /// Imports everything but the method bodies.
    pub fn new(image: &'a Image<'a>, metadata: &'a Metadata<'a>) -> Result<Self> {
        let mut builder = Builder::default();
        let mut importer = Self {
            common: Common::new(&mut builder),
            builder,
            metadata,
            image,
            allowance: Allowance::new(image.file_size()),
            is_corelib: false,
            is_reference_assembly: false,
            class_kinds: Vec::new(),
            field_owners: Vec::new(),
            extern_references: HashSet::new(),
            extern_values: BTreeSet::new(),
            types: HashMap::new(),
            signatures: HashMap::new(),
            fields: HashMap::new(),
            callees: HashMap::new(),
        };
        importer.import_definitions()?;
        details::import(&mut importer)?;
        Ok(importer)
    }

    pub fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    /// The bytes that start with the method's CIL header, if it has CIL.
    pub fn body_bytes(&self, method: MethodId) -> Result<Option<&'a [u8]>> {
        const NOT_CIL: u32 = 0x3;
        let row = self.metadata.nth(Table::MethodDef, method.index())?;
        let (address, impl_flags) = (row.number(0), row.number(1));
        (address != 0 && impl_flags & NOT_CIL == 0).then(|| self.image.bytes_at(address)).transpose()
    }

    /// The types of `this`, if any, and the parameters.
    pub fn arguments(&mut self, method: MethodId) -> Vec<TypeId> {
        let definition = &self.builder.data.methods[method.index()];
        let (owner, signature) = (definition.owner, &self.builder.data.signatures[definition.signature.index()]);
        let mut arguments = signature.params.clone();
        if signature.has_this {
            let own = self.own_type(owner);
            arguments.insert(0, if self.kind(own) == Kind::Ref { own } else { self.byref(own) });
        }
        arguments
    }

    pub fn result(&self, method: MethodId) -> TypeId {
        let data = &self.builder.data;
        data.signatures[data.methods[method.index()].signature.index()].result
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
            Type::Class(class) => self.text(self.builder.data.classes[class.index()].name),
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
