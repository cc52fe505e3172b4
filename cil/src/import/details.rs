//! Imports what hangs off the definitions: attributes, type parameters, parameters, constants, properties and events.

use std::mem::take;

use hashbrown::{HashMap, HashSet};
use interp_bytecode::{
    Attribute, AttributeTarget, Constant, Details, DetailsId, Event, GenericParam, MethodId, Param, Primitive,
    Property, Scope,
};

use super::Importer;
use super::types::{CLASS, primitive};
use crate::error::{Result, malformed};
use crate::metadata::{Cursor, Row, Table, Token};

/// The attributes that the translation itself understands, and the rest. Reflection shows them all, except that the
/// base library keeps only those that programs ask for.
#[derive(Clone, Copy)]
enum Meaning {
    ReferenceAssembly,
    ByRefLike,
    InlineArray,
    Scope(Scope),
    ReadOnly,
    /// Mostly compilers and debuggers read it.
    Bookkeeping,
    Other,
}

fn meaning(class: &str) -> Meaning {
    match class.strip_prefix("System.Runtime.CompilerServices.").and_then(|name| name.strip_suffix("Attribute")) {
        Some("ReferenceAssembly") => Meaning::ReferenceAssembly,
        Some("IsByRefLike") => Meaning::ByRefLike,
        Some("InlineArray") => Meaning::InlineArray,
        Some("IsReadOnly" | "RequiresLocation") => Meaning::ReadOnly,
        Some("ScopedRef") => Meaning::Scope(Scope::Scoped),
        Some("Nullable" | "NullableContext" | "NullablePublicOnly") => Meaning::Bookkeeping,
        Some("CompilerGenerated" | "TupleElementNames") => Meaning::Bookkeeping,
        _ if class == "System.Diagnostics.CodeAnalysis.UnscopedRefAttribute" => Meaning::Scope(Scope::Unscoped),
        _ if class.starts_with("System.Diagnostics.Debugger") => Meaning::Bookkeeping,
        _ => Meaning::Other,
    }
}

/// Gathers details by the row that they belong to, since the metadata keeps each sort in a table of its own.
struct Collector<'i, 'a> {
    importer: &'i mut Importer<'a>,
    details: HashMap<Token, Details>,
    /// By `Param` row.
    params: Vec<Param>,
    /// The `readonly` structs.
    readonly_classes: HashSet<usize>,
}

pub(super) fn import(importer: &mut Importer) -> Result<()> {
    let params = vec![Param::default(); importer.metadata.count(Table::Param)];
    let mut collector = Collector { importer, details: HashMap::new(), params, readonly_classes: HashSet::new() };
    collector.attributes()?;
    collector.constants()?;
    collector.generic_params()?;
    collector.params()?;
    collector.methods_of_readonly_structs()?;
    collector.properties_and_events()?;
    collector.field_modifiers()?;
    collector.attach();
    Ok(())
}

impl Collector<'_, '_> {
    fn of(&mut self, owner: Token) -> &mut Details {
        self.details.entry(owner).or_default()
    }

    fn attributes(&mut self) -> Result<()> {
        let mut meanings = HashMap::new();
        for row in self.importer.metadata.rows(Table::CustomAttribute) {
            let (parent, constructor) = (row.follow(0)?, row.reference(1)?);
            let callee = self.importer.callee(constructor)?;
            let meaning = *meanings
                .entry(constructor)
                .or_insert_with(|| meaning(self.importer.class_name(callee.reference.owner)));
            if let Meaning::ReadOnly = meaning {
                self.mark_readonly(parent);
            }
            let classes = &mut self.importer.builder.data.classes;
            match (meaning, parent.table) {
                (Meaning::ReferenceAssembly, Table::Assembly) => self.importer.is_reference_assembly = true,
                (Meaning::ByRefLike, Table::TypeDef) => classes[parent.index].byref_like = true,
                (Meaning::InlineArray, Table::TypeDef) => {
                    classes[parent.index].inline_length = Cursor::at(row.blob(2)?, 2, "attribute")?.u32()?;
                }
                (Meaning::Scope(scope), Table::Param) => self.params[parent.index].scope = scope,
                (Meaning::Scope(Scope::Unscoped), Table::MethodDef | Table::Property) => {
                    self.of(parent.token()).unscoped_this = true;
                }
                _ => {}
            }
            if !self.importer.is_corelib || matches!(meaning, Meaning::Other | Meaning::ReadOnly) {
                let constructor = self.importer.method_id(&callee, None);
                let arguments = self.importer.builder.blob(row.blob(2)?);
                self.add_attribute(parent, Attribute { constructor, arguments, target: AttributeTarget::Whole })?;
            }
        }
        Ok(())
    }

