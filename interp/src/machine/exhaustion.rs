//! Lets a program go on after its heap has been full.
//!
//! The stacks are scanned conservatively, so one stale word could keep everything alive. And throwing
//! `OutOfMemoryException` takes memory itself.

use std::cell::Cell;

use interp_gc::clear_unused_native_stack;
use interp_runtime::Object;
use interp_runtime::code::{Code, Pc, Reg};

use super::Machine;
use super::activation::{Position, REPLACED};
use super::threads::Standing;
use crate::threaded::{Frame, Slot};

#[derive(Default)]
pub(super) struct Exhaustion {
    /// The last `OutOfMemoryException`, which is thrown again when there is no room for another.
    pub spare: Cell<Option<Object>>,
    /// The heap has been full since a handler last started.
    is_recent: Cell<bool>,
}

/// Zeroes the registers that neither the op at `pc` nor a later one reads.
pub(super) fn forget_dead_registers(frame: Frame, code: &Code, pc: Pc) {
    let live = code.liveness().before(pc);
    let dead = (0..code.registers.len() as Reg).filter(|&register| !live.has_register(register));
    dead.for_each(|register| frame.set(Slot::of(register), 0));
}

impl Machine {
    /// Zeroes every interpreter register that will not be read again.
    pub(super) fn forget_dead_values(&self) {
        self.for_each_thread(|standing| self.forget_dead_values_of(standing));
        self.thread().exhaustion.is_recent.set(true);
    }

    fn forget_dead_values_of(&self, standing: Standing) {
        for (_, Position { mut ip, mut frame, .. }) in standing.activations() {
            while let Some(current) = frame {
                let header = current.header();
                let pc = if ip == REPLACED { None } else { self.pc_of(current, ip) };
                if let Some((code, pc)) = header.entry.method.code().zip(pc) {
                    forget_dead_registers(current, code, pc);
                }
                (ip, frame) = (header.return_ip.0, header.caller);
            }
        }
    }

    /// The native frames that the exception has left would otherwise show through the gaps of later ones.
    pub(super) fn forget_unwound_frames(&self) {
        if self.thread().exhaustion.is_recent.take() {
            clear_unused_native_stack();
        }
    }
}
