//! Walks the code backward, to find where each value dies and which registers suit it.

use std::ops::Range;

use smallvec::SmallVec;

use super::RegisterFile;
use crate::backend::function::Flow;
use crate::backend::operand::{PReg, PRegSet, RegClass, Role, VReg};

/// Where a value is live, in order. Instruction `i` reads at `2 * i`, and writes at `2 * i + 1`.
pub type Lifetime = SmallVec<[Range<u32>; 2]>;

/// A number for the integer registers, and one for the others.
#[derive(Clone, Copy, Default)]
pub struct Pressure([u32; 2]);

impl Pressure {
    pub fn of(&mut self, class: RegClass) -> &mut u32 {
        &mut self.0[usize::from(class != RegClass::Int)]
    }

    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Wish {
    /// Where an instruction will want the value.
    pub fixed: Option<PReg>,
    /// What it would have to be moved out of, to get past an instruction that spares other registers.
    pub avoided: PRegSet,
}

pub struct Liveness {
    /// A row of bits for each block. Its parameters are not among them.
    live_in: Vec<u64>,
    row_length: usize,
    /// For each operand: its value is not needed after the instruction. An early use ends nothing that a late one needs.
    pub is_last: Vec<bool>,
    /// For each block: the most values that are live at once.
    pub pressure: Vec<Pressure>,
    pub wishes: Vec<Wish>,
}

/// The values that are live at some point of a block.
struct Live<'a> {
    flow: &'a Flow,
    bits: Vec<u64>,
    count: Pressure,
}

fn values_in(row: &[u64]) -> impl Iterator<Item = VReg> {
    (0u32..).zip(row).flat_map(|(index, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(VReg(64 * index + bit))
        })
    })
}

fn has(row: &[u64], value: VReg) -> bool {
    row[value.index() / 64] & (1 << (value.0 % 64)) != 0
}

impl Live<'_> {
    fn add(&mut self, value: VReg) {
        *self.count.of(self.flow.class_of(value)) += u32::from(!has(&self.bits, value));
        self.bits[value.index() / 64] |= 1 << (value.0 % 64);
    }

    fn remove(&mut self, value: VReg) {
        *self.count.of(self.flow.class_of(value)) -= u32::from(has(&self.bits, value));
        self.bits[value.index() / 64] &= !(1 << (value.0 % 64));
    }
}

impl Liveness {
    pub fn of(flow: &Flow, file: RegisterFile) -> Self {
        let row_length = flow.classes.len().div_ceil(64);
        let mut liveness = Self {
            live_in: vec![0; row_length * flow.blocks.len()],
            row_length,
            is_last: vec![false; flow.operands.len()],
            pressure: vec![Pressure::default(); flow.blocks.len()],
            wishes: vec![Wish::default(); flow.classes.len()],
        };
        let mut live = Live { flow, bits: vec![0; row_length], count: Pressure::default() };
        // What is live at the head of a loop is only known after its body has been walked, which must then be done again.
        let mut is_stale = true;
        while std::mem::take(&mut is_stale) {
            for block in (0..flow.blocks.len()).rev() {
                liveness.walk_back(flow, file, block, &mut live);
                let row = &mut liveness.live_in[block * row_length..][..row_length];
                is_stale |= flow.latches(block).next().is_some() && *row != *live.bits;
                row.copy_from_slice(&live.bits);
            }
        }
        liveness
    }

    fn row(&self, block: usize) -> &[u64] {
        &self.live_in[block * self.row_length..][..self.row_length]
    }

    pub fn is_live_in(&self, block: usize, value: VReg) -> bool {
        has(self.row(block), value)
    }

    pub fn live_in(&self, block: usize) -> impl Iterator<Item = VReg> {
        values_in(self.row(block))
    }

    /// Leaves in `live` what is live on the way into the block.
    fn walk_back(&mut self, flow: &Flow, file: RegisterFile, index: usize, live: &mut Live) {
        let block = &flow.blocks[index];
        live.bits.fill(0);
        for &to in &block.successors {
            live.bits.iter_mut().zip(self.row(to)).for_each(|(word, more)| *word |= more);
        }
        live.count = Pressure::default();
        values_in(&live.bits).for_each(|value| *live.count.of(flow.class_of(value)) += 1);
        block.jump_args.iter().for_each(|&arg| live.add(arg));
        let mut most = live.count;
        for inst in block.insts.clone().rev() {
            self.step_back(flow, file, inst, live);
            most = most.max(live.count);
        }
        block.params.iter().for_each(|&param| live.remove(param));
        self.pressure[index] = most;
    }

    fn step_back(&mut self, flow: &Flow, file: RegisterFile, inst: usize, live: &mut Live) {
        let (operands, is_last) = (flow.operands_of(inst), &mut self.is_last[flow.operand_range(inst)]);
        let mut written = flow.needs[inst].clobbers;
        for (operand, is_last) in operands.iter().zip(&mut *is_last) {
            *is_last = !has(&live.bits, operand.value);
        }
        for operand in operands {
            match operand.role {
                Role::LastingUse | Role::ExitUse => live.add(operand.value),
                Role::Use | Role::AnyUse | Role::FixedUse(_) => {}
                Role::Def | Role::EarlyDef => live.remove(operand.value),
                Role::FixedDef(register) => {
                    written.insert(register);
                    live.remove(operand.value);
                }
                Role::DefOver(input) => {
                    let input = operands[usize::from(input)].value;
                    self.wishes[input.index()].fixed = self.wishes[operand.value.index()].fixed;
                    live.remove(operand.value);
                }
            }
        }
        if !written.is_empty() && written != file.allocatable {
            values_in(&live.bits).for_each(|value| self.wishes[value.index()].avoided |= written);
        }
        for (operand, is_last) in operands.iter().zip(is_last).filter(|(operand, _)| operand.role.is_early_use()) {
            *is_last = !has(&live.bits, operand.value);
        }
        for operand in operands.iter().filter(|operand| operand.role.is_early_use()) {
            live.add(operand.value);
            if let Role::FixedUse(register) = operand.role {
                self.wishes[operand.value.index()].fixed = Some(register);
            }
        }
    }

    /// Gives the lifetime of each value that is wanted, and an empty one for the rest.
    pub fn lifetimes(&self, flow: &Flow, is_wanted: impl Fn(VReg) -> bool) -> Vec<Lifetime> {
        let mut lifetimes = vec![Lifetime::new(); flow.classes.len()];
        for (index, block) in flow.blocks.iter().enumerate() {
            let (start, end) = (2 * block.insts.start as u32, 2 * block.insts.end as u32);
            for value in self.live_in(index).chain(block.params.iter().copied()).filter(|&value| is_wanted(value)) {
                match lifetimes[value.index()].last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => lifetimes[value.index()].push(start..end),
                }
            }
            for inst in block.insts.clone() {
                let operands = flow.operands_of(inst).iter().zip(&self.is_last[flow.operand_range(inst)]);
                for (operand, &is_last) in operands.filter(|(operand, _)| is_wanted(operand.value)) {
                    let (lifetime, writing) = (&mut lifetimes[operand.value.index()], 2 * inst as u32 + 1);
                    if operand.role.is_def() {
                        lifetime.push(writing..end);
                    }
                    if is_last && let Some(last) = lifetime.last_mut() {
                        last.end = writing + u32::from(operand.role.is_def() || operand.role.is_late_use());
                    }
                }
            }
        }
        lifetimes
    }
}
