//! Reads sequence points from a portable PDB, which has the same container as an assembly's metadata.

use hashbrown::HashMap;
use interp_bytecode::{MethodId, NameId};

use super::{Cursor, Image, Metadata, Table, Token};
use crate::error::{Result, malformed};
use crate::names::Names;

/// CIL from `offset` up to the next point comes from this line.
pub struct SequencePoint {
    pub offset: u32,
    pub file: NameId,
    pub line: u32,
}

pub struct Pdb<'a> {
    metadata: Metadata<'a>,
    /// By `Document` row.
    files: HashMap<u32, NameId>,
}

impl<'a> Pdb<'a> {
    /// Gives nothing for a Windows PDB, a damaged one, or that of another build.
    pub fn matching(bytes: &'a [u8], image: &Image) -> Option<Self> {
        let (id, metadata) = (image.pdb_id()?, Metadata::parse(bytes).ok()?);
        metadata.pdb_stream.starts_with(&id).then(|| Self { metadata, files: HashMap::new() })
    }

    /// The method's visible points, in order of offset. It has none if its record is damaged.
    pub fn sequence_points(&mut self, method: MethodId, names: &mut Names) -> Vec<SequencePoint> {
        self.read_points(method, names).unwrap_or_default()
    }

    fn read_points(&mut self, method: MethodId, names: &mut Names) -> Result<Vec<SequencePoint>> {
        let mut points: Vec<SequencePoint> = Vec::new();
        let Ok(row) = self.metadata.row(Token::new(Table::MethodDebugInformation, method.index())) else {
            return Ok(points);
        };
        let mut document = row.number(0);
        let mut cursor = Cursor::new(self.metadata.blob(row.number(1))?, malformed!("sequence points"));
        if cursor.rest().is_empty() {
            return Ok(points);
        }
        let _local_signature = cursor.compressed()?;
        if document == 0 {
            document = cursor.compressed()?;
        }
        let mut last_offset: Option<u32> = None;
        while !cursor.rest().is_empty() {
            let advance = cursor.compressed()?;
            if advance == 0 && last_offset.is_some() {
                document = cursor.compressed()?;
                continue;
            }
            let offset = *last_offset.insert(last_offset.unwrap_or(0).saturating_add(advance));
            let (lines, columns) = (cursor.compressed()?, cursor.compressed()?);
            let hidden = lines == 0 && columns == 0;
            if hidden {
                continue;
            }
            let line = match points.last() {
                Some(previous) => previous.line.wrapping_add_signed(cursor.compressed_signed()?),
                None => cursor.compressed()?,
            };
            let _column = cursor.compressed()?;
            points.push(SequencePoint { offset, file: self.file(document, names)?, line });
        }
        Ok(points)
    }

    /// A document's name is a separator, then the blobs that it joins.
    fn file(&mut self, document: u32, names: &mut Names) -> Result<NameId> {
        if let Some(&file) = self.files.get(&document) {
            return Ok(file);
        }
        let token = Token::decode(&[Table::Document], document).ok_or(malformed!("document"))?;
        let mut cursor = Cursor::new(self.metadata.row(token)?.blob(0)?, malformed!("document"));
        let separator = match cursor.take(1)? {
            [0] => &[],
            separator => separator,
        };
        let mut parts = Vec::new();
        while !cursor.rest().is_empty() {
            parts.push(self.metadata.blob(cursor.compressed()?)?);
        }
        let file = names.shared(&String::from_utf8_lossy(&parts.join(separator)));
        self.files.insert(document, file);
        Ok(file)
    }
}
