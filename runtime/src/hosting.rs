//! What a host grants a program, and what it keeps of the program's objects.

use std::cell::RefCell;

use interp_bytecode::Primitive;
use interp_gc::Object;

use crate::{Abrupt, FaultKind, Runtime};

pub struct Hosting {
    pub permissions: Permissions,
    pub roots: HostRoots,
}

/// What a program may do outside its runtime. The natives enforce these.
#[derive(Clone, Copy)]
pub struct Permissions {
    pub files: bool,
    /// The variables, the local time zone, and facts that identify the machine or the process.
    pub environment: bool,
    pub exit: bool,
}

#[derive(Clone, Copy)]
pub struct RootId(usize);

/// Precise roots, so the objects may move.
#[derive(Default)]
pub struct HostRoots {
    slots: RefCell<Vec<Option<Object>>>,
    free: RefCell<Vec<RootId>>,
}

impl HostRoots {
    pub fn insert(&self, object: Object) -> RootId {
        let mut slots = self.slots.borrow_mut();
        let id = self.free.borrow_mut().pop().unwrap_or_else(|| {
            slots.push(None);
            RootId(slots.len() - 1)
        });
        slots[id.0] = Some(object);
        id
    }

    #[inline]
    pub fn get(&self, id: RootId) -> Object {
        self.slots.borrow()[id.0].expect("a root is not used once it is removed")
    }

    pub fn remove(&self, id: RootId) {
        self.slots.borrow_mut()[id.0] = None;
        self.free.borrow_mut().push(id);
    }

    pub(crate) fn scan(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
        self.slots.borrow_mut().iter_mut().filter(|slot| slot.is_some()).for_each(|slot| visit(slot));
    }
}

impl Runtime {
    pub(crate) fn permissions(&self) -> Permissions {
        self.engine().hosting().permissions
    }

    /// Makes an exception of one of the base library's classes. Gives it as thrown, or else why it could not be made.
    pub fn throw_new(&self, class_name: &str, message: &str) -> Abrupt {
        let make = || {
            let (class, string) = (self.library_class(class_name, &[])?, self.primitive(Primitive::String)?);
            let takes_message = |method| self.signature(method).is_ok_and(|found| *found.params == [class, string]);
            let constructor = self.find_method(class, ".ctor", takes_message)?.ok_or(FaultKind::MissingMethod)?;
            let (exception, message) = (self.new_object(class)?, self.new_string(message)?);
            self.engine().call(constructor, &[exception.address() as u64, message.address() as u64])?;
            Ok(exception)
        };
        make().map_or_else(|abrupt| abrupt, Abrupt::Thrown)
    }

    /// For what the [`Permissions`] forbid.
    pub(crate) fn deny(&self, message: &str) -> Abrupt {
        self.throw_new("System.UnauthorizedAccessException", message)
    }

    /// A handle that follows an object without keeping it alive.
    pub fn new_weak(&self, target: Object) -> usize {
        self.heap.borrow_mut().new_weak(Some(target))
    }

    pub fn weak_target(&self, weak: usize) -> Option<Object> {
        self.heap.borrow().weak_target(weak)
    }

    /// Gives true if it freed the handle.
    pub fn free_weak_if_dead(&self, weak: usize) -> bool {
        let is_dead = self.weak_target(weak).is_none();
        if is_dead {
            self.heap.borrow_mut().free_weak(weak);
        }
        is_dead
    }
}
