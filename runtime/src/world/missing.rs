//! Stand-ins for the classes that code names and that are not there.
//!
//! A stand-in is the one class of a module that is made for it, so the rest of the runtime treats it like any other.
//! That for a class is an empty interface, which other classes may also derive from. That for a struct or an enum is an
//! enum with no names. So a field, a variable, a type argument or a type test may name one. Its members are all
//! missing, and so is anything that would show what its values are like: a box, or its size.
//!
//! A stand-in is *awaited* if its assembly may yet be loaded. A field that names it then takes the real class, which is
//! sound because no object is ever made of a type that mentions an awaited stand-in, or converts to one.

use std::cell::{Cell, RefCell};

use hashbrown::HashMap;
use interp_bytecode::{
    Builder, ClassDef, ClassId, FieldDef, GenericParam, Module, ModuleData, Primitive, Type, TypeId,
};

use super::{Assembly, AssemblyData, Category, Class, Definition, Form, World, flags};
use crate::{Fault, FaultKind};

#[derive(Default)]
pub(super) struct Missing {
    stand_ins: RefCell<HashMap<Wanted, Definition>>,
    /// What the program itself has supplied for an assembly's name.
    supplied: RefCell<HashMap<String, Assembly>>,
    /// Set while the program could still be asked for an assembly that is not found.
    search: RefCell<Option<Search>>,
    insists_on_assemblies: Cell<bool>,
}

#[derive(PartialEq, Eq, Hash)]
struct Wanted {
    lack: Option<Box<str>>,
    class: String,
    is_value: bool,
}

struct Search {
    /// The assemblies that the program has been asked for in vain.
    absent: Vec<String>,
    wanted: Option<String>,
}

impl Class {
    /// What is missing, if this is a stand-in.
    pub fn lack(self) -> Option<&'static Fault> {
        self.definition()?.assembly.get().lack.as_ref()
    }

    /// Fails if this is a stand-in.
    pub fn require_present(self) -> Result<(), Fault> {
        self.lack().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Whether it mentions an awaited stand-in.
    pub(super) fn is_awaited(self) -> bool {
        self.stand_in_within.is_some_and(Definition::is_awaited)
    }

    pub(crate) fn require_not_awaited(self) -> Result<(), Fault> {
        match self.stand_in_within.and_then(|stand_in| stand_in.assembly.get().lack.as_ref()) {
            Some(fault) if self.is_awaited() => Err(fault.clone()),
            _ => Ok(()),
        }
    }
}

impl Definition {
    pub(super) fn is_awaited(self) -> bool {
        self.assembly.lack.as_ref().is_some_and(|fault| fault.kind == FaultKind::FileNotFound)
    }
}

impl World {
    /// The class that `user` means by the type `id`, which has these names, or a stand-in for it.
    pub(super) fn resolve_extern(&self, user: Assembly, id: TypeId, home: &str, name: &str) -> Result<Class, Fault> {
        // Whatever else a guarded assembly refers to, a program could supply.
        let found = if user.trust.is_guarded() {
            self.framework_definition(home, name)
        } else {
            self.referenced_definition(home, name)
        };
        let definition = match found {
            Err(fault) if fault.is_lack() => self.stand_in(fault, home, name, user.module.takes_for_value_type(id)?)?,
            found => found?,
        };
        self.instantiate(definition, &[])
    }

    /// The class that an assembly means by one of its own. For one of .NET's, that may be ours, or a stand-in.
    pub(super) fn resolve_own(&self, assembly: Assembly, id: ClassId) -> Result<Class, Fault> {
        let own = self.definition(assembly, id)?;
        if !assembly.binds_by_name(id)? {
            return self.instantiate(own, &[]);
        }
        let definition = match self.framework_definition(&assembly.name, own.name) {
            Err(fault) if fault.is_lack() => {
                let is_value = matches!(own.category, Category::Struct | Category::Enum);
                self.stand_in(fault, &assembly.name, own.name, is_value)?
            }
            found => found?,
        };
        self.instantiate(definition, &[])
    }

