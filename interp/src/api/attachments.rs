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
    /// How many collections there had been at the last search for dead objects.
    collections_seen: Cell<u64>,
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
        let collections = statistics.minor_collections + statistics.major_collections;
        if self.collections_seen.replace(collections) == collections {
            return Vec::new();
        }
        self.table.borrow_mut().extract_if(|known| runtime.objects.free_weak_if_dead(known.weak)).collect()
    }
}

impl Vm {
    /// For where the host has control, since a value may use the runtime as it is dropped.
    pub(super) fn drop_collected_values(&self) {
        drop(self.state.exclusively(|runtime| Ok(self.state.attachments.take_dead(runtime))));
    }
}
