//! A stand-in for a running program: a few types, inline allocation, the write barrier and both kinds of roots.

use interp_gc::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// The discriminant indexes `TYPES`. Index zero is unused, because a layout offset is not zero.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Type {
    Leaf = 1,
    Node = 2,
    Wide = 3,
    Huge = 4,
    Bytes = 5,
    Text = 6,
    References = 7,
    Structs = 8,
}

/// Base size, element size and reference offsets.
const TYPES: [(u32, u32, &[u32]); 9] = [
    (16, 0, &[]),
    (16, 0, &[]),
    (32, 0, &[8, 16]),
    (56, 0, &[16, 24, 48]),
    (9000, 0, &[8, 4096, 8992]),
    (16, 1, &[]),
    (14, 2, &[]),
    (16, 8, &[0]),
    (16, 40, &[8, 32]),
];

impl Type {
    pub fn layout(self) -> u32 {
        self as u32 * size_of::<ObjectLayout>() as u32
    }

    pub fn size(self, length: u32) -> usize {
        let (base, element, _) = TYPES[self as usize];
        (base as usize + length as usize * element as usize).next_multiple_of(8)
    }

    pub fn is_fixed(self) -> bool {
        TYPES[self as usize].1 == 0
    }

    pub fn slot_count(self, length: u32) -> usize {
        TYPES[self as usize].2.len() * if self.is_fixed() { 1 } else { length as usize }
    }

    pub fn slot_offset(self, index: usize) -> usize {
        let (base, element, offsets) = TYPES[self as usize];
        let start = if self.is_fixed() { 0 } else { base as usize + index / offsets.len() * element as usize };
        start + offsets[index % offsets.len()] as usize
    }
}

#[derive(Default)]
pub struct TestRoots {
    pub precise: Vec<Cell<Option<Object>>>,
    pub conservative: Vec<usize>,
}

impl Roots for TestRoots {
    fn scan_conservative(&self, visit: &mut dyn FnMut(&[usize])) {
        visit(&self.conservative);
    }

    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
        self.precise.iter().for_each(|root| visit(root.as_ptr()));
    }
}

pub struct Program {
    pub heap: Heap,
    pub roots: TestRoots,
    buffer: Vec<AllocationBuffer>,
    cards: Region,
    _layouts: Vec<ObjectLayout>,
}

pub const ROOT_COUNT: usize = 32;

impl Program {
    pub fn new(config: Config) -> Program {
        let layouts = Vec::from(TYPES.map(|(base_size, element_size, offsets)| ObjectLayout {
            base_size,
            element_size,
            reference_count: offsets.len() as u32,
            references: offsets.as_ptr(),
        }));
        let (buffer, cards) = (vec![AllocationBuffer::default()], Region::reserve(CARD_COUNT).unwrap());
        let mutator = Mutator { buffer: buffer.as_ptr(), cards: cards.start(), layouts: layouts.as_ptr().cast() };
        // SAFETY: the program owns the mutator's memory, and drops the heap first.
        let heap = unsafe { Heap::new(config, mutator) }.unwrap();
        let roots = TestRoots { precise: vec![Cell::new(None); ROOT_COUNT], conservative: Vec::new() };
        Program { heap, roots, buffer, cards, _layouts: layouts }
    }

    pub fn try_allocate(&mut self, kind: Type, length: u32) -> Result<Object, OutOfMemory> {
        let (buffer, size) = (&self.buffer[0], kind.size(length));
        if size > MAX_INLINE_SIZE || buffer.cursor.get() + size > buffer.limit.get() {
            return self.heap.allocate(kind.layout(), length, &self.roots);
        }
        // SAFETY: the buffer had room, and the header is written next.
        let object = unsafe { Object::from_address(buffer.cursor.replace(buffer.cursor.get() + size)) }.unwrap();
        write(object, 0, kind.layout() as usize);
        if !kind.is_fixed() {
            write(object, 8, length as usize);
        }
        Ok(object)
    }

    pub fn allocate(&mut self, kind: Type, length: u32) -> Object {
        self.try_allocate(kind, length).unwrap()
    }

    /// Leaves part of the buffer zero, as a merged allocation that is abandoned does.
    pub fn skip(&self, size: usize) {
        let buffer = &self.buffer[0];
        buffer.cursor.set(buffer.limit.get().min(buffer.cursor.get() + size));
    }

    pub fn mark_card(&self, address: usize) {
        // SAFETY: the mask keeps the index inside the table.
        unsafe { self.cards.start().add((address >> CARD_SHIFT) & (CARD_COUNT - 1)).write(1) }
    }

    pub fn store(&self, object: Object, offset: usize, target: Option<Object>) {
        write(object, offset, target.map_or(0, Object::address));
        self.mark_card(object.address() + offset);
    }

    pub fn root(&self, index: usize) -> Option<Object> {
        self.roots.precise[index].get()
    }

    pub fn set_root(&self, index: usize, object: Option<Object>) {
        self.roots.precise[index].set(object);
    }

    /// Puts a node with `value` at offset 24 in front of the list in a root.
    pub fn push_node(&mut self, root: usize, value: usize) -> Result<(), OutOfMemory> {
        let node = self.try_allocate(Type::Node, 0)?;
        write(node, 8, self.root(root).map_or(0, Object::address));
        write(node, 24, value);
        self.set_root(root, Some(node));
        Ok(())
    }

    pub fn list(&self, root: usize) -> impl Iterator<Item = Object> + use<> {
        std::iter::successors(self.root(root), |&node| load(node, 8))
    }

    pub fn collect(&mut self, kind: Collection) -> Statistics {
        self.heap.collect(kind, &self.roots);
        self.heap.statistics()
    }

    /// No slice can meet this target, so each does the least work that it can, however fast the machine is.
    pub fn ask_for_shortest_pauses(&mut self) {
        self.heap.set_pause_target(Some(Duration::from_nanos(1)));
    }

    /// Gives the heap more time than it can use.
    pub fn rest(&mut self) {
        assert!(!self.heap.collect_until(Instant::now() + Duration::from_secs(3600), &self.roots));
    }
}

pub fn read(object: Object, offset: usize) -> usize {
    // SAFETY: the tests pass only live objects, and offsets inside them.
    unsafe { ((object.address() + offset) as *const usize).read() }
}

pub fn write(object: Object, offset: usize, value: usize) {
    // SAFETY: the tests pass only live objects, and offsets inside them.
    unsafe { ((object.address() + offset) as *mut usize).write(value) }
}

pub fn load(object: Object, offset: usize) -> Option<Object> {
    // SAFETY: the tests load only from slots for references.
    unsafe { Object::from_address(read(object, offset)) }
}
