//! Resolves, once the whole text is read, what it named: classes, methods, and members written without their types.

use hashbrown::HashMap;

use super::Parser;
use crate::binary::Extent;
use crate::text::{BASE_NAMESPACE, DEFAULT_LIBRARY, Parsed, enclosing_name};
use crate::*;

/// A name, with the `#n` that tells apart declarations that share it.
#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub name: NameId,
    pub ordinal: Option<u32>,
    pub at: usize,
}

type ClassKey = (NameId, u32);

impl Mention {
    fn key(self) -> ClassKey {
        (self.name, self.ordinal.unwrap_or(0))
    }
}

#[derive(Default)]
pub(super) struct Links {
    classes: HashMap<ClassKey, ClassId>,
    /// The placeholder for each class name that is used as a type.
    placeholders: HashMap<ClassKey, TypeId>,
    types: Vec<(TypeId, Mention)>,
    /// Until linking, a `MethodId` in the data indexes this list of classes and names.
    methods: Vec<(Mention, Mention)>,
    field_refs: Vec<(FieldRefId, usize)>,
    method_refs: Vec<(MethodRefId, usize)>,
    pub library: Option<NameId>,
    /// The classes that have an `enclosing` statement.
    pub enclosing: HashMap<ClassId, Option<Mention>>,
}

/// The ids of each class's fields, or methods, by name.
type Members = HashMap<(ClassId, NameId), Vec<u32>>;

