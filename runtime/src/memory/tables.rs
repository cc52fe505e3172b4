//! Class tables and method entries: what calls and casts read at run time.
//!
//! Every answer in a table starts as 0, meaning "ask the runtime", and is filled in on first use.

use std::cell::Cell;
use std::io;
use std::mem::offset_of;
use std::rc::Rc;

use interp_bytecode::Primitive;
use interp_gc::{Allowance, MIN_OBJECT_SIZE, Object};

use super::{ARRAY_DATA_OFFSET, Context, HEADER_SIZE, STRING_DATA_OFFSET, SharedRegion, multi_array_data_offset};
use crate::engine::EngineLink;
use crate::natives::Native;
use crate::world::{Class, Form, Method, ScalarSignature, TypeNameForm, World, deeply};
use crate::{Engine, Fault, FaultKind};

/// Base classes down to this depth are found with one load.
pub const DISPLAY_DEPTH: usize = 8;

/// Followed in memory by one `u32` for each virtual slot: the offset of the implementation's [`Entry`].
#[repr(C)]
pub struct ClassTable {
    pub layout: interp_gc::ObjectLayout,
    pub class: Class,
    /// The table of the ancestor at each depth, or 0.
    pub display: [u32; DISPLAY_DEPTH],
    /// The table of the last type outside the display that this class was stored into an array of.
    pub last_supertype: Cell<u32>,
    /// For an array: its number of dimensions.
    pub rank: u32,
    /// For an array of references: the element type's table, and where a fitting value's table holds it.
    pub element: u32,
    pub element_probe: u32,
    /// A hash table of [`SelectorRow`]s with no collisions, at `selector_rows + (selector & selector_mask)`.
    pub selector_mask: Cell<u32>,
    pub selector_rows: Cell<u32>,
    /// Copies of the rows that compiled code has lately used, at `selector & SelectorRow::RECENT_MASK`. Only that code
    /// reads and writes them. They save it two of the loads that a call has to wait for.
    pub recent_rows: [SelectorRow; SelectorRow::RECENT_COUNT],
}

/// A selector stands for an interface or generic virtual method, or for a type to test against.
#[derive(Default)]
#[repr(C)]
pub struct SelectorRow {
    pub selector: Cell<u32>,
    /// The offset of a method's [`Entry`], or [`SelectorRow::YES`] or [`SelectorRow::NO`].
    pub answer: Cell<u32>,
}

impl SelectorRow {
    pub const YES: u32 = 1;
    pub const NO: u32 = 2;
    /// Selectors are multiples of this, so that masking one gives a row's offset.
    const SIZE: u32 = size_of::<Self>() as u32;
    const RECENT_COUNT: usize = 8;
    pub const RECENT_MASK: u32 = (Self::RECENT_COUNT as u32 - 1) * Self::SIZE;
}

/// The one cell through which a method is called. Changing tiers is a store to it.
#[repr(C)]
pub struct Entry {
    /// Where compiled callers jump.
    pub native: Cell<usize>,
    /// Where interpreted callers go on.
    pub threaded: Cell<usize>,
    /// Set once a native has been linked. Compiled callers then need no interpreter to reach it.
    pub function: Cell<Option<Native>>,
    pub method: Method,
    pub scalars: &'static ScalarSignature,
    /// The bytes of registers in an interpreted frame.
    pub frame_size: Cell<u32>,
    pub offset: u32,
}

/// How a call finds its target in the receiver's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dispatch {
    /// At this byte offset.
    Slot(u32),
    Selector(u32),
}

/// How an object is tested for being of some type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InstanceTest {
    /// Its table is this one.
    Exact(u32),
    /// Its table holds `table` at byte offset `probe`.
    Display {
        probe: u32,
        table: u32,
    },
    Selector(u32),
}

impl Context {
    /// The table of `object`, and its offset.
    #[inline(always)]
    pub fn table_of(&self, object: Object) -> (&'static ClassTable, u32) {
        // SAFETY: a live object starts with the offset of its table.
        unsafe {
            let offset = *(object.address() as *const u32);
            (self.table(offset), offset)
        }
    }

    /// The word at a byte offset that came from a [`Dispatch`], an [`InstanceTest`] or `element_probe`.
    #[inline(always)]
    fn word(table: &ClassTable, offset: u32) -> &Cell<u32> {
        // SAFETY: probes lie in the fixed part. Verified code calls a slot only on classes that inherit it.
        unsafe { &*((std::ptr::from_ref(table).expose_provenance() + offset as usize) as *const Cell<u32>) }
    }

    #[inline(always)]
    fn row(&self, table: &ClassTable, selector: u32) -> &SelectorRow {
        let offset = table.selector_rows.get() + (selector & table.selector_mask.get());
        // SAFETY: the mask keeps the row within those allocated for this table.
        unsafe { &*((self.base() + offset as usize) as *const SelectorRow) }
    }

    /// What `table` already knows of a call or a selector's test, or 0.
    #[inline(always)]
    pub fn known_answer(&self, table: &ClassTable, dispatch: Dispatch) -> u32 {
        match dispatch {
            Dispatch::Slot(offset) => Self::word(table, offset).get(),
            Dispatch::Selector(selector) => {
                let row = self.row(table, selector);
                if row.selector.get() == selector { row.answer.get() } else { 0 }
            }
        }
    }

