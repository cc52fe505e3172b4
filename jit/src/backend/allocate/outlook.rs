//! What lies ahead of an instruction: when each value is next needed, where the next call is, and what each loop is like.
//!
//! Distances are in instructions, in the blocks' order. Cold blocks and exits are left out, as they may find a value anywhere.

use std::ops::Range;

use super::RegisterFile;
use super::liveness::{Liveness, Pressure};
use crate::backend::function::Flow;
use crate::backend::operand::{RegClass, Role, VReg};

/// Leaving a loop counts as this many instructions.
const LOOP_EXIT_DISTANCE: u32 = 1 << 20;
/// The calls in a stretch of code are frequent if this share of its runs make one, and usual from the second share on.
const FREQUENT_CALLS: f32 = 0.1;
const USUAL_CALLS: f32 = 0.5;

/// For one class of registers, in one stretch of code. A call is any instruction that spares none of them.
#[derive(Clone, Copy)]
pub struct Calls {
    pub are_frequent: bool,
    /// Most runs get to this instruction, and no further, without a call.
    pub quiet_until: u32,
}

#[derive(Clone, Copy)]
pub struct CallsByClass([Calls; 2]);

impl CallsByClass {
    pub fn of(self, class: RegClass) -> Calls {
        self.0[usize::from(class != RegClass::Int)]
    }
}

pub struct Loop {
    pub header: usize,
    pub insts: Range<u32>,
    outer: Option<usize>,
    pub pressure: Pressure,
    pub calls: CallsByClass,
}

#[derive(Clone, Copy, Default)]
struct Use {
    inst: u32,
    weight: f32,
}

pub struct Outlook {
    /// Those of each value are together, and in order.
    uses: Vec<Use>,
    first_use: Vec<u32>,
    /// The block that defines each value.
    pub defined_in: Vec<u32>,
    loops: Vec<Loop>,
    innermost_loop: Vec<Option<usize>>,
    /// The instructions that spare no integer register, and those that spare no other.
    calls: [Vec<Use>; 2],
}

fn for_each_use(flow: &Flow, mut visit: impl FnMut(VReg, Use)) {
    for block in flow.blocks.iter().filter(|block| !block.is_cold) {
        for inst in block.insts.clone() {
            let here = Use { inst: inst as u32, weight: block.weight };
            for operand in flow.operands_of(inst) {
                if !operand.role.is_def() && operand.role != Role::ExitUse {
                    visit(operand.value, here);
                }
            }
        }
        let jump = Use { inst: block.insts.end as u32 - 1, weight: block.weight };
        block.jump_args.iter().for_each(|&arg| visit(arg, jump));
    }
}

fn from(uses: &[Use], inst: u32) -> &[Use] {
    &uses[uses.partition_point(|it| it.inst < inst)..]
}

fn within(uses: &[Use], insts: Range<u32>) -> impl Iterator<Item = &Use> {
    from(uses, insts.start).iter().take_while(move |it| it.inst < insts.end)
}

impl Outlook {
    pub fn of(flow: &Flow, liveness: &Liveness, file: RegisterFile) -> Self {
        let mut outlook = Self {
            uses: Vec::new(),
            first_use: vec![0; flow.classes.len() + 2],
            defined_in: vec![0; flow.classes.len()],
            loops: Vec::new(),
            innermost_loop: Vec::with_capacity(flow.blocks.len()),
            calls: Default::default(),
        };
        outlook.sort_uses(flow);
        outlook.find_definitions_and_calls(flow, file);
        outlook.find_loops(flow, liveness);
        outlook
    }

    /// A counting sort. Each value's count is kept two places on, and its cursor one, which ends up as the next one's start.
    fn sort_uses(&mut self, flow: &Flow) {
        for_each_use(flow, |value, _| self.first_use[value.index() + 2] += 1);
        for index in 1..self.first_use.len() {
            self.first_use[index] += self.first_use[index - 1];
        }
        self.uses = vec![Use::default(); self.first_use[self.first_use.len() - 1] as usize];
        for_each_use(flow, |value, found| {
            let cursor = &mut self.first_use[value.index() + 1];
            self.uses[*cursor as usize] = found;
            *cursor += 1;
        });
    }

