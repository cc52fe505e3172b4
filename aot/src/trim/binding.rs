//! Which copy a mention of one of .NET's classes means. The world is asked, so the answer is that of a run.

use interp_bytecode::{Type, TypeId};
use interp_runtime::Fault;
use interp_runtime::world::{Assembly, CORE, Definition, is_framework_name};

use super::program::{Class, In, Program};

#[derive(Clone)]
pub enum Binding {
    Linked(Class),
    /// It is in this assembly of the framework, which is not one of the program's modules.
    Unlinked(Assembly),
    /// The base library has it, or nothing does.
    Library,
    /// The assembly that should have it cannot be read.
    Unreadable(Fault),
}

impl<'a> Program<'a> {
    /// The main module is the program's own, whatever its name.
    pub fn is_framework(&self, module: usize) -> bool {
        self.framework_modules[module]
    }

    /// Whether the module is .NET's core library, of which only the borrowed classes can be named.
    pub fn is_core(&self, module: usize) -> bool {
        self.is_framework(module) && self.module_name(module) == CORE
    }

    /// None for a type that is not simply one of .NET's classes.
    pub fn binding(&self, ty: In<TypeId>) -> Option<Binding> {
        self.bindings.borrow_mut().entry(ty).or_insert_with(|| self.find_binding(ty)).clone()
    }

    fn find_binding(&self, ty: In<TypeId>) -> Option<Binding> {
        match *self.ty(ty) {
            Type::Class(id) if self.is_framework(ty.0) => Some(self.bind_own(ty.with(id))),
            Type::Extern { assembly, name } => {
                let name = self.name(ty.with(name));
                let home = self.home_of(self.name(ty.with(assembly)), name);
                is_framework_name(home).then(|| self.bind_name(home, name))
            }
            _ => None,
        }
    }

    pub fn bind_name(&self, home: &str, name: &str) -> Binding {
        self.bind(self.world.framework_definition(home, name))
    }

    fn bind_own(&self, class: Class) -> Binding {
        match self.world.framework_assembly(self.module_name(class.0)) {
            Ok(Some(assembly)) => self.bind(self.world.find_definition(assembly, self.class_name(class))),
            Ok(None) => Binding::Linked(class),
            Err(fault) => Binding::Unreadable(fault),
        }
    }

    fn bind(&self, found: Result<Definition, Fault>) -> Binding {
        match found {
            Ok(definition) if definition.assembly.is_framework => {
                let linked = self.find_class(&definition.assembly.name, definition.name);
                linked.map_or(Binding::Unlinked(definition.assembly), Binding::Linked)
            }
            Ok(_) => Binding::Library,
            Err(fault) if fault.is_lack() => Binding::Library,
            Err(fault) => Binding::Unreadable(fault),
        }
    }

    /// Whether a search by the class's name can find it. Not so for one of .NET's that gives way to the base library's.
    pub fn can_be_named(&self, class: Class) -> bool {
        if !self.is_framework(class.0) {
            return true;
        }
        let binding =
            if self.is_core(class.0) { self.bind_name(CORE, self.class_name(class)) } else { self.bind_own(class) };
        matches!(binding, Binding::Linked(found) if found == class)
    }
}
