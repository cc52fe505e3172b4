//! Lays out a method's threaded code, and maps between its addresses and ops.

use std::any::TypeId;
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

use interp_profiler::BranchProfile;
use interp_runtime::code::{Code, Pc, Profiles, Reg};
use interp_runtime::memory::Context;
use interp_runtime::world::Kind;
use interp_runtime::{Fault, Kept, Runtime};

use super::accumulator::Accumulator;
use super::dispatch::{Instruction, Threaded};
use super::fusion::{Places, fuse};
use super::handlers::control::Edge;
use super::handlers::floats::REFILL;
use super::{Frame, Ip, Slot};

type Word = UnsafeCell<MaybeUninit<u64>>;

/// A method's threaded code, which lives as long as its machine.
#[derive(Clone, Copy)]
pub(crate) struct Linked {
    words: Kept<Word>,
    /// The index of each op's first word, and then that of the end.
    starts: Kept<u32>,
    /// Each op that expects a register's value in the accumulator, in order.
    held_before: Kept<(Pc, Reg)>,
}

impl Linked {
    pub fn new(runtime: &Runtime, code: &'static Code) -> Result<Self, Fault> {
        let mut linker = Linker {
            runtime,
            code,
            words: Vec::with_capacity(4 * code.ops.len() + 4),
            edges: Vec::new(),
            profiles: code.profiles_in_order(),
            previous: None,
            accumulator: Accumulator::new(code),
            spare_kinds: &[],
        };
        linker.prologue();
        let mut starts = Vec::with_capacity(code.ops.len() + 1);
        for pc in 0..code.ops.len() as Pc {
            starts.push(linker.words.len() as u32);
            linker.accumulator.start_op(pc);
            linker.select(pc, &code.ops[pc as usize])?;
        }
        starts.push(linker.words.len() as u32);
        debug_assert!(linker.profiles.is_empty());
        let linked = Self {
            words: runtime.arena.keep_all(linker.words),
            starts: runtime.arena.keep_all(starts),
            held_before: runtime.arena.keep_all(linker.accumulator.held_before),
        };
        for (word, target) in linker.edges {
            // SAFETY: nothing runs the code yet.
            unsafe { linked.words[word].get().write(MaybeUninit::new(linked.ip(target).0 as u64)) };
        }
        Ok(linked)
    }

    /// Where a call starts.
    pub fn entry(&self) -> Ip {
        Ip(self.words.as_ptr().expose_provenance())
    }

    pub fn ip(&self, pc: Pc) -> Ip {
        Ip(self.entry().0 + 8 * self.starts[pc as usize] as usize)
    }

    /// Where a rebuilt frame goes on, in order to run the op at `pc`.
    pub fn resume(&self, pc: Pc, frame: Frame, context: &Context) -> Ip {
        let Ok(index) = self.held_before.binary_search_by_key(&pc, |&(pc, _)| pc) else { return self.ip(pc) };
        context.thread.helper_argument.set(frame.get(Slot::of(self.held_before[index].1)));
        context.thread.ip.set(self.ip(pc).0);
        REFILL.ip()
    }

    /// Where the instruction that does the op's work ends. An op with none of its own is part of the next one's.
    pub fn end_of(&self, pc: Pc) -> Ip {
        self.ip(self.starts.partition_point(|&start| start <= self.starts[pc as usize]) as Pc)
    }

    /// The op that an instruction ending at `end` belongs to; None for the prologue, or for another method's.
    pub fn pc_before(&self, end: Ip) -> Option<Pc> {
        let word = end.0.checked_sub(self.entry().0)? / 8;
        let following = self.starts.partition_point(|&start| (start as usize) < word);
        (1..self.starts.len()).contains(&following).then(|| following as Pc - 1)
    }

    /// The first op that starts at `ip`.
    pub fn pc_at(&self, ip: Ip) -> Pc {
        self.starts.partition_point(|&start| self.entry().0 + 8 * (start as usize) < ip.0) as Pc
    }
}

pub(super) struct Linker<'a> {
    pub runtime: &'a Runtime,
    pub code: &'static Code,
    words: Vec<Word>,
    /// Each word that must hold the address of an op.
    edges: Vec<(usize, Pc)>,
    pub profiles: Profiles<'static>,
    /// The last instruction's first word, and what it can be fused with.
    previous: Option<(usize, Places)>,
    pub accumulator: Accumulator,
    /// The kinds of the registers past the frame, which belong to the call that is being expanded.
    pub spare_kinds: &'static [Kind],
}

impl Linker<'_> {
    pub fn emit<I: Instruction>(&mut self, instruction: I) {
        self.fuse_with_previous(TypeId::of::<I>());
        self.append(Threaded::new(instruction));
    }

    #[inline(never)]
    fn fuse_with_previous(&mut self, instruction: TypeId) {
        let instruction = Places::of(instruction);
        if let Some((word, first)) = self.previous.replace((self.words.len(), instruction))
            && let Some(handler) = fuse(first, instruction)
        {
            self.words[word] = UnsafeCell::new(MaybeUninit::new(handler as usize as u64));
        }
    }

    fn append<T>(&mut self, value: T) {
        const { assert!(size_of::<T>().is_multiple_of(8) && align_of::<T>() <= 8) };
        let start = self.grow(size_of::<T>() / 8);
        // SAFETY: the words were just added, and are enough for a `T`.
        unsafe { start.cast::<T>().write(value) };
    }

    #[inline(never)]
    fn grow(&mut self, count: usize) -> *mut Word {
        let start = self.words.len();
        self.words.resize_with(start + count, || UnsafeCell::new(MaybeUninit::uninit()));
        self.words[start..].as_mut_ptr()
    }

    /// An edge that will be the first operand of the next instruction.
    pub fn edge(&mut self, target: Pc, profile: &'static BranchProfile) -> Edge {
        self.edges.push((self.words.len() + 1, target));
        Edge { target: Ip(0), profile }
    }

    /// Adds an edge after the last instruction.
    pub fn append_edge(&mut self, target: Pc, profile: &'static BranchProfile) {
        self.edges.push((self.words.len(), target));
        self.append(Edge { target: Ip(0), profile });
    }

    /// For arguments that are too many to lie in their instruction.
    pub fn keep_list(&self, registers: &[Reg]) -> &'static [Slot] {
        self.runtime.arena.keep_all(registers.iter().map(|&register| Slot::of(register)).collect()).lasting()
    }
}
