//! Imports what hangs off a definition: attributes, type parameters, parameters, properties and events.

use hashbrown::HashSet;
use interp_bytecode::{Attribute, AttributeTarget, ClassId, Details, Event, FieldId, MethodId, Param, Property, Scope};

use super::Importer;
use super::attributes::{Marks, Meaning};
use super::definitions::method_id;
use super::outlines::{class_id, declaring_class};
use crate::error::Result;
use crate::metadata::{Row, Table};

const SETTER: u32 = 0x01;
const GETTER: u32 = 0x02;
const ADDER: u32 = 0x08;
const REMOVER: u32 = 0x10;

impl<'a> Importer<'a> {
    pub fn class_details(&mut self, id: ClassId) -> Result<Details> {
        let class = self.class_row(id)?;
        let mut details = Details { attributes: self.own_attributes(class)?, ..Details::default() };
        details.attributes.extend(self.type_parameter_attributes(class)?);
        for row in mapped_rows(class, Table::PropertyMap, Table::Property)? {
            let (name, attributes) = (self.name(row, 1)?, self.own_attributes(row)?);
            let (getter, setter) = (accessor(row, GETTER)?, accessor(row, SETTER)?);
            details.properties.push(Property { name, getter, setter, attributes });
        }
        for row in mapped_rows(class, Table::EventMap, Table::Event)? {
            let (name, attributes) = (self.name(row, 1)?, self.own_attributes(row)?);
            let ty = self.type_token(row.reference(2)?)?;
            let (adder, remover) = (accessor(row, ADDER)?, accessor(row, REMOVER)?);
            details.events.push(Event { name, ty, adder, remover, attributes });
        }
        Ok(details)
    }

    pub fn field_details(&mut self, id: FieldId) -> Result<Details> {
        let field = self.metadata.nth(Table::Field, id.index())?;
        let Marks { attributes, is_readonly, .. } = self.attributes(field, AttributeTarget::Whole)?;
        let (_, modifiers) = self.modified_field_signature(field.blob(2)?)?;
        Ok(Details { attributes, readonly_ref: is_readonly, modifiers, ..Details::default() })
    }

    pub fn method_details(&mut self, id: MethodId) -> Result<Details> {
        let method = self.method_row(id)?;
        let class = declaring_class(method)?;
        let Marks { attributes, is_readonly, scope } = self.attributes(method, AttributeTarget::Whole)?;
        let mut details = Details {
            attributes,
            unscoped_this: scope == Scope::Unscoped || self.unscoped_accessors(class)?.contains(&id),
            readonly_this: is_readonly || (self.is_readonly_struct(class)? && !self.may_write_readonly(method)?),
            ..Details::default()
        };
        details.attributes.extend(self.type_parameter_attributes(method)?);
        for row in method.listed_in(Table::GenericParam)? {
            details.generics.push(self.generic_param(row)?);
        }
        self.add_params(method, &mut details)?;
        Ok(details)
    }

    fn own_attributes(&mut self, owner: Row<'a>) -> Result<Vec<Attribute>> {
        Ok(self.attributes(owner, AttributeTarget::Whole)?.attributes)
    }

    fn type_parameter_attributes(&mut self, owner: Row<'a>) -> Result<Vec<Attribute>> {
        let mut attributes = Vec::new();
        for row in owner.listed_in(Table::GenericParam)? {
            attributes.extend(self.attributes(row, AttributeTarget::TypeParameter(row.number(0) as u16))?.attributes);
        }
        Ok(attributes)
    }

    fn add_params(&mut self, method: Row<'a>, details: &mut Details) -> Result<()> {
        let rows = method.owned(5, Table::Param)?;
        if rows.len() == 0 {
            return Ok(());
        }
        let unnamed = Param { name: self.builder.name(""), ..Param::default() };
        details.params = vec![unnamed; self.signature_of(method_id(method))?.params.len()];
        for row in rows {
            // Position 0 is the result.
            let position = row.number(1) as usize;
            if position == 0 {
                let result = self.attributes(row, AttributeTarget::Result)?;
                details.readonly_ref |= result.is_readonly;
                details.attributes.extend(result.attributes);
            } else if let Some(param) = details.params.get_mut(position - 1) {
                let Marks { attributes, is_readonly, scope } = self.attributes(row, AttributeTarget::Whole)?;
                let (name, flags, default) = (self.name(row, 2)?, row.number(0) as u16, self.constant(row)?);
                *param = Param { name, flags, scope, readonly_ref: is_readonly, default, attributes };
            }
        }
        Ok(())
    }

    fn is_readonly_struct(&mut self, class: Row) -> Result<bool> {
        if let Some(&known) = self.readonly_classes.get(&class_id(class)) {
            return Ok(known);
        }
        let is_readonly = self.is_marked(class, Meaning::ReadOnly)?;
        self.readonly_classes.insert(class_id(class), is_readonly);
        Ok(is_readonly)
    }

    /// Whether a method of a `readonly` struct makes no promise about `this`. Only constructors and `init` accessors
    /// write to it, and a required modifier on the result marks the latter.
    fn may_write_readonly(&mut self, method: Row) -> Result<bool> {
        let void = self.common.void;
        let signature = self.signature_of(method_id(method))?;
        let is_init = signature.result == void
            && signature.modifiers.iter().any(|modifier| modifier.is_required && modifier.position == 0);
        Ok(!signature.has_this || is_init || method.text(3)? == ".ctor")
    }

    fn unscoped_accessors(&mut self, class: Row) -> Result<&HashSet<MethodId>> {
        if !self.unscoped_accessors.contains_key(&class_id(class)) {
            let mut accessors = HashSet::new();
            for property in mapped_rows(class, Table::PropertyMap, Table::Property)? {
                if self.is_marked(property, Meaning::Scope(Scope::Unscoped))? {
                    for role in property.listed_in(Table::MethodSemantics)? {
                        accessors.insert(method_id(role.follow(1)?));
                    }
                }
            }
            self.unscoped_accessors.insert(class_id(class), accessors);
        }
        Ok(&self.unscoped_accessors[&class_id(class)])
    }
}

/// A class's properties or events, which it owns by way of a row in `map`.
fn mapped_rows(class: Row<'_>, map: Table, table: Table) -> Result<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    for entry in class.listed_in(map)? {
        rows.extend(entry.owned(1, table)?);
    }
    Ok(rows)
}

fn accessor(member: Row, role: u32) -> Result<Option<MethodId>> {
    let found = member.listed_in(Table::MethodSemantics)?.into_iter().rfind(|row| row.number(0) == role);
    found.map(|row| row.follow(1).map(method_id)).transpose()
}
