//! Writes a module in canonical form: the bytes depend on what it says, not on how its tables were filled.
//!
//! One pass walks the header and then the classes. A shared record is written, and numbered, when it is first met,
//! after the records that it refers to. So unused records are dropped and equal ones are merged.

use std::ops::Range;

use super::extent::{Extent, MAX_TYPE_DEPTH, type_parts};
use super::{CHECKSUM_AT, Codec, DIRECTORY_AT, MAGIC, TABLES_AT, Table, VERSION, WORD};
use crate::builder::Interner;
use crate::{ClassDef, ClassId, Details, DetailsId, FieldDef, Header, MethodDef, ModuleData, Type};

/// Written for an id that leads nowhere. No table is this long, so the reader refuses it.
const DANGLING: u32 = u32::MAX;

/// Encodes a module. Classes keep their ids, fields and methods are put in the order of their classes, and all else
/// is renumbered. Faults in `data`, such as a dangling id, are reported when the record that has them is read.
pub fn write(data: &ModuleData) -> Vec<u8> {
    let mut encoder = Encoder::new(data);
    let header = Header { details: encoder.unless_empty(data.header.details), ..data.header.clone() };
    encoder.append(Table::Header, &header);
    for (id, class) in (0..).zip(&data.classes) {
        encoder.class(ClassId(id), class);
    }
    encoder.class_index();
    for linked in &data.linked {
        let name = linked.names.get(linked.header.name.index()).map_or("", String::as_str);
        encoder.named_part(Table::Linked, name, &[&write(linked)]);
    }
    for section in &data.sections {
        encoder.named_part(Table::Sections, &section.name, &[&[section.is_cache.into()], &section.content]);
    }
    encoder.finish()
}

pub(crate) struct Encoder<'a> {
    pub(super) data: &'a ModuleData,
    /// The unfinished records. Each one after the first is referred to by the one before it.
    pending: Vec<u8>,
    tables: [Records; Table::COUNT],
    /// By the type's id in `data`.
    extents: Vec<Extent>,
    type_depth: u32,
}

#[derive(Default)]
struct Records {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    interner: Interner,
    /// From an id in `data` to the id in the file.
    new_ids: Vec<Option<u32>>,
}

impl Records {
    fn count(&self) -> u32 {
        self.ends.len() as u32
    }

    fn push(&mut self, record: &[u8]) -> u32 {
        self.bytes.extend_from_slice(record);
        self.ends.push(self.bytes.len() as u32);
        self.count() - 1
    }

    fn intern(&mut self, record: &[u8]) -> u32 {
        let next = self.count();
        let id = self.interner.index_of(record, next, |index| {
            let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
            &self.bytes[start as usize..self.ends[index] as usize]
        });
        if id == next { self.push(record) } else { id }
    }
}

fn run<'a, T>(table: &'a [T], ids: &Range<u32>) -> Option<&'a [T]> {
    table.get(ids.start as usize..ids.end as usize)
}

impl<'a> Encoder<'a> {
    fn new(data: &'a ModuleData) -> Self {
        let mut tables: [Records; Table::COUNT] = Default::default();
        let method_ids = &mut tables[Table::Methods as usize].new_ids;
        method_ids.resize(data.methods.len(), None);
        let runs = data.classes.iter().map(|class| class.methods.clone());
        for (new, old) in (0..).zip(runs.filter(|ids| run(&data.methods, ids).is_some()).flatten()) {
            method_ids[old as usize] = Some(new);
        }
        Self { data, pending: Vec::new(), tables, extents: vec![Extent::LEAF; data.types.len()], type_depth: 0 }
    }

    #[inline]
    pub(crate) fn varint(&mut self, value: u64) {
        crate::varint::write(value, &mut self.pending);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.pending.extend_from_slice(bytes);
    }

    fn append(&mut self, table: Table, record: &impl Codec) -> u32 {
        let start = self.pending.len();
        record.encode(self);
        let id = self.tables[table as usize].push(&self.pending[start..]);
        self.pending.truncate(start);
        id
    }

    /// The new id of a record that has one user.
    pub(super) fn owned(&mut self, table: Table, rows: &[impl Codec], old: u32) -> u32 {
        rows.get(old as usize).map_or(DANGLING, |row| self.append(table, row))
    }

