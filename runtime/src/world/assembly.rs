//! A loaded module, and the class definitions in it.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use hashbrown::HashMap;
use interp_bytecode::{
    Body, BodyId, ClassDef, ClassId, Details, FieldId, FormatError, IdMap, MemberHead, MethodDef, MethodId, Module,
    Primitive, Section, Type, TypeId,
};

use super::framework::is_framework_name;
use super::references::{FieldReference, KnownMember, MethodReference};
use super::roster::Roster;
use super::types::KnownType;
use super::{Class, Field, Method, Trust, World, cached, flags, outermost_class};
use crate::world::trimmed::{ANY, Dropped};
use crate::{Fault, FaultKind, Handle};

pub type Assembly = Handle<AssemblyData>;
pub type Definition = Handle<DefinitionData>;

pub struct AssemblyData {
    pub module: Module,
    pub name: String,
    pub path: Option<PathBuf>,
    pub trust: Trust,
    /// It serves as one of .NET's own assemblies, however far it is trusted.
    pub is_framework: bool,
    /// Why the real class is not there, if this module only holds a stand-in for it.
    pub lack: Option<Fault>,
    /// For each class that has moved, the assembly that it is now in.
    forwards: OnceCell<HashMap<&'static str, &'static str>>,
    definitions: RefCell<IdMap<Definition>>,
    pub(super) types: RefCell<IdMap<KnownType>>,
    pub(super) field_references: RefCell<IdMap<KnownMember<Field, FieldReference>>>,
    pub(super) method_references: RefCell<IdMap<KnownMember<Method, MethodReference>>>,
    /// The references that its classes' explicit overrides name.
    pub(super) overridden: RefCell<IdMap<Handle<MethodReference>>>,
    /// Those that will be needed again.
    bodies: RefCell<IdMap<Rc<Body>>>,
    /// For each method that lowering has asked about: its place in the table of intrinsics, if it has one.
    pub(crate) intrinsics: RefCell<IdMap<Option<(u16, u16)>>>,
    /// For each body: whether it is worth lowering before it is called, to put it in place of its calls.
    pub(crate) likely_accessors: RefCell<IdMap<bool>>,
    /// The assemblies that see its internals, if the verifier has asked.
    pub(crate) friends: OnceCell<Vec<&'static str>>,
    /// Found by the verifier, if it ever needs to know.
    pub(crate) uses_pointers: OnceCell<bool>,
}

impl AssemblyData {
    pub(super) fn new(module: Module, path: Option<PathBuf>, trust: Trust) -> Result<Self, FormatError> {
        let name = module.name(module.header().name)?.to_owned();
        let (forwards, definitions, types, field_references, method_references) = Default::default();
        let (overridden, bodies, intrinsics, likely_accessors, friends, uses_pointers) = Default::default();
        Ok(Self {
            module,
            name,
            path,
            trust,
            is_framework: false,
            lack: None,
            forwards,
            definitions,
            types,
            field_references,
            method_references,
            overridden,
            bodies,
            intrinsics,
            likely_accessors,
            friends,
            uses_pointers,
        })
    }

    pub(super) fn of_framework(self) -> Self {
        Self { is_framework: true, ..self }
    }

    /// Whether the user can change it, so that a trace or a report should point there.
    pub fn is_user_code(&self) -> bool {
        !self.is_framework && !self.trust.comes_with_runtime()
    }

    pub(super) fn standing_in(self, lack: Fault) -> Self {
        Self { lack: Some(lack), ..self }
    }

    /// `keeps` says that it will be asked for again, as a generic method's is for each instantiation.
    pub(crate) fn body(&self, id: BodyId, keeps: bool) -> Result<Rc<Body>, FormatError> {
        if let Some(body) = self.bodies.borrow().get(id.0) {
            return Ok(body.clone());
        }
        let body = Rc::new(self.module.body(id)?);
        if keeps {
            self.bodies.borrow_mut().insert(id.0, body.clone());
        }
        Ok(body)
    }

