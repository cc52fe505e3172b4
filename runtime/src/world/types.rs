//! Turns a module's type references into classes, filling in type arguments.

use std::hash::BuildHasher;

use interp_bytecode::{Primitive, Type, TypeId};
use smallvec::SmallVec;

use super::{Assembly, Category, Class, ClassData, Definition, Form, World, cached, flags};
use crate::{Fault, FaultKind, Handle, Kept, verify};

/// Generic recursion without end runs into one of these. The second counts repeats, and so bounds a type's name.
const MAX_TYPE_DEPTH: u32 = 1024;
const MAX_TYPE_COMPLEXITY: u32 = 1 << 20;
const USUAL_NESTING: u32 = 12;
/// The stack that one level of nesting may need.
const STEP_STACK: usize = 128 << 10;
/// The deepest that base classes, interfaces or struct fields may nest.
const MAX_NESTING: u32 = 300;
/// The most that one class may list, with all that they extend. A few generic ones could multiply without end.
const MAX_INTERFACES: usize = 1024;

/// The values of the type parameters in scope. One that has no value stays a parameter.
#[derive(Clone, Copy, Default)]
pub struct Generics<'a> {
    pub class: &'a [Class],
    pub method: &'a [Class],
}

impl Generics<'static> {
    pub fn of_class(class: Class) -> Self {
        Self { class: class.get().type_args(), method: &[] }
    }
}

/// What an assembly remembers of one of its types.
#[derive(Clone, Copy)]
pub(super) enum KnownType {
    Fixed(Class),
    ClassParam(u16),
    MethodParam(u16),
    /// Its class depends on type arguments in another way, or on what has been loaded.
    Dependent(Handle<Type>),
}

/// Each instantiation counts. They take memory outside the heap, and a program can make them without end.
const MAX_TYPES: usize = 200_000;

/// Runs one level of a walk over a type's parts. Managed code may have left only the small reserve of the stack.
pub(crate) fn deeply<T>(class: &ClassData, step: impl FnOnce() -> T) -> T {
    if class.depth < USUAL_NESTING { step() } else { stacker::maybe_grow(STEP_STACK, 8 * STEP_STACK, step) }
}

impl World {
    /// The one class of this form.
    pub fn class(&self, form: Form) -> Result<Class, Fault> {
        if let Form::Named(definition, args) = &form {
            return self.instantiate(*definition, args);
        }
        let hash = self.hasher.hash_one(&form);
        self.known_class(hash, |other| *other == form).map_or_else(|| self.add_class(hash, form), Ok)
    }

    fn known_class(&self, hash: u64, is_wanted: impl Fn(&Form) -> bool) -> Option<Class> {
        self.classes.borrow().find(hash, |(_, class)| is_wanted(&class.form)).map(|&(_, class)| class)
    }

    fn add_class(&self, hash: u64, form: Form) -> Result<Class, Fault> {
        if let Form::Named(definition, args) = &form
            && !args.is_empty()
            && args.len() != definition.record.generics.len()
        {
            return Err(FaultKind::TypeLoad.with(format!(
                "{} cannot take {} type arguments",
                definition.name,
                args.len()
            )));
        }
        let data = ClassData::new(form);
        if data.depth > MAX_TYPE_DEPTH || data.complexity > MAX_TYPE_COMPLEXITY {
            let name = data.definition().map_or("an array type", |definition| definition.name);
            return Err(FaultKind::Limit.with(format!(
                "Generic nesting limit: {name} would nest more than {MAX_TYPE_DEPTH} deep, or mention more than \
                 {MAX_TYPE_COMPLEXITY} types."
            )));
        }
        if self.classes.borrow().len() >= MAX_TYPES {
            return Err(FaultKind::Limit.with(format!("Type limit: the program uses more than {MAX_TYPES} types.")));
        }
        let class = self.arena.keep(data);
        self.classes.borrow_mut().insert_unique(hash, (hash, class), |&(hash, _)| hash);
        Ok(class)
    }

