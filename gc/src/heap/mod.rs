//! The heap's public face: the allocation slow path, and what a program can ask of its heap.

mod collecting;
mod idle;
mod laps;
mod slices;

use self::collecting::Request;
use self::idle::MinorCost;
pub use self::laps::{Backoff, Lap};
use self::slices::{DueTrim, Trim};
use crate::collector::cycle::{Cycle, Phase};
use crate::collector::weak_tables::WeakTables;
use crate::memory::object::{Flag, MIN_OBJECT_SIZE, RawObject};
use crate::pacer::Pacer;
use crate::policy::{Policy, Stress};
use crate::space::nursery::BUFFER_SIZE;
use crate::space::{MIN_SPACE_SIZE, SPACE_SIZE, Spaces, large};
use crate::{Allowance, MAX_INLINE_SIZE, Mutator, Object, Report, Roots, Sizes, Weakness, shares};
use std::io;
use std::time::Duration;

#[derive(Default, Clone, Debug)]
pub struct Config {
    /// The most bytes of objects that the heap may hold. It never holds more than 16 GiB.
    pub max_bytes: Option<usize>,
    /// Collects very often, poisons freed memory, and panics if the heap is inconsistent.
    pub stress: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Collection {
    /// Frees young objects.
    Minor,
    /// Frees every unreachable object.
    Major,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("the heap is out of memory")]
pub struct OutOfMemory;

#[derive(Default, Clone, Copy, PartialEq, Eq, Debug)]
pub struct Statistics {
    /// The bytes of objects that are live or not yet found dead.
    pub heap_bytes: usize,
    /// The memory that holds objects or is kept for reuse, without side tables.
    pub committed_bytes: usize,
    /// The bytes of all objects ever allocated.
    pub allocated_bytes: u64,
    pub minor_collections: u64,
    pub major_collections: u64,
    /// The pauses that did part of a major collection, and left the nursery as it was.
    pub slices: u64,
    pub total_pause: Duration,
    pub longest_pause: Duration,
}

pub struct Heap {
    spaces: Spaces,
    weaks: WeakTables,
    policy: Policy,
    pacer: Pacer,
    cycle: Cycle,
    /// What to keep, while free memory is being given back.
    trim: Option<Trim>,
    stress: Option<Stress>,
    /// The counters. `allocated_bytes` leaves out what is in the nursery.
    totals: Statistics,
    last_minor: Report,
    last_major: Report,
    /// The bytes that survived the last major collection or were made permanent since.
    retained_bytes: usize,
    /// The part of all allocation that was in large objects.
    allocated_large_bytes: u64,
    /// The bytes of small objects that have ever survived the nursery.
    promoted_bytes: u64,
    large_bytes_since_minor: usize,
    /// The part of those that is in young objects with references.
    young_array_bytes: usize,
    large_bytes_since_trim: usize,
    due_trim: DueTrim,
    /// The value of the allocation counter when the host last had time to spare.
    allocated_when_idle: u64,
    last_minor_cost: MinorCost,
}

impl Heap {
    /// # Safety
    /// The mutator's memory must stay valid while the heap is used, and the mutator must keep the rules in
    /// `docs/heap.md`: every layout offset names a valid layout, and every reference field, precise root, weak
    /// target and part of an ephemeron is null or an object of this heap, stored through the barrier where one is needed.
    pub unsafe fn new(config: Config, mutator: Mutator) -> io::Result<Heap> {
        // SAFETY: the same contract.
        unsafe { Self::within(Allowance::UNLIMITED, config, mutator) }
    }

    /// A heap that takes only its share of the address space, and is full when that is.
    ///
    /// # Safety
    /// As for [`Heap::new`].
    pub unsafe fn within(allowance: Allowance, config: Config, mutator: Mutator) -> io::Result<Heap> {
        let space_size = allowance.share(SPACE_SIZE, shares::HEAP_SPACE).max(MIN_SPACE_SIZE);
        Ok(Heap {
            // SAFETY: the same contract.
            spaces: unsafe { Spaces::new(mutator, space_size) }?,
            weaks: WeakTables::default(),
            policy: Policy::new(config.max_bytes, space_size),
            pacer: Pacer::new(),
            cycle: Cycle::default(),
            trim: None,
            stress: config.stress.then(Stress::default),
            totals: Statistics::default(),
            last_minor: Report::default(),
            last_major: Report::default(),
            retained_bytes: 0,
            allocated_large_bytes: 0,
            promoted_bytes: 0,
            large_bytes_since_minor: 0,
            young_array_bytes: 0,
            large_bytes_since_trim: 0,
            due_trim: DueTrim::None,
            allocated_when_idle: 0,
            last_minor_cost: MinorCost::default(),
        })
    }