    /// The new id of a record that may have many users.
    #[inline]
    pub(super) fn shared<T>(&mut self, table: Table, rows: &[T], old: u32, encode: impl Fn(&T, &mut Self)) -> u32 {
        if let Some(&Some(new)) = self.tables[table as usize].new_ids.get(old as usize) {
            return new;
        }
        let Some(row) = rows.get(old as usize) else { return DANGLING };
        let new_ids = &mut self.tables[table as usize].new_ids;
        new_ids.resize(rows.len(), None);
        // This is what a record that contains itself will find.
        new_ids[old as usize] = Some(DANGLING);

        let start = self.pending.len();
        encode(row, self);
        let records = &mut self.tables[table as usize];
        let new = records.intern(&self.pending[start..]);
        records.new_ids[old as usize] = Some(new);
        self.pending.truncate(start);
        new
    }

    pub(super) fn method(&self, old: u32) -> u32 {
        self.tables[Table::Methods as usize].new_ids.get(old as usize).copied().flatten().unwrap_or(DANGLING)
    }

    pub(super) fn ty(&mut self, old: u32) -> u32 {
        if self.type_depth > MAX_TYPE_DEPTH {
            return DANGLING;
        }
        self.type_depth += 1;
        let new = self.shared(Table::Types, &self.data.types, old, |ty, this| this.type_record(ty, old));
        self.type_depth -= 1;
        new
    }

    fn type_record(&mut self, ty: &Type, old: u32) {
        // The parts' extents are known only once the parts are written, but the type's own extent goes first.
        let start = self.pending.len();
        ty.encode(self);
        let length = self.pending.len() - start;
        let extent = Extent::of(type_parts(ty, self.data).filter_map(|part| self.extents.get(part.index()).copied()));
        self.extents[old as usize] = extent;
        extent.encode(self);
        self.pending[start..].rotate_left(length);
    }

    fn unless_empty(&self, details: Option<DetailsId>) -> Option<DetailsId> {
        details.filter(|id| self.data.details.get(id.index()) != Some(&Details::default()))
    }

    fn class(&mut self, id: ClassId, class: &ClassDef) {
        let fields = self.members(Table::Fields, run(&self.data.fields, &class.fields), |this, field| FieldDef {
            details: this.unless_empty(field.details),
            ..*field
        });
        let methods = self.members(Table::Methods, run(&self.data.methods, &class.methods), |this, method| MethodDef {
            owner: id,
            details: this.unless_empty(method.details),
            ..*method
        });
        let details = self.unless_empty(class.details);
        self.append(Table::Classes, &ClassDef { fields, methods, details, ..class.clone() });
    }

    fn members<T: Codec>(&mut self, table: Table, rows: Option<&[T]>, tidy: impl Fn(&Self, &T) -> T) -> Range<u32> {
        let Some(rows) = rows else { return DANGLING..DANGLING };
        let start = self.tables[table as usize].count();
        for row in rows {
            self.append(table, &tidy(self, row));
        }
        start..start + rows.len() as u32
    }

    fn class_index(&mut self) {
        let mut entries: Vec<_> = (0..).zip(&self.data.classes).map(|(id, class)| (class.name, ClassId(id))).collect();
        entries.sort_by_key(|(name, _)| self.data.names.get(name.index()));
        for entry in entries {
            self.append(Table::ClassIndex, &entry);
        }
    }

    /// These come last, so that their names renumber nothing.
    fn named_part(&mut self, table: Table, name: &str, content: &[&[u8]]) {
        let name = self.tables[Table::Names as usize].intern(name.as_bytes());
        self.varint(name.into());
        content.iter().for_each(|bytes| self.bytes(bytes));
        self.tables[table as usize].push(&std::mem::take(&mut self.pending));
    }

    fn finish(self) -> Vec<u8> {
        let offsets_size = |records: &Records| (records.ends.len() + 1) * WORD;
        let table_size = |records: &Records| offsets_size(records) + records.bytes.len();
        let length = TABLES_AT + self.tables.iter().map(table_size).sum::<usize>();
        let word = |value: usize| (value as u32).to_le_bytes();

        let mut file = Vec::with_capacity(length);
        file.extend([MAGIC, VERSION.to_le_bytes(), word(length), [0; WORD]].as_flattened());
        let mut table_at = TABLES_AT;
        for records in &self.tables {
            file.extend([word(records.ends.len()), word(table_at)].as_flattened());
            table_at += table_size(records);
        }
        for records in &self.tables {
            let records_at = file.len() + offsets_size(records);
            file.extend(word(records_at));
            file.extend(records.ends.iter().flat_map(|&end| word(records_at + end as usize)));
            file.extend(&records.bytes);
        }
        let checksum = crc32fast::hash(&file[DIRECTORY_AT..]);
        file[CHECKSUM_AT..DIRECTORY_AT].copy_from_slice(&checksum.to_le_bytes());
        file
    }
}
