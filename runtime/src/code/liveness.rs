//! Which registers and locals may still be read, at each op.
//!
//! A local counts as read wherever its address is taken. What an earlier address keeps alive is not tracked here:
//! that address is itself live, in a register or in memory.

use super::effects::{Flow, Memory, Touch};
use super::{Coverage, HandlerKind, Listing, Op, Pc, Reg};

/// A set of a method's registers and locals.
#[derive(Clone, Copy)]
pub struct VariableSet<'a> {
    words: &'a [u64],
    registers: usize,
}

impl VariableSet<'_> {
    #[inline]
    pub fn has_register(self, register: Reg) -> bool {
        contains(self.words, register as usize)
    }

    pub fn has_local(self, local: u32) -> bool {
        contains(self.words, self.registers + local as usize)
    }

    #[inline]
    pub fn registers(self) -> impl Iterator<Item = Reg> {
        let (mut index, mut left) = (0, self.words.first().copied().unwrap_or(0));
        std::iter::from_fn(move || {
            while left == 0 {
                index += 1;
                left = *self.words.get(index)?;
            }
            let bit = 64 * index + left.trailing_zeros() as usize;
            left &= left - 1;
            (bit < self.registers).then_some(bit as Reg)
        })
    }
}

pub struct Liveness {
    /// `stride` words for each op.
    words: Box<[u64]>,
    stride: usize,
    registers: usize,
}

impl Liveness {
    pub(super) fn of(code: Listing) -> Self {
        let mut sets = Self::empty(code);
        sets.solve(code, true, |_, _, _| true);
        sets
    }

    /// Shows `counts` each op with what is live after it, last op first, and as often as it takes for that to settle. An
    /// op that it gives false for is passed over, so it must not turn false as more becomes live.
    pub(super) fn walk_back(code: Listing, counts: impl FnMut(usize, &Op, VariableSet) -> bool) {
        Self::empty(code).solve(code, false, counts);
    }

    fn empty(code: Listing) -> Self {
        let registers = code.registers;
        let stride = (registers + code.locals).div_ceil(64);
        Self { words: vec![0; stride * code.ops.len()].into(), stride, registers }
    }

    #[inline(always)]
    fn solve(&mut self, code: Listing, keeps_all: bool, counts: impl FnMut(usize, &Op, VariableSet) -> bool) {
        // Nearly every method's sets fit in one word, and the loops over them then vanish.
        if self.stride == 1 {
            self.solve_in(&mut [0], code, keeps_all, counts);
        } else {
            self.solve_in(&mut vec![0; self.stride], code, keeps_all, counts);
        }
    }

    #[inline(always)]
    fn solve_in(
        &mut self,
        live: &mut [u64],
        code: Listing,
        keeps_all: bool,
        mut counts: impl FnMut(usize, &Op, VariableSet) -> bool,
    ) {
        let (registers, stride, coverage) = (self.registers, live.len(), code.coverage());
        let arrivals = arrivals(code);
        let mut must_repeat = true;
        while std::mem::take(&mut must_repeat) {
            for (pc, op) in code.ops.iter().enumerate().rev() {
                // It still holds what is live before the next op.
                let effects = op.effects();
                if !matches!(effects.flow, Flow::Continues) {
                    if !op.falls_through() {
                        live.fill(0);
                    }
                    op.targets()
                        .iter()
                        .for_each(|&next| add_all(live, &self.words[next as usize * stride..][..stride]));
                }
                if counts(pc, op, VariableSet { words: live, registers }) {
                    step_back(op, effects.memory, live, registers);
                }
                code.pins.iter().for_each(|&pin| set(live, pin as usize, true));
                if !code.handlers.is_empty() {
                    self.add_handlers(code, &coverage, pc as Pc, live);
                }
                if keeps_all || arrivals[pc] != Arrival::InLine {
                    let mut has_changed = false;
                    for (known, &word) in self.words[pc * stride..][..stride].iter_mut().zip(&*live) {
                        has_changed |= std::mem::replace(known, word) != word;
                    }
                    must_repeat |= has_changed && arrivals[pc] == Arrival::FromLater;
                }
            }
        }
    }

    /// A handler starts with its exception, and a fault handler with its state too.
    #[inline(always)]
    fn add_handlers(&self, code: Listing, coverage: &Coverage, pc: Pc, live: &mut [u64]) {
        for handler in coverage.at(pc).iter().map(|&index| &code.handlers[index as usize]) {
            let state = if let HandlerKind::Fault { state } = handler.kind { state } else { handler.exception };
            let given =
                [handler.exception, state].map(|register| (register as usize, contains(live, register as usize)));
            add_all(live, self.before(handler.target).words);
            given.into_iter().for_each(|(bit, was_live)| set(live, bit, was_live));
        }
    }

    /// What the op at `pc`, anything after it, or a handler that protects it may read, and the pins.
    pub fn before(&self, pc: Pc) -> VariableSet<'_> {
        VariableSet { words: &self.words[pc as usize * self.stride..][..self.stride], registers: self.registers }
    }
}

/// How an op can be reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    InLine,
    FromEarlier,
    /// Or from itself. A backward pass has then already used its set.
    FromLater,
}

fn arrivals(code: Listing) -> Vec<Arrival> {
    let mut arrivals = vec![Arrival::InLine; code.ops.len()];
    let mut arrive = |target: Pc, is_from_later: bool| {
        let arrival = &mut arrivals[target as usize];
        if *arrival != Arrival::FromLater {
            *arrival = if is_from_later { Arrival::FromLater } else { Arrival::FromEarlier };
        }
    };
    for (pc, op) in (0..).zip(code.ops) {
        op.targets().iter().for_each(|&target| arrive(target, target <= pc));
    }
    code.handlers.iter().for_each(|handler| arrive(handler.target, handler.target < handler.end));
    arrivals
}

/// Turns what is live after the op into what is live before it.
#[inline(always)]
fn step_back(op: &Op, memory: Memory, live: &mut [u64], registers: usize) {
    op.defs().for_each(|register| set(live, register as usize, false));
    op.for_each_use(|register| set(live, register as usize, true));
    if let Memory::Local(local, touch) = memory {
        match touch {
            Touch::Read | Touch::TakeAddress => set(live, registers + local as usize, true),
            Touch::Replace => set(live, registers + local as usize, false),
            Touch::Write => {}
        }
    }
}

#[inline(always)]
fn contains(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 != 0
}

#[inline(always)]
fn set(words: &mut [u64], bit: usize, value: bool) {
    words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
}

#[inline(always)]
fn add_all(words: &mut [u64], others: &[u64]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}