    fn find_definitions_and_calls(&mut self, flow: &Flow, file: RegisterFile) {
        for (index, block) in (0..).zip(&flow.blocks) {
            block.params.iter().for_each(|param| self.defined_in[param.index()] = index);
            for inst in block.insts.clone() {
                let mut written = flow.needs[inst].clobbers;
                for operand in flow.operands_of(inst).iter().filter(|operand| operand.role.is_def()) {
                    self.defined_in[operand.value.index()] = index;
                    if let Role::FixedDef(register) = operand.role {
                        written.insert(register);
                    }
                }
                for (calls, class) in self.calls.iter_mut().zip([RegClass::Int, RegClass::Float]) {
                    if !block.is_cold && (file.of_class(class) - written).is_empty() {
                        calls.push(Use { inst: inst as u32, weight: block.weight });
                    }
                }
            }
        }
    }

    fn find_loops(&mut self, flow: &Flow, liveness: &Liveness) {
        let mut current: Option<usize> = None;
        for (index, block) in flow.blocks.iter().enumerate() {
            let start = block.insts.start as u32;
            while let Some(ended) = current.map(|it| &self.loops[it]).filter(|it| it.insts.end <= start) {
                current = ended.outer;
            }
            if let Some(last) = flow.latches(index).max() {
                let insts = start..flow.blocks[last].insts.end as u32;
                let pressure = liveness.pressure[index..=last].iter().fold(Pressure::default(), |a, &b| a.max(b));
                let calls = self.calls_within(insts.clone(), block.weight);
                self.loops.push(Loop { header: index, insts, outer: current, pressure, calls });
                current = Some(self.loops.len() - 1);
            }
            self.innermost_loop.push(current);
        }
    }

    fn uses_of(&self, value: VReg) -> &[Use] {
        &self.uses[self.first_use[value.index()] as usize..self.first_use[value.index() + 1] as usize]
    }

    pub fn innermost_loop(&self, block: usize) -> Option<&Loop> {
        self.innermost_loop[block].map(|index| &self.loops[index])
    }

    /// How often these instructions are expected to need the value; None if they never do.
    pub fn demand(&self, value: VReg, insts: Range<u32>) -> Option<f32> {
        within(self.uses_of(value), insts).map(|it| it.weight).reduce(|a, b| a + b)
    }

    /// Whether the value is needed from `inst` on, before any call would take its register.
    pub fn is_needed_soon(&self, value: VReg, class: RegClass, inst: u32) -> bool {
        let call = from(&self.calls[usize::from(class != RegClass::Int)], inst).first();
        from(self.uses_of(value), inst).first().is_some_and(|next| call.is_none_or(|call| next.inst <= call.inst))
    }

    /// The calls among these instructions, as seen from a block that runs `weight` times.
    pub fn calls_within(&self, insts: Range<u32>, weight: f32) -> CallsByClass {
        CallsByClass(self.calls.each_ref().map(|calls| describe_calls(calls, insts.clone(), weight)))
    }

    pub fn is_needed_within(&self, value: VReg, insts: Range<u32>) -> bool {
        within(self.uses_of(value), insts).next().is_some()
    }

    /// How far it is from `inst`, in `block`, to the value's next use. That may be on a loop's next turn.
    pub fn distance(&self, value: VReg, block: usize, inst: u32) -> u32 {
        let uses = self.uses_of(value);
        let next = from(uses, inst).first().map(|next| next.inst);
        let (mut around, mut exits) = (self.innermost_loop(block), 0u32);
        while let Some(current) = around.filter(|it| next.is_none_or(|next| next >= it.insts.end)) {
            let is_invariant = (self.defined_in[value.index()] as usize) < current.header;
            if is_invariant && let Some(first) = within(uses, current.insts.start..inst).next() {
                // An inner loop may go on past the outer one's last jump back.
                let rest = current.insts.end.saturating_sub(inst);
                return exits.saturating_add(rest + first.inst - current.insts.start);
            }
            exits = exits.saturating_add(LOOP_EXIT_DISTANCE);
            around = current.outer.map(|outer| &self.loops[outer]);
        }
        next.map_or(u32::MAX, |next| exits.saturating_add(next - inst))
    }
}

fn describe_calls(calls: &[Use], insts: Range<u32>, runs: f32) -> Calls {
    let mut found = Calls { are_frequent: false, quiet_until: insts.end };
    let mut weight = 0.0;
    for call in within(calls, insts) {
        weight += call.weight;
        found.are_frequent |= weight >= FREQUENT_CALLS * runs;
        if weight >= USUAL_CALLS * runs {
            found.quiet_until = call.inst + 1;
            break;
        }
    }
    found
}
