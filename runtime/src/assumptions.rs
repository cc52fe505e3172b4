//! What compiled code has assumed about the world so far, and what happens when the world moves on.
//!
//! A class counts from its first instance, not from loading. Every way of making an object passes through
//! [`Assumptions::mark_instantiated`] first, so dependent code is invalidated before it can meet one.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::engine::EngineLink;
use crate::memory::Tables;
use crate::world::{Class, Definition, Field, Method, World};
use crate::{Fault, FaultKind};

/// Names one piece of compiled code. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// On every instantiated subtype of `receiver`, `method` reaches `target`.
    OnlyTarget { receiver: Class, method: Method, target: Method },
    /// No further subtype has been instantiated.
    AllSubtypes(Class),
    /// The static keeps the value that it has.
    Unchanged(Field),
    /// The instance field is written only by a constructor, in the object that it was called to construct.
    Fixed(Field),
    /// The class's static constructor is still running, and its thread has kept the turn.
    Initializing(Class),
    /// No unsafe code has run, so outside the base library all memory is seen as the type that it has.
    Unpunned,
    /// No other thread has started, and no finalizer of the program's can become due, so code need not offer its turn.
    OneThread,
    /// No saved code has been loaded. That runs methods which are neither lowered nor linked.
    NoSavedCode,
    /// The run allows this method's unsafe code. That never changes, so only saved code needs to say so.
    MayPun(Method),
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnlyTarget { method, target, .. } => write!(f, "{target} is the only target of {method}"),
            Self::AllSubtypes(class) => write!(f, "every instantiated {class} is known"),
            Self::Unchanged(field) => write!(f, "{field} never changes"),
            Self::Fixed(field) => write!(f, "only constructors write {field}"),
            Self::Initializing(class) => write!(f, "{class} is being initialized"),
            Self::Unpunned => f.write_str("no memory is punned"),
            Self::OneThread => f.write_str("there is only one thread"),
            Self::NoSavedCode => f.write_str("no code is precompiled"),
            Self::MayPun(method) => write!(f, "{method} may use pointers"),
        }
    }
}

/// What broke an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    FirstInstance(Class),
    Store,
    AddressTaken,
    ConstructorCall,
    ConstructorEnded,
    UnsafeMethod(Method),
    UnsafeReflection,
    FirstThread,
    FirstFinalizer(Class),
    ThreadSwitch,
    SavedCode,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstInstance(class) => write!(f, "the first {class}"),
            Self::Store => f.write_str("a store"),
            Self::AddressTaken => f.write_str("taking its address"),
            Self::ConstructorCall => f.write_str("a constructor's call on an object that may be old"),
            Self::ConstructorEnded => f.write_str("its static constructor ended"),
            Self::UnsafeMethod(method) => write!(f, "the unsafe code of {method}"),
            Self::FirstThread => f.write_str("the start of another"),
            Self::FirstFinalizer(class) => write!(f, "the first {class}, which has a finalizer"),
            Self::ThreadSwitch => f.write_str("another thread's turn"),
            Self::SavedCode => f.write_str("some was loaded"),
            Self::UnsafeReflection => f.write_str("an unsafe use of reflection"),
        }
    }
}

/// Everything about the subtypes of one definition's instantiations, which variance can relate.
#[derive(Default)]
struct Family {
    instantiated: Vec<Class>,
    assumptions: Vec<Assumption>,
}

#[derive(Default)]
struct Registry {
    families: HashMap<Definition, Family>,
    dependents: HashMap<Assumption, Vec<CodeId>>,
    is_punned: bool,
    is_threaded: bool,
    has_saved_code: bool,
}

/// Knows which classes have instances, and which code rests on what.
pub struct Assumptions {
    registry: RefCell<Registry>,
    pub(crate) unsettled_writes: RefCell<Vec<(Field, Cause)>>,
    pub(crate) engine: EngineLink,
    pub(crate) tables: Rc<Tables>,
    pub(crate) world: Rc<World>,
}

impl Assumptions {
    pub(crate) fn new(world: Rc<World>, tables: Rc<Tables>, engine: EngineLink) -> Self {
        Self { registry: RefCell::default(), unsettled_writes: RefCell::default(), engine, tables, world }
    }

    /// Arrays belong to the family of their base class.
    fn family_of(&self, class: Class) -> Option<Definition> {
        class.definition().or_else(|| self.world.base(class).ok()??.definition())
    }

    /// The instantiated classes that are assignable to `class`, oldest first; None if there are more than `limit`.
    pub fn instantiated_subtypes(&self, class: Class, limit: usize) -> Option<Vec<Class>> {
        let registry = self.registry.borrow();
        let family = self.family_of(class).and_then(|key| registry.families.get(&key));
        let members = family.iter().flat_map(|family| &family.instantiated).copied();
        let subtypes: Vec<_> =
            members.filter(|&member| self.world.is_assignable(member, class)).take(limit + 1).collect();
        (subtypes.len() <= limit).then_some(subtypes)
    }

