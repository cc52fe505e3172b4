//! What a module says of other assemblies' classes: those that it forwards, and those that it takes for value types.

use interp_bytecode::{Details, DetailsId, ModuleData, TypeId};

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
        let mut data = self.builder.finish();
        let id = *data.header.details.get_or_insert_with(|| {
            data.details.push(Details::default());
            DetailsId(data.details.len() as u32 - 1)
        });
        data.details[id.index()].forwards = forwards;
        data.details[id.index()].value_types = self.extern_values.into_iter().collect();
        Ok(data)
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
