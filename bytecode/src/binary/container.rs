//! What a built file holds beside its own module: the assemblies that are linked in, and named sections.

use super::{File, FormatError, Result, Table};
use crate::Section;

/// How many linked assemblies a file may have, and how many sections.
const MAX_PARTS: u32 = 4096;

struct SectionRecord<'a> {
    name: &'a str,
    is_cache: bool,
    content: &'a [u8],
}

impl File {
    pub fn linked(&self) -> impl Iterator<Item = (&str, &[u8])> {
        (0..self.count(Table::Linked)).filter_map(|index| self.linked_record(index).ok())
    }

    pub fn section(&self, name: &str) -> Option<&[u8]> {
        self.section_records().find(|section| section.name == name).map(|section| section.content)
    }

    /// Opens a copy of one of [`File::linked`].
    pub(crate) fn open_linked(&self, bytes: &[u8]) -> Result<Self> {
        let module = Self::open(bytes.to_vec().into())?;
        if module.count(Table::Linked) > 0 {
            return Err(self.record(Table::Linked, 0)?.malformed("linked assembly (it has others linked in)"));
        }
        Ok(module)
    }

    pub(super) fn decoded_sections(&self) -> Vec<Section> {
        let owned = |SectionRecord { name, is_cache, content }| Section {
            name: name.to_owned(),
            is_cache,
            content: content.to_vec(),
        };
        self.section_records().map(owned).collect()
    }

    /// Reads the start of every record, so that listing them cannot fail later. Their contents are not touched.
    pub(super) fn check_container(&self) -> Result<()> {
        for table in [Table::Linked, Table::Sections] {
            if self.count(table) > MAX_PARTS {
                return Err(self.record(table, 0)?.malformed("file (more than 4096 linked assemblies or sections)"));
            }
        }
        for index in 0..self.count(Table::Linked) {
            self.linked_record(index)?;
        }
        for index in 0..self.count(Table::Sections) {
            let SectionRecord { name, is_cache, .. } = self.section_record(index)?;
            if !is_cache && !Section::ESSENTIAL.contains(&name) {
                return Err(FormatError::UnknownSection { name: name.to_owned() });
            }
        }
        Ok(())
    }

    fn linked_record(&self, index: u32) -> Result<(&str, &[u8])> {
        let mut record = self.record(Table::Linked, index)?;
        Ok((self.name(record.read()?)?, record.rest))
    }

    fn section_record(&self, index: u32) -> Result<SectionRecord<'_>> {
        let mut record = self.record(Table::Sections, index)?;
        Ok(SectionRecord { name: self.name(record.read()?)?, is_cache: record.read()?, content: record.rest })
    }

    fn section_records(&self) -> impl Iterator<Item = SectionRecord<'_>> {
        (0..self.count(Table::Sections)).filter_map(|index| self.section_record(index).ok())
    }
}
