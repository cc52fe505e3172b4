//! Reads ECMA-335 metadata in place: the streams, the heaps, and the rows of the tables.

mod allowance;
mod cursor;
mod image;
mod order;
mod owners;
mod pdb;
mod schema;

use std::ops::Range;

pub use allowance::Allowance;
pub use cursor::Cursor;
pub use image::Image;
use order::Order;
use owners::OwnerOrders;
pub use pdb::{Pdb, SequencePoint};
use schema::{Column, tag_bits};
pub use schema::{TYPE_TABLES, Table, Token};

use crate::error::{Error, Result, malformed};

const TABLE_COUNT: usize = 64;
const MAX_COLUMNS: usize = 9;

pub struct Metadata<'a> {
    strings: &'a [u8],
    literals: &'a [u8],
    blobs: &'a [u8],
    guids: &'a [u8],
    pdb_stream: &'a [u8],
    tables: [TableRows<'a>; TABLE_COUNT],
    by_owner: OwnerOrders,
    allowance: Allowance,
}

#[derive(Default)]
struct TableRows<'a> {
    bytes: &'a [u8],
    count: usize,
    /// For the few tables whose rows are not stored in the order of their owners.
    order: Option<Box<Order>>,
    row_size: u8,
    /// Where each column starts in a row, and then where the last one ends.
    offsets: [u8; MAX_COLUMNS + 1],
}

impl<'a> TableRows<'a> {
    #[inline]
    fn column(&self, column: usize) -> ColumnValues<'a> {
        let (start, end) = (self.offsets[column], self.offsets[column + 1]);
        ColumnValues { bytes: self.bytes, start, row_size: self.row_size, is_wide: end - start == 4 }
    }
}

#[derive(Clone, Copy)]
struct ColumnValues<'a> {
    bytes: &'a [u8],
    start: u8,
    row_size: u8,
    /// Each has four bytes, not two.
    is_wide: bool,
}

impl ColumnValues<'_> {
    /// That of the row that is stored at an index.
    #[inline]
    fn at(self, stored: usize) -> u32 {
        // These widths show that nothing overflows, which spares a check.
        let at = stored as u32 as usize * usize::from(self.row_size) + usize::from(self.start);
        if self.is_wide {
            u32::from_le_bytes(self.bytes[at..at + 4].try_into().expect("the slice is that long"))
        } else {
            u16::from_le_bytes(self.bytes[at..at + 2].try_into().expect("the slice is that long")).into()
        }
    }
}

impl<'a> Metadata<'a> {
    pub fn parse(root: &'a [u8]) -> Result<Self> {
        let mut header = Cursor::new(root, malformed!("metadata header"));
        if header.take(4)? != b"BSJB" {
            return Err(header.error());
        }
        header.take(8)?;
        let version_length = header.u32()? as usize;
        header.take(version_length + 2)?;
        let [mut tables, mut strings, mut literals, mut blobs, mut guids, mut pdb_stream]: [&[u8]; 6] =
            Default::default();
        let (mut is_all_wide, mut is_compressed) = (false, false);
        for _ in 0..header.u16()? {
            let (offset, size) = (header.u32()? as usize, header.u32()? as usize);
            let stream = Cursor::at(root, offset, malformed!("metadata stream"))?.take(size)?;
            let name = header.terminated()?;
            header.take(3 - name.len() % 4)?;
            match name {
                b"#~" | b"#-" => (tables, is_compressed) = (stream, name == b"#~"),
                b"#Strings" => strings = stream,
                b"#US" => literals = stream,
                b"#Blob" => blobs = stream,
                b"#GUID" => guids = stream,
                b"#JTD" => is_all_wide = true,
                b"#Pdb" => pdb_stream = stream,
                _ => {}
            }
        }
        let by_owner = OwnerOrders::new(tables, is_compressed)?;
        let (tables, allowance) = (lay_out_tables(tables, is_all_wide)?, Allowance::new(root.len()));
        let mut metadata = Self { strings, literals, blobs, guids, pdb_stream, tables, by_owner, allowance };
        Order::apply_all(&mut metadata)?;
        Ok(metadata)
    }

    pub fn count(&self, table: Table) -> usize {
        self.tables[table as usize].count
    }

    fn order(&self, table: Table) -> Option<&Order> {
        self.tables[table as usize].order.as_deref()
    }

    pub fn rows(&self, table: Table) -> impl Iterator<Item = Row<'_>> {
        (0..self.count(table)).map(move |index| Row { metadata: self, table, index })
    }

    #[inline]
    pub fn row(&self, token: Token) -> Result<Row<'_>> {
        let table = token.table().ok_or(malformed!("token"))?;
        self.nth(table, self.order(table).map_or(token.index(), |order| order.index_of(token.index())))
    }

    /// The row that [`Metadata::rows`] gives at this index.
    pub fn nth(&self, table: Table, index: usize) -> Result<Row<'_>> {
        if index < self.count(table) { Ok(Row { metadata: self, table, index }) } else { Err(malformed!("token")) }
    }

    fn heap_entry(&self, heap: &'a [u8], offset: u32, error: Error) -> Result<&'a [u8]> {
        let mut cursor = Cursor::at(heap, offset as usize, error)?;
        let length = cursor.count()?;
        self.allowance.spend(length)?;
        cursor.take(length)
    }

    pub fn blob(&self, offset: u32) -> Result<&'a [u8]> {
        if offset == 0 { Ok(&[]) } else { self.heap_entry(self.blobs, offset, malformed!("blob")) }
    }

    /// The UTF-16 bytes of the literal that an `ldstr` names, and then a flag byte.
    pub fn literal(&self, token: Token) -> Result<&'a [u8]> {
        self.heap_entry(self.literals, token.row(), malformed!("string literal"))
    }
}

