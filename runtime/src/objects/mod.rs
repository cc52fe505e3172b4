//! Makes and reads objects on behalf of Rust code.
//!
//! An [`Object`] in a local variable is safe across allocation, since the native stack pins what it points to.
//! One kept in a `Vec` or other heap memory is not.

mod collecting;
mod strings;
mod traces;
mod values;
mod weak;

use std::cell::{Cell, OnceCell, RefCell};
use std::io;
use std::rc::Rc;

use hashbrown::HashMap;
use interp_gc::{Allowance, Heap, Object};

pub use self::traces::TraceUpdate;
use self::weak::OwnedWeaks;
use crate::engine::EngineLink;
use crate::memory::{
    ARRAY_DATA_OFFSET, HEADER_SIZE, LENGTH_OFFSET, MAX_ARRAY_LENGTH, Tables, multi_array_data_offset, read, write,
};
use crate::world::{Class, Field, Form, Scalar, World};
use crate::{Assumptions, Fault, FaultKind, Handle, Interrupts, Observation};

/// The identity hash is the top of the header's second half.
const HASH_SHIFT: u32 = 6;

#[inline]
fn check_length(length: u32) -> Result<(), Fault> {
    if length > MAX_ARRAY_LENGTH {
        let is_negative = i32::try_from(length).is_err();
        return Err(if is_negative { FaultKind::Overflow } else { FaultKind::OutOfMemory }.into());
    }
    Ok(())
}

/// Owns the heap.
pub struct Objects {
    // First, since it points into the tables' region.
    heap: RefCell<Heap>,
    literals: RefCell<HashMap<Box<[u16]>, Object>>,
    /// The offsets of all references in statics.
    static_roots: RefCell<Vec<u32>>,
    /// How many `GCHandle`s pin each object, by its address.
    pins: RefCell<HashMap<usize, usize>>,
    owned_weaks: RefCell<OwnedWeaks>,
    last_hash: Cell<u32>,
    /// How many had been allocated at the last sample.
    sampled_bytes: Cell<u64>,
    type_class: OnceCell<Class>,
    type_handle: OnceCell<Field>,
    engine: EngineLink,
    observation: Rc<Observation>,
    interrupts: Rc<Interrupts>,
    assumptions: Rc<Assumptions>,
    pub(crate) tables: Rc<Tables>,
    pub(crate) world: Rc<World>,
}

impl Objects {
    pub(crate) fn new(
        assumptions: Rc<Assumptions>,
        observation: Rc<Observation>,
        interrupts: Rc<Interrupts>,
        allowance: Allowance,
        config: interp_gc::Config,
    ) -> io::Result<Self> {
        let (world, tables, engine) =
            (assumptions.world.clone(), assumptions.tables.clone(), assumptions.engine.clone());
        // SAFETY: the buffer, cards and layouts all lie in the region, which this keeps alive for longer than the heap.
        let heap = unsafe { Heap::within(allowance, config, tables.region.mutator()) }?;
        Ok(Self {
            heap: RefCell::new(heap),
            literals: RefCell::default(),
            static_roots: RefCell::default(),
            pins: RefCell::default(),
            owned_weaks: RefCell::default(),
            last_hash: Cell::new(0),
            sampled_bytes: Cell::new(0),
            type_class: OnceCell::new(),
            type_handle: OnceCell::new(),
            engine,
            observation,
            interrupts,
            assumptions,
            tables,
            world,
        })
    }

    /// A zeroed object of any class, with this many elements if it has any. May collect.
    pub fn allocate(&self, class: Class, length: u32) -> Result<Object, Fault> {
        // SAFETY: this is the table of a class that counts as instantiated.
        let object = unsafe { self.allocate_by_table(self.assumptions.mark_instantiated(class)?, length) }?;
        self.register_finalizer(object)?;
        Ok(object)
    }

    /// The slow path of compiled code's allocation. May collect.
    ///
    /// # Safety
    /// `table` must be that of a class which counts as instantiated.
    pub unsafe fn allocate_by_table(&self, table: u32, length: u32) -> Result<Object, Fault> {
        check_length(length)?;
        Ok(self.allocate_on_heap(table, length)?)
    }

    /// Makes an object that compiled code did without, although the heap is full. May collect.
    ///
    /// # Safety
    /// As for [`Self::allocate_by_table`].
    pub unsafe fn allocate_past_limit(&self, table: u32, length: u32) -> Result<Object, Fault> {
        Ok(self.collecting(|heap| heap.allocate_past_limit(table, length, self))?)
    }

    /// Takes back the room that a failed allocation has opened for its exception, when none is to be thrown.
    pub fn close_reserve(&self) {
        self.heap.borrow_mut().close_reserve();
    }

    /// A zeroed object, or a box of a zeroed struct.
    pub fn new_object(&self, class: Class) -> Result<Object, Fault> {
        self.allocate(class, 0)
    }

    pub fn new_array(&self, element: Class, length: u32) -> Result<Object, Fault> {
        self.allocate(self.world.class(Form::Array(element))?, length)
    }

