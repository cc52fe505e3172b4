//! Gives classes, methods and fields their lasting names, and finds them again.
//!
//! A name may come from anywhere. So finding one reads no file, and makes only instantiations that verified code could
//! have made: the base library is not verified, and relies on its constraints.

use std::cell::RefCell;

use hashbrown::HashMap;
use interp_profiler::{Name, NameId, NameTable};

use crate::verify::{require_valid_arguments, require_well_formed};
use crate::world::{Assembly, Category, Class, Field, Form, Method, Thunk, World};

/// Each level of nesting can double a struct, so a short name could otherwise ask for a huge layout.
const MAX_ARGUMENT_SIZE: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named {
    Class(Class),
    Method(Method),
    Field(Field),
}

/// A table of names, with what they have been found to mean in this run.
#[derive(Default)]
pub struct Names {
    pub table: NameTable,
    found: RefCell<HashMap<NameId, Named>>,
}

/// Builds a name from its parts, each of which `id_of` is given first.
fn spell(world: &World, named: Named, id_of: &mut dyn FnMut(Name) -> Option<NameId>) -> Option<NameId> {
    let mut class = |class: Class| spell(world, Named::Class(class), id_of);
    let name = match named {
        Named::Class(it) if !it.has_lasting_name() => return None,
        Named::Class(it) => match it.form {
            Form::Named(definition, ref args) => {
                let args: Vec<_> = args.iter().map(|&arg| class(arg)).collect::<Option<_>>()?;
                let home = definition.assembly;
                let assembly = if home.trust.comes_with_runtime() { String::new() } else { home.name.clone() };
                let generic = id_of(Name::Class { assembly, name: definition.name.into() })?;
                if args.is_empty() {
                    return Some(generic);
                }
                Name::Instance { generic, args }
            }
            Form::Array(element) => Name::Array(class(element)?),
            Form::MultiArray(element, rank) => Name::MultiArray(class(element)?, rank),
            Form::ByRef(target) => Name::ByRef(class(target)?),
            Form::Pointer(target) => Name::Pointer(class(target)?),
            Form::FunctionPointer(_) | Form::ClassParam(_) | Form::MethodParam(_) | Form::Parameter(..) => return None,
        },
        Named::Field(field) => Name::Field { owner: class(field.owner)?, name: field.name.into() },
        Named::Method(method) => match method.thunk {
            None => Name::Method {
                owner: class(method.owner)?,
                args: method.type_args.iter().map(|&arg| class(arg)).collect::<Option<_>>()?,
                name: method.name.into(),
                signature: world.signature_hash(method.assembly, method.record.signature)?,
            },
            Some((Thunk::Unbox, target)) => Name::Unboxing(spell(world, Named::Method(target), id_of)?),
            Some((Thunk::DropTarget, target)) => Name::DroppingTarget(spell(world, Named::Method(target), id_of)?),
            Some((Thunk::Multicast, target)) => Name::Multicast(spell(world, Named::Method(target), id_of)?),
            Some((Thunk::Packing | Thunk::Unpacking | Thunk::Foreign | Thunk::Host | Thunk::NullTarget, _)) => {
                return None;
            }
        },
    };
    id_of(name)
}

impl Names {
    pub fn new(table: NameTable) -> Self {
        Self { table, found: RefCell::default() }
    }

    /// None if it has no name that leads back to it, and to nothing else.
    pub fn add(&mut self, world: &World, named: Named) -> Option<NameId> {
        spell(world, named, &mut |name| self.table.add(name)).filter(|&id| self.resolve(world, id) == Some(named))
    }

    /// Its name, if the table has it.
    pub fn find(&self, world: &World, named: Named) -> Option<NameId> {
        spell(world, named, &mut |name| self.table.find(&name)).filter(|&id| self.resolve(world, id) == Some(named))
    }

    pub fn class(&self, world: &World, id: NameId) -> Option<Class> {
        if let Named::Class(class) = self.resolve(world, id)? { Some(class) } else { None }
    }

