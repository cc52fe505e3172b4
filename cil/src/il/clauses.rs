//! A method's exception clauses (ECMA-335 II.25.4.6), as ranges of operations.

use std::ops::Range;

use interp_bytecode::TypeId;

use crate::error::Result;
use crate::import::Importer;
use crate::metadata::{Cursor, Token};

pub struct Clause {
    pub protected: Range<usize>,
    pub kind: ClauseKind,
    /// Comes after `protected`, once the method is in order.
    pub handler: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClauseKind {
    Catch(TypeId),
    /// The filter runs from here to the start of the handler.
    Filter(usize),
    Finally,
    Fault,
}

impl Clause {
    pub fn filter(&self) -> Option<Range<usize>> {
        match self.kind {
            ClauseKind::Filter(start) => Some(start..self.handler.start),
            _ => None,
        }
    }

    /// Whether its handler starts with the exception on the stack.
    pub fn catches(&self) -> bool {
        matches!(self.kind, ClauseKind::Catch(_) | ClauseKind::Filter(_))
    }

    /// Where the runtime enters it.
    pub fn entries(&self) -> impl Iterator<Item = usize> + use<> {
        self.filter().map(|filter| filter.start).into_iter().chain([self.handler.start])
    }

    pub fn boundaries(&self) -> impl Iterator<Item = usize> + use<> {
        self.entries().chain([self.protected.start, self.protected.end, self.handler.end])
    }
}

pub(super) fn read(
    section: Option<Cursor>,
    importer: &mut Importer,
    index_of: impl Fn(u32) -> Result<usize>,
) -> Result<Vec<Clause>> {
    const FAT: u32 = 0x40;
    let Some(mut cursor) = section else { return Ok(Vec::new()) };
    let header = cursor.u32()?;
    let is_fat = header & FAT != 0;
    let count = if is_fat { (header >> 8) / 24 } else { (header >> 8 & 0xff) / 12 };
    let read_range = |cursor: &mut Cursor| -> Result<Range<usize>> {
        let (start, length) =
            if is_fat { (cursor.u32()?, cursor.u32()?) } else { (cursor.u16()?.into(), cursor.u8()?.into()) };
        let range = index_of(start)?..index_of(start.wrapping_add(length))?;
        if range.is_empty() { Err(cursor.error()) } else { Ok(range) }
    };
    let mut clauses = Vec::new();
    for _ in 0..count {
        let flags = if is_fat { cursor.u32()? } else { cursor.u16()?.into() };
        let (protected, handler) = (read_range(&mut cursor)?, read_range(&mut cursor)?);
        let kind = match (flags, cursor.u32()?) {
            (0, class) => ClauseKind::Catch(importer.type_token(Token(class))?),
            (1, filter) => ClauseKind::Filter(index_of(filter)?),
            (2, _) => ClauseKind::Finally,
            (4, _) => ClauseKind::Fault,
            _ => return Err(cursor.error()),
        };
        let clause = Clause { protected, kind, handler };
        if clause.filter().is_some_and(|filter| filter.is_empty()) {
            return Err(cursor.error());
        }
        // Later passes walk each clause's ranges.
        importer
            .allowance()
            .spend(clause.protected.len() + clause.handler.len() + clause.filter().unwrap_or_default().len())?;
        clauses.push(clause);
    }
    Ok(clauses)
}
