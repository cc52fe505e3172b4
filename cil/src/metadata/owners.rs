//! Finds the rows that belong to another row by binary search, so that no table has to be read through.

use std::cell::OnceCell;
use std::ops::Range;

use super::schema::Column;
use super::{ColumnValues, Cursor, Metadata, Row, TABLE_COUNT, Table};
use crate::error::{Result, malformed};

/// How to go through each table in the order of its rows' owners.
pub(super) struct OwnerOrders {
    /// A bit for each table that is stored so. One that is set wrongly hides rows, as it does on .NET.
    sorted: u64,
    /// For each other table, its rows' indices. They are sorted on first use.
    indices: [OnceCell<Box<[u32]>>; TABLE_COUNT],
}

impl OwnerOrders {
    pub fn new(table_stream: &[u8], is_compressed: bool) -> Result<Self> {
        const SORTED_AT: usize = 16;
        // The other stream is that of a file which has been added to.
        let sorted =
            if is_compressed { Cursor::at(table_stream, SORTED_AT, malformed!("table stream"))?.u64()? } else { 0 };
        Ok(Self { sorted, indices: [const { OnceCell::new() }; TABLE_COUNT] })
    }
}

/// The column that says whose a row is.
fn owner_column(table: Table) -> usize {
    match table {
        Table::Constant | Table::FieldLayout | Table::FieldRva | Table::ImplMap => 1,
        Table::ClassLayout | Table::GenericParam | Table::MethodSemantics => 2,
        _ => 0,
    }
}

fn index_at(indices: Option<&[u32]>, place: usize) -> usize {
    indices.map_or(place, |all| all[place] as usize)
}

impl ColumnValues<'_> {
    /// How many of the first `count` values, which are sorted, are less than `key`.
    fn count_below(self, key: u32, count: usize) -> usize {
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = (low + high) / 2;
            if self.at(middle) < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}

impl<'a> Row<'a> {
    /// The rows of `table` that name this one as their owner, in their order.
    #[inline]
    pub fn listed_in(
        self,
        table: Table,
    ) -> Result<impl DoubleEndedIterator<Item = Row<'a>> + ExactSizeIterator + use<'a>> {
        let (metadata, indices) = (self.metadata, self.metadata.indices_by_owner(table));
        let nth = move |place| Row { metadata, table, index: index_at(indices, place) };
        Ok(self.places_in(table, indices)?.map(nth))
    }

    /// Where its rows are, in the order of their owners.
    #[inline(never)]
    fn places_in(self, table: Table, indices: Option<&[u32]>) -> Result<Range<usize>> {
        let (metadata, column) = (self.metadata, owner_column(table));
        let count = metadata.count(table);
        if count == 0 {
            return Ok(0..0);
        }
        let key = match table.columns()[column] {
            Column::Row(owners) => self.token().encode(&[owners]),
            Column::Coded(owners) => self.token().encode(owners),
            _ => None,
        };
        let key = key.ok_or(malformed!("token"))?;
        // Neither these tables nor that of classes has a pointer table, so their rows are stored at their indices.
        let owners = metadata.tables[table as usize].column(column);
        let first = match indices {
            None => owners.count_below(key, count),
            Some(indices) => indices.partition_point(|&index| owners.at(index as usize) < key),
        };
        let end = (first..count).find(|&place| owners.at(index_at(indices, place)) != key).unwrap_or(count);
        metadata.allowance.spend(end - first)?;
        Ok(first..end)
    }

    /// The row of `table` whose [run](Row::run) in `column` holds this one. [`Metadata::check_runs`] must have passed.
    pub fn run_owner(self, table: Table, column: usize) -> Result<Row<'a>> {
        // Rows are counted from 1 there.
        let starts = self.metadata.tables[table as usize].column(column);
        let starting_by_here = starts.count_below(self.index as u32 + 2, self.metadata.count(table));
        self.metadata.nth(table, starting_by_here.wrapping_sub(1))
    }
}

impl Metadata<'_> {
    /// Checks that each row of `members` is in the run of exactly one row of `table`.
    pub fn check_runs(&self, table: Table, column: usize, members: Table) -> Result<()> {
        let starts = || self.rows(table).map(|row| row.number(column) as usize);
        let is_sound = starts().next() == Some(1) && starts().chain([self.count(members) + 1]).is_sorted();
        if is_sound { Ok(()) } else { Err(malformed!("member list")) }
    }

    /// None if the table is stored in that order.
    #[inline]
    fn indices_by_owner(&self, table: Table) -> Option<&[u32]> {
        if self.by_owner.sorted >> table as u32 & 1 == 1 {
            return None;
        }
        Some(self.sorted_indices(table))
    }

    #[cold]
    fn sorted_indices(&self, table: Table) -> &[u32] {
        self.by_owner.indices[table as usize].get_or_init(|| {
            let mut rows: Vec<_> = self.rows(table).map(|row| (row.number(owner_column(table)), row.index)).collect();
            rows.sort_unstable();
            rows.into_iter().map(|(_, index)| index as u32).collect()
        })
    }
}
