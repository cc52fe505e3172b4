//! Checks that a module's definitions agree with one another, which no single record can show.

use super::{File, Result, Table};
use crate::{Details, DetailsId, ModuleData};

impl File {
    pub fn check_members(&self, data: &ModuleData) -> Result<()> {
        let details = |id: Option<DetailsId>| id.map(|id| &data.details[id.index()]);
        let has_method_parts =
            |it: &Details| !it.generics.is_empty() || !it.params.is_empty() || it.unscoped_this || it.readonly_this;
        let has_class_parts = |it: &Details| !it.properties.is_empty() || !it.events.is_empty();
        let has_module_parts = |it: &Details| {
            !it.forwards.is_empty()
                || !it.value_types.is_empty()
                || !it.identities.is_empty()
                || it.version_id.is_some()
        };
        let has_field_parts = |it: &Details| !it.modifiers.is_empty();
        let has_member_parts = |it: &Details| has_method_parts(it) || has_field_parts(it) || it.readonly_ref;
        let suits_module = |it: &Details| !has_member_parts(it) && !has_class_parts(it);
        let suits_class = |it: &Details| !has_member_parts(it) && !has_module_parts(it);
        let suits_field = |it: &Details| !has_method_parts(it) && !has_class_parts(it) && !has_module_parts(it);
        let suits_method = |it: &Details| !has_field_parts(it) && !has_class_parts(it) && !has_module_parts(it);

        self.require(details(data.header.details).is_none_or(suits_module), Table::Header, 0, "details of a module")?;
        for (id, field) in (0..).zip(&data.fields) {
            self.require(details(field.details).is_none_or(suits_field), Table::Fields, id, "details of a field")?;
        }
        let (mut next_field, mut next_method) = (0, 0);
        for (id, class) in (0..).zip(&data.classes) {
            let require = |holds, what| self.require(holds, Table::Classes, id, what);
            require(details(class.details).is_none_or(suits_class), "details of a class")?;
            require((class.fields.start, class.methods.start) == (next_field, next_method), "class (member order)")?;
            (next_field, next_method) = (class.fields.end, class.methods.end);
        }
        let mut next_body = 0;
        for (id, method) in (0..).zip(&data.methods) {
            let require = |holds, what| self.require(holds, Table::Methods, id, what);
            require(data.classes[method.owner.index()].methods.contains(&id), "method (wrong class)")?;
            let signature = &data.signatures[method.signature.index()];
            let suits = |it: &Details| suits_method(it) && [0, signature.params.len()].contains(&it.params.len());
            require(details(method.details).is_none_or(suits), "details of a method")?;
            if let Some(body) = method.body {
                require(body.0 == next_body, "method (body order)")?;
                next_body += 1;
                let arguments = usize::from(signature.has_this) + signature.params.len();
                require(data.bodies[body.index()].registers.len() >= arguments, "body (too few registers)")?;
            }
        }
        Ok(())
    }

    fn require(&self, holds: bool, table: Table, index: u32, what: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.record(table, index)?.malformed(what)) }
    }
}