    /// The slow path: refills the buffer or allocates a large object, and collects first if that is due. The object is
    /// zeroed, with its header and any length written.
    #[inline]
    pub fn allocate(&mut self, layout: u32, length: u32, roots: &dyn Roots) -> Result<Object, OutOfMemory> {
        let layouts = self.spaces.blocks.layouts;
        let size = layouts.at(layout).size(length);
        if size > MAX_INLINE_SIZE {
            let is_young = size <= self.pacer.largest_young_array() || !layouts.at(layout).has_references();
            return self.allocate_large(layout, length, is_young, roots);
        }
        let address = match self.spaces.nursery.bump(size) {
            Some(address) => address,
            None => self.refill(size, roots)?,
        };
        // SAFETY: the nursery has just given out `size` zeroed bytes.
        Ok(unsafe { RawObject::create(address, layouts, layout, length) }.public())
    }

    /// For an object that the program takes itself to have already. Only a lack of address space makes this fail.
    pub fn allocate_past_limit(&mut self, layout: u32, length: u32, roots: &dyn Roots) -> Result<Object, OutOfMemory> {
        let size = self.spaces.blocks.layouts.at(layout).size(length);
        let (was_in_emergency, overdraft) = (self.policy.in_emergency, self.policy.overdraft);
        (self.policy.in_emergency, self.policy.overdraft) = (true, self.heap_bytes() + size);
        let object = self.allocate(layout, length, roots);
        // The rest of the buffer is not the program's to use.
        self.spaces.nursery.close_buffer();
        (self.policy.in_emergency, self.policy.overdraft) = (was_in_emergency, overdraft + size);
        object
    }

    /// For after a failure that the program is not told of. The reserve must be there for the one that it is told of.
    pub fn close_reserve(&mut self) {
        self.policy.in_emergency = false;
    }

    /// Allocates an old object that never moves. It takes at least a page.
    pub fn allocate_pinned(&mut self, layout: u32, length: u32, roots: &dyn Roots) -> Result<Object, OutOfMemory> {
        self.allocate_large(layout, length, false, roots)
    }

    /// Allocates an object that never moves and is never freed. This never collects.
    pub fn allocate_permanent(&mut self, layout: u32, length: u32) -> Result<Object, OutOfMemory> {
        let layouts = self.spaces.blocks.layouts;
        let shape = layouts.at(layout);
        let size = shape.size(length);
        // Whatever was allocated since the last major collection may be garbage, so it cannot be a reason to fail.
        if self.retained_bytes + size > self.policy.max_bytes || !self.has_address_space(size) {
            return Err(OutOfMemory);
        }
        let Spaces { blocks, permanent, large, .. } = &mut self.spaces;
        let object = if size > MAX_INLINE_SIZE {
            large.allocate(blocks, layout, length, false)
        } else {
            // SAFETY: the permanent space gives out `size` zeroed bytes.
            let object = unsafe { RawObject::create(permanent.allocate(blocks, size), layouts, layout, length) };
            blocks.keep(object, size);
            if self.cycle.phase == Phase::Marking {
                blocks.blacken(object, size);
            }
            object
        };
        if size > MAX_INLINE_SIZE || shape.has_references() {
            permanent.roots.push(object);
        }
        self.retained_bytes += size;
        self.totals.allocated_bytes += size as u64;
        Ok(object.public())
    }

    /// Collects now. A major collection is done at once, and keeps only what is reachable now. A minor one starts or
    /// becomes a major one if that is due.
    pub fn collect(&mut self, kind: Collection, roots: &dyn Roots) {
        self.run_collection(Request { is_stressed: self.stress.is_some(), ..Request::new(kind, 0) }, roots);
        self.trim_if_due();
    }

    /// Asks for pauses of at most this length, at some cost in throughput.
    pub fn set_pause_target(&mut self, target: Option<Duration>) {
        self.pacer.set_target(target);
        if target.is_some() {
            self.spaces.blocks.use_small_pages();
            self.spaces.large.pages.keeps_to_small_pages = true;
        }
        self.policy.nursery_size = self.policy.nursery_size.min(self.pacer.largest_nursery(self.spaces.old.bytes));
    }

    /// Whether a major collection in slices is under way, and has yet to find all the live objects.
    pub fn is_marking(&self) -> bool {
        self.cycle.phase == Phase::Marking
    }

