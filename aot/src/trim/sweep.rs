//! Rewrites a module without what is not kept, and leaves a hash of each name that goes.

use std::collections::BTreeSet;
use std::ops::Range;

use hashbrown::HashSet;
use interp_bytecode::{
    Body, ClassDef, ClassId, Def, Details, FieldId, FormatError, Instr, MethodDef, MethodId, MethodRefId, Module,
    ModuleData, Primitive, Reg, Section, Type, TypeId,
};
use interp_runtime::world::trimmed::{ANY, Dropped};

use super::program::{Class, In};
use super::reach::{Kept, Need, names_state_machine};
use crate::statics::take_section;

struct Sweeper<'a> {
    old: &'a ModuleData,
    index: usize,
    kept: &'a Kept,
    /// Those of the framework's classes whose names mean another class, or none.
    nameless: &'a HashSet<Class>,
    new: ModuleData,
    /// By the old ids.
    class_ids: Vec<Option<u32>>,
    method_ids: Vec<Option<u32>>,
    hashes: BTreeSet<u64>,
}

/// Numbers those that are kept, in order.
fn renumber(count: usize, is_kept: impl Fn(u32) -> bool) -> Vec<Option<u32>> {
    let mut next = 0..;
    (0..count as u32).map(|id| is_kept(id).then(|| next.next()).flatten()).collect()
}

pub fn sweep(module: &mut ModuleData, index: usize, kept: &Kept, nameless: &HashSet<Class>) -> Result<(), FormatError> {
    let earlier = take_section(module, Section::TRIMMED);
    let mut sweeper = Sweeper {
        old: module,
        index,
        kept,
        nameless,
        new: ModuleData { classes: Vec::new(), fields: Vec::new(), methods: Vec::new(), ..module.clone() },
        class_ids: renumber(module.classes.len(), |id| kept.has(Need::Class(In(index, ClassId(id))))),
        method_ids: renumber(module.methods.len(), |id| kept.has(Need::Declaration(In(index, MethodId(id))))),
        hashes: earlier.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect(),
    };
    (0..).zip(&module.classes).for_each(|(id, class)| sweeper.class(ClassId(id), class));
    // An earlier build may have dropped anything, so only the first can promise more.
    if earlier.is_empty() && !sweeper.hashes.is_empty() {
        sweeper.hashes.extend(kept.prefix_hashes.iter().copied().chain([Dropped::folded_hashes_marker()]));
    }
    // Writing drops the records that nothing uses now, and reading proves that nothing uses what is gone.
    *module = Module::open(interp_bytecode::write(&sweeper.finish()).into())?.to_data()?;
    Ok(())
}

