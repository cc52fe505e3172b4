//! Imports the header, and the classes, fields and methods with all that the runtime needs to load them.

use std::ops::Range;

use interp_bytecode::{ClassDef, ClassId, FieldDef, MethodDef, MethodId, Override, Resource, Type, TypeId};

use super::types::full_name;
use super::{Importer, Kind, primitive_size};
use crate::error::{Result, malformed};
use crate::metadata::Table;

pub(super) const STATIC_FIELD: u16 = 0x10;

fn ids(rows: Range<usize>) -> Range<u32> {
    rows.start as u32..rows.end as u32
}

impl Importer<'_> {
    pub(super) fn import_definitions(&mut self) -> Result<()> {
        // Types can be imported once every class has its name and its count of type parameters.
        self.declare_classes()?;
        self.import_header()?;
        self.import_resources()?;
        self.import_members()?;
        self.import_inheritance()?;
        self.import_layout()?;
        self.class_kinds = self.builder.data.classes.iter().map(|class| self.class_kind(class)).collect();
        self.find_start_methods()
    }

    fn declare_classes(&mut self) -> Result<()> {
        let metadata = self.metadata;
        let mut enclosing = vec![None; metadata.count(Table::TypeDef)];
        for row in metadata.rows(Table::NestedClass) {
            enclosing[row.follow(0)?.index] = Some(row.follow(1)?);
        }
        for row in metadata.rows(Table::TypeDef) {
            let (name, _) = full_name(row, 1, |row| Ok(enclosing[row.index]))?;
            self.is_corelib |= name == "System.Object" && row.reference(3)?.is_null();
            let class = ClassDef {
                name: self.builder.name(&name),
                flags: row.number(0),
                enclosing: enclosing[row.index].map(|outer| ClassId(outer.index as u32)),
                fields: ids(row.run(4, Table::Field)?),
                methods: ids(row.run(5, Table::MethodDef)?),
                ..ClassDef::default()
            };
            self.builder.data.classes.push(class);
        }
        for row in metadata.rows(Table::GenericParam) {
            let owner = row.follow(2)?;
            if owner.table == Table::TypeDef {
                self.builder.data.classes[owner.index].generics.push(Default::default());
            }
        }
        Ok(())
    }

    fn import_header(&mut self) -> Result<()> {
        let assembly = self.metadata.rows(Table::Assembly).next().ok_or(malformed("assembly manifest"))?;
        self.builder.data.header.name = self.name(assembly, 7)?;
        self.builder.data.header.version = [1, 2, 3, 4].map(|column| assembly.number(column) as u16);
        Ok(())
    }

    fn import_members(&mut self) -> Result<()> {
        let metadata = self.metadata;
        // Each run ends where the next starts, so they cover every row if the first starts at row 1.
        if !metadata.rows(Table::TypeDef).next().is_some_and(|first| first.number(4) == 1 && first.number(5) == 1) {
            return Err(malformed("member list"));
        }
        let (mut field_rows, mut method_rows) = (metadata.rows(Table::Field), metadata.rows(Table::MethodDef));
        for index in 0..self.builder.data.classes.len() {
            let (owner, class) = (ClassId(index as u32), &self.builder.data.classes[index]);
            let (field_count, method_count) = (class.fields.len(), class.methods.len());
            for row in field_rows.by_ref().take(field_count) {
                let (name, ty) = (self.name(row, 1)?, self.field_signature(row.blob(2)?)?);
                self.builder.data.fields.push(FieldDef { name, flags: row.number(0) as u16, ty, ..Default::default() });
                self.field_owners.push(owner);
            }
            for row in method_rows.by_ref().take(method_count) {
                let method = MethodDef {
                    name: self.name(row, 3)?,
                    owner,
                    flags: row.number(2) as u16,
                    impl_flags: row.number(1) as u16,
                    signature: self.method_signature(row, 4)?,
                    ..MethodDef::default()
                };
                self.builder.data.methods.push(method);
            }
        }
        Ok(())
    }

    fn import_inheritance(&mut self) -> Result<()> {
        let metadata = self.metadata;
        for row in metadata.rows(Table::TypeDef) {
            let base = row.reference(3)?;
            if !base.is_null() {
                self.builder.data.classes[row.index].base = Some(self.type_token(base)?);
            }
        }
        for row in metadata.rows(Table::InterfaceImpl) {
            let interface = self.type_token(row.reference(1)?)?;
            self.builder.data.classes[row.follow(0)?.index].interfaces.push(interface);
        }
        for row in metadata.rows(Table::MethodImpl) {
            let implementation = self.method_token(row.reference(1)?)?;
            let declaration = self.method_token(row.reference(2)?)?;
            self.builder.data.classes[row.follow(0)?.index].overrides.push(Override { declaration, implementation });
        }
        Ok(())
    }

    fn import_layout(&mut self) -> Result<()> {
        let metadata = self.metadata;
        for row in metadata.rows(Table::ClassLayout) {
            let class = &mut self.builder.data.classes[row.follow(2)?.index];
            (class.packing, class.min_size) = (row.number(0) as u16, row.number(1));
        }
        for row in metadata.rows(Table::FieldLayout) {
            self.builder.data.fields[row.follow(1)?.index].offset = Some(row.number(0));
        }
        for row in metadata.rows(Table::FieldRva) {
            let field = row.follow(1)?.index;
            let Some(size) = self.data_size(self.builder.data.fields[field].ty) else { continue };
            let bytes = self.image.bytes_at(row.number(0))?.get(..size).ok_or(malformed("field data"))?;
            self.allowance.spend(size)?;
            self.builder.data.fields[field].data = Some(self.builder.blob(bytes));
        }
        Ok(())
    }

    fn data_size(&self, ty: TypeId) -> Option<usize> {
        match self.shape(ty) {
            Type::Class(class) => Some(self.builder.data.classes[class.index()].min_size as usize),
            other => primitive_size(other),
        }
    }

    fn class_kind(&self, class: &ClassDef) -> Kind {
        let data = &self.builder.data;
        match class.base.map(|base| self.class_name(base)) {
            Some("System.ValueType") if self.text(class.name) != "System.Enum" => Kind::Opaque,
            Some("System.Enum") => {
                let mut fields = class.fields.clone().map(|index| &data.fields[index as usize]);
                match fields.find(|field| field.flags & STATIC_FIELD == 0) {
                    Some(value) if matches!(self.shape(value.ty), Type::Primitive(_)) => self.kind(value.ty),
                    _ => Kind::Opaque,
                }
            }
            _ => Kind::Ref,
        }
    }

    /// Resources that lie in other files are left out.
    fn import_resources(&mut self) -> Result<()> {
        for row in self.metadata.rows(Table::ManifestResource) {
            if row.reference(3)?.is_null() {
                let bytes = self.image.resource(row.number(0))?;
                self.allowance.spend(bytes.len())?;
                let resource = Resource { name: self.name(row, 2)?, content: self.builder.blob(bytes) };
                self.builder.data.header.resources.push(resource);
            }
        }
        Ok(())
    }

    fn find_start_methods(&mut self) -> Result<()> {
        let entry = self.image.entry_point();
        if entry.table() == Some(Table::MethodDef) {
            self.builder.data.header.entry = Some(MethodId(self.metadata.row(entry)?.index as u32));
        }
        // The first class is `<Module>`.
        let data = &self.builder.data;
        let mut module_methods = data.classes[0].methods.clone().map(MethodId);
        let initializer = module_methods.find(|method| self.text(data.methods[method.index()].name) == ".cctor");
        self.builder.data.header.initializer = initializer;
        Ok(())
    }
}