    /// None if the runtime must be asked.
    #[inline(always)]
    pub fn known_instance(&self, object: Object, test: InstanceTest) -> Option<bool> {
        let (table, offset) = self.table_of(object);
        match test {
            InstanceTest::Exact(wanted) => Some(offset == wanted),
            InstanceTest::Display { probe, table: wanted } => Some(Self::word(table, probe).get() == wanted),
            InstanceTest::Selector(selector) => match self.known_answer(table, Dispatch::Selector(selector)) {
                0 => None,
                answer => Some(answer == SelectorRow::YES),
            },
        }
    }

    /// The quick half of the check on storing `value` in `array`. False means that the runtime must be asked.
    #[inline(always)]
    pub fn known_to_fit(&self, array: Object, value: Object) -> bool {
        let array = self.table_of(array).0;
        Self::word(self.table_of(value).0, array.element_probe).get() == array.element
    }
}

/// Owns the shared region, and the tables and entries in it.
pub struct Tables {
    pub(crate) region: SharedRegion,
    last_selector: Cell<u32>,
    engine: EngineLink,
    // Last, since the region points into it.
    world: Rc<World>,
}

impl Tables {
    pub(crate) fn new(world: Rc<World>, engine: EngineLink, allowance: Allowance) -> io::Result<Self> {
        Ok(Self { region: SharedRegion::new(allowance)?, last_selector: Cell::new(0), engine, world })
    }

    #[inline(always)]
    pub fn context(&self) -> &Context {
        self.region.context()
    }

    pub fn class_of(&self, object: Object) -> Class {
        self.context().table_of(object).0.class
    }

    /// The offset of a class's table. Having one does not make the class count as instantiated.
    pub fn table(&self, class: Class) -> Result<u32, Fault> {
        if class.state.table.get() != 0 {
            return Ok(class.state.table.get());
        }
        let ancestors = self.world.ancestors(class)?;
        let mut display = [0; DISPLAY_DEPTH];
        for (slot, &ancestor) in display.iter_mut().zip(&ancestors[..ancestors.len() - 1]) {
            *slot = self.table(ancestor)?;
        }
        let (element, element_probe) = match class.element().filter(|element| element.is_reference()) {
            Some(element) => (deeply(&element, || self.table(element))?, self.probe(element)?),
            None => (0, None),
        };
        let rows = self.region.allocate(SelectorRow::SIZE as usize)?;
        let offset = self.region.allocate(0)?;
        if let Some(own) = display.get_mut(ancestors.len() - 1) {
            *own = offset;
        }
        let table = ClassTable {
            layout: self.heap_layout(class)?,
            class,
            display,
            last_supertype: Cell::new(0),
            rank: if let Form::MultiArray(_, rank) = class.form { rank.into() } else { 1 },
            element,
            element_probe: element_probe.unwrap_or(offset_of!(ClassTable, last_supertype) as u32),
            selector_mask: Cell::new(0),
            selector_rows: Cell::new(rows),
            recent_rows: Default::default(),
        };
        let placed = self.region.place(table, size_of::<ClassTable>() + 4 * self.world.slot_count(class)? as usize)?;
        debug_assert_eq!(placed, offset);
        class.state.table.set(offset);
        Ok(offset)
    }

    /// Where the display of every subtype holds `class`, if it does.
    fn probe(&self, class: Class) -> Result<Option<u32>, Fault> {
        let depth = self.world.ancestors(class)?.len() - 1;
        let is_primary = !class.is_interface() && !class.is_variant() && class.element().is_none();
        Ok((is_primary && depth < DISPLAY_DEPTH).then_some((offset_of!(ClassTable, display) + 4 * depth) as u32))
    }

    fn heap_layout(&self, class: Class) -> Result<interp_gc::ObjectLayout, Fault> {
        let elements = |start, element| {
            let layout = self.world.layout(element)?;
            Ok::<_, Fault>((start, layout.size, layout.references().collect()))
        };
        let fixed = |size: u32| size.next_multiple_of(8).max(MIN_OBJECT_SIZE as u32);
        let (base_size, element_size, references): (u32, u32, Vec<u32>) = match class.form {
            Form::Array(element) => elements(ARRAY_DATA_OFFSET, element)?,
            Form::MultiArray(element, rank) => elements(multi_array_data_offset(rank), element)?,
            // One more character holds the terminating zero.
            _ if class.primitive() == Some(Primitive::String) => (STRING_DATA_OFFSET + 2, 2, Vec::new()),
            _ if class.is_value_type() => {
                let layout = self.world.layout(class)?;
                (fixed(HEADER_SIZE + layout.size), 0, layout.references().map(|offset| HEADER_SIZE + offset).collect())
            }
            _ => self.world.field_layout(class).map(|fields| (fixed(fields.size), 0, fields.references.to_vec()))?,
        };
        let references = self.world.arena.keep_all(references);
        Ok(interp_gc::ObjectLayout {
            base_size,
            element_size,
            reference_count: references.len() as u32,
            references: references.as_ptr(),
        })
    }