impl Parser<'_> {
    pub(super) fn mention(&mut self, what: &str) -> Parsed<Mention> {
        Ok(Mention { at: self.token.at, name: self.name(what)?, ordinal: self.after("#", Self::u32)? })
    }

    pub(super) fn spelling(&self, name: NameId) -> &str {
        &self.builder.data.names[name.index()]
    }

    pub(super) fn declare_class(&mut self, class: Mention) -> Parsed<ClassId> {
        let id = ClassId(self.builder.data.classes.len() as u32);
        match self.links.classes.insert(class.key(), id) {
            None => Ok(id),
            Some(_) => self.about(class, |name| format!("the class `{name}` is declared twice")),
        }
    }

    /// The type holds only its name until `link` finds where the class is.
    pub(super) fn named_type(&mut self, class: Mention) -> TypeId {
        *self.links.placeholders.entry(class.key()).or_insert_with(|| {
            let id = TypeId(self.builder.data.types.len() as u32);
            self.builder.data.types.push(Type::Extern { assembly: NameId::default(), name: class.name });
            self.extents.push(Extent::LEAF);
            self.links.types.push((id, class));
            id
        })
    }

    /// Parses `Class::Method`, or just `Method` inside a class.
    pub(super) fn method_id(&mut self, inside: Option<Mention>) -> Parsed<MethodId> {
        let first = self.mention("a method, such as `Program::Main`")?;
        let names = match inside {
            Some(class) if self.token.text != "::" => (class, first),
            _ => (first, self.expect("::").and_then(|()| self.mention("a method's name"))?),
        };
        self.links.methods.push(names);
        Ok(MethodId(self.links.methods.len() as u32 - 1))
    }

    pub(super) fn untyped_field_ref(&mut self, field: FieldRef, at: usize) -> FieldRefId {
        let id = FieldRefId(self.builder.data.field_refs.len() as u32);
        self.builder.data.field_refs.push(field);
        self.links.field_refs.push((id, at));
        id
    }

    pub(super) fn untyped_method_ref(&mut self, method: MethodRef, at: usize) -> MethodRefId {
        let id = MethodRefId(self.builder.data.method_refs.len() as u32);
        self.builder.data.method_refs.push(method);
        self.links.method_refs.push((id, at));
        id
    }

    pub(super) fn link(&mut self) -> Parsed<()> {
        self.link_classes()?;
        let data = &self.builder.data;
        let (mut fields, mut methods) = (Members::new(), Members::new());
        for (owner, class) in (0..).map(ClassId).zip(&data.classes) {
            for id in class.fields.clone() {
                fields.entry((owner, data.fields[id as usize].name)).or_default().push(id);
            }
            for id in class.methods.clone() {
                methods.entry((owner, data.methods[id as usize].name)).or_default().push(id);
            }
        }
        for &(id, at) in &self.links.field_refs {
            let FieldRef { owner, name, .. } = self.builder.data.field_refs[id.index()];
            let field = self.only_member(&fields, owner, Mention { name, ordinal: None, at }, "its type")?;
            self.builder.data.field_refs[id.index()].ty = self.builder.data.fields[field].ty;
        }
        for &(id, at) in &self.links.method_refs {
            let MethodRef { owner, name, .. } = self.builder.data.method_refs[id.index()];
            let method = self.only_member(&methods, owner, Mention { name, ordinal: None, at }, "its signature")?;
            self.builder.data.method_refs[id.index()].signature = self.builder.data.methods[method].signature;
        }
        self.link_method_ids(&methods)
    }

    fn about<T>(&self, mention: Mention, message: impl FnOnce(std::str::EscapeDebug) -> String) -> Parsed<T> {
        self.error_at(mention.at, message(self.spelling(mention.name).escape_debug()))
    }

    fn find_class(&self, class: Mention) -> Parsed<ClassId> {
        match self.links.classes.get(&class.key()) {
            Some(&id) => Ok(id),
            None => self.about(class, |name| format!("this module has no class `{name}`")),
        }
    }

    fn link_classes(&mut self) -> Parsed<()> {
        let assembly = self.links.library.unwrap_or_else(|| self.builder.name(DEFAULT_LIBRARY));
        for &(id, class) in &self.links.types {
            let may_be_extern = class.ordinal.is_none() && self.spelling(class.name).starts_with(BASE_NAMESPACE);
            self.builder.data.types[id.index()] = if may_be_extern && !self.links.classes.contains_key(&class.key()) {
                Type::Extern { assembly, name: class.name }
            } else {
                Type::Class(self.find_class(class)?)
            };
        }
        for index in 0..self.builder.data.classes.len() {
            let enclosing = match self.links.enclosing.get(&ClassId(index as u32)) {
                Some(stated) => stated.map(|class| self.find_class(class)).transpose()?,
                None => {
                    let outer = enclosing_name(self.spelling(self.builder.data.classes[index].name)).map(str::to_owned);
                    outer.and_then(|outer| self.links.classes.get(&(self.builder.name(&outer), 0)).copied())
                }
            };
            self.builder.data.classes[index].enclosing = enclosing;
        }
        Ok(())
    }

    /// The one member that a reference with no type or signature can mean.
    fn only_member(&self, members: &Members, owner: TypeId, member: Mention, missing: &str) -> Parsed<usize> {
        let types = &self.builder.data.types;
        let definition = if let Type::Instance { generic, .. } = types[owner.index()] { generic } else { owner };
        let Type::Class(class) = types[definition.index()] else {
            return self.about(member, |name| format!("`{name}` is in another module, so it needs {missing}"));
        };
        match members.get(&(class, member.name)).map(Vec::as_slice) {
            Some(&[id]) => Ok(id as usize),
            Some(_) => self.about(member, |name| format!("`{name}` is overloaded, so it needs {missing}")),
            None => self.about(member, |name| format!("the class declares no `{name}`")),
        }
    }

    fn find_method(&self, methods: &Members, class: Mention, method: Mention) -> Parsed<MethodId> {
        let overloads = methods.get(&(self.find_class(class)?, method.name)).map_or(&[][..], Vec::as_slice);
        match overloads.get(method.ordinal.unwrap_or(0) as usize) {
            Some(&id) if method.ordinal.is_some() || overloads.len() == 1 => Ok(MethodId(id)),
            None if overloads.is_empty() => self.about(method, |name| format!("the class declares no `{name}`")),
            _ => self.about(method, |name| format!("expected `{name}#N`, with N from 0 to {}", overloads.len() - 1)),
        }
    }

    fn link_method_ids(&mut self, methods: &Members) -> Parsed<()> {
        let found = self.links.methods.iter().map(|&(class, method)| self.find_method(methods, class, method));
        let found = found.collect::<Parsed<Vec<_>>>()?;
        let resolve = |slots: [&mut Option<MethodId>; 2]| {
            slots.into_iter().flatten().for_each(|id| *id = found[id.index()]);
        };
        let ModuleData { header, details, .. } = &mut self.builder.data;
        resolve([&mut header.entry, &mut header.initializer]);
        for Details { properties, events, .. } in details {
            properties.iter_mut().for_each(|property| resolve([&mut property.getter, &mut property.setter]));
            events.iter_mut().for_each(|event| resolve([&mut event.adder, &mut event.remover]));
        }
        Ok(())
    }
}
