//! Large objects, each on its own pages. They never move, but they start young, so a minor collection frees them.
//!
//! Between collections, exactly the young ones have the `Condemned` flag. Tracing clears it.

use super::blocks::{BLOCK_SIZE, Blocks};
use super::pages::{PAGE_SIZE, Pages};
use crate::memory::object::{Flag, Layouts, RawObject};
use std::collections::BTreeMap;
use std::ops::Range;

/// The bytes that an object counts for here. A pinned one may be small, but takes a page all the same.
pub fn footprint(size: usize) -> usize {
    size.max(PAGE_SIZE)
}

pub struct LargeSpace {
    pub pages: Pages,
    objects: BTreeMap<usize, RawObject>,
    /// The objects that the next collection may free.
    condemned: Vec<RawObject>,
    /// The old objects that hold references, whose cards a minor collection scans, each with its size.
    pub carded: Vec<(RawObject, usize)>,
    pub carded_bytes: usize,
    /// By an object's first page. It is false only for one that is white, or is dead and not yet swept.
    marks: Vec<bool>,
    /// The address from which objects are still to be swept, after marking in slices.
    unswept_from: Option<usize>,
    bytes: usize,
}

impl LargeSpace {
    pub fn new(base: usize, size: usize) -> LargeSpace {
        let (objects, condemned, carded, marks) = Default::default();
        let pages = Pages::new(base, size);
        LargeSpace { pages, objects, condemned, carded, carded_bytes: 0, marks, unswept_from: None, bytes: 0 }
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
        self.marks.resize(self.marks.len().max(self.pages.index(address) + 1), true);
        self.mark(object);
        if young {
            object.set(Flag::Condemned, true);
            self.condemned.push(object);
        } else if shape.has_references() {
            self.carded.push((object, shape.size(length)));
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
        let is_dead = self.unswept_from.is_some() && !self.is_marked(object);
        (!is_dead && object.extent(layouts).contains(&address)).then_some(object)
    }

    #[inline]
    pub fn is_marked(&self, object: RawObject) -> bool {
        self.marks[self.pages.index(object.address())]
    }

    #[inline]
    pub fn mark(&mut self, object: RawObject) {
        self.marks[self.pages.index(object.address())] = true;
    }

    /// Makes every old object white.
    pub fn start_marking(&mut self) {
        self.marks.fill(false);
        for object in &self.condemned {
            self.marks[self.pages.index(object.address())] = true;
        }
    }

    pub fn abandon_marking(&mut self) {
        self.marks.fill(true);
    }

    /// Ends marking in slices. Nothing reads a white object from now on, and [`Self::sweep_next`] frees it.
    pub fn start_sweep(&mut self) {
        self.carded.retain(|(object, _)| self.marks[self.pages.index(object.address())]);
        self.carded_bytes = self.carded.iter().map(|(_, size)| size).sum();
        self.unswept_from = Some(0);
    }

    /// Frees the next object if it is dead. Gives the bytes freed, or nothing if there is no object left to sweep.
    pub fn sweep_next(&mut self, blocks: &Blocks, poison: bool) -> Option<usize> {
        let from = self.unswept_from.take()?;
        let (&address, &object) = self.objects.range(from..).next()?;
        self.unswept_from = Some(address + 1);
        if self.is_marked(object) { Some(0) } else { Some(self.free(blocks, object.extent(blocks.layouts), poison)) }
    }

    /// The young objects.
    pub fn condemned(&self) -> &[RawObject] {
        &self.condemned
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
        let mut condemned = std::mem::take(&mut self.condemned);
        condemned.retain(|&object| {
            let extent = object.extent(blocks.layouts);
            if !object.has(Flag::Condemned) {
                if blocks.layouts.of(object).has_references() {
                    self.carded_bytes += extent.len();
                    self.carded.push((object, extent.len()));
                    blocks.cards.clean(extent);
                }
                return false;
            }
            if spared.binary_search(&object).is_ok() {
                return true;
            }
            self.free(blocks, extent, poison);
            false
        });
        self.condemned = condemned;
    }

    /// Returns the bytes that the object counted for.
    fn free(&mut self, blocks: &Blocks, extent: Range<usize>, poison: bool) -> usize {
        if poison {
            // Poisoning all of a huge array would commit pages that the program never touched.
            blocks.memory.poison(extent.start..extent.end.min(extent.start + BLOCK_SIZE));
        }
        let bytes = footprint(extent.len());
        self.bytes -= bytes;
        self.objects.remove(&extent.start);
        self.pages.free(extent);
        bytes
    }
}
