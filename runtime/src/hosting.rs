//! What a host grants a program, and what it keeps of the program's objects.

use std::cell::RefCell;

use interp_gc::Object;

use crate::folders::Grant;

pub struct Hosting {
    pub permissions: Permissions,
    /// What the program may use if it has no permission for all files.
    pub folders: Vec<Grant>,
    pub roots: HostRoots,
}

/// What a program may do outside its runtime. The natives enforce these.
#[derive(Clone, Copy)]
pub struct Permissions {
    pub files: bool,
    /// The variables, the local time zone, and facts that identify the machine or the process.
    pub environment: bool,
    pub exit: bool,
    /// Loading them, and calling any C function.
    pub native_libraries: bool,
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