    /// An array that never moves.
    pub(crate) fn new_pinned_array(&self, element: Class, length: u32) -> Result<Object, Fault> {
        check_length(length)?;
        let table = self.assumptions.mark_instantiated(self.world.class(Form::Array(element))?)?;
        Ok(self.collecting(|heap| heap.allocate_pinned(table, length, self))?)
    }

    /// An array of references, with the items that `make` gives.
    pub fn new_array_of<E: From<Fault>>(
        &self,
        element: Class,
        length: usize,
        mut make: impl FnMut(usize) -> Result<Option<Object>, E>,
    ) -> Result<Object, E> {
        let array = self.new_array(element, u32::try_from(length).unwrap_or(i32::MAX as u32))?;
        for index in 0..length {
            let item = make(index)?;
            if !element.is_reference() || item.is_some_and(|item| !self.tables.is_instance(item, element)) {
                return Err(Fault::from(FaultKind::ArrayTypeMismatch).into());
            }
            let address = self.array_data(array) + 8 * index;
            // SAFETY: the index is in range, and the item is of the element type.
            unsafe { write(self.tables.context(), address, Scalar::Ref, item.map_or(0, |item| item.address() as u64)) };
        }
        Ok(array)
    }

    /// The number of elements or characters; 0 for any other object.
    pub fn length_of(&self, object: Object) -> u32 {
        if self.tables.context().table_of(object).0.layout.element_size == 0 {
            return 0;
        }
        // SAFETY: every object with elements keeps its length here.
        unsafe { read(object.address() + LENGTH_OFFSET as usize, Scalar::I32) as u32 }
    }

    /// The address of an array's first element.
    pub fn array_data(&self, array: Object) -> usize {
        let offset = match self.tables.class_of(array).form {
            Form::MultiArray(_, rank) => multi_array_data_offset(rank),
            _ => ARRAY_DATA_OFFSET,
        };
        array.address() + offset as usize
    }

    /// The class of `System.Type` objects.
    pub fn type_class(&self) -> Result<Class, Fault> {
        crate::world::cached(&self.type_class, || self.world.library_class("Interp.RuntimeType", &[])).copied()
    }

    /// The `System.Type` for a class, which never moves. Never collects.
    pub fn type_object(&self, class: Class) -> Result<Object, Fault> {
        if let Some(object) = class.state.type_object.get() {
            return Ok(object);
        }
        let table = self.assumptions.mark_instantiated(self.type_class()?)?;
        let object = self.heap.borrow_mut().allocate_permanent(table, 0)?;
        // SAFETY: `handle` is a native integer field of this new object.
        unsafe {
            write(self.tables.context(), object.address() + self.type_handle_offset()?, Scalar::I64, class.to_word())
        };
        class.state.type_object.set(Some(object));
        Ok(object)
    }

    /// The class that a `System.Type` stands for.
    pub fn class_of_type(&self, object: Object) -> Result<Class, Fault> {
        if self.tables.class_of(object) != self.type_class()? {
            return Err(FaultKind::Argument.with("Type must be a type provided by the runtime."));
        }
        // SAFETY: only `type_object` makes objects of this class, and it stores a class's handle there.
        Ok(unsafe { Handle::from_word(read(object.address() + self.type_handle_offset()?, Scalar::I64)) })
    }

    fn type_handle_offset(&self) -> Result<usize, Fault> {
        let field =
            crate::world::cached(&self.type_handle, || self.world.find_field(self.type_class()?, "handle", |_| true))?;
        Ok(field.offset() as usize)
    }

    pub fn is_out_of_memory(&self, exception: Object) -> bool {
        self.tables.class_of(exception).is_library("System.OutOfMemoryException")
    }

    /// A copy of an object or array, with an identity of its own. The caller must poll.
    pub fn clone_object(&self, source: Object) -> Result<Object, Fault> {
        let ((table, _), length) = (self.tables.context().table_of(source), self.length_of(source));
        let copy = self.allocate(table.class, length)?;
        let header = HEADER_SIZE as usize;
        let size = table.layout.base_size as usize + length as usize * table.layout.element_size as usize - header;
        // SAFETY: the two objects have one class and length.
        unsafe { self.tables.context().move_bytes(copy.address() + header, source.address() + header, size) };
        if table.layout.reference_count > 0 {
            self.tables.context().mark_cards(copy.address() + header, size);
        }
        Ok(copy)
    }

    /// A number that stays with the object when it moves. The sequence is the same in every run.
    pub fn identity_hash(&self, object: Object) -> u32 {
        // SAFETY: the second half of a live object's header is ours outside a collection, but for its low bits.
        let header = unsafe { &mut *((object.address() + 4) as *mut u32) };
        while *header >> HASH_SHIFT == 0 {
            self.last_hash.set(self.last_hash.get().wrapping_add(0x9e37_79b9));
            *header |= self.last_hash.get() >> HASH_SHIFT << HASH_SHIFT;
        }
        *header >> HASH_SHIFT
    }
}
