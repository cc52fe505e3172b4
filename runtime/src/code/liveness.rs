//! Which registers and locals may still be read, at each op.
//!
//! A local counts as read wherever its address is taken. What an earlier address keeps alive is not tracked here:
//! that address is itself live, in a register or in memory.

use smallvec::SmallVec;

use super::effects::{Memory, Touch};
use super::{Code, HandlerKind, Op, Pc, Reg};

/// A set of a method's registers and locals.
#[derive(Clone, Copy)]
pub struct VariableSet<'a> {
    words: &'a [u64],
    registers: usize,
}

impl VariableSet<'_> {
    fn contains(self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }

    pub fn has_register(self, register: Reg) -> bool {
        self.contains(register as usize)
    }

    pub fn has_local(self, local: u32) -> bool {
        self.contains(self.registers + local as usize)
    }

    pub fn registers(self) -> impl Iterator<Item = Reg> {
        let bits = self.words.iter().enumerate().flat_map(|(index, &word)| {
            let remaining = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            remaining.take_while(|&word| word != 0).map(move |word| index as Reg * 64 + word.trailing_zeros())
        });
        bits.take_while(move |&bit| (bit as usize) < self.registers)
    }
}

pub struct Liveness {
    /// `stride` words for each op.
    words: Vec<u64>,
    stride: usize,
    registers: usize,
}

impl Liveness {
    pub(super) fn of(code: &Code) -> Self {
        Self::without(code, |_, _| false)
    }

    /// As if each op that `is_idle` were not there. That is given what is live after the op, and must not turn true
    /// as more becomes live.
    pub(super) fn without(code: &Code, is_idle: impl Fn(&Op, VariableSet) -> bool) -> Self {
        let registers = code.registers.len();
        let stride = (registers + code.locals.len()).div_ceil(64);
        let mut liveness = Self { words: vec![0; stride * code.ops.len()], stride, registers };
        // With a constant for the usual stride, the loops over words go away.
        if stride == 1 {
            liveness.solve(code, 1, is_idle);
        } else {
            liveness.solve(code, stride, is_idle);
        }
        liveness
    }

    #[inline(always)]
    fn solve(&mut self, code: &Code, stride: usize, is_idle: impl Fn(&Op, VariableSet) -> bool) {
        let registers = self.registers;
        let mut scratch = SmallVec::<[u64; 8]>::from_elem(0, 2 * stride);
        let (live, handled) = scratch[..2 * stride].split_at_mut(stride);
        let starts_loop = loop_starts(code);
        let mut must_repeat = true;
        while std::mem::take(&mut must_repeat) {
            for (pc, op) in code.ops.iter().enumerate().rev() {
                // It still holds what is live before the next op.
                if !op.falls_through() {
                    live.fill(0);
                }
                op.targets().iter().for_each(|&next| add_all(live, &self.words[next as usize * stride..][..stride]));
                if !is_idle(op, VariableSet { words: live, registers }) {
                    step_back(op, live, registers);
                }
                for handler in code.handlers_at(pc as Pc) {
                    handled.copy_from_slice(self.before(handler.target).words);
                    set(handled, handler.exception as usize, false);
                    if let HandlerKind::Fault { state } = handler.kind {
                        set(handled, state as usize, false);
                    }
                    add_all(live, handled);
                }
                let mut has_changed = false;
                for (known, &word) in self.words[pc * stride..][..stride].iter_mut().zip(&*live) {
                    has_changed |= std::mem::replace(known, word) != word;
                }
                must_repeat |= has_changed && starts_loop[pc];
            }
        }
    }

    /// What the op at `pc`, anything after it, or a handler that protects it may read.
    pub fn before(&self, pc: Pc) -> VariableSet<'_> {
        VariableSet { words: &self.words[pc as usize * self.stride..][..self.stride], registers: self.registers }
    }
}

/// For each op, whether it can be reached from itself or a later one. A backward pass has then already used its set.
fn loop_starts(code: &Code) -> Vec<bool> {
    let mut starts = vec![false; code.ops.len()];
    for (pc, op) in (0..).zip(&code.ops) {
        op.targets().iter().for_each(|&target| starts[target as usize] |= target <= pc);
    }
    code.handlers.iter().for_each(|handler| starts[handler.target as usize] |= handler.target < handler.end);
    starts
}

/// Turns what is live after the op into what is live before it.
#[inline(always)]
fn step_back(op: &Op, live: &mut [u64], registers: usize) {
    op.defs().for_each(|register| set(live, register as usize, false));
    op.for_each_use(|register| set(live, register as usize, true));
    if let Memory::Local(local, touch) = op.effects().memory {
        match touch {
            Touch::Read | Touch::TakeAddress => set(live, registers + local as usize, true),
            Touch::Replace => set(live, registers + local as usize, false),
            Touch::Write => {}
        }
    }
}

fn set(words: &mut [u64], bit: usize, value: bool) {
    words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
}

fn add_all(words: &mut [u64], others: &[u64]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}