    /// Records that `code` is right only while `assumption` holds.
    pub fn depend(&self, code: CodeId, assumption: Assumption) {
        let registry = &mut *self.registry.borrow_mut();
        let dependents = registry.dependents.entry(assumption).or_default();
        if let Assumption::OnlyTarget { receiver: class, .. } | Assumption::AllSubtypes(class) = assumption
            && dependents.is_empty()
            && let Some(key) = self.family_of(class)
        {
            registry.families.entry(key).or_default().assumptions.push(assumption);
        }
        dependents.push(code);
    }

    pub(crate) fn has_dependents(&self, assumption: Assumption) -> bool {
        self.registry.borrow().dependents.contains_key(&assumption)
    }

    pub(crate) fn break_assumption(&self, assumption: Assumption, cause: Cause) {
        let dependents = self.registry.borrow_mut().dependents.remove(&assumption);
        for code in dependents.into_iter().flatten() {
            self.engine.get().invalidate(code, assumption, cause);
        }
    }

    /// Whether [`Assumption::Unpunned`] has been broken.
    pub fn is_punned(&self) -> bool {
        self.registry.borrow().is_punned
    }

    /// Must precede anything that is let through only because unsafe code is allowed.
    pub fn mark_punned(&self, cause: Cause) {
        self.registry.borrow_mut().is_punned = true;
        self.break_assumption(Assumption::Unpunned, cause);
    }

    /// Whether [`Assumption::OneThread`] has been broken.
    pub fn is_threaded(&self) -> bool {
        self.registry.borrow().is_threaded
    }

    pub(crate) fn mark_threaded(&self, cause: Cause) {
        self.registry.borrow_mut().is_threaded = true;
        self.break_assumption(Assumption::OneThread, cause);
    }

    /// Whether [`Assumption::NoSavedCode`] has been broken.
    pub fn has_saved_code(&self) -> bool {
        self.registry.borrow().has_saved_code
    }

    /// Must precede running any saved code.
    pub fn mark_saved_code(&self) {
        self.registry.borrow_mut().has_saved_code = true;
        self.break_assumption(Assumption::NoSavedCode, Cause::SavedCode);
    }

    /// Must precede the first instance of a class. Gives its table.
    pub fn mark_instantiated(&self, class: Class) -> Result<u32, Fault> {
        if class.is_instantiated() {
            return Ok(class.state.table.get());
        }
        let stored = class.element().unwrap_or(class);
        let is_object = class.is_reference() || class.is_value_type();
        if !is_object || class.is_abstract() || class.is_open || stored.is_byref_like() || stored.is_void() {
            return Err(FaultKind::InvalidProgram.with(format!("{class} cannot have instances on the heap")));
        }
        self.world.ancestors(class)?.iter().try_for_each(|ancestor| ancestor.require_not_awaited())?;
        // Reflection reaches types that no verified instruction has named.
        crate::verify::require_instantiable(&self.world, class)?;
        let table = self.tables.table(class)?;
        class.state.instantiated.set(true);
        let mut broken = Vec::new();
        for supertype in self.world.ancestors(class)?.iter().copied().chain(self.world.interfaces(class)) {
            let Some(key) = supertype.definition() else { continue };
            let mut registry = self.registry.borrow_mut();
            let family = registry.families.entry(key).or_default();
            if family.instantiated.last() != Some(&class) {
                family.instantiated.push(class);
                broken.extend(family.assumptions.extract_if(.., |&mut assumption| self.contradicts(class, assumption)));
            }
        }
        for assumption in broken {
            self.break_assumption(assumption, Cause::FirstInstance(class));
        }
        Ok(table)
    }

    pub(crate) fn mark_changing(&self, field: Field, cause: Cause) {
        if !field.changing.replace(true) {
            self.break_assumption(Assumption::Unchanged(field), cause);
        }
    }

    fn contradicts(&self, newcomer: Class, assumption: Assumption) -> bool {
        match assumption {
            Assumption::OnlyTarget { receiver, method, target } => {
                self.world.is_assignable(newcomer, receiver)
                    && self.tables.virtual_target(newcomer, method) != Ok(target)
            }
            Assumption::AllSubtypes(class) => self.world.is_assignable(newcomer, class),
            Assumption::Unchanged(_)
            | Assumption::Fixed(_)
            | Assumption::Initializing(_)
            | Assumption::Unpunned
            | Assumption::OneThread
            | Assumption::NoSavedCode
            | Assumption::MayPun(_) => false,
        }
    }
}
