//! Gives instructions their source lines. The PDB is not looked at until some are asked for.

use interp_bytecode::{Label, LinePoint, MethodId};

use crate::error::Result;
use crate::import::Importer;
use crate::metadata::{Pdb, SequencePoint, Table};

pub enum Lines<'a> {
    /// With the PDB that came beside the assembly, if one did.
    Unopened(Option<&'a [u8]>),
    Open(Box<Pdb<'a>>),
    Absent,
}

impl<'a> Lines<'a> {
    /// Opens the PDB, if there is one.
    pub fn are_absent(&mut self, importer: &Importer<'a>) -> bool {
        if let Self::Unopened(given) = *self {
            *self = open(given, importer).map_or(Self::Absent, |pdb| Self::Open(Box::new(pdb)));
        }
        matches!(self, Self::Absent)
    }

    /// `offsets` says where in the method's CIL each instruction came from.
    pub fn of(&mut self, importer: &mut Importer<'a>, method: MethodId, offsets: &[u32]) -> Result<Vec<LinePoint>> {
        let (false, Self::Open(pdb)) = (self.are_absent(importer), self) else { return Ok(Vec::new()) };
        let stored = importer.metadata.nth(Table::MethodDef, method.index())?.token().index();
        Ok(line_points(offsets, &pdb.sequence_points(MethodId(stored as u32), &mut importer.names)))
    }
}

fn open<'a>(given: Option<&'a [u8]>, importer: &Importer<'a>) -> Option<Pdb<'a>> {
    let image = &importer.image;
    let embedded = || Pdb::matching(importer.arena.alloc_slice_copy(&image.embedded_pdb()?), image);
    given.and_then(|bytes| Pdb::matching(bytes, image)).or_else(embedded)
}

fn line_points(offsets: &[u32], points: &[SequencePoint]) -> Vec<LinePoint> {
    let mut lines: Vec<LinePoint> = Vec::new();
    if points.is_empty() {
        return lines;
    }
    for (index, &offset) in offsets.iter().enumerate() {
        // Code before the first point belongs to it.
        let SequencePoint { file, line, .. } =
            points[points.partition_point(|point| point.offset <= offset).max(1) - 1];
        if lines.last().is_none_or(|last| (last.file, last.line) != (file, line)) {
            lines.push(LinePoint { start: Label(index as u32), file, line });
        }
    }
    lines
}