    pub fn instantiate(&self, definition: Definition, args: &[Class]) -> Result<Class, Fault> {
        let find = || {
            let hash = self.hasher.hash_one((definition, args));
            let is_wanted =
                |form: &Form| matches!(form, Form::Named(it, given) if *it == definition && **given == *args);
            self.known_class(hash, is_wanted)
                .map_or_else(|| self.add_class(hash, Form::Named(definition, args.into())), Ok)
        };
        if args.is_empty() { cached(&definition.bare_class, find).copied() } else { find() }
    }

    /// A class of the base library, by full name.
    pub fn library_class(&self, name: &str, args: &[Class]) -> Result<Class, Fault> {
        let known = self.library_definitions.borrow().get(name).copied();
        let definition = known.map_or_else(|| self.find_definition(self.corelib, name), Ok)?;
        if known.is_none() {
            self.library_definitions.borrow_mut().insert(name.to_owned(), definition);
        }
        self.instantiate(definition, args)
    }

    pub fn primitive(&self, primitive: Primitive) -> Result<Class, Fault> {
        cached(&self.primitives[primitive as usize], || self.library_class(primitive.class_name(), &[])).copied()
    }

    pub fn resolve_type(&self, assembly: Assembly, id: TypeId, generics: Generics) -> Result<Class, Fault> {
        Ok(self.resolve_noting_params(assembly, id, generics)?.0)
    }

    pub fn resolve_types(&self, assembly: Assembly, ids: &[TypeId], generics: Generics) -> Result<Box<[Class]>, Fault> {
        let mut classes = Vec::with_capacity(ids.len());
        for &id in ids {
            classes.push(self.resolve_type(assembly, id, generics)?);
        }
        Ok(classes.into())
    }

    /// Also tells whether the result depends on `generics`, or on what has been loaded; one that does not is remembered.
    /// The reader bounds the depth.
    #[inline]
    pub(super) fn resolve_noting_params(
        &self,
        assembly: Assembly,
        id: TypeId,
        generics: Generics,
    ) -> Result<(Class, bool), Fault> {
        let known = assembly.types.borrow().get(id.0).copied();
        match known {
            Some(KnownType::Fixed(class)) => Ok((class, false)),
            Some(KnownType::ClassParam(index)) if let Some(&class) = generics.class.get(usize::from(index)) => {
                Ok((class, true))
            }
            Some(KnownType::MethodParam(index)) if let Some(&class) = generics.method.get(usize::from(index)) => {
                Ok((class, true))
            }
            Some(KnownType::ClassParam(index)) => Ok((self.class(Form::ClassParam(index))?, true)),
            Some(KnownType::MethodParam(index)) => Ok((self.class(Form::MethodParam(index))?, true)),
            Some(KnownType::Dependent(record)) => self.resolve_record(assembly, id, &record, generics),
            None => self.resolve_first_time(assembly, id, generics),
        }
    }

    fn resolve_first_time(&self, assembly: Assembly, id: TypeId, generics: Generics) -> Result<(Class, bool), Fault> {
        let record = assembly.module.ty(id)?;
        let (class, dependent) = self.resolve_record(assembly, id, &record, generics)?;
        if dependent {
            let known = match record {
                Type::ClassParam(index) => KnownType::ClassParam(index),
                Type::MethodParam(index) => KnownType::MethodParam(index),
                _ => KnownType::Dependent(self.arena.keep(record)),
            };
            assembly.types.borrow_mut().insert(id.0, known);
        }
        Ok((class, dependent))
    }

