//! An interpreter frame: a header, then one 64-bit slot for each register.
//!
//! A method with locals has two more slots: the address of its block of locals, and the top of the stack of locals to
//! restore when it leaves. The frame of a callee starts where its caller's ends.

use interp_runtime::code::{Code, Reg};
use interp_runtime::memory::Entry;

use super::Ip;

/// The byte offset of a register in a frame.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub fn of(register: Reg) -> Self {
        Self(register * 8)
    }

    pub fn locals(code: &Code) -> Self {
        Self::of(code.registers.len() as Reg)
    }

    pub fn locals_top_after(code: &Code) -> Self {
        Self::locals(code).next()
    }

    /// The end of a frame for `code`.
    pub fn frame_size(code: &Code) -> u32 {
        Self::locals(code).0 + if code.has_locals_block() { 16 } else { 0 }
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 8)
    }

    pub(super) fn to_word(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn from_word(word: u64) -> Self {
        Self(word as u32)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Header {
    pub return_ip: Ip,
    /// None for the first frame of an activation.
    pub caller: Option<Frame>,
    /// Where the result's registers go.
    pub results: *mut u64,
    pub entry: &'static Entry,
}

/// Points to a frame's first slot.
///
/// Its methods are safe on these terms: a frame is made only on the interpreter's stack, with room checked for all its
/// slots and for its callees' arguments; it is used only while its method is running; and a `Slot` is used only with
/// frames of the verified method for which it was made.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Frame(std::ptr::NonNull<u8>);

impl Frame {
    /// Writes a header at `top`, and gives the frame that follows it.
    ///
    /// # Safety
    /// `top` must be the end of the innermost frame, or the start of the stack.
    #[inline(always)]
    pub unsafe fn push(top: usize, header: Header) -> Self {
        // SAFETY: the stack has room past its limit for one header and a call's arguments.
        unsafe {
            (top as *mut Header).write(header);
            Self::at(top + size_of::<Header>())
        }
    }

    /// # Safety
    /// `address` must have come from [`Frame::address`] on a frame that is still live.
    #[inline(always)]
    pub unsafe fn at(address: usize) -> Self {
        // SAFETY: frames are not null.
        Self(unsafe { std::ptr::NonNull::new_unchecked(address as *mut u8) })
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// Where a callee's header would start.
    pub fn end(self) -> usize {
        self.address() + self.header().entry.frame_size.get() as usize
    }

    #[inline(always)]
    pub fn header(self) -> Header {
        // SAFETY: `push` wrote the header here.
        unsafe { self.0.cast::<Header>().sub(1).read() }
    }

    /// Hands the frame to another method, whose arguments must be written next.
    #[inline(always)]
    pub fn replace_entry(self, entry: &'static Entry) {
        // SAFETY: `push` wrote the header here.
        unsafe { (*self.0.cast::<Header>().as_ptr().sub(1)).entry = entry }
    }

    #[inline(always)]
    pub fn pointer(self, slot: Slot) -> *mut u64 {
        self.0.as_ptr().wrapping_add(slot.0 as usize).cast()
    }

    #[inline(always)]
    pub fn get(self, slot: Slot) -> u64 {
        // SAFETY: the slot is in the frame.
        unsafe { self.pointer(slot).read() }
    }

    /// Always writes all 64 bits: a wider load after a narrower store would stall.
    #[inline(always)]
    pub fn set(self, slot: Slot, bits: u64) {
        // SAFETY: the slot is in the frame.
        unsafe { self.pointer(slot).write(bits) }
    }

    /// The first `count` slots, which hold the arguments until the method starts.
    pub fn arguments(self, count: usize) -> &'static [u64] {
        // SAFETY: the caller wrote this many, and nothing else writes them while a native reads them.
        unsafe { std::slice::from_raw_parts(self.pointer(Slot(0)), count) }
    }

    pub fn set_arguments(self, args: &[u64]) {
        (0..).zip(args).for_each(|(register, &bits)| self.set(Slot::of(register), bits));
    }

    /// Writes one register of the result into the caller.
    #[inline(always)]
    pub fn set_result(self, index: usize, bits: u64) {
        // SAFETY: the caller set aside as many registers as this method's result takes.
        unsafe { self.header().results.add(index).write(bits) }
    }
}
