//! The Rust values that C# objects stand for, each kept for as long as its object.
//!
//! The tie is outside the object, so no script can forge it, and a clone of the object has none.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::HashTable;
use interp_runtime::{Object, Runtime};

use crate::Vm;

struct Attachment {
    hash: u64,
    weak: usize,
    value: Rc<dyn Any>,
}

#[derive(Default)]
pub(super) struct Attachments {
    table: RefCell<HashTable<Attachment>>,
    /// The hash and the weak handle of each whose object a minor collection could free.
    young: RefCell<Vec<(u64, usize)>>,
    /// How many minor and major collections there had been at the last search for dead objects.
    collections_seen: Cell<(u64, u64)>,
}

/// The table wants its high bits mixed too.
fn hash_of(runtime: &Runtime, object: Object) -> u64 {
    u64::from(runtime.objects.identity_hash(object)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Attachments {
    /// The object must have none yet.
    pub fn attach(&self, runtime: &Runtime, object: Object, value: Rc<dyn Any>) {
        let (hash, weak) = (hash_of(runtime, object), runtime.objects.new_weak(object));
        self.table.borrow_mut().insert_unique(hash, Attachment { hash, weak, value }, |known| known.hash);
        self.young.borrow_mut().push((hash, weak));
    }

    pub fn find(&self, runtime: &Runtime, object: Object) -> Option<Rc<dyn Any>> {
        let (table, hash) = (self.table.borrow(), hash_of(runtime, object));
        let is_it = |known: &Attachment| known.hash == hash && runtime.objects.weak_target(known.weak) == Some(object);
        table.find(hash, is_it).map(|known| known.value.clone())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.table.borrow().is_empty()
    }

    fn take_dead(&self, runtime: &Runtime) -> Vec<Attachment> {
        let statistics = runtime.objects.heap_statistics();
        let (minors, majors) = (statistics.minor_collections, statistics.major_collections);
        let (minors_seen, majors_seen) = self.collections_seen.replace((minors, majors));
        if (minors_seen, majors_seen) == (minors, majors) {
            return Vec::new();
        }
        let mut dead = self.take_dead_young(runtime);
        if majors != majors_seen {
            dead.extend(self.table.borrow_mut().extract_if(|known| runtime.objects.free_weak_if_dead(known.weak)));
        }
        dead
    }

    fn take_dead_young(&self, runtime: &Runtime) -> Vec<Attachment> {
        let (mut table, mut dead) = (self.table.borrow_mut(), Vec::new());
        for (hash, weak) in self.young.take() {
            if runtime.objects.free_weak_if_dead(weak) {
                let entry = table.find_entry(hash, |known| known.weak == weak);
                dead.push(entry.ok().expect("a young attachment is in the table").remove().0);
            } else if runtime.objects.has_young_target(weak) {
                self.young.borrow_mut().push((hash, weak));
            }
        }
        dead
    }
}

impl Vm {
    /// For where the host has control, since a value may use the runtime as it is dropped.
    pub(super) fn drop_collected_values(&self) {
        drop(self.state.exclusively(|runtime| Ok(self.state.attachments.take_dead(runtime))));
    }
}
