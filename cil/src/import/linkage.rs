//! What a module says of itself and of other assemblies: their names, and which of their classes it forwards.

use interp_bytecode::{AttributeTarget, Details, Identity, TypeId};

use super::types::full_name;
use super::{Importer, manifest};
use crate::error::Result;
use crate::metadata::{Row, Table};

impl<'a> Importer<'a> {
    /// All but the value types, which take a search of every signature.
    pub fn module_details(&mut self) -> Result<Details> {
        let mut details = Details { identities: self.identities()?, ..Details::default() };
        if let Some(module) = self.metadata.rows(Table::Module).next() {
            details.version_id = module.guid(2).map(|bytes| self.blobs.add(bytes));
            details.attributes = self.attributes(module, AttributeTarget::Module)?;
        }
        details.attributes.extend(self.attributes(manifest(self.metadata)?, AttributeTarget::Whole)?);
        for row in self.metadata.rows(Table::ExportedType) {
            details.forwards.extend(self.forwarded(row)?);
        }
        Ok(details)
    }

    fn identities(&mut self) -> Result<Vec<Identity>> {
        let mut identities = Vec::new();
        for row in self.metadata.rows(Table::Assembly).take(1) {
            let own = self.identity(row, 1)?;
            if own.culture.is_some() || own.key.is_some() {
                identities.push(own);
            }
        }
        for row in self.metadata.rows(Table::AssemblyRef) {
            identities.push(self.identity(row, 0)?);
        }
        Ok(identities)
    }

    /// Both tables have the version's four columns, then flags, key, name and culture.
    fn identity(&mut self, row: Row<'a>, first: usize) -> Result<Identity> {
        let (key, culture) = (row.blob(first + 5)?, row.text(first + 7)?);
        self.allowance.spend(key.len())?;
        Ok(Identity {
            name: self.assembly_name(row, first + 6)?,
            version: [0, 1, 2, 3].map(|part| row.number(first + part) as u16),
            culture: (!culture.is_empty()).then(|| self.names.shared(culture)),
            key: (!key.is_empty()).then(|| self.blobs.add(key)),
        })
    }

    /// None for a class in another file of this assembly, which .NET does not load either.
    fn forwarded(&mut self, row: Row) -> Result<Option<TypeId>> {
        const NAME: usize = 2;
        const HOME: usize = 4;
        let (name, outermost) = full_name(row, NAME, |row| {
            (row.reference(HOME)?.table() == Some(Table::ExportedType)).then(|| row.follow(HOME)).transpose()
        })?;
        if outermost.reference(HOME)?.table() != Some(Table::AssemblyRef) {
            return Ok(None);
        }
        let assembly = self.assembly_name(outermost.follow(HOME)?, 6)?;
        Ok(Some(self.named_type(assembly, &name)))
    }
}
