//! Reads a `.bc` file in place. Opening decodes only the header; every other record is decoded when it is asked for.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use super::excerpt::{Excerpt, Selection};
use super::extent::{Extent, parts};
use super::{
    CHECKSUM_AT, Codec, DIRECTORY_AT, Decoder, Directory, LENGTH_AT, MAGIC, Result, TABLES_AT, Table, TableEntry,
    VERSION, VERSION_AT, WORD, two_words, word,
};
use crate::*;

pub(crate) struct File {
    bytes: Cow<'static, [u8]>,
    /// Every offset table that it names lies inside `bytes`.
    directory: Directory,
    header: Header,
    excerpt: Option<Excerpt>,
    /// Gathers the records that are read, while an excerpt is being made.
    selection: Option<Box<RefCell<Selection>>>,
}

fn check_preamble(bytes: &[u8]) -> Result<()> {
    let length = bytes.len();
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    if !is_bytecode(bytes) && !MAGIC.starts_with(bytes) {
        return Err(FormatError::NotBytecode);
    }
    if length < DIRECTORY_AT {
        return Err(FormatError::Truncated { length, needed: TABLES_AT });
    }
    match word(bytes, VERSION_AT) {
        1..=VERSION => {}
        version if version > VERSION => return Err(FormatError::NewerVersion { version }),
        _ => return Err(FormatError::Malformed { what: "format version", offset: VERSION_AT }),
    }
    match TABLES_AT.max(word(bytes, LENGTH_AT) as usize) {
        needed if length < needed => Err(FormatError::Truncated { length, needed }),
        needed if length > needed => Err(FormatError::Malformed { what: "file (bytes left over)", offset: needed }),
        _ => Ok(()),
    }
}

impl File {
    pub fn open(bytes: Cow<'static, [u8]>) -> Result<Self> {
        check_preamble(&bytes)?;
        if crc32fast::hash(&bytes[DIRECTORY_AT..]) != word(&bytes, CHECKSUM_AT) {
            return Err(FormatError::BadChecksum);
        }
        Self::read_directory(bytes, None, None)
    }

    pub fn open_trusted(bytes: &'static [u8], excerpt: Option<&'static [u8]>) -> Result<Self> {
        check_preamble(bytes)?;
        Self::read_directory(Cow::Borrowed(bytes), excerpt.map(Excerpt), None)
    }

    /// Opens another copy of the file, which notes each record that is read.
    pub fn noting_reads(&self) -> Result<Self> {
        Self::read_directory(self.bytes.clone(), None, Some(Box::default()))
    }

    /// An excerpt of the records that have been noted.
    pub fn excerpt_of_reads(&self) -> Vec<u8> {
        self.selection.as_deref().map(RefCell::take).unwrap_or_default().write(&self.directory)
    }

