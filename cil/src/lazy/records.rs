//! Makes each record when it is asked for, and checks it as the reader of a `.bc` file would.
//!
//! Records and failures are remembered, here or by the importer. So however often a program asks, the allowance pays
//! for each only once, or a few times for a body: most are read just once, and would take much room.
//!
//! A body has its method's number. The id of details is their owner's token.

use hashbrown::HashMap;
use interp_bytecode::{
    BlobId, Body, BodyId, ByrefMarks, ClassDef, ClassId, Details, DetailsId, FieldDef, FieldId, FieldRef, FieldRefId,
    Header, IdMap, LinePoint, LiteralId, MemberHead, MethodDef, MethodId, MethodRef, MethodRefId, NameId, Signature,
    SignatureId, Type, TypeId, TypeLimits, check_body,
};

use crate::error::{CilError, Result, malformed};
use crate::import::{Importer, code_units};
use crate::lines::Lines;
use crate::made::Made;
use crate::metadata::{Table, Token};
use crate::{body, il};

/// For the records that are held to a file's limits, whose check words the error.
type Checked<Record> = std::result::Result<Record, CilError>;

pub struct Records<'a> {
    importer: Importer<'a>,
    source_lines: Lines<'a>,
    type_limits: TypeLimits,
    classes: Made<Box<ClassDef>>,
    /// The bodies that have been made once, and given away.
    given_bodies: IdMap<()>,
    /// Those that were asked for again.
    bodies: HashMap<BodyId, Checked<Body>>,
    lines: Made<Vec<LinePoint>>,
    /// None for those that are empty, as most are.
    details: HashMap<DetailsId, Result<Option<Box<Details>>>>,
    byref_marks: HashMap<DetailsId, Result<ByrefMarks>>,
}

fn row<Record: Clone>(table: &[Record], index: usize) -> Result<Record> {
    table.get(index).cloned().ok_or(malformed!("index"))
}

fn details_id(table: Table, index: usize) -> Option<DetailsId> {
    Some(DetailsId(Token::new(table, index).0))
}

fn checked_body(importer: &mut Importer, id: BodyId) -> Checked<Body> {
    let body = body::translate(importer, MethodId(id.0), false)?.body;
    check_body(&body).map_err(|what| CilError::Malformed { what })?;
    Ok(body)
}

impl<'a> Records<'a> {
    pub fn new(importer: Importer<'a>, pdb: Option<&'a [u8]>) -> Self {
        let (type_limits, classes, given_bodies, bodies, lines, details, byref_marks) = Default::default();
        let source_lines = Lines::Unopened(pdb);
        Self { importer, source_lines, type_limits, classes, given_bodies, bodies, lines, details, byref_marks }
    }

    pub fn header(&mut self) -> Result<Header> {
        Ok(Header { details: details_id(Table::Assembly, 0), ..self.importer.header()? })
    }

    pub fn type_count(&self) -> u32 {
        self.importer.builder.data.types.len() as u32
    }

    pub fn name(&self, id: NameId) -> Result<&'a str> {
        row(self.importer.names.all(), id.index())
    }

    pub fn literal(&self, id: LiteralId) -> Result<Vec<u16>> {
        row(self.importer.literals.all(), id.index()).map(code_units)
    }

    pub fn blob(&self, id: BlobId) -> Result<&'a [u8]> {
        row(self.importer.blobs.all(), id.index())
    }

    pub fn ty(&mut self, id: TypeId) -> Checked<Type> {
        self.type_limits.check(&self.importer.builder.data, id).cloned().map_err(|what| CilError::Malformed { what })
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
        self.classes.get_or_make(id.0, make).map(|class| ClassDef::clone(class))
    }

    pub fn field(&mut self, id: FieldId) -> Result<FieldDef> {
        let field = self.importer.field_def(id)?;
        Ok(FieldDef { details: details_id(Table::Field, id.index()), ..*field })
    }

    pub fn method(&mut self, id: MethodId) -> Result<MethodDef> {
        let method = self.importer.method_def(id)?;
        Ok(MethodDef { details: details_id(Table::MethodDef, id.index()), ..method })
    }

    /// Heads are not remembered here, as the runtime keeps those of each class.
    pub fn field_head(&self, id: FieldId) -> Result<MemberHead<'a>> {
        self.importer.field_head(id)
    }

    pub fn method_head(&self, id: MethodId) -> Result<MemberHead<'a>> {
        self.importer.method_head(id)
    }

    pub fn body(&mut self, id: BodyId) -> Checked<Body> {
        self.require_row(Table::MethodDef, id.0)?;
        if self.given_bodies.slot(id.0).replace(()).is_none() {
            return checked_body(&mut self.importer, id);
        }
        self.bodies.entry(id).or_insert_with(|| checked_body(&mut self.importer, id)).clone()
    }

    pub fn lines(&mut self, id: BodyId) -> Result<Vec<LinePoint>> {
        self.require_row(Table::MethodDef, id.0)?;
        let make = || {
            if self.source_lines.are_absent(&self.importer) {
                return Ok(Vec::new());
            }
            let offsets = body::translate(&mut self.importer, MethodId(id.0), true)?.offsets;
            self.source_lines.of(&mut self.importer, MethodId(id.0), &offsets)
        };
        self.lines.get_or_make(id.0, make).cloned()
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
            _ => Err(malformed!("index")),
        };
        let unless_empty = |details| (details != Details::default()).then(|| Box::new(details));
        match self.details.entry(id).or_insert_with(|| make().map(unless_empty)) {
            Ok(details) => Ok(details.as_deref().cloned().unwrap_or_default()),
            Err(error) => Err(error),
        }
    }

    pub fn byref_marks(&mut self, id: DetailsId) -> Result<ByrefMarks> {
        let owner = Token(id.0);
        if owner.table() != Some(Table::MethodDef) {
            return Ok(self.details(id)?.byref_marks());
        }
        self.byref_marks.entry(id).or_insert_with(|| self.importer.byref_marks(MethodId(owner.index() as u32))).clone()
    }

    pub fn find_class(&mut self, name: &str) -> Result<Option<ClassId>> {
        self.importer.find_class(name)
    }

    pub fn takes_for_value_type(&mut self, ty: TypeId) -> Result<bool> {
        self.importer.takes_for_value_type(ty)
    }
}