impl<'a> Sweeper<'a> {
    fn name(&self, id: interp_bytecode::NameId) -> &'a str {
        &self.old.names[id.index()]
    }

    fn method_id(&self, old: Option<MethodId>) -> Option<MethodId> {
        self.method_ids[old?.index()].map(MethodId)
    }

    fn record(&mut self, kind: Dropped, owner: &str, name: &str) {
        self.hashes.extend([kind.hash(owner, name), kind.folded_hash(owner, name)]);
        // A list of constructors has the static one only if it is asked for.
        if name != ".cctor" {
            self.hashes.insert(kind.hash(owner, ANY));
        }
    }

    fn class(&mut self, id: ClassId, class: &ClassDef) {
        let (old, owner, this) = (self.old, self.name(class.name), In(self.index, id));
        if self.class_ids[id.index()].is_none() {
            if self.nameless.contains(&this) {
                return;
            }
            self.record(Dropped::Class, ANY, owner);
            if let Some((outer, inner)) = owner.rsplit_once('+') {
                self.record(Dropped::NestedClass, outer, inner);
            }
            return;
        }
        let (first_field, first_method) = (self.new.fields.len() as u32, self.new.methods.len() as u32);
        for (field, record) in rows(&old.fields, &class.fields) {
            if self.kept.has(Need::Field(this, this.with(FieldId(field)))) {
                self.new.fields.push(record.clone());
            } else {
                self.record(Dropped::Field, owner, self.name(record.name));
            }
        }
        for (method, record) in rows(&old.methods, &class.methods) {
            self.method(MethodId(method), record, owner);
        }
        if !self.kept.has(Need::Instances(this)) {
            self.record(Dropped::Instances, owner, ANY);
        }
        if let Some(details) = class.details {
            self.new.details[details.index()] = self.properties_and_events(old.details[details.index()].clone(), owner);
        }
        let is_live = |id: MethodRefId| self.kept.has(Need::Override(this.with(id)));
        let overrides =
            class.overrides.iter().filter(|entry| is_live(entry.declaration) && is_live(entry.implementation));
        let class = ClassDef {
            enclosing: class.enclosing.and_then(|outer| self.class_ids[outer.index()]).map(ClassId),
            fields: first_field..self.new.fields.len() as u32,
            methods: first_method..self.new.methods.len() as u32,
            overrides: overrides.cloned().collect(),
            ..class.clone()
        };
        self.new.classes.push(class);
    }

    fn method(&mut self, id: MethodId, record: &MethodDef, owner: &str) {
        let name = self.name(record.name);
        if self.method_ids[id.index()].is_none() {
            return self.record(Dropped::method(name), owner, name);
        }
        if !self.kept.has(Need::Body(In(self.index, id))) {
            if let Some(body) = record.body {
                self.new.bodies[body.index()] = self.unreachable_body(record);
            }
            if let Some(details) = record.details {
                self.new.details[details.index()].attributes.retain(|it| !names_state_machine(self.old, it));
            }
        }
        self.new.methods.push(record.clone());
    }

    /// For a virtual method that calls name, of a class that has no instances. The runtime refuses to make one.
    fn unreachable_body(&mut self, method: &MethodDef) -> Body {
        let object = TypeId(self.new.types.len() as u32);
        self.new.types.push(Type::Primitive(Primitive::Object));
        let signature = &self.old.signatures[method.signature.index()];
        let this = signature.has_this.then_some(object);
        let registers: Vec<_> = this.into_iter().chain(signature.params.iter().copied()).chain([object]).collect();
        let null = Reg(registers.len() as u32 - 1);
        Body {
            registers,
            code: vec![Instr::Zero { dst: Def(null) }, Instr::Throw { exception: null }],
            ..Body::default()
        }
    }

    fn properties_and_events(&mut self, mut details: Details, owner: &str) -> Details {
        let mut update = |kind, name, accessors: [&mut Option<MethodId>; 2]| {
            let mut has_any = false;
            for accessor in accessors.into_iter().filter(|accessor| accessor.is_some()) {
                *accessor = self.method_id(*accessor);
                has_any |= accessor.is_some();
                if accessor.is_none() {
                    self.record(kind, owner, self.name(name));
                }
            }
            has_any
        };
        details.properties.retain_mut(|it| update(Dropped::Property, it.name, [&mut it.getter, &mut it.setter]));
        details.events.retain_mut(|it| update(Dropped::Event, it.name, [&mut it.adder, &mut it.remover]));
        details
    }

    /// A class of the framework's that gives way goes, and what mentions it then does so by name, which means the same.
    fn refer_by_name(&mut self) {
        for (id, ty) in (0..).map(TypeId).zip(&self.old.types) {
            let &Type::Class(class) = ty else { continue };
            if self.class_ids[class.index()].is_some() || !self.kept.has(Need::Type(In(self.index, id))) {
                continue;
            }
            let record = &self.old.classes[class.index()];
            self.new.types[id.index()] = Type::Extern { assembly: self.old.header.name, name: record.name };
            if let Some(details) = self.old.header.details
                && self.is_value_type(record)
            {
                self.new.details[details.index()].value_types.push(id);
            }
        }
    }

    fn is_value_type(&self, class: &ClassDef) -> bool {
        let base = match class.base.map(|base| &self.old.types[base.index()]) {
            Some(&Type::Class(id)) => self.old.classes[id.index()].name,
            Some(&Type::Extern { name, .. }) => name,
            _ => return false,
        };
        matches!(self.name(base), "System.ValueType" | "System.Enum") && self.name(class.name) != "System.Enum"
    }

    fn finish(mut self) -> ModuleData {
        self.new.header.entry = self.method_id(self.old.header.entry);
        self.new.header.initializer = self.method_id(self.old.header.initializer);
        if let Some(details) = self.old.header.details {
            self.new.details[details.index()].value_types.retain(|&ty| self.kept.has(Need::Type(In(self.index, ty))));
        }
        self.refer_by_name();
        for ty in &mut self.new.types {
            if let Type::Class(id) = ty {
                *id = ClassId(self.class_ids[id.index()].unwrap_or(u32::MAX));
            }
        }
        if !self.hashes.is_empty() {
            let content = self.hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect();
            self.new.sections.push(Section { name: Section::TRIMMED.to_owned(), is_cache: false, content });
        }
        self.new
    }
}

fn rows<'a, T>(table: &'a [T], ids: &Range<u32>) -> impl Iterator<Item = (u32, &'a T)> + use<'a, T> {
    ids.clone().zip(&table[ids.start as usize..])
}
