//! Imports what hangs off a definition: attributes, type parameters, parameters, properties and events.

use hashbrown::HashSet;
use interp_bytecode::{
    Attribute, AttributeTarget, ByrefMarks, ClassId, Details, Event, FieldId, MethodId, Param, ParamMarks, Property,
    Scope,
};

use super::attributes::{Marks, Meaning};
use super::definitions::method_id;
use super::outlines::class_id;
use super::{Importer, TYPES};
use crate::error::Result;
use crate::metadata::{Row, Table};

/// A column of a method's row.
const PARAM_RUN: usize = 5;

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
        let attributes = self.own_attributes(field)?;
        let is_readonly = self.marks(field)?.is_readonly;
        let (_, modifiers) = self.modified_field_signature(field.blob(2)?)?;
        Ok(Details { attributes, readonly_ref: is_readonly, modifiers, ..Details::default() })
    }

    pub fn byref_marks(&mut self, id: MethodId) -> Result<ByrefMarks> {
        let (method, owner) = (self.method_row(id)?, self.method_outline(id)?.owner);
        let (class, Marks { is_readonly, scope }) = (self.class_row(owner)?, self.marks(method)?);
        let mut marks = ByrefMarks {
            unscoped_this: scope == Scope::Unscoped || self.unscoped_accessors(class)?.contains(&id),
            readonly_this: is_readonly || (self.is_readonly_struct(class)? && !self.may_write_readonly(method)?),
            ..ByrefMarks::default()
        };
        let rows = method.owned(PARAM_RUN, Table::Param)?;
        if rows.len() > 0 {
            marks.params = vec![ParamMarks::default(); self.signature_of(id)?.params.len()];
        }
        for row in rows {
            match param_index(row) {
                None => marks.readonly_ref |= self.marks(row)?.is_readonly,
                Some(index) if index < marks.params.len() => {
                    let Marks { is_readonly, scope } = self.marks(row)?;
                    marks.params[index] = ParamMarks { flags: row.number(0) as u16, scope, readonly_ref: is_readonly };
                }
                Some(_) => {}
            }
        }
        Ok(marks)
    }

    pub fn method_details(&mut self, id: MethodId) -> Result<Details> {
        let method = self.method_row(id)?;
        let attributes = self.own_attributes(method)?;
        let ByrefMarks { unscoped_this, readonly_this, readonly_ref, params } = self.byref_marks(id)?;
        let mut details = Details { attributes, unscoped_this, readonly_this, readonly_ref, ..Details::default() };
        details.attributes.extend(self.type_parameter_attributes(method)?);
        for row in method.listed_in(Table::GenericParam)? {
            details.generics.push(self.generic_param(row)?);
        }
        self.add_params(method, &params, &mut details)?;
        Ok(details)
    }

    fn own_attributes(&mut self, owner: Row<'a>) -> Result<Vec<Attribute>> {
        self.attributes(owner, AttributeTarget::Whole)
    }

    fn type_parameter_attributes(&mut self, owner: Row<'a>) -> Result<Vec<Attribute>> {
        let mut attributes = Vec::new();
        for row in owner.listed_in(Table::GenericParam)? {
            attributes.extend(self.attributes(row, AttributeTarget::TypeParameter(row.number(0) as u16))?);
        }
        Ok(attributes)
    }

    fn add_params(&mut self, method: Row<'a>, marks: &[ParamMarks], details: &mut Details) -> Result<()> {
        let name = self.names.shared("");
        let unnamed =
            |&ParamMarks { flags, scope, readonly_ref }| Param { name, flags, scope, readonly_ref, ..Param::default() };
        details.params = marks.iter().map(unnamed).collect();
        for row in method.owned(PARAM_RUN, Table::Param)? {
            let Some(index) = param_index(row) else {
                details.attributes.extend(self.attributes(row, AttributeTarget::Result)?);
                continue;
            };
            if let Some(param) = details.params.get_mut(index) {
                param.attributes = self.own_attributes(row)?;
                (param.name, param.default) = (self.name(row, 2)?, self.constant(row)?);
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
        let signature = self.signature_of(method_id(method))?;
        let is_init = signature.result == TYPES.void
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

/// None for the row of the result.
fn param_index(param: Row) -> Option<usize> {
    (param.number(1) as usize).checked_sub(1)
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
    let found = member.listed_in(Table::MethodSemantics)?.rfind(|row| row.number(0) == role);
    found.map(|row| row.follow(1).map(method_id)).transpose()
}