    fn read_directory(
        bytes: Cow<'static, [u8]>,
        excerpt: Option<Excerpt>,
        selection: Option<Box<RefCell<Selection>>>,
    ) -> Result<Self> {
        let mut directory = Directory { version: word(&bytes, VERSION_AT), ..Directory::default() };
        for (offset, entry) in (DIRECTORY_AT..).step_by(2 * WORD).zip(&mut directory.tables) {
            *entry = TableEntry { count: word(&bytes, offset), offsets: word(&bytes, offset + WORD) };
            if u64::from(entry.offsets) + (u64::from(entry.count) + 1) * WORD as u64 > bytes.len() as u64 {
                return Err(FormatError::Malformed { what: "table directory", offset });
            }
        }
        let mut module = Self { bytes, directory, header: Header::default(), excerpt, selection };
        module.header = module.decode(Table::Header, 0)?;
        module.check_container()?;
        Ok(module)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// That of the whole file, as its preamble states it.
    pub fn checksum(&self) -> u32 {
        word(&self.bytes, CHECKSUM_AT)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub(super) fn count(&self, table: Table) -> u32 {
        self.directory.tables[table as usize].count
    }

    pub fn class_count(&self) -> u32 {
        self.count(Table::Classes)
    }

    pub fn type_count(&self) -> u32 {
        self.count(Table::Types)
    }

    pub fn method_count(&self) -> u32 {
        self.count(Table::Methods)
    }

    #[inline]
    pub(super) fn record(&self, table: Table, index: u32) -> Result<Decoder<'_>> {
        let TableEntry { count, offsets } = self.directory.tables[table as usize];
        if index >= count {
            return Err(FormatError::Malformed { what: table.index_name(), offset: offsets as usize });
        }
        if let Some(record) = self.excerpt.and_then(|excerpt| excerpt.record(table, index)) {
            return Ok(Decoder::new(record, record.len(), &self.directory));
        }
        let offset = offsets as usize + index as usize * WORD;
        let (start, end) = two_words(&self.bytes, offset);
        let Some(record) = self.bytes.get(start as usize..end as usize) else {
            return Err(FormatError::Malformed { what: "offset table", offset });
        };
        if let Some(selection) = &self.selection {
            selection.borrow_mut().add(table, index, record);
        }
        Ok(Decoder::new(record, end as usize, &self.directory))
    }

    fn decode<T: Codec>(&self, table: Table, index: u32) -> Result<T> {
        self.record(table, index)?.read_last()
    }

    pub fn name(&self, id: NameId) -> Result<&str> {
        let record = self.record(Table::Names, id.0)?;
        str::from_utf8(record.rest).map_err(|_| record.malformed("name (not UTF-8)"))
    }

    pub fn literal(&self, id: LiteralId) -> Result<Vec<u16>> {
        self.decode(Table::Literals, id.0)
    }

    pub fn blob(&self, id: BlobId) -> Result<&[u8]> {
        Ok(self.record(Table::Blobs, id.0)?.rest)
    }

    pub fn ty(&self, id: TypeId) -> Result<Type> {
        let mut record = self.record(Table::Types, id.0)?;
        let (stated, ty): (Extent, Type) = record.read_last()?;
        if let Type::MultiArray { rank: 0, .. } = ty {
            return Err(record.malformed("type (an array of rank 0)"));
        }
        let signature = if let Type::FunctionPointer(id) = ty { Some(self.signature(id)?) } else { None };
        let mut extent = Extent::LEAF;
        for part in parts(&ty, signature.as_ref()) {
            if part >= id {
                return Err(record.malformed("type (it refers to itself or a later type)"));
            }
            extent = extent.with_part(self.record(Table::Types, part.0)?.read()?);
        }
        if extent == stated { Ok(ty) } else { Err(record.malformed("type (wrong depth or size)")) }
    }

    pub fn signature(&self, id: SignatureId) -> Result<Signature> {
        self.decode(Table::Signatures, id.0)
    }

    pub fn class(&self, id: ClassId) -> Result<ClassDef> {
        let mut record = self.record(Table::Classes, id.0)?;
        let class: ClassDef = record.read_last()?;
        let fits = |ids: &Range<u32>, table| ids.start <= ids.end && ids.end <= self.count(table);
        if !fits(&class.fields, Table::Fields) {
            return Err(record.malformed("class (field range)"));
        }
        if !fits(&class.methods, Table::Methods) {
            return Err(record.malformed("class (method range)"));
        }
        Ok(class)
    }

    pub fn field(&self, id: FieldId) -> Result<FieldDef> {
        self.decode(Table::Fields, id.0)
    }

    pub fn method(&self, id: MethodId) -> Result<MethodDef> {
        self.decode(Table::Methods, id.0)
    }

    pub fn field_head(&self, id: FieldId) -> Result<MemberHead<'_>> {
        let mut record = self.record(Table::Fields, id.0)?;
        let name: NameId = record.read()?;
        Ok(MemberHead { name: self.record(Table::Names, name.0)?.rest, flags: record.read()? })
    }

