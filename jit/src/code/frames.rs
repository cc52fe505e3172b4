//! Finds compiled frames on the native stack.
//!
//! There are no frame pointers. A return address gives the code, whose frames have one size, and so the next one.

use std::rc::Rc;

use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::Method;

use super::{Compiled, Jit};
use crate::backend::{KeptAddress, Site};
use crate::ir::Value;

/// A compiled frame that is waiting at a call or an exit.
#[derive(Clone)]
pub struct CompiledFrame {
    pub(super) code: Rc<Compiled>,
    /// That of its return address, in the code.
    pub(super) offset: u32,
    /// The address of the return address into it.
    pub(super) slot: usize,
    pub(super) is_invalidated: bool,
}

/// One of the methods that a compiled frame is running.
#[derive(Clone, Copy)]
pub(super) struct RunningMethod<'a> {
    pub method: Method,
    pub pc: Pc,
    pub is_inlined: bool,
    /// Where an inlined method's block of locals starts, among those of the inlined methods.
    pub locals_offset: u32,
    pub registers: &'a [(Reg, Value)],
}

pub(super) fn read_stack(address: usize) -> usize {
    // SAFETY: callers pass only addresses within frames that are on this thread's stack.
    unsafe { *(address as *const usize) }
}

impl CompiledFrame {
    pub(super) fn site(&self) -> &Site {
        self.code.sites.at(self.offset).expect("every call is recorded")
    }

    /// Innermost first.
    pub(super) fn running(&self) -> impl Iterator<Item = RunningMethod<'_>> {
        self.code.sites.frames_of(self.site()).map(|frame| RunningMethod {
            method: self.code.mentions.methods[&frame.method],
            pc: frame.pc,
            is_inlined: frame.caller.is_some(),
            locals_offset: frame.locals_offset,
            registers: &frame.registers,
        })
    }

    pub(super) fn innermost(&self) -> RunningMethod<'_> {
        self.running().next().expect("a site is in some method")
    }

    /// The word at an offset from the frame's stack pointer.
    pub(super) fn word(&self, offset: i32) -> usize {
        read_stack(self.slot + 8 + offset as usize)
    }

    pub(super) fn saved(&self, address: KeptAddress) -> usize {
        self.word(address.word) + address.addend as usize
    }

    /// The address of the return address into its caller.
    pub(super) fn caller_slot(&self) -> usize {
        self.slot + 8 + self.code.frame.size as usize
    }

    /// Each method that the frame is running, innermost first, with its op, and its block of locals if that is in memory.
    pub fn methods(&self) -> impl Iterator<Item = (Method, Pc, usize)> {
        let layout = self.code.frame;
        let locals = move |running: RunningMethod| {
            if !layout.reserves_locals {
                0
            } else if running.is_inlined {
                self.saved(layout.inlined_locals()) + running.locals_offset as usize
            } else {
                self.saved(layout.own_locals())
            }
        };
        self.running().map(move |running| (running.method, running.pc, locals(running)))
    }
}

impl Jit {
    /// The frame that the return address at `slot` leads into; None if that is the trampoline's.
    pub(super) fn frame_at(&self, slot: usize) -> Option<CompiledFrame> {
        let address = read_stack(slot);
        if address == self.stubs.trampoline_return {
            return None;
        }
        if address == self.stubs.invalidated_return {
            let (code, offset) = self.invalidated_frames.borrow()[&slot].clone();
            return Some(CompiledFrame { code, offset, slot, is_invalidated: true });
        }
        let installed = self.installed.borrow();
        let (_, code) =
            installed.by_address.range(..address).next_back().expect("a return address is in installed code");
        Some(CompiledFrame { code: code.clone(), offset: (address - code.address) as u32, slot, is_invalidated: false })
    }

    /// The run of compiled frames that starts at a context's `exit_sp`, innermost first.
    pub fn frames(&self, exit_sp: usize) -> impl Iterator<Item = CompiledFrame> {
        // SAFETY: there are frames only once the compiler is attached to a runtime, which stays in place.
        let lower = |running: RunningMethod| _ = unsafe { &*self.runtime.get() }.code(running.method);
        // Saved code runs without its methods having been lowered. One that fails to be now lacks only its line numbers.
        self.bare_frames(exit_sp).inspect(move |frame| {
            if frame.code.stage.is_saved() {
                frame.running().for_each(lower);
            }
        })
    }

    /// The same, for callers that do not look at their sites.
    pub(super) fn bare_frames(&self, exit_sp: usize) -> impl Iterator<Item = CompiledFrame> {
        let mut slot = exit_sp;
        std::iter::from_fn(move || {
            (slot != 0).then(|| self.frame_at(slot))?.inspect(|frame| slot = frame.caller_slot())
        })
    }
}
