//! Makes each record once, and checks it as the reader of a `.bc` file would.
//!
//! Failures are remembered too. So however often a program asks, the allowance pays for each record only once.
//!
//! A body has its method's number. The id of details is their owner's token.

use std::hash::Hash;

use hashbrown::HashMap;
use interp_bytecode::{
    BlobId, Body, BodyId, ClassDef, ClassId, Details, DetailsId, FieldDef, FieldId, FieldRef, FieldRefId, Header,
    LinePoint, LiteralId, MethodDef, MethodId, MethodRef, MethodRefId, NameId, Signature, SignatureId, Type, TypeId,
    TypeLimits, check_body,
};

use crate::assemble::Assembled;
use crate::error::{Result, malformed};
use crate::import::Importer;
use crate::lines::Lines;
use crate::metadata::{Table, Token};
use crate::{body, il};

type Made<Id, Record> = HashMap<Id, Result<Record>>;

pub struct Records<'a> {
    importer: Importer<'a>,
    source_lines: Lines<'a>,
    type_limits: TypeLimits,
    /// Copies in the arena, which stay where they are as the importer's table grows.
    lent_names: Vec<Option<&'a str>>,
    classes: Made<ClassId, ClassDef>,
    fields: Made<FieldId, FieldDef>,
    methods: Made<MethodId, MethodDef>,
    bodies: Made<BodyId, Assembled>,
    lines: Made<BodyId, Vec<LinePoint>>,
    details: Made<DetailsId, Details>,
}

fn once<Id: Hash + Eq, Record>(
    made: &mut Made<Id, Record>,
    id: Id,
    make: impl FnOnce() -> Result<Record>,
) -> Result<&Record> {
    made.entry(id).or_insert_with(make).as_ref().map_err(Clone::clone)
}

fn row<Record: Clone>(table: &[Record], index: usize) -> Result<Record> {
    table.get(index).cloned().ok_or(malformed("index"))
}

fn details_id(table: Table, index: usize) -> Option<DetailsId> {
    Some(DetailsId(Token::new(table, index).0))
}

fn checked_body(importer: &mut Importer, id: BodyId) -> Result<Assembled> {
    let mut assembled = body::translate(importer, MethodId(id.0))?;
    check_body(&assembled.body).map_err(malformed)?;
    assembled.body.code.shrink_to_fit();
    Ok(assembled)
}

impl<'a> Records<'a> {
    pub fn new(importer: Importer<'a>, pdb: Option<&'a [u8]>) -> Self {
        let (type_limits, lent_names, classes, fields, methods, bodies, lines, details) = Default::default();
        let source_lines = Lines::Unopened(pdb);
        Self { importer, source_lines, type_limits, lent_names, classes, fields, methods, bodies, lines, details }
    }

    pub fn header(&mut self) -> Result<Header> {
        Ok(Header { details: details_id(Table::Assembly, 0), ..self.importer.header()? })
    }

    pub fn type_count(&self) -> u32 {
        self.importer.builder.data.types.len() as u32
    }

    pub fn name(&mut self, id: NameId) -> Result<&'a str> {
        if let Some(&Some(name)) = self.lent_names.get(id.index()) {
            return Ok(name);
        }
        let names = &self.importer.builder.data.names;
        let name: &str = self.importer.arena.alloc_str(names.get(id.index()).ok_or(malformed("index"))?);
        self.lent_names.resize(names.len(), None);
        self.lent_names[id.index()] = Some(name);
        Ok(name)
    }

    pub fn literal(&self, id: LiteralId) -> Result<Vec<u16>> {
        row(&self.importer.builder.data.literals, id.index())
    }

    pub fn blob(&self, id: BlobId) -> Result<&'a [u8]> {
        row(self.importer.blobs.all(), id.index())
    }

    pub fn ty(&mut self, id: TypeId) -> Result<Type> {
        self.type_limits.check(&self.importer.builder.data, id).cloned().map_err(malformed)
    }

    pub fn signature(&mut self, id: SignatureId) -> Result<Signature> {
        self.importer.signature(id).cloned()
    }

    pub fn field_ref(&self, id: FieldRefId) -> Result<FieldRef> {
        row(&self.importer.builder.data.field_refs, id.index())
    }

    pub fn method_ref(&self, id: MethodRefId) -> Result<MethodRef> {
        row(&self.importer.builder.data.method_refs, id.index())
    }

    pub fn class(&mut self, id: ClassId) -> Result<ClassDef> {
        let make = || {
            let class = self.importer.class_def(id)?;
            Ok(ClassDef { details: details_id(Table::TypeDef, id.index()), ..class })
        };
        once(&mut self.classes, id, make).cloned()
    }

    pub fn field(&mut self, id: FieldId) -> Result<FieldDef> {
        let make = || {
            let field = self.importer.field_def(id)?;
            Ok(FieldDef { details: details_id(Table::Field, id.index()), ..field })
        };
        once(&mut self.fields, id, make).cloned()
    }

    pub fn method(&mut self, id: MethodId) -> Result<MethodDef> {
        let make = || {
            let method = self.importer.method_def(id)?;
            let body = self.importer.has_body(id)?.then_some(BodyId(id.0));
            Ok(MethodDef { body, details: details_id(Table::MethodDef, id.index()), ..method })
        };
        once(&mut self.methods, id, make).cloned()
    }

    pub fn body(&mut self, id: BodyId) -> Result<Body> {
        Ok(once(&mut self.bodies, id, || checked_body(&mut self.importer, id))?.body.clone())
    }

    pub fn lines(&mut self, id: BodyId) -> Result<Vec<LinePoint>> {
        let offsets = &once(&mut self.bodies, id, || checked_body(&mut self.importer, id))?.offsets;
        once(&mut self.lines, id, || self.source_lines.of(&mut self.importer, MethodId(id.0), offsets)).cloned()
    }

    /// With its registers and lines, a short body takes about half as much again as its CIL.
    pub fn body_size(&self, id: BodyId) -> Result<usize> {
        Ok(il::code_size(self.importer.body_bytes(MethodId(id.0))?)? * 3 / 2)
    }

    pub fn details(&mut self, id: DetailsId) -> Result<Details> {
        let (owner, importer) = (Token(id.0), &mut self.importer);
        let index = owner.index() as u32;
        let make = || match owner.table() {
            Some(Table::Assembly) => importer.module_details(),
            Some(Table::TypeDef) => importer.class_details(ClassId(index)),
            Some(Table::Field) => importer.field_details(FieldId(index)),
            Some(Table::MethodDef) => importer.method_details(MethodId(index)),
            _ => Err(malformed("index")),
        };
        once(&mut self.details, id, make).cloned()
    }

    pub fn find_class(&mut self, name: &str) -> Result<Option<ClassId>> {
        self.importer.find_class(name)
    }

    pub fn takes_for_value_type(&mut self, ty: TypeId) -> Result<bool> {
        self.importer.takes_for_value_type(ty)
    }
}
