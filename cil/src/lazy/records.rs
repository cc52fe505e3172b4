//! Makes each record when it is asked for, and checks it as the reader of a `.bc` file would.
//!
//! Records and failures are remembered. So however often a program asks, the allowance pays for each only once, or a few
//! times for a body: most are read just once, and would take much room.
//!
//! A body has its method's number. The id of details is their owner's token.

use hashbrown::HashMap;
use interp_bytecode::{
    BlobId, Body, BodyId, ClassDef, ClassId, Details, DetailsId, FieldDef, FieldId, FieldRef, FieldRefId, Header,
    IdMap, LinePoint, LiteralId, MemberHead, MethodDef, MethodId, MethodRef, MethodRefId, NameId, Signature,
    SignatureId, Type, TypeId, TypeLimits, check_body,
};

use crate::assemble::Assembled;
use crate::error::{Result, malformed};
use crate::import::Importer;
use crate::lines::Lines;
use crate::metadata::{Table, Token};
use crate::{body, il};

type Made<Record> = IdMap<Result<Record>>;

pub struct Records<'a> {
    importer: Importer<'a>,
    source_lines: Lines<'a>,
    type_limits: TypeLimits,
    /// Copies in the arena, which stay where they are as the importer's table grows.
    lent_names: Vec<Option<&'a str>>,
    classes: Made<Box<ClassDef>>,
    fields: Made<Box<FieldDef>>,
    methods: Made<MethodDef>,
    /// None for a body that was made once, and given away.
    bodies: IdMap<Option<Box<Result<Assembled>>>>,
    lines: Made<Vec<LinePoint>>,
    details: HashMap<DetailsId, Result<Box<Details>>>,
}

/// The row must exist.
fn once<Record>(made: &mut Made<Record>, row: u32, make: impl FnOnce() -> Result<Record>) -> Result<&Record> {
    made.slot(row).get_or_insert_with(make).as_ref().map_err(|error| *error)
}

fn row<Record: Clone>(table: &[Record], index: usize) -> Result<Record> {
    table.get(index).cloned().ok_or(malformed("index"))
}

fn details_id(table: Table, index: usize) -> Option<DetailsId> {
    Some(DetailsId(Token::new(table, index).0))
}

fn checked_body(importer: &mut Importer, id: BodyId) -> Result<Assembled> {
    let assembled = body::translate(importer, MethodId(id.0))?;
    check_body(&assembled.body).map_err(malformed)?;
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

    fn require_row(&self, table: Table, index: u32) -> Result<()> {
        self.importer.metadata.nth(table, index as usize).map(drop)
    }

    pub fn class(&mut self, id: ClassId) -> Result<ClassDef> {
        self.require_row(Table::TypeDef, id.0)?;
        let make = || {
            let class = self.importer.class_def(id)?;
            Ok(Box::new(ClassDef { details: details_id(Table::TypeDef, id.index()), ..class }))
        };
        once(&mut self.classes, id.0, make).map(|class| ClassDef::clone(class))
    }

    pub fn field(&mut self, id: FieldId) -> Result<FieldDef> {
        self.require_row(Table::Field, id.0)?;
        let make = || {
            let field = self.importer.field_def(id)?;
            Ok(Box::new(FieldDef { details: details_id(Table::Field, id.index()), ..field }))
        };
        once(&mut self.fields, id.0, make).map(|field| FieldDef::clone(field))
    }

    pub fn method(&mut self, id: MethodId) -> Result<MethodDef> {
        self.require_row(Table::MethodDef, id.0)?;
        let make = || {
            let method = self.importer.method_def(id)?;
            let body = self.importer.has_body(id)?.then_some(BodyId(id.0));
            Ok(MethodDef { body, details: details_id(Table::MethodDef, id.index()), ..method })
        };
        once(&mut self.methods, id.0, make).cloned()
    }

    /// Heads are not remembered here, as the runtime keeps those of each class.
    pub fn field_head(&self, id: FieldId) -> Result<MemberHead<'a>> {
        self.importer.field_head(id)
    }

    pub fn method_head(&self, id: MethodId) -> Result<MemberHead<'a>> {
        self.importer.method_head(id)
    }

    pub fn body(&mut self, id: BodyId) -> Result<Body> {
        self.require_row(Table::MethodDef, id.0)?;
        let Some(asked_before) = self.bodies.slot(id.0) else {
            self.bodies.insert(id.0, None);
            return Ok(checked_body(&mut self.importer, id)?.body);
        };
        match &**asked_before.get_or_insert_with(|| Box::new(checked_body(&mut self.importer, id))) {
            Ok(assembled) => Ok(assembled.body.clone()),
            Err(error) => Err(*error),
        }
    }

    pub fn lines(&mut self, id: BodyId) -> Result<Vec<LinePoint>> {
        self.require_row(Table::MethodDef, id.0)?;
        let make = || {
            if self.source_lines.are_absent(&self.importer) {
                return Ok(Vec::new());
            }
            let offsets = checked_body(&mut self.importer, id)?.offsets;
            self.source_lines.of(&mut self.importer, MethodId(id.0), &offsets)
        };
        once(&mut self.lines, id.0, make).cloned()
    }

    /// With its registers and lines, a short body takes about half as much again as its CIL.
    pub fn body_size(&self, id: BodyId) -> Result<usize> {
        Ok(il::code_size(self.importer.body_bytes(MethodId(id.0))?)? * 3 / 2)
    }

    pub fn may_be_accessor(&mut self, id: BodyId) -> Result<Option<bool>> {
        let bytes = self.importer.body_bytes(MethodId(id.0))?;
        il::may_be_accessor(&mut self.importer, bytes).map(Some)
    }

    pub fn details(&mut self, id: DetailsId) -> Result<Details> {
        let (owner, importer) = (Token(id.0), &mut self.importer);
        let index = owner.index() as u32;
        let mut make = || match owner.table() {
            Some(Table::Assembly) => importer.module_details(),
            Some(Table::TypeDef) => importer.class_details(ClassId(index)),
            Some(Table::Field) => importer.field_details(FieldId(index)),
            Some(Table::MethodDef) => importer.method_details(MethodId(index)),
            _ => Err(malformed("index")),
        };
        let details = self.details.entry(id).or_insert_with(|| make().map(Box::new));
        details.as_deref().cloned().map_err(|error| *error)
    }

    pub fn find_class(&mut self, name: &str) -> Result<Option<ClassId>> {
        self.importer.find_class(name)
    }

    pub fn takes_for_value_type(&mut self, ty: TypeId) -> Result<bool> {
        self.importer.takes_for_value_type(ty)
    }
}