    fn add_attribute(&mut self, parent: Row, attribute: Attribute) -> Result<()> {
        let (owner, target) = match parent.table {
            Table::Param => {
                self.params[parent.index].attributes.push(attribute);
                return Ok(());
            }
            Table::Module => (Token::new(Table::Assembly, 0), AttributeTarget::Module),
            Table::GenericParam => (parent.follow(2)?.token(), AttributeTarget::TypeParameter(parent.number(0) as u16)),
            _ => (parent.token(), AttributeTarget::Whole),
        };
        self.of(owner).attributes.push(Attribute { target, ..attribute });
        Ok(())
    }

    fn mark_readonly(&mut self, row: Row) {
        match row.table {
            Table::TypeDef => _ = self.readonly_classes.insert(row.index),
            Table::MethodDef => self.of(row.token()).readonly_this = true,
            Table::Field => self.of(row.token()).readonly_ref = true,
            Table::Param => self.params[row.index].readonly_ref = true,
            _ => {}
        }
    }

    /// Only constructors and `init` accessors write to one. A required modifier on the result marks the latter.
    fn methods_of_readonly_structs(&mut self) -> Result<()> {
        for row in self.importer.metadata.rows(Table::MethodDef) {
            let data = &self.importer.builder.data;
            let method = &data.methods[row.index];
            let signature = &data.signatures[method.signature.index()];
            if !signature.has_this || !self.readonly_classes.contains(&method.owner.index()) {
                continue;
            }
            let is_init = signature.result == self.importer.common.void
                && signature.modifiers.iter().any(|modifier| modifier.is_required && modifier.position == 0);
            if !is_init && self.importer.text(method.name) != ".ctor" {
                self.of(row.token()).readonly_this = true;
            }
        }
        Ok(())
    }

    fn field_modifiers(&mut self) -> Result<()> {
        for row in self.importer.metadata.rows(Table::Field) {
            let (_, modifiers) = self.importer.modified_field_signature(row.blob(2)?)?;
            if !modifiers.is_empty() {
                self.of(row.token()).modifiers = modifiers;
            }
        }
        Ok(())
    }