    pub fn method(&self, world: &World, id: NameId) -> Option<Method> {
        if let Named::Method(method) = self.resolve(world, id)? { Some(method) } else { None }
    }

    pub fn field(&self, world: &World, id: NameId) -> Option<Field> {
        if let Named::Field(field) = self.resolve(world, id)? { Some(field) } else { None }
    }

    /// A failure is not remembered, since the assembly may yet be loaded.
    fn resolve(&self, world: &World, id: NameId) -> Option<Named> {
        if let Some(&named) = self.found.borrow().get(&id) {
            return Some(named);
        }
        let class = |id| self.class(world, id);

        let closed = |id| class(id).filter(|class| !class.is_open);
        let argument = |id| class(id).filter(|&it| is_small_and_closed(world, it));
        let arguments = |ids: &[NameId]| ids.iter().map(|&id| argument(id)).collect::<Option<Vec<_>>>();
        let made = |form| world.class(form).ok().filter(|&it| require_well_formed(world, it).is_ok()).map(Named::Class);
        let thunk = |thunk, id, suits: fn(Method) -> bool| {
            let target = self.method(world, id).filter(|&target| target.thunk.is_none() && suits(target))?;
            Some(Named::Method(world.thunk(thunk, target)))
        };
        let named = match *self.table.get(id)? {
            Name::Class { ref assembly, ref name } => {
                made(Form::Named(world.find_definition(at_hand(world, assembly)?, name).ok()?, Box::default()))
            }
            Name::Instance { generic, ref args } => {
                made(Form::Named(class(generic)?.definition()?, arguments(args)?.into()))
            }
            Name::Array(id) => made(Form::Array(argument(id)?)),
            Name::MultiArray(id, rank @ 1..=32) => made(Form::MultiArray(argument(id)?, rank)),
            Name::MultiArray(..) => None,
            Name::ByRef(target) => made(Form::ByRef(class(target)?)),
            Name::Pointer(target) => made(Form::Pointer(class(target)?)),
            Name::Field { owner, ref name } => world.find_field(closed(owner)?, name, |_| true).ok().map(Named::Field),
            Name::Method { owner, ref name, signature, ref args } => {
                find_method(world, closed(owner)?, name, signature, &arguments(args)?).map(Named::Method)
            }
            Name::Unboxing(id) => thunk(Thunk::Unbox, id, |it| it.owner.is_value_type() && !it.is_static()),
            Name::DroppingTarget(id) => thunk(Thunk::DropTarget, id, |_| true),
            Name::Multicast(id) => {
                thunk(Thunk::Multicast, id, |it| it.owner.category() == Some(Category::Delegate) && it.name == "Invoke")
            }
        }?;
        self.found.borrow_mut().insert(id, named);
        Some(named)
    }
}

/// An assembly that is loaded, or linked into one that is.
fn at_hand(world: &World, name: &str) -> Option<Assembly> {
    if name.is_empty() {
        return Some(world.corelib());
    }
    let has_it = |host: &Assembly| host.name == name || host.module.linked().any(|(linked, _)| linked == name);
    world.assemblies().iter().any(has_it).then(|| world.find_assembly(name).ok())?
}

fn find_method(world: &World, owner: Class, name: &str, signature: u32, args: &[Class]) -> Option<Method> {
    let definition = owner.definition()?;
    let (id, ..) = definition.methods().ok()?.find(|&(_, record, candidate)| {
        candidate == name && world.signature_hash(definition.assembly, record.signature) == Some(signature)
    })?;
    let method = world.method(owner, id).ok()?;
    if args.is_empty() && method.generic_count == 0 {
        return Some(method);
    }
    world.instantiate_method(method, args).ok().filter(|&method| require_valid_arguments(world, method).is_ok())
}

fn is_small_and_closed(world: &World, class: Class) -> bool {
    !class.is_open && (!class.is_value_type() || world.layout(class).is_ok_and(|it| it.size <= MAX_ARGUMENT_SIZE))
}