    /// Lets `bytes` more be allocated before a collection is due. False if the heap has no room for that many.
    /// Any collection ends this.
    pub fn postpone_collection(&mut self, bytes: usize) -> bool {
        let blocks = &self.spaces.blocks;
        let space_size = blocks.memory.space_size;
        // The next collection may have to copy them all.
        let has_room = bytes <= Policy::longest_quiet(space_size)
            && self.heap_bytes() + bytes <= self.policy.limit()
            && blocks.used_bytes() + 2 * bytes < self.policy.block_limit(space_size, false);
        if has_room {
            self.policy.quiet_until = Some(self.allocated_bytes() + bytes as u64);
        }
        has_room
    }

    pub fn is_collection_postponed(&self) -> bool {
        self.policy.quiet_until.is_some()
    }

    pub fn resume_collection(&mut self) {
        self.policy.quiet_until = None;
    }

    /// Makes a handle that follows its target without keeping it alive.
    pub fn new_weak(&mut self, target: Option<Object>, weakness: Weakness) -> usize {
        self.weaks.handles.insert(target, weakness)
    }

    pub fn weak_target(&self, weak: usize) -> Option<Object> {
        self.weaks.handles.get(weak)
    }

    pub fn set_weak_target(&mut self, weak: usize, target: Option<Object>) {
        self.weaks.handles.set(weak, target);
    }

    pub fn free_weak(&mut self, weak: usize) {
        self.weaks.handles.remove(weak);
    }

    /// Makes an empty pair of a key and a value. Its number may be used only while `owner` is alive.
    pub fn new_ephemeron(&mut self, owner: Object) -> usize {
        self.weaks.ephemerons.insert(owner)
    }

    pub fn ephemeron_key(&self, ephemeron: usize) -> Option<Object> {
        self.weaks.ephemerons.entries[ephemeron].key
    }

    pub fn ephemeron_value(&self, ephemeron: usize) -> Option<Object> {
        self.weaks.ephemerons.entries[ephemeron].value
    }

    /// The value is kept while both the owner and the key are reachable without it. With no key, it is dropped.
    pub fn set_ephemeron(&mut self, ephemeron: usize, key: Option<Object>, value: Option<Object>) {
        self.weaks.ephemerons.set(ephemeron, key, value);
    }

    /// Has the object kept and handed to [`Self::take_finalizable`] when it dies, or else undoes a suppression.
    ///
    /// One object can be registered again and again, so this fails once there are more registrations than objects could fit.
    pub fn register_finalizer(&mut self, object: Object) -> Result<(), OutOfMemory> {
        if self.weaks.finalizers.count() >= self.policy.max_bytes / MIN_OBJECT_SIZE {
            return Err(OutOfMemory);
        }
        if !self.take_suppression(object) {
            self.weaks.finalizers.register(object);
        }
        Ok(())
    }

    /// Cancels one registration, even if the object has already been found dead.
    pub fn suppress_finalizer(&mut self, object: Object) {
        self.raw(object).set(Flag::Suppressed, true);
    }

    pub fn has_finalizable(&self) -> bool {
        !self.weaks.finalizers.ready.is_empty()
    }

    /// The registered object that has been dead for longest. It and all that it refers to are intact.
    pub fn take_finalizable(&mut self) -> Option<Object> {
        loop {
            let object = self.weaks.finalizers.ready.pop_front()??;
            if !self.take_suppression(object) {
                return Some(object);
            }
        }
    }

    /// Whether the object's finalizer has been suppressed. The suppression is used up.
    pub fn take_suppression(&mut self, object: Object) -> bool {
        self.raw(object).take(Flag::Suppressed)
    }

    fn raw(&self, object: Object) -> RawObject {
        // SAFETY: the contract of `Heap::new` makes this an object of this heap.
        unsafe { RawObject::at(object.address()) }
    }

    /// Whether the next minor collection could free the object.
    pub fn is_young(&self, object: Object) -> bool {
        self.spaces.is_young(self.raw(object))
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            heap_bytes: self.heap_bytes(),
            committed_bytes: self.spaces.blocks.committed_bytes() + self.spaces.large.pages.committed_bytes(),
            allocated_bytes: self.allocated_bytes(),
            ..self.totals
        }
    }

    pub fn last_collection(&self, kind: Collection) -> Report {
        if kind == Collection::Major { self.last_major } else { self.last_minor }
    }

    /// The most bytes of objects that the heap may hold.
    pub fn max_bytes(&self) -> usize {
        self.policy.max_bytes
    }

    /// How many bytes outside the nursery make a major collection due.
    pub fn major_threshold(&self) -> usize {
        self.policy.major_threshold
    }