    pub fn class_table(&self, class: Class) -> Result<&'static ClassTable, Fault> {
        let offset = self.table(class)?;
        // SAFETY: this is a table's offset.
        Ok(unsafe { self.context().table(offset) })
    }

    pub fn entry(&self, method: Method) -> Result<&'static Entry, Fault> {
        if method.entry.get() == 0 {
            if method.is_open() {
                return Err(FaultKind::InvalidOperation.with(format!("{method} has type parameters with no values")));
            }
            let (native, threaded) = self.engine.if_connected().map_or((0, 0), Engine::first_entry_points);
            let scalars = self.world.scalar_signature(method)?;
            let frame_size = Cell::new(8 * scalars.params.len() as u32);
            let offset = self.region.allocate(0)?;
            let entry = Entry {
                native: Cell::new(native),
                threaded: Cell::new(threaded),
                function: Cell::new(None),
                method,
                scalars,
                frame_size,
                offset,
            };
            method.entry.set(self.region.place(entry, 0)?);
        }
        // SAFETY: this is an entry's offset.
        Ok(unsafe { self.context().entry(method.entry.get()) })
    }

    fn selector(&self, cell: &Cell<u32>) -> u32 {
        if cell.get() == 0 {
            self.last_selector.set(self.last_selector.get() + SelectorRow::SIZE);
            cell.set(self.last_selector.get());
        }
        cell.get()
    }

    pub fn dispatch(&self, method: Method) -> Result<Dispatch, Fault> {
        Ok(match self.world.slot(method)? {
            Some(slot) => Dispatch::Slot(size_of::<ClassTable>() as u32 + 4 * slot),
            None => Dispatch::Selector(self.selector(&method.selector)),
        })
    }

    pub fn instance_test(&self, class: Class) -> Result<InstanceTest, Fault> {
        Ok(match self.probe(class)? {
            _ if class.is_exact() => InstanceTest::Exact(self.table(class)?),
            Some(probe) => InstanceTest::Display { probe, table: self.table(class)? },
            None => InstanceTest::Selector(self.selector(&class.state.selector)),
        })
    }

    /// The method that a virtual call reaches on an object of `class`.
    pub fn virtual_target(&self, class: Class, method: Method) -> Result<Method, Fault> {
        Ok(self.world.callable_on_object(self.world.implementation(class, method)?))
    }

    /// The slow path of a virtual call: finds the target, and notes it in the receiver's table.
    pub fn resolve_call(&self, receiver: Object, method: Method) -> Result<&'static Entry, Fault> {
        let table = self.context().table_of(receiver).0;
        let entry = self.entry(self.virtual_target(table.class, method)?)?;
        match self.dispatch(method)? {
            Dispatch::Slot(offset) => Context::word(table, offset).set(entry.offset),
            Dispatch::Selector(selector) => self.remember(table, selector, entry.offset),
        }
        Ok(entry)
    }

    /// The slow path of a cast.
    pub fn is_instance(&self, object: Object, class: Class) -> bool {
        let table = self.context().table_of(object).0;
        let selector = self.selector(&class.state.selector);
        self.context().known_instance(object, InstanceTest::Selector(selector)).unwrap_or_else(|| {
            let is_instance = self.world.is_assignable(table.class, class);
            self.remember(table, selector, if is_instance { SelectorRow::YES } else { SelectorRow::NO });
            is_instance
        })
    }

    pub fn invalid_cast(&self, object: Object, class: Class) -> Fault {
        let [from, to] = [self.class_of(object), class].map(|class| class.reflected_name(TypeNameForm::ToString));
        FaultKind::InvalidCast.with(format!("Unable to cast object of type '{from}' to type '{to}'."))
    }

    /// The slow path of the check on storing `value` in `array`.
    pub fn fits_array(&self, array: Object, value: Object) -> bool {
        let array = self.context().table_of(array).0;
        let fits = array.class.element().is_some_and(|element| self.is_instance(value, element));
        if fits {
            self.context().table_of(value).0.last_supertype.set(array.element);
        }
        fits
    }

    /// Adds a row, doubling the rows until it has a place of its own. With no room left, the answer is not kept.
    fn remember(&self, table: &ClassTable, selector: u32, answer: u32) {
        let context = self.context();
        while ![0, selector].contains(&context.row(table, selector).selector.get()) {
            let size = table.selector_mask.get() + SelectorRow::SIZE;
            let Ok(rows) = self.region.allocate(2 * size as usize) else { return };
            let old: Vec<_> = (0..size).step_by(SelectorRow::SIZE as usize).map(|at| context.row(table, at)).collect();
            table.selector_rows.set(rows);
            table.selector_mask.set(2 * size - SelectorRow::SIZE);
            for row in old.into_iter().filter(|row| row.selector.get() != 0) {
                self.remember(table, row.selector.get(), row.answer.get());
            }
        }
        let row = context.row(table, selector);
        row.selector.set(selector);
        row.answer.set(answer);
    }
}
