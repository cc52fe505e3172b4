//! Which registers and locals may still be read, at each op.
//!
//! A local counts as read wherever its address is taken. What an earlier address keeps alive is not tracked here:
//! that address is itself live, in a register or in memory.

use super::effects::{Memory, Touch};
use super::{Code, HandlerKind, Pc, Reg};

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
        let registers = code.registers.len();
        let stride = (registers + code.locals.len()).div_ceil(64);
        let mut liveness = Self { words: vec![0; stride * code.ops.len()], stride, registers };
        let (mut live, mut handled) = (vec![0; stride], vec![0; stride]);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (pc, op) in code.ops.iter().enumerate().rev() {
                live.fill(0);
                op.successors(pc as Pc).for_each(|next| add_all(&mut live, liveness.before(next).words));
                op.defs().for_each(|register| set(&mut live, register as usize, false));
                op.for_each_use(|register| set(&mut live, register as usize, true));
                if let Memory::Local(local, touch) = op.effects().memory {
                    match touch {
                        Touch::Read | Touch::TakeAddress => set(&mut live, registers + local as usize, true),
                        Touch::Replace => set(&mut live, registers + local as usize, false),
                        Touch::Write => {}
                    }
                }
                for handler in code.handlers_at(pc as Pc) {
                    handled.copy_from_slice(liveness.before(handler.target).words);
                    set(&mut handled, handler.exception as usize, false);
                    if let HandlerKind::Fault { state } = handler.kind {
                        set(&mut handled, state as usize, false);
                    }
                    add_all(&mut live, &handled);
                }
                let known = &mut liveness.words[pc * stride..][..stride];
                changed |= *known != *live;
                known.copy_from_slice(&live);
            }
        }
        liveness
    }

    /// What the op at `pc`, anything after it, or a handler that protects it may read.
    pub fn before(&self, pc: Pc) -> VariableSet<'_> {
        VariableSet { words: &self.words[pc as usize * self.stride..][..self.stride], registers: self.registers }
    }
}

fn set(words: &mut [u64], bit: usize, value: bool) {
    words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
}

fn add_all(words: &mut [u64], others: &[u64]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}
