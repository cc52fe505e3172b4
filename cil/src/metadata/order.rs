//! The pointer tables of the uncompressed (`#-`) stream.
//!
//! There, a member that was added late lies at the end of its table, and a pointer table lists the rows in the order
//! of their owners. A token names a row by where it is stored. Everything else here counts in the owners' order.

use super::{Metadata, Table};
use crate::error::{Result, malformed};

const POINTER_TABLES: [(Table, Table); 5] = [
    (Table::FieldPtr, Table::Field),
    (Table::MethodPtr, Table::MethodDef),
    (Table::ParamPtr, Table::Param),
    (Table::EventPtr, Table::Event),
    (Table::PropertyPtr, Table::Property),
];

pub(super) struct Order {
    /// For each index, where its row is stored.
    stored: Vec<usize>,
    /// The reverse. A row that nothing points to has an index past the end.
    indices: Vec<usize>,
}

impl Order {
    /// Gives each table that has pointers its order.
    pub fn apply_all(metadata: &mut Metadata) -> Result<()> {
        for (pointers, table) in POINTER_TABLES {
            if metadata.count(pointers) > 0 {
                let order = Self::read(metadata, pointers, table)?;
                let rows = &mut metadata.tables[table as usize];
                (rows.count, rows.order) = (order.stored.len(), Some(Box::new(order)));
            }
        }
        Ok(())
    }

    fn read(metadata: &Metadata, pointers: Table, table: Table) -> Result<Self> {
        let mut order = Self { stored: Vec::new(), indices: vec![usize::MAX; metadata.count(table)] };
        for pointer in metadata.rows(pointers) {
            let stored = pointer.follow(0)?.index;
            if order.indices[stored] != usize::MAX {
                return Err(malformed!("pointer table"));
            }
            order.indices[stored] = pointer.index;
            order.stored.push(stored);
        }
        Ok(order)
    }

    pub fn stored_at(&self, index: usize) -> usize {
        self.stored[index]
    }

    pub fn index_of(&self, stored: usize) -> usize {
        self.indices.get(stored).copied().unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metadata::Token;

    /// Metadata with only the `#-` stream: a pointer table, and fields whose flags are 1, 2 and 3.
    fn metadata_with(pointers: [u16; 3]) -> Vec<u8> {
        let present: u64 = 1 << Table::FieldPtr as u32 | 1 << Table::Field as u32;
        let mut tables = [&[0; 8][..], &present.to_le_bytes(), &[0; 8], &[3, 0, 0, 0], &[3, 0, 0, 0]].concat();
        tables.extend(pointers.into_iter().chain([1, 0, 0, 2, 0, 0, 3, 0, 0]).flat_map(u16::to_le_bytes));
        let stream_header = [&[32, 0, 0, 0][..], &(tables.len() as u32).to_le_bytes(), b"#-\0\0"].concat();
        [&b"BSJB"[..], &[0; 14], &[1, 0], &stream_header, &tables].concat()
    }

    #[test]
    fn rows_come_in_the_order_of_their_pointers_and_keep_their_tokens() -> Result<()> {
        let bytes = metadata_with([3, 1, 2]);
        let metadata = Metadata::parse(&bytes)?;
        assert_eq!(metadata.rows(Table::Field).map(|row| row.number(0)).collect::<Vec<_>>(), [3, 1, 2]);
        let token = Token::new(Table::Field, 0);
        let row = metadata.row(token)?;
        assert_eq!((row.index, row.number(0), row.token()), (1, 1, token));
        Ok(())
    }

    #[test]
    fn a_row_that_is_listed_twice_is_refused() {
        assert_eq!(Metadata::parse(&metadata_with([1, 1, 2])).err(), Some(malformed!("pointer table")));
    }
}