    pub fn method_head(&self, id: MethodId) -> Result<MemberHead<'_>> {
        let mut record = self.record(Table::Methods, id.0)?;
        let (name, _owner): (NameId, ClassId) = record.read()?;
        Ok(MemberHead { name: self.record(Table::Names, name.0)?.rest, flags: record.read()? })
    }

    pub fn body(&self, id: BodyId) -> Result<Body> {
        self.decode(Table::Bodies, id.0)
    }

    pub fn lines(&self, id: BodyId) -> Result<Vec<LinePoint>> {
        Ok(self.body(id)?.lines)
    }

    /// The bytes that a body takes in the file, found without decoding it.
    pub fn body_size(&self, id: BodyId) -> Result<usize> {
        Ok(self.record(Table::Bodies, id.0)?.unread())
    }

    pub fn may_be_accessor(&self, _: BodyId) -> Result<Option<bool>> {
        Ok(None)
    }

    pub fn details(&self, id: DetailsId) -> Result<Details> {
        self.decode(Table::Details, id.0)
    }

    pub fn byref_marks(&self, id: DetailsId) -> Result<ByrefMarks> {
        Ok(self.details(id)?.byref_marks())
    }

    pub fn field_ref(&self, id: FieldRefId) -> Result<FieldRef> {
        self.decode(Table::FieldRefs, id.0)
    }

    pub fn method_ref(&self, id: MethodRefId) -> Result<MethodRef> {
        self.decode(Table::MethodRefs, id.0)
    }

    pub fn find_class(&self, name: &str) -> Result<Option<ClassId>> {
        let (mut low, mut high) = (0, self.count(Table::ClassIndex));
        let mut found = None;
        while low < high {
            let middle = low.midpoint(high);
            let (candidate, class): (NameId, ClassId) = self.decode(Table::ClassIndex, middle)?;
            let order = self.record(Table::Names, candidate.0)?.rest.cmp(name.as_bytes());
            if order.is_lt() {
                low = middle + 1;
            } else {
                high = middle;
                found = order.is_eq().then_some(class);
            }
        }
        Ok(found)
    }

    pub fn takes_for_value_type(&self, ty: TypeId) -> Result<bool> {
        self.header.details.map_or(Ok(false), |id| Ok(self.details(id)?.value_types.contains(&ty)))
    }

    pub fn to_data(&self) -> Result<ModuleData> {
        Ok(ModuleData {
            header: self.header.clone(),
            names: self.all(Table::Names, |id| self.name(NameId(id)).map(str::to_owned))?,
            literals: self.all(Table::Literals, |id| self.literal(LiteralId(id)))?,
            blobs: self.all(Table::Blobs, |id| self.blob(BlobId(id)).map(<[u8]>::to_vec))?,
            types: self.all(Table::Types, |id| self.ty(TypeId(id)))?,
            signatures: self.all(Table::Signatures, |id| self.signature(SignatureId(id)))?,
            classes: self.all(Table::Classes, |id| self.class(ClassId(id)))?,
            fields: self.all(Table::Fields, |id| self.field(FieldId(id)))?,
            methods: self.all(Table::Methods, |id| self.method(MethodId(id)))?,
            bodies: self.all(Table::Bodies, |id| self.body(BodyId(id)))?,
            details: self.all(Table::Details, |id| self.details(DetailsId(id)))?,
            field_refs: self.all(Table::FieldRefs, |id| self.field_ref(FieldRefId(id)))?,
            method_refs: self.all(Table::MethodRefs, |id| self.method_ref(MethodRefId(id)))?,
            linked: self.linked().map(|(_, bytes)| self.open_linked(bytes)?.to_data()).collect::<Result<_>>()?,
            sections: self.decoded_sections(),
        })
    }

    fn all<T>(&self, table: Table, decode: impl Fn(u32) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count(table)).map(decode).collect()
    }
}