    pub(super) fn details(&self) -> Result<Details, FormatError> {
        self.module.header().details.map_or_else(|| Ok(Details::default()), |id| self.module.details(id))
    }

    /// The assembly to which this one forwards a class. A nested one goes with the class around it.
    pub(super) fn forwarded_to(&'static self, class: &str) -> Result<Option<&'static str>, FormatError> {
        let forwards = cached(&self.forwards, || {
            let mut forwards = HashMap::new();
            for id in self.details()?.forwards {
                if let Type::Extern { assembly, name } = self.module.ty(id)? {
                    forwards.insert(self.module.name(name)?, self.module.name(assembly)?);
                }
            }
            Ok::<_, FormatError>(forwards)
        })?;
        Ok(forwards.get(outermost_class(class)).copied())
    }

    /// Takes something from a class's record. It spares the module a copy if the class is loaded.
    pub(super) fn read_class<T>(&self, id: ClassId, read: impl FnOnce(&ClassDef) -> T) -> Result<T, FormatError> {
        let loaded = self.definitions.borrow().get(id.0).copied();
        Ok(match loaded {
            Some(definition) => read(&definition.record),
            None => read(&self.module.class(id)?),
        })
    }

    /// The name of `ty`, if it is a class of the base library.
    pub(crate) fn library_name(&self, ty: TypeId) -> Result<Option<&str>, FormatError> {
        Ok(match self.module.ty(ty)? {
            Type::Class(id) if self.trust.defines_known_classes() || self.binds_by_name(id)? => {
                Some(self.module.name(self.read_class(id, |class| class.name)?)?)
            }
            Type::Extern { assembly, name } if is_framework_name(self.module.name(assembly)?) => {
                Some(self.module.name(name)?)
            }
            _ => None,
        })
    }
}

impl fmt::Display for AssemblyData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Class,
    Interface,
    Delegate,
    Struct,
    Enum,
}