    fn resolve_record(
        &self,
        assembly: Assembly,
        id: TypeId,
        record: &Type,
        generics: Generics,
    ) -> Result<(Class, bool), Fault> {
        let module = &assembly.module;
        let mut dependent = false;
        let mut inner = |id| {
            let (class, depends) = self.resolve_noting_params(assembly, id, generics)?;
            dependent |= depends;
            Ok::<_, Fault>(class)
        };
        let param = |values: &[Class], index: u16, form| match values.get(usize::from(index)) {
            Some(&class) => Ok((class, true)),
            None => Ok((self.class(form)?, true)),
        };
        let class = match *record {
            Type::ClassParam(index) => return param(generics.class, index, Form::ClassParam(index)),
            Type::MethodParam(index) => return param(generics.method, index, Form::MethodParam(index)),
            Type::Primitive(primitive) => self.primitive(primitive)?,
            Type::Class(id) => self.resolve_own(assembly, id)?,
            Type::Extern { assembly: home, name } => {
                let class = self.resolve_extern(assembly, id, module.name(home)?, module.name(name)?)?;
                if class.is_awaited() {
                    return Ok((class, true));
                }
                class
            }
            Type::Instance { generic, ref args } => {
                let generic = inner(generic)?;
                let definition = generic.definition();
                let definition =
                    definition.ok_or_else(|| FaultKind::TypeLoad.with(format!("{generic} is not generic")))?;
                let mut classes = SmallVec::<[Class; 4]>::new();
                for &arg in args {
                    classes.push(inner(arg)?);
                }
                self.instantiate(definition, &classes)?
            }
            Type::Array(element) => self.class(Form::Array(inner(element)?))?,
            Type::MultiArray { element, rank } => self.class(Form::MultiArray(inner(element)?, rank))?,
            Type::ByRef(target) => self.class(Form::ByRef(inner(target)?))?,
            Type::Pointer(target) => self.class(Form::Pointer(inner(target)?))?,
            Type::FunctionPointer(id) => {
                let signature = module.signature(id)?;
                let parts = signature.params.into_iter().chain([signature.result]);
                self.class(Form::FunctionPointer(parts.map(inner).collect::<Result<_, _>>()?))?
            }
        };
        if !dependent {
            assembly.types.borrow_mut().insert(id.0, KnownType::Fixed(class));
        }
        Ok((class, dependent))
    }

    /// Runs one level of a recursive definition, and refuses one that never ends.
    pub(super) fn nested<T>(&self, step: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
        let depth = self.nesting.get();
        if depth == MAX_NESTING {
            return Err(FaultKind::TypeLoad.with(format!("a type is cyclic, or nests more than {MAX_NESTING} deep")));
        }
        self.nesting.set(depth + 1);
        // Managed code may have left the runtime only its small reserve of the stack.
        let result = if depth < USUAL_NESTING { step() } else { stacker::maybe_grow(STEP_STACK, 8 * STEP_STACK, step) };
        self.nesting.set(depth);
        result
    }

    /// The chain of base classes, from `object` down to `class` itself.
    #[inline]
    pub fn ancestors(&self, class: Class) -> Result<&[Class], Fault> {
        let chain = cached(&class.get().ancestors, || {
            let base = self.declared_base(class)?;
            if let Some(definition) =
                class.definition().filter(|definition| definition.assembly.trust.needs_verifying())
            {
                verify::require_sound_class(self, definition, base)?;
            }
            let inherited = match base {
                Some(base) => self.nested(|| self.ancestors(base))?,
                None => &[],
            };
            let mut chain = SmallVec::<[Class; 8]>::from_slice(inherited);
            chain.push(class);
            Ok::<_, Fault>(self.arena.keep_copies(&chain))
        });
        Ok(chain?)
    }

    pub fn base(&self, class: Class) -> Result<Option<Class>, Fault> {
        Ok(self.ancestors(class)?.iter().rev().nth(1).copied())
    }

