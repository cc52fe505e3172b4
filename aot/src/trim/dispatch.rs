//! Which virtual methods an object can be asked for.
//!
//! A virtual method that stays declared counts as called, since a plug-in may call it. Each class that has instances
//! keeps all its methods for that slot, so no call can ever reach another implementation than it did before.

use hashbrown::HashSet;
use interp_bytecode::Override;
use interp_runtime::world::flags::method::{ACCESS_MASK, FINAL, NEW_SLOT, PUBLIC, STATIC, VIRTUAL};

use super::program::{Class, Method, Named, Program};
use super::reach::{Need, Reach};

/// The classes and interfaces that one class derives from, itself included.
#[derive(Default)]
struct Supertypes<'a> {
    own: Vec<Class>,
    /// The interfaces that the program's classes list and that are not the program's.
    foreign_interfaces: Vec<Named<'a>>,
}

impl<'a> Supertypes<'a> {
    fn of(program: &Program<'a>, class: Class) -> Self {
        let mut found = Self { own: program.ancestors(class), ..Self::default() };
        let mut seen: HashSet<_> = found.own.iter().copied().map(Named::Own).collect();
        let mut visited = 0;
        while let Some(&next) = found.own.get(visited) {
            let listed = program.class(next).interfaces.iter().map(|&ty| program.named(next.with(ty)));
            for interface in listed.filter(|&interface| seen.insert(interface)) {
                match interface {
                    Named::Own(own) => found.own.push(own),
                    foreign => found.foreign_interfaces.push(foreign),
                }
            }
            visited += 1;
        }
        found
    }
}

impl Reach<'_> {
    pub(super) fn instances(&mut self, class: Class) {
        let (program, supertypes) = (self.program, Supertypes::of(self.program, class));
        self.need(Need::Class(class));
        self.need_all(program.ancestors(class).into_iter().map(Need::Instances));
        for &owner in &supertypes.own {
            for method in program.methods_of(owner).filter(|&method| program.has_flag(method, VIRTUAL)) {
                if self.serves_library(method, &supertypes) {
                    self.need(Need::Body(method));
                }
                for slot in supertypes.own.iter().flat_map(|&other| program.virtual_like(other, method)) {
                    self.need_with(slot, method);
                }
            }
            program.class(owner).overrides.iter().for_each(|entry| self.explicit_override(owner, entry, false));
        }
    }

    /// A static virtual method is called through a type argument, so it needs no instance.
    pub(super) fn static_implementations(&mut self, class: Class) {
        self.program.class(class).overrides.iter().for_each(|entry| self.explicit_override(class, entry, true));
    }

    fn explicit_override(&mut self, class: Class, entry: &Override, is_static: bool) {
        let program = self.program;
        let declaration = &program.modules[class.0].method_refs[entry.declaration.index()];
        let is_foreign = program.own(class.with(declaration.owner)).is_none();
        for method in program.resolve_method(class.with(entry.implementation)) {
            if program.has_flag(method, STATIC) != is_static {
                continue;
            }
            let slots = program.resolve_method(class.with(entry.declaration));
            if is_foreign || slots.is_empty() {
                self.need(Need::Body(method));
            }
            slots.into_iter().for_each(|slot| self.need_with(slot, method));
        }
    }

    pub(super) fn override_entries(&mut self, class: Class) {
        for entry in &self.program.class(class).overrides {
            let ends = [entry.declaration, entry.implementation].map(|id| class.with(id));
            let stays = |&end: &_| {
                let methods = self.program.resolve_method(end);
                methods.is_empty() || methods.into_iter().any(|method| self.kept.has(Need::Declaration(method)))
            };
            if ends.iter().all(stays) {
                self.need_all(ends.map(Need::Override));
            }
        }
    }

    /// An override finds its slot through the nearest method like it, so none of those may go while it stays.
    pub(super) fn overridden_declarations(&mut self, method: Method) {
        let program = self.program;
        if program.method(method).flags & (VIRTUAL | NEW_SLOT) == VIRTUAL {
            let bases = program.ancestors(program.owner(method)).into_iter().skip(1);
            self.need_all(bases.flat_map(|base| program.virtual_like(base, method)).map(Need::Declaration));
        }
    }

    /// Whether the method may override or implement one from outside the program, in this base library or a later one.
    fn serves_library(&self, method: Method, supertypes: &Supertypes) -> bool {
        let (program, flags) = (self.program, self.program.method(method).flags);
        let owner = program.owner(method);
        let declares_slot = |class: Class| {
            program.virtual_like(class, method).any(|other| other != method && program.has_flag(other, NEW_SLOT))
        };
        if program.is_interface(owner) {
            return false;
        }
        if flags & NEW_SLOT == 0 && !program.ancestors(owner).into_iter().any(|base| self.surely_declares(base, method))
        {
            return true;
        }
        // C# makes a method virtual and final only to implement an interface.
        let is_unclaimed = flags & (FINAL | NEW_SLOT) == FINAL | NEW_SLOT
            && !supertypes.own.iter().any(|&other| program.is_interface(other) && declares_slot(other));
        let may_declare = |&interface: &Named| is_unclaimed || self.may_declare(interface, program.method_name(method));
        flags & ACCESS_MASK == PUBLIC && supertypes.foreign_interfaces.iter().any(may_declare)
    }

    /// Whether `base` starts the slot that `method` overrides, whatever the type arguments are.
    fn surely_declares(&self, base: Class, method: Method) -> bool {
        let program = self.program;
        let root = program.ancestors(base).last().and_then(|&root| program.base(root));
        let is_clear = program.class(base).generics.is_empty()
            || root.is_none_or(|root| !self.may_inherit(root, program.method_name(method)));
        is_clear && program.virtual_like(base, method).any(|other| program.has_flag(other, NEW_SLOT))
    }

    fn may_inherit(&self, base: Named, name: &str) -> bool {
        base != Named::Library("System.Object") || self.may_declare(base, name)
    }

    /// True also if the base library lacks the class.
    fn may_declare(&self, class: Named, name: &str) -> bool {
        let Named::Library(class) = class else { return true };
        let Ok(definition) = self.program.world.find_definition(self.program.world.corelib(), class) else {
            return true;
        };
        definition.methods().map_or(true, |mut methods| methods.any(|(.., declared)| declared == name))
    }
}