/// A class as it is declared, shared by all its instantiations.
pub struct DefinitionData {
    pub assembly: Assembly,
    pub id: ClassId,
    pub record: ClassDef,
    /// The full name, such as ``System.Collections.Generic.List`1+Enumerator``.
    pub name: &'static str,
    pub category: Category,
    pub primitive: Option<Primitive>,
    /// The class that has no type arguments.
    pub(super) bare_class: OnceCell<Class>,
    /// Failures are kept too, since a module may pay for each reading of a head.
    field_roster: OnceCell<Result<Roster, FormatError>>,
    method_roster: OnceCell<Result<Roster, FormatError>>,
    override_roster: OnceCell<Box<Roster>>,
    /// The methods that start a slot, in order.
    pub(super) slot_starters: OnceCell<Box<[MethodId]>>,
    /// The indices of its explicit overrides that are not of an interface's method.
    pub(super) class_overrides: OnceCell<Box<[u32]>>,
    methods: OnceCell<Box<[(MethodDef, &'static str)]>>,
}

impl DefinitionData {
    pub(crate) fn field_roster(&self) -> Result<&Roster, FormatError> {
        let module = &self.assembly.get().module;
        let read = || Roster::read(self.record.fields.clone(), |id| module.field_head(FieldId(id)));
        self.field_roster.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn method_roster(&self) -> Result<&Roster, FormatError> {
        let module = &self.assembly.get().module;
        let read = || Roster::read(self.record.methods.clone(), |id| module.method_head(MethodId(id)));
        self.method_roster.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub(super) fn override_roster(&self) -> Result<&Roster, FormatError> {
        let (module, overrides) = (&self.assembly.get().module, &self.record.overrides);
        let head = |index: u32| {
            // A damaged entry spoils only itself.
            let name = module.method_ref(overrides[index as usize].declaration).and_then(|it| module.name(it.name));
            Ok(MemberHead { name: name.unwrap_or_default().as_bytes(), flags: 0 })
        };
        Ok(cached(&self.override_roster, || Roster::read(0..overrides.len() as u32, head).map(Box::new))?)
    }

    /// Each method with its name, in order of declaration. This reads all their records, which a search need not.
    pub fn methods(
        &self,
    ) -> Result<impl DoubleEndedIterator<Item = (MethodId, &MethodDef, &'static str)>, FormatError> {
        let module = &self.assembly.get().module;
        let methods = cached(&self.methods, || {
            let mut methods = Vec::with_capacity(self.record.methods.len());
            for id in self.record.methods.clone() {
                let record = module.method(MethodId(id))?;
                let name = module.name(record.name)?;
                methods.push((record, name));
            }
            Ok::<_, FormatError>(methods.into())
        })?;
        Ok(self.record.methods.clone().zip(methods).map(|(id, (record, name))| (MethodId(id), record, *name)))
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.record.flags & flag != 0
    }

    pub fn is_library(&self, name: &str) -> bool {
        self.assembly.trust.defines_known_classes() && self.name == name
    }
}

impl World {
    pub fn definition(&self, assembly: Assembly, id: ClassId) -> Result<Definition, Fault> {
        if let Some(&definition) = assembly.definitions.borrow().get(id.0) {
            return Ok(definition);
        }
        let record = assembly.module.class(id)?;
        let name = assembly.get().module.name(record.name)?;
        let base = record.base.map(|base| assembly.library_name(base)).transpose()?.flatten();
        let category = match base {
            _ if record.flags & flags::class::INTERFACE != 0 => Category::Interface,
            Some("System.ValueType") if !(assembly.trust.defines_known_classes() && name == "System.Enum") => {
                Category::Struct
            }
            Some("System.Enum") => Category::Enum,
            Some("System.MulticastDelegate") => Category::Delegate,
            _ => Category::Class,
        };
        let primitive = if assembly.trust.defines_known_classes() { Primitive::from_class_name(name) } else { None };
        let (bare_class, field_roster, method_roster, override_roster, slot_starters, class_overrides, methods) =
            Default::default();
        let data = DefinitionData {
            assembly,
            id,
            record,
            name,
            category,
            primitive,
            bare_class,
            field_roster,
            method_roster,
            override_roster,
            slot_starters,
            class_overrides,
            methods,
        };
        let definition = self.arena.keep(data);
        assembly.definitions.borrow_mut().insert(id.0, definition);
        Ok(definition)
    }

    /// The class of this name in `assembly`, or the one that it forwards to or gives way to.
    pub fn find_definition(&self, assembly: Assembly, name: &str) -> Result<Definition, Fault> {
        if assembly == self.corelib {
            return self.framework_definition("corelib", name);
        }
        match assembly.module.find_class(name)? {
            Some(id) if assembly.binds_by_name(id)? => self.framework_definition(&assembly.name, name),
            Some(id) => self.definition(assembly, id),
            None => {
                if let Some(home) = assembly.get().forwarded_to(name)? {
                    return self.nested(|| self.referenced_definition(home, name));
                }
                Dropped::Class.check(assembly, ANY, name, FaultKind::TypeLoad)?;
                // Trimming leaves no trace of a class whose place the base library's takes.
                if assembly.is_framework && assembly.module.section(Section::TRIMMED).is_some() {
                    return self.framework_definition(&assembly.name, name);
                }
                Err(FaultKind::TypeLoad.lacking(format!("the assembly {assembly} has no type {name}")))
            }
        }
    }

    /// The class that a reference names, with its assembly.
    pub fn referenced_definition(&self, home: &str, name: &str) -> Result<Definition, Fault> {
        if is_framework_name(home) {
            self.framework_definition(home, name)
        } else {
            self.find_definition(self.referenced_assembly(home)?, name)
        }
    }
}
