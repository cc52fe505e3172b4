//! Allocation and casts.

use interp_gc::ObjectLayout;
use interp_profiler::ReceiverProfile;
use interp_runtime::memory::{HEADER_SIZE, InstanceTest, LENGTH_OFFSET, MAX_INLINE_SIZE, write};
use interp_runtime::world::{Class, Leaf, Scalar};
use interp_runtime::{Fault, FaultKind, Object, Runtime};

use crate::threaded::Slot;
use crate::threaded::dispatch::{Instruction, Next, SlowPath, Step};

/// What to allocate. Until the class counts as instantiated, `base_size` is too large to fit, so the slow path is taken.
#[derive(Clone, Copy)]
pub struct Allocation {
    class: Class,
    table: u32,
    base_size: u32,
    element_size: u32,
}

impl Allocation {
    pub fn of(class: Class) -> Self {
        Self { class, table: 0, base_size: u32::MAX, element_size: 0 }
    }

    #[inline(always)]
    fn bump(&self, step: Step, size: usize) -> Option<usize> {
        let buffer = &step.context.thread.buffer;
        let object = buffer.cursor.get();
        if size > MAX_INLINE_SIZE || object + size > buffer.limit.get() {
            return None;
        }
        buffer.cursor.set(object + size);
        // SAFETY: these bytes have just been taken from the buffer.
        unsafe { write(step.context, object, Scalar::I64, self.table.into()) };
        Some(object)
    }

    /// Gives the object, and what to allocate with from now on.
    fn slowly(self, runtime: &Runtime, length: u32) -> Result<(Object, Self), Fault> {
        let table = runtime.assumptions.mark_instantiated(self.class)?;
        let ObjectLayout { base_size, element_size, .. } = runtime.tables.class_table(self.class)?.layout;
        // SAFETY: the table's class has just been marked as instantiated.
        let object = unsafe { runtime.objects.allocate_by_table(table, length) }?;
        Ok((object, Self { table, base_size, element_size, ..self }))
    }
}

#[derive(Clone, Copy)]
pub struct New {
    pub dst: Slot,
    pub allocation: Allocation,
}

impl Instruction for New {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.allocation.bump(step, self.allocation.base_size as usize) {
            Some(object) => step.give(self.dst, object as u64),
            None => step.slowly::<Self>(),
        }
    }
}

impl SlowPath for New {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match self.allocation.slowly(runtime, 0) {
            Ok((object, allocation)) => {
                step.rewrite::<Self, _>(Self { allocation, ..self });
                step.give(self.dst, object.address() as u64)
            }
            Err(fault) => step.throw(fault),
        }
    }
}

#[derive(Clone, Copy)]
pub struct NewArray {
    pub dst: Slot,
    pub length: Slot,
    pub allocation: Allocation,
}

impl Instruction for NewArray {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let length = step.get(self.length);
        let size = (u64::from(self.allocation.base_size) + length * u64::from(self.allocation.element_size) + 7) & !7;
        match self.allocation.bump(step, size as usize) {
            Some(array) => {
                // SAFETY: this is the new array's length field.
                unsafe { write(step.context, array + LENGTH_OFFSET as usize, Scalar::I32, length) };
                step.give(self.dst, array as u64)
            }
            None => step.slowly::<Self>(),
        }
    }
}

impl SlowPath for NewArray {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match self.allocation.slowly(runtime, step.get(self.length) as u32) {
            Ok((array, allocation)) => {
                step.rewrite::<Self, _>(Self { allocation, ..self });
                step.give(self.dst, array.address() as u64)
            }
            Err(fault) => step.throw(fault),
        }
    }
}

/// Copies a value into the box that the instruction before made.
#[derive(Clone, Copy)]
pub struct FillBox {
    pub boxed: Slot,
    pub first: Slot,
    pub leaves: &'static [Leaf],
}

impl Instruction for FillBox {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (contents, mut slot) = (step.get(self.boxed) as usize + HEADER_SIZE as usize, self.first);
        for leaf in self.leaves {
            // SAFETY: the box is of the class that has these leaves.
            unsafe { write(step.context, contents + leaf.offset as usize, leaf.access.scalar, step.get(slot)) };
            slot = slot.next();
        }
        step.next()
    }
}

#[derive(Clone, Copy)]
pub struct Cast {
    pub dst: Slot,
    pub src: Slot,
    pub test: InstanceTest,
    pub throws: bool,
    pub class: Class,
    pub profile: &'static ReceiverProfile,
}

impl Instruction for Cast {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let Some(object) = step.object(self.src) else { return step.give(self.dst, 0) };
        self.profile.record(step.context.table_of(object).1);
        match step.context.known_instance(object, self.test) {
            Some(true) => step.give(self.dst, object.address() as u64),
            Some(false) if !self.throws => step.give(self.dst, 0),
            _ => step.slowly::<Self>(),
        }
    }
}

impl SlowPath for Cast {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match step.object(self.src).filter(|&object| !runtime.tables.is_instance(object, self.class)) {
            None => step.give(self.dst, step.get(self.src)),
            Some(object) if self.throws => step.throw(runtime.tables.invalid_cast(object, self.class)),
            Some(_) => step.give(self.dst, 0),
        }
    }
}

#[derive(Clone, Copy)]
pub struct CheckBox {
    pub src: Slot,
    pub table: u32,
    pub class: Class,
}

impl Instruction for CheckBox {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match step.object(self.src) {
            Some(object) if step.context.table_of(object).1 == self.table => step.next(),
            _ => step.slowly::<Self>(),
        }
    }
}

impl SlowPath for CheckBox {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match step.object(self.src) {
            None => step.fault(FaultKind::NullReference),
            Some(object) if runtime.unboxes_as(runtime.tables.class_of(object), self.class) => step.next(),
            Some(object) => step.throw(runtime.tables.invalid_cast(object, self.class)),
        }
    }
}
