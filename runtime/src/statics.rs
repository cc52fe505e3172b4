//! Where static fields lie, whether they have changed, and how far each class's initialization has got.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::memory::Tables;
use crate::world::{Class, Field, Initialization, Method, World, flags};
use crate::{Assumption, Assumptions, Cause, Fault, FaultKind, Objects, SeatId};

pub struct Statics {
    /// Whether stored statics may hold the insides of the base library's objects.
    pub(crate) trusts_caches: bool,
    /// With the bytes that each takes in the shared region.
    newly_placed: RefCell<Vec<(Field, Range<usize>)>>,
    /// The thread that is in each running static constructor.
    pub(crate) constructing: RefCell<HashMap<Class, SeatId>>,
    /// The class that each thread waits for, and the seat to wake.
    pub(crate) awaiting: RefCell<HashMap<SeatId, (Class, SeatId)>>,
    pub(crate) objects: Rc<Objects>,
    assumptions: Rc<Assumptions>,
    tables: Rc<Tables>,
    pub(crate) world: Rc<World>,
}

impl Statics {
    pub(crate) fn new(assumptions: Rc<Assumptions>, objects: Rc<Objects>, trusts_caches: bool) -> Self {
        let (world, tables) = (objects.world.clone(), objects.tables.clone());
        let (newly_placed, constructing, awaiting) = Default::default();
        Self { trusts_caches, newly_placed, constructing, awaiting, objects, assumptions, tables, world }
    }

    /// Where a static field lies in the shared region.
    pub fn static_offset(&self, field: Field) -> Result<u32, Fault> {
        if !field.is_static() || field.record.flags & flags::field::LITERAL != 0 {
            return Err(FaultKind::MissingField.with(format!("{field} is not a static variable")));
        }
        if field.offset.get() == 0 {
            let layout = self.world.layout(field.ty)?;
            let offset = self.tables.region.allocate(layout.size as usize)?;
            layout.references().for_each(|inner| self.objects.add_static_root(offset + inner));
            if field.record.has_data
                && let Some(data) = field.whole_record()?.data
                && layout.references().next().is_none()
                && let Some(definition) = field.owner.definition()
            {
                let data = definition.assembly.module.blob(data)?;
                let start = (self.tables.context().base() + offset as usize) as *mut u8;
                // SAFETY: no more than the field's size is copied, and the field holds no references.
                unsafe { start.copy_from(data.as_ptr(), data.len().min(layout.size as usize)) };
            }
            field.offset.set(offset);
            self.newly_placed.borrow_mut().push((field, offset as usize..(offset + layout.size) as usize));
        }
        Ok(field.offset.get())
    }

    pub(crate) fn take_newly_placed(&self) -> Vec<(Field, Range<usize>)> {
        self.newly_placed.take()
    }

    /// Whether this thread is in the class's static constructor.
    pub fn is_constructing(&self, class: Class, thread: SeatId) -> bool {
        self.constructing.borrow().get(&class) == Some(&thread)
    }

    /// Another thread is about to run, and must not get into code that skips the wait for a static constructor.
    pub(crate) fn interrupt_constructors(&self) {
        let classes: Vec<Class> = self.constructing.borrow().keys().copied().collect();
        for class in classes {
            self.assumptions.break_assumption(Assumption::Initializing(class), Cause::ThreadSwitch);
        }
    }

    pub fn initialization(&self, class: Class) -> Result<Initialization, Fault> {
        if let Some(state) = class.state.initialization.get() {
            return Ok(state);
        }
        let takes_nothing = |method: Method| {
            method.is_static() && self.world.scalar_signature(method).is_ok_and(|s| s.params.is_empty())
        };
        let constructor = self.world.find_method(class, ".cctor", takes_nothing)?;
        let has_work = constructor.is_some() || self.stored_statics(class)?.is_some();
        let state = if has_work { Initialization::Pending(constructor) } else { Initialization::Done };
        class.state.initialization.set(Some(state));
        Ok(state)
    }

    /// Must precede every store to a static. Gives true once later stores need not call this.
    pub fn prepare_static_store(&self, field: Field) -> bool {
        let is_initializing = field.owner.state.initialization.get() == Some(Initialization::Running);
        if !is_initializing {
            self.assumptions.mark_changing(field, Cause::Store);
        }
        field.is_changing()
    }

    /// Must precede taking a static's address. C# writes through one to a `readonly` field only in the constructor.
    pub fn prepare_static_address(&self, field: Field) {
        if !field.is_read_only() {
            self.assumptions.mark_changing(field, Cause::AddressTaken);
        }
    }
}