    pub fn sizes(&self) -> Sizes {
        let large = self.spaces.large.bytes();
        Sizes { young: self.spaces.nursery.bytes(), old: self.spaces.tenured_bytes() - large, large }
    }

    fn heap_bytes(&self) -> usize {
        self.spaces.tenured_bytes() + self.spaces.nursery.bytes()
    }

    pub fn allocated_bytes(&self) -> u64 {
        self.totals.allocated_bytes + self.spaces.nursery.bytes() as u64
    }

    fn refill(&mut self, size: usize, roots: &dyn Roots) -> Result<usize, OutOfMemory> {
        self.spaces.nursery.close_buffer();
        self.make_room(size, self.spaces.nursery.spent_bytes() >= self.nursery_limit(), roots)?;
        self.trim_if_due();
        if self.spaces.blocks.has_small_pages() || self.pacer.is_heap_growing() {
            self.spaces.blocks.commit_ahead(self.pacer.survivors_to_provide_for(self.spaces.nursery.spent_bytes()));
        }
        let mut preferred = BUFFER_SIZE.min(self.policy.limit() - self.heap_bytes());
        if let Some(stress) = &self.stress {
            preferred = preferred.min(stress.due_at.saturating_sub(self.allocated_bytes()) as usize);
        }
        Ok(self.spaces.nursery.open_buffer(&mut self.spaces.blocks, size, preferred))
    }

    fn nursery_limit(&self) -> usize {
        self.policy.nursery_limit(self.young_array_bytes, self.pacer.target().is_some())
    }

    fn allocate_large(
        &mut self,
        layout: u32,
        length: u32,
        is_young: bool,
        roots: &dyn Roots,
    ) -> Result<Object, OutOfMemory> {
        let size = large::footprint(self.spaces.blocks.layouts.at(layout).size(length));
        if size > self.policy.max_bytes {
            return Err(OutOfMemory);
        }
        // The rest of the buffer was granted under the limit, and this object may use up that room.
        self.spaces.nursery.close_buffer();
        let is_due = self.large_bytes_since_minor + size > self.policy.large_budget;
        // Room is asked for by size, and only a size like this one is looked for among the pages.
        self.make_room(size.max(MAX_INLINE_SIZE + 1), is_due, roots)?;
        let object = self.spaces.large.allocate(&self.spaces.blocks, layout, length, is_young);
        self.totals.allocated_bytes += size as u64;
        self.allocated_large_bytes += size as u64;
        self.large_bytes_since_minor += size;
        self.large_bytes_since_trim += size;
        if is_young && self.spaces.blocks.layouts.at(layout).has_references() {
            self.young_array_bytes += size;
        }
        // Only now, so that this object could reuse the pages of those just freed.
        self.trim_if_due();
        Ok(object.public())
    }

    /// Collects if that is due, or if `size` more bytes would pass the limit.
    fn make_room(&mut self, size: usize, is_due: bool, roots: &dyn Roots) -> Result<(), OutOfMemory> {
        let is_quiet = self.policy.quiet_until.is_some_and(|end| self.allocated_bytes() + size as u64 <= end);
        if is_quiet && self.fits(size) {
            return Ok(());
        }
        let stress = self.stress.as_ref().filter(|stress| self.allocated_bytes() + size as u64 > stress.due_at);
        if is_due || stress.is_some() || !self.fits(size) {
            let stress_step = stress.map(Stress::step);
            let is_stressed = stress_step.is_some();
            let may_keep_garbage = self.fits(size);
            let request =
                Request { is_stressed, stress_step, may_keep_garbage, ..Request::new(Collection::Minor, size) };
            self.run_collection(request, roots);
            if !self.fits(size) {
                roots.clear_stale_words();
                self.run_collection(Request::new(Collection::Major, size), roots);
            }
            if !self.fits(size) {
                self.trim_if_due();
                self.policy.in_emergency = true;
                return Err(OutOfMemory);
            }
        } else if self.has_slices_to_do() {
            self.pay_for_allocation(size);
        }
        Ok(())
    }

    fn fits(&self, size: usize) -> bool {
        self.heap_bytes() + size <= self.policy.limit() && self.has_address_space(size)
    }

    fn has_address_space(&self, size: usize) -> bool {
        if size > MAX_INLINE_SIZE {
            self.spaces.large.pages.has_room(size)
        } else {
            self.has_blocks(self.policy.in_emergency)
        }
    }

    fn has_blocks(&self, in_emergency: bool) -> bool {
        self.spaces.blocks.used_bytes() < self.policy.block_limit(self.spaces.blocks.memory.space_size, in_emergency)
    }
}
