//! What a thread does when the alarm is raised: stops, gets dead objects finalized, or gives way.
//!
//! A collection may happen where no managed code can run, so it only raises the alarm. The base library then starts or wakes
//! the finalizers' thread.

use interp_bytecode::Primitive;
use interp_gc::Object;

use crate::{Abrupt, Halt, Runtime};

impl Runtime {
    /// For a method that [can be preempted](crate::Threads::can_preempt). Runs managed code, and lets other threads run.
    pub fn attend(&self) -> Result<(), Halt> {
        self.threads.poll()?;
        self.wake_finalizers()?;
        self.threads.give_way_if_due()
    }

    /// Runs managed code, but keeps the turn.
    pub(crate) fn wake_finalizers(&self) -> Result<(), Halt> {
        if !self.context().is_alarmed() || !self.interrupts.turns.has_finalizable() {
            return Ok(());
        }
        self.interrupts.turns.set_has_finalizable(false);
        // If there is no room for a thread now, the next collection asks again.
        self.hooks.notify("WakeFinalizers")
    }

    pub(crate) fn finalize(&self, object: Object) -> Result<(), Abrupt> {
        let declaration = self.required_method(self.primitive(Primitive::Object)?, "Finalize")?;
        let finalizer = self.tables.virtual_target(self.tables.class_of(object), declaration)?;
        // SAFETY: this is the object's own implementation of a method that takes only the object.
        unsafe { self.engine().call(finalizer, &[object.address() as u64]) }.map(drop)
    }
}
