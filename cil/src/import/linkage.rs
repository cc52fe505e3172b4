//! What a module says of other assemblies: their names, and which of their classes it forwards or takes for value types.

use interp_bytecode::{Details, DetailsId, Identity, ModuleData, TypeId};

use super::Importer;
use super::types::full_name;
use crate::error::Result;
use crate::metadata::{Row, Table};

impl Importer<'_> {
    /// Comes last, since any method's code may have shown a class to be a value type.
    pub fn finish(mut self) -> Result<ModuleData> {
        let mut forwards = Vec::new();
        for row in self.metadata.rows(Table::ExportedType) {
            forwards.extend(self.forwarded(row)?);
        }
        let identities = self.identities()?;
        let version_id = self.metadata.rows(Table::Module).next().and_then(|module| module.guid(2));
        let version_id = version_id.map(|bytes| self.builder.blob(bytes));
        let mut data = self.builder.finish();
        let id = *data.header.details.get_or_insert_with(|| {
            data.details.push(Details::default());
            DetailsId(data.details.len() as u32 - 1)
        });
        let details = &mut data.details[id.index()];
        (details.forwards, details.identities, details.version_id) = (forwards, identities, version_id);
        details.value_types = self.extern_values.into_iter().collect();
        Ok(data)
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
    fn identity(&mut self, row: Row, first: usize) -> Result<Identity> {
        let (key, culture) = (row.blob(first + 5)?, row.text(first + 7)?);
        self.allowance.spend(key.len())?;
        Ok(Identity {
            name: self.name(row, first + 6)?,
            version: [0, 1, 2, 3].map(|part| row.number(first + part) as u16),
            culture: (!culture.is_empty()).then(|| self.builder.name(culture)),
            key: (!key.is_empty()).then(|| self.builder.blob(key)),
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
        let assembly = self.name(outermost.follow(HOME)?, 6)?;
        Ok(Some(self.named_type(assembly, &name)))
    }
}