fn lay_out_tables(stream: &[u8], is_all_wide: bool) -> Result<[TableRows<'_>; TABLE_COUNT]> {
    const HAS_EXTRA_WORD: u16 = 0x40;
    let mut cursor = Cursor::at(stream, 6, malformed!("table stream"))?;
    let wide_heaps = cursor.u16()?;
    let present = cursor.u64()?;
    cursor.u64()?;
    let mut rows = [0; TABLE_COUNT];
    for number in (0..TABLE_COUNT).filter(|number| present >> number & 1 == 1) {
        rows[number] = cursor.u32()?;
    }
    if wide_heaps & HAS_EXTRA_WORD != 0 {
        cursor.u32()?;
    }
    let is_wide = |column: Column| match column {
        Column::U16 => false,
        Column::U32 => true,
        _ if is_all_wide => true,
        Column::Text => wide_heaps & 1 != 0,
        Column::Guid => wide_heaps & 2 != 0,
        Column::Blob => wide_heaps & 4 != 0,
        Column::Row(table) => rows[table as usize] > 0xffff,
        Column::Coded(tables) => tables.iter().any(|&table| rows[table as usize] > 0xffff >> tag_bits(tables)),
    };
    let mut layouts: [_; TABLE_COUNT] = std::array::from_fn(|_| TableRows::default());
    // A PDB's later tables, of scopes and variables, are never read.
    for number in (0..=Table::MethodDebugInformation as usize).filter(|&number| rows[number] != 0) {
        if rows[number] > Token::MAX_ROW {
            return Err(cursor.error());
        }
        let table = Table::from_number(number as u32);
        let layout = &mut layouts[number];
        for (index, &column) in table.ok_or(cursor.error())?.columns().iter().enumerate() {
            layout.row_size += if is_wide(column) { 4 } else { 2 };
            layout.offsets[index + 1] = layout.row_size;
        }
        layout.count = rows[number] as usize;
        layout.bytes = cursor.take(layout.count * usize::from(layout.row_size))?;
    }
    Ok(layouts)
}

/// A row that exists. Its methods take a column's position in [`Table::columns`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    metadata: &'a Metadata<'a>,
    pub table: Table,
    /// Counted from 0, in the order of the rows' owners.
    pub index: usize,
}

impl<'a> Row<'a> {
    pub fn token(self) -> Token {
        Token::new(self.table, self.stored_index())
    }

    fn stored_index(self) -> usize {
        self.metadata.order(self.table).map_or(self.index, |order| order.stored_at(self.index))
    }

    #[inline]
    pub fn number(self, column: usize) -> u32 {
        self.metadata.tables[self.table as usize].column(column).at(self.stored_index())
    }

    pub fn text(self, column: usize) -> Result<&'a str> {
        str::from_utf8(self.text_bytes(column)?).map_err(|_| malformed!("name"))
    }

    pub fn text_bytes(self, column: usize) -> Result<&'a [u8]> {
        let bytes =
            Cursor::at(self.metadata.strings, self.number(column) as usize, malformed!("name"))?.terminated()?;
        self.metadata.allowance.spend(bytes.len())?;
        Ok(bytes)
    }

    pub fn blob(self, column: usize) -> Result<&'a [u8]> {
        self.metadata.blob(self.number(column))
    }

    /// None if the column names no GUID.
    pub fn guid(self, column: usize) -> Option<&'a [u8; 16]> {
        self.metadata.guids.as_chunks().0.get((self.number(column) as usize).checked_sub(1)?)
    }

    /// The token in a column that refers to another row. It may be null or dangle.
    pub fn reference(self, column: usize) -> Result<Token> {
        let token = match self.table.columns()[column] {
            Column::Row(table) => Token::decode(&[table], self.number(column)),
            Column::Coded(tables) => Token::decode(tables, self.number(column)),
            _ => None,
        };
        token.ok_or(malformed!("token"))
    }

    pub fn follow(self, column: usize) -> Result<Row<'a>> {
        self.metadata.row(self.reference(column)?)
    }

    /// The rows of [`Row::run`].
    pub fn owned(self, column: usize, table: Table) -> Result<impl ExactSizeIterator<Item = Row<'a>> + use<'a>> {
        let run = self.run(column, table)?;
        // In a damaged file, many runs may cover the same rows.
        self.metadata.allowance.spend(run.len())?;
        Ok(run.map(move |index| Row { table, index, ..self }))
    }

    /// The indices in `table` that this row owns: from its own column up to the next row's.
    pub fn run(self, column: usize, table: Table) -> Result<Range<usize>> {
        let limit = self.metadata.count(table);
        let start_of = |index| (Row { index, ..self }.number(column) as usize).wrapping_sub(1);
        let start = start_of(self.index);
        let end = if self.index + 1 < self.metadata.count(self.table) { start_of(self.index + 1) } else { limit };
        if start <= end && end <= limit { Ok(start..end) } else { Err(malformed!("member list")) }
    }
}
