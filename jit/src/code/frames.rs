//! Finds compiled frames on the native stack.
//!
//! There are no frame pointers. A return address gives the code, whose frames have one size, and so the next one.

use std::cell::OnceCell;
use std::rc::Rc;

use interp_runtime::Runtime;
use interp_runtime::code::{Pc, Reg};
use interp_runtime::world::Method;

use super::{Compiled, Jit};
use crate::backend::{KeptAddress, Site, abi};
use crate::ir::Value;
use crate::packed_sites::UnpackedSite;

/// A compiled frame that is waiting at a call or an exit.
#[derive(Clone)]
pub struct CompiledFrame {
    pub(super) code: Rc<Compiled>,
    /// That of its return address, in the code.
    pub(super) offset: u32,
    pub(super) slot: ReturnSlot,
    pub(super) is_invalidated: bool,
    site: OnceCell<Rc<UnpackedSite>>,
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

/// Where a return address lies on a thread's stack, just below the frame that it leads into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ReturnSlot(usize);

impl ReturnSlot {
    /// # Safety
    /// `exit_sp` must be where a run of compiled frames was last left. Those must stay on the stack for as long as this,
    /// or any frame that is found from it, is used.
    pub unsafe fn at(exit_sp: usize) -> Self {
        Self(exit_sp)
    }

    pub fn address(self) -> usize {
        self.0
    }

    pub fn get(self) -> usize {
        // SAFETY: the slot is on the stack, as `at`'s caller has promised.
        unsafe { *(self.0 as *const usize) }
    }
}

impl CompiledFrame {
    fn unpacked(&self) -> &UnpackedSite {
        self.site.get_or_init(|| self.code.sites.at(self.offset).expect("every call is recorded"))
    }

    pub(super) fn site(&self) -> &Site {
        &self.unpacked().site
    }

    /// Innermost first.
    pub(super) fn running(&self) -> impl Iterator<Item = RunningMethod<'_>> {
        self.unpacked().frames.iter().map(|frame| RunningMethod {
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
        assert!((0..self.code.frame.size as i32).contains(&offset), "the word is within the frame");
        // SAFETY: the frame lies just above its slot.
        unsafe { ((abi::frame_start(self.slot.0) + offset as usize) as *const usize).read_unaligned() }
    }

    /// Zeroes a frame that stays on the native stack, so that it keeps no object alive.
    ///
    /// # Safety
    /// Nothing may read the frame or return into it afterwards.
    pub(super) unsafe fn clear(&self) {
        // SAFETY: the frame lies just above its slot.
        unsafe { (abi::frame_start(self.slot.0) as *mut u8).write_bytes(0, self.code.frame.size as usize) };
    }

    pub(super) fn saved(&self, address: KeptAddress) -> usize {
        self.word(address.word) + address.addend as usize
    }

    pub(super) fn caller_slot(&self) -> ReturnSlot {
        ReturnSlot(abi::caller_return_slot(self.slot.0, self.code.frame.size))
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
    pub(super) fn frame_at(&self, slot: ReturnSlot) -> Option<CompiledFrame> {
        let address = slot.get();
        if address == self.stubs().trampoline_return {
            return None;
        }
        if address == self.stubs().invalidated_return {
            let (code, offset) = self.thread.invalidated_frames.borrow()[&slot].clone();
            return Some(CompiledFrame { code, offset, slot, is_invalidated: true, site: OnceCell::new() });
        }
        let installed = self.installed.borrow();
        let (_, code) =
            installed.by_address.range(..address).next_back().expect("a return address is in installed code");
        let offset = (address - code.address) as u32;
        Some(CompiledFrame { code: code.clone(), offset, slot, is_invalidated: false, site: OnceCell::new() })
    }

    /// The run of compiled frames that starts at a thread's `exit_sp`, innermost first.
    ///
    /// # Safety
    /// `exit_sp` must be 0, or where such a run was last left. Its frames must stay on the stack while these are used.
    pub unsafe fn frames(&self, runtime: &Runtime, exit_sp: usize) -> impl Iterator<Item = CompiledFrame> {
        // SAFETY: the caller vouches for the run.
        let first = (exit_sp != 0).then(|| unsafe { ReturnSlot::at(exit_sp) });
        // Saved code runs without its methods having been lowered. One that fails to be now lacks only its line numbers.
        self.frames_from(first).inspect(move |frame| {
            if frame.code.stage.is_saved() {
                frame.running().for_each(|running| _ = runtime.code(running.method));
            }
        })
    }

    fn frames_from(&self, slot: Option<ReturnSlot>) -> impl Iterator<Item = CompiledFrame> {
        let first = slot.and_then(|slot| self.frame_at(slot));
        std::iter::successors(first, |frame| self.frame_at(frame.caller_slot()))
    }

    /// Shows each run of compiled frames, on every thread's stack.
    pub(super) fn for_each_run(
        &self,
        runtime: &Runtime,
        mut visit: impl FnMut(&mut dyn Iterator<Item = CompiledFrame>),
    ) {
        runtime.engine().for_each_compiled_run(&mut |exit_sp| {
            // SAFETY: the engine shows where each run was left, and nothing returns meanwhile.
            visit(&mut self.frames_from((exit_sp != 0).then(|| unsafe { ReturnSlot::at(exit_sp) })));
        });
    }
}