    /// Like [`World::find_assembly`], but an assembly that may still be supplied does not count as missing.
    pub(super) fn referenced_assembly(&self, name: &str) -> Result<Assembly, Fault> {
        let fault = match self.find_assembly(name) {
            Err(fault) if fault.is_lack() => fault,
            found => return found,
        };
        if let Some(&supplied) = self.missing.supplied.borrow().get(name) {
            return Ok(supplied);
        }
        match &mut *self.missing.search.borrow_mut() {
            _ if self.missing.insists_on_assemblies.get() => {}
            Some(search) if !search.absent.iter().any(|absent| absent == name) => {
                search.wanted.get_or_insert_with(|| name.to_owned());
            }
            _ => return Err(fault),
        }
        Err(fault.without_lack())
    }

    /// Does `work` with stand-ins for the `absent` assemblies only. Also names any other that it did not find, in which
    /// case its result is not to be trusted.
    pub(crate) fn searching<T>(&self, absent: &[String], work: impl FnOnce() -> T) -> (T, Option<String>) {
        let outer = self.missing.search.replace(Some(Search { absent: absent.to_vec(), wanted: None }));
        let result = work();
        (result, self.missing.search.replace(outer).and_then(|search| search.wanted))
    }

    /// Whether the work under way has met an assembly that may yet be supplied. A signature that mentions it matches
    /// nothing meanwhile, so the outcome of a search among methods must not be remembered.
    pub(super) fn is_provisional(&self) -> bool {
        self.missing.search.borrow().as_ref().is_some_and(|search| search.wanted.is_some())
    }

    pub(crate) fn supply_assembly(&self, name: &str, assembly: Assembly) {
        self.missing.supplied.borrow_mut().insert(name.to_owned(), assembly);
    }

    /// From now on, nothing stands in for an assembly. It is for code that will run where that may be found.
    pub fn insist_on_assemblies(&self) {
        self.missing.insists_on_assemblies.set(true);
    }

    fn stand_in(&self, fault: Fault, home: &str, name: &str, is_value: bool) -> Result<Definition, Fault> {
        let key = Wanted { lack: fault.lack.clone(), class: name.to_owned(), is_value };
        if let Some(&known) = self.missing.stand_ins.borrow().get(&key) {
            return Ok(known);
        }
        let module = Module::open(interp_bytecode::write(&stand_in_module(home, name, is_value)).into())?;
        let assembly = self.arena.keep(AssemblyData::new(module, None, super::Trust::Program)?.standing_in(fault));
        let definition = self.definition(assembly, Default::default())?;
        self.missing.stand_ins.borrow_mut().insert(key, definition);
        Ok(definition)
    }

    /// What is missing of the types that `class` is made of or derives from.
    pub fn lack_in(&self, mut class: Class) -> Option<&'static Fault> {
        loop {
            if let Some(stand_in) = class.stand_in_within {
                return stand_in.assembly.get().lack.as_ref();
            }
            match class.form {
                Form::Array(inner) | Form::MultiArray(inner, _) | Form::ByRef(inner) => class = inner,
                _ => return self.ancestors(class).ok()?.iter().find_map(|ancestor| ancestor.lack()),
            }
        }
    }

    /// Fails if the size of a value depends on a missing struct's.
    pub(crate) fn require_known_size(&self, class: Class) -> Result<(), Fault> {
        self.layout(class)?.guessed.map_or(Ok(()), Class::require_present)
    }
}

fn stand_in_module(home: &str, name: &str, is_value: bool) -> ModuleData {
    let mut builder = Builder::new();
    builder.data.header.name = builder.name(home);
    let own_count = |part: &str| part.rsplit_once('`').and_then(|(_, count)| count.parse::<u8>().ok());
    let arity = name.split('+').filter_map(own_count).map(usize::from).sum();
    let param = GenericParam { name: builder.name("T"), ..GenericParam::default() };
    let mut class = ClassDef { name: builder.name(name), generics: vec![param; arity], ..ClassDef::default() };
    if is_value {
        let base = Type::Extern { assembly: builder.name("corelib"), name: builder.name("System.Enum") };
        let (name, ty) = (builder.name("value__"), builder.ty(Type::Primitive(Primitive::I32)));
        builder.data.fields.push(FieldDef { name, ty, ..FieldDef::default() });
        (class.flags, class.base, class.fields) = (flags::class::SEALED, Some(builder.ty(base)), 0..1);
    } else {
        class.flags = flags::class::INTERFACE | flags::class::ABSTRACT;
    }
    class.flags |= flags::class::PUBLIC;
    builder.data.classes.push(class);
    builder.finish()
}