    fn constants(&mut self) -> Result<()> {
        for row in self.importer.metadata.rows(Table::Constant) {
            let (element_type, parent, bytes) = (row.number(0) as u8, row.follow(1)?, row.blob(2)?);
            let constant = match primitive(element_type) {
                None if element_type == CLASS => Constant::Null,
                Some(Primitive::String) => Constant::String(self.importer.literal(bytes)),
                Some(number) if bytes.len() <= 8 => {
                    Constant::Bits(number, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
                }
                _ => return Err(malformed("constant")),
            };
            match parent.table {
                Table::Field => self.importer.builder.data.fields[parent.index].constant = Some(constant),
                Table::Param => self.params[parent.index].default = Some(constant),
                _ => {}
            }
        }
        Ok(())
    }

    fn generic_params(&mut self) -> Result<()> {
        let metadata = self.importer.metadata;
        let mut constraints = vec![Vec::new(); metadata.count(Table::GenericParam)];
        for row in metadata.rows(Table::GenericParamConstraint) {
            constraints[row.follow(0)?.index].push(self.importer.type_token(row.reference(1)?)?);
        }
        for (row, constraints) in metadata.rows(Table::GenericParam).zip(constraints) {
            let param = GenericParam { name: self.importer.name(row, 3)?, flags: row.number(1) as u16, constraints };
            let owner = row.follow(2)?;
            if owner.table == Table::TypeDef {
                let generics = &mut self.importer.builder.data.classes[owner.index].generics;
                *generics.get_mut(row.number(0) as usize).ok_or(malformed("type parameter"))? = param;
            } else {
                self.of(owner.token()).generics.push(param);
            }
        }
        Ok(())
    }

    fn params(&mut self) -> Result<()> {
        let metadata = self.importer.metadata;
        let unnamed = Param { name: self.importer.builder.name(""), ..Param::default() };
        for method in metadata.rows(Table::MethodDef) {
            let data = &self.importer.builder.data;
            let count = data.signatures[data.methods[method.index].signature.index()].params.len();
            let rows = method.run(5, Table::Param)?;
            if rows.is_empty() {
                continue;
            }
            let mut params = vec![unnamed.clone(); count];
            for index in rows {
                let row = metadata.nth(Table::Param, index)?;
                // Position 0 is the result.
                if let Some(param) = params.get_mut((row.number(1) as usize).wrapping_sub(1)) {
                    let name = self.importer.name(row, 2)?;
                    *param = Param { name, flags: row.number(0) as u16, ..take(&mut self.params[index]) };
                } else if row.number(1) == 0 {
                    let (result, details) = (take(&mut self.params[index]), self.of(method.token()));
                    details.readonly_ref |= result.readonly_ref;
                    let on_result = |attribute| Attribute { target: AttributeTarget::Result, ..attribute };
                    details.attributes.extend(result.attributes.into_iter().map(on_result));
                }
            }
            if count > 0 {
                self.of(method.token()).params = params;
            }
        }
        Ok(())
    }

    fn properties_and_events(&mut self) -> Result<()> {
        const SETTER: u32 = 0x01;
        const GETTER: u32 = 0x02;
        const ADDER: u32 = 0x08;
        const REMOVER: u32 = 0x10;
        let metadata = self.importer.metadata;
        let mut accessors = HashMap::new();
        for row in metadata.rows(Table::MethodSemantics) {
            let (method, member) = (row.follow(1)?, row.reference(2)?);
            accessors.insert((member, row.number(0)), MethodId(method.index as u32));
            if self.details.get(&member).is_some_and(|details| details.unscoped_this) {
                self.of(method.token()).unscoped_this = true;
            }
        }
        for (map, table) in [(Table::PropertyMap, Table::Property), (Table::EventMap, Table::Event)] {
            for entry in metadata.rows(map) {
                let class = entry.follow(0)?.token();
                for index in entry.run(1, table)? {
                    let row = metadata.nth(table, index)?;
                    let accessor = |role| accessors.get(&(row.token(), role)).copied();
                    let name = self.importer.name(row, 1)?;
                    let attributes = self.details.remove(&row.token()).unwrap_or_default().attributes;
                    if table == Table::Property {
                        let (getter, setter) = (accessor(GETTER), accessor(SETTER));
                        self.of(class).properties.push(Property { name, getter, setter, attributes });
                    } else {
                        let ty = self.importer.type_token(row.reference(2)?)?;
                        let (adder, remover) = (accessor(ADDER), accessor(REMOVER));
                        self.of(class).events.push(Event { name, ty, adder, remover, attributes });
                    }
                }
            }
        }
        Ok(())
    }

    /// Goes in table order, so that the module does not depend on the order of a hash map.
    fn attach(mut self) {
        let (metadata, data) = (self.importer.metadata, &mut self.importer.builder.data);
        let mut attach = |table, index| {
            data.details.push(self.details.remove(&metadata.nth(table, index).ok()?.token())?);
            Some(DetailsId(data.details.len() as u32 - 1))
        };
        data.header.details = attach(Table::Assembly, 0);
        for (index, class) in data.classes.iter_mut().enumerate() {
            class.details = attach(Table::TypeDef, index);
        }
        for (index, field) in data.fields.iter_mut().enumerate() {
            field.details = attach(Table::Field, index);
        }
        for (index, method) in data.methods.iter_mut().enumerate() {
            method.details = attach(Table::MethodDef, index);
        }
    }
}