    fn declared_base(&self, class: Class) -> Result<Option<Class>, Fault> {
        let definition = match class.form {
            Form::Named(definition, _) => definition,
            Form::Array(element) => return self.library_class("Interp.Vector`1", &[element]).map(Some),
            Form::MultiArray(..) => return self.library_class("System.Array", &[]).map(Some),
            _ => return Ok(None),
        };
        let base = match definition.record.base {
            _ if definition.primitive == Some(Primitive::Object) => return Ok(None),
            _ if class.is_interface() && class.lack().is_none() => return Ok(None),
            Some(base) => self.resolve_type(definition.assembly, base, Generics::of_class(class))?,
            None => self.primitive(Primitive::Object)?,
        };
        // The runtime relies on the layout of what derives from these.
        let reserved = match definition.category {
            Category::Class => {
                ["System.Array", "Interp.Vector`1", "System.Delegate"].iter().any(|n| base.is_library(n))
            }
            _ => false,
        };
        let is_open_class = (base.category() == Some(Category::Class) || base.lack().is_some())
            && base.definition().is_some_and(|base| !base.has_flag(flags::class::SEALED));
        if !is_open_class || (reserved && !definition.assembly.trust.defines_known_classes()) {
            return Err(FaultKind::TypeLoad.with(format!("{class} cannot derive from {base}")));
        }
        Ok(Some(base))
    }

    /// The interfaces that `class` itself lists, with those that they extend.
    pub(crate) fn resolve_interfaces(&self, class: Class) -> Result<&[Class], Fault> {
        let list = cached(&class.get().interfaces, || {
            let mut all = SmallVec::<[Class; 16]>::new();
            let Some(definition) = class.definition() else { return Ok::<_, Fault>(Kept::default()) };
            for &id in &definition.record.interfaces {
                let listed = self.listed_interface(definition, id, Generics::of_class(class))?;
                let Some(listed) = listed.filter(|listed| !all.contains(listed)) else { continue };
                verify::require_implementable(self, definition, listed)?;
                all.push(listed);
                for inherited in self.nested(|| self.resolve_interfaces(listed))? {
                    if !all.contains(inherited) {
                        all.push(*inherited);
                    }
                }
                if all.len() > MAX_INTERFACES {
                    return Err(FaultKind::TypeLoad.with(format!("{class} has more than {MAX_INTERFACES} interfaces")));
                }
            }
            Ok(self.arena.keep_copies(&all))
        });
        Ok(list?)
    }

    /// An interface that cannot be loaded is left out, as no code that names it can run.
    pub(crate) fn listed_interface(
        &self,
        lister: Definition,
        id: TypeId,
        generics: Generics,
    ) -> Result<Option<Class>, Fault> {
        match self.resolve_type(lister.assembly, id, generics) {
            Err(fault) if fault.kind == FaultKind::TypeLoad => Ok(None),
            listed => Ok(Some(listed?).filter(|listed| listed.is_interface() && !listed.is_awaited())),
        }
    }

    /// None, if they cannot be resolved. Such a class never has an instance.
    pub fn declared_interfaces(&self, class: Class) -> &[Class] {
        self.resolve_interfaces(class).unwrap_or_default()
    }

    /// Every interface of `class`, the most derived class's first. One may come more than once.
    pub fn interfaces(&self, class: Class) -> impl Iterator<Item = Class> {
        let ancestors = self.ancestors(class).unwrap_or_default();
        ancestors.iter().rev().flat_map(|&ancestor| self.declared_interfaces(ancestor)).copied()
    }

    /// The integer type behind an enum; any other class stands for itself.
    pub fn underlying(&self, class: Class) -> Result<Class, Fault> {
        if class.category() != Some(Category::Enum) {
            return Ok(class);
        }
        let find = || match *self.instance_fields(class)? {
            [field] if field.ty.primitive().is_some() && field.ty.is_value_type() && !field.ty.is_void() => {
                Ok(field.ty)
            }
            _ => Err(FaultKind::TypeLoad.with(format!("the enum {class} must have one integer field"))),
        };
        cached(&class.underlying, find).copied()
    }
}
