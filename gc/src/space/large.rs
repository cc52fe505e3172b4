//! Large objects, each on its own pages. They never move, but they start young, so a minor collection frees them.
//!
//! Between collections, exactly the young ones have the `Condemned` flag. Tracing clears it.

use super::blocks::{BLOCK_SIZE, Blocks};
use super::pages::{PAGE_SIZE, Pages};
use crate::memory::object::{Flag, Layouts, RawObject};
use std::collections::BTreeMap;

/// The bytes that an object counts for here. A pinned one may be small, but takes a page all the same.
pub fn footprint(size: usize) -> usize {
    size.max(PAGE_SIZE)
}

pub struct LargeSpace {
    pub pages: Pages,
    objects: BTreeMap<usize, RawObject>,
    /// The objects that the next collection may free.
    condemned: Vec<RawObject>,
    /// The old objects that hold references, whose cards a minor collection scans.
    pub carded: Vec<RawObject>,
    pub carded_bytes: usize,
    bytes: usize,
}

impl LargeSpace {
    pub fn new(base: usize, size: usize) -> LargeSpace {
        let (objects, condemned, carded) = Default::default();
        LargeSpace { pages: Pages::new(base, size), objects, condemned, carded, carded_bytes: 0, bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Allocates an object for which `pages` has room.
    pub fn allocate(&mut self, blocks: &Blocks, layout: u32, length: u32, young: bool) -> RawObject {
        let shape = blocks.layouts.at(layout);
        let address = self.pages.allocate(&blocks.memory, shape.size(length));
        // SAFETY: the pages are zeroed, unused and big enough.
        let object = unsafe { RawObject::create(address, blocks.layouts, layout, length) };
        self.bytes += footprint(shape.size(length));
        self.objects.insert(address, object);
        if young {
            object.set(Flag::Condemned, true);
            self.condemned.push(object);
        } else if shape.has_references() {
            self.carded.push(object);
            self.carded_bytes += shape.size(length);
        }
        object
    }

    /// The object that `address` points into.
    #[inline]
    pub fn find(&self, address: usize, layouts: Layouts) -> Option<RawObject> {
        if !self.pages.spans(address) {
            return None;
        }
        let (_, &object) = self.objects.range(..=address).next_back()?;
        object.extent(layouts).contains(&address).then_some(object)
    }

    /// Makes every object young, ready for a major collection.
    pub fn condemn_all(&mut self) {
        self.carded.clear();
        self.carded_bytes = 0;
        self.condemned.clear();
        self.condemned.extend(self.objects.values());
        self.condemned.iter().for_each(|object| object.set(Flag::Condemned, true));
    }

    /// Promotes the objects that tracing reached and frees the others, except for `spared`, which stay young.
    /// `spared` must be sorted.
    pub fn sweep(&mut self, blocks: &Blocks, spared: &[RawObject], poison: bool) {
        self.condemned.retain(|&object| {
            let extent = object.extent(blocks.layouts);
            if !object.has(Flag::Condemned) {
                if blocks.layouts.of(object).has_references() {
                    self.carded_bytes += extent.len();
                    blocks.cards.clean(extent);
                    self.carded.push(object);
                }
                return false;
            }
            if spared.binary_search(&object).is_ok() {
                return true;
            }
            if poison {
                // Poisoning all of a huge array would commit pages that the program never touched.
                blocks.memory.poison(extent.start..extent.end.min(extent.start + BLOCK_SIZE));
            }
            self.bytes -= footprint(extent.len());
            self.objects.remove(&extent.start);
            self.pages.free(extent);
            false
        });
    }
}
