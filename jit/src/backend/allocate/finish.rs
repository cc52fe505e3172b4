//! Turns the walk's drafts into steps: chooses where each value is stored, and gives the webs their places in the frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::walk::{Draft, Walk};
use super::{Allocation, Step};
use crate::backend::operand::{Home, PReg, RegClass, VReg};

impl Walk<'_> {
    pub fn finish(mut self) -> Allocation {
        let (mut steps, mut block_steps) = (Vec::with_capacity(self.drafts.len()), Vec::new());
        for block in 0..self.flow.blocks.len() {
            let start = steps.len();
            self.write_block(block, &mut steps);
            block_steps.push(start..steps.len());
        }
        let (offsets, slot_words) = self.lay_out_slots(&steps);
        let place = |home: &mut Home| {
            if let Home::Slot(slot) = home {
                *slot = offsets[*slot as usize];
            }
        };
        self.homes.iter_mut().for_each(place);
        for step in &mut steps {
            if let Step::Move { from, to, .. } = step {
                place(from);
                place(to);
            }
        }
        Allocation { homes: self.homes, slot_words, steps, block_steps }
    }

    /// One store where the value is defined serves all paths. That is best unless the paths that need it are rare.
    fn is_stored_at_once(&self, value: VReg) -> bool {
        let defining = &self.flow.blocks[self.outlook.defined_in[value.index()] as usize];
        self.spill_weights[value.index()].is_some_and(|spills| defining.weight <= spills)
    }

    fn store_step(&self, value: VReg, from: PReg) -> Step {
        Step::Move { from: Home::Register(from), to: self.slot_of(value), class: self.flow.class_of(value) }
    }

    fn write_block(&self, block: usize, steps: &mut Vec<Step>) {
        let walked = &self.walked[block];
        for &param in self.flow.blocks[block].params.iter().filter(|&&param| self.is_stored_at_once(param)) {
            steps.extend(walked.entry.find(param).map(|register| self.store_step(param, register)));
        }
        let (terminator, body) = self.drafts[walked.drafts.clone()].split_last().expect("a block has a terminator");
        for &draft in body.iter().chain(&self.drafts[walked.edge_drafts.clone()]).chain([terminator]) {
            match draft {
                Draft::Spill(value, _) if self.is_stored_at_once(value) => {}
                Draft::Spill(value, register) => steps.push(self.store_step(value, register)),
                Draft::Step(step @ Step::Move { .. }) => steps.push(step),
                Draft::Step(step @ Step::Inst(inst)) => {
                    steps.push(step);
                    let homes = &self.homes[self.flow.operand_range(inst)];
                    for (operand, &home) in self.flow.operands_of(inst).iter().zip(homes) {
                        if let Home::Register(register) = home
                            && operand.role.is_def()
                            && self.is_stored_at_once(operand.value)
                        {
                            steps.push(self.store_step(operand.value, register));
                        }
                    }
                }
            }
        }
    }

    /// Gives the first word of each web's slot, and the words in all. Webs that are far apart share a slot.
    fn lay_out_slots(&self, steps: &[Step]) -> (Vec<u32>, u32) {
        let mut classes = vec![None; self.flow.classes.len() + RegClass::ALL.len()];
        for step in steps {
            if let Step::Move { to: Home::Slot(web), class, .. } = *step {
                classes[web as usize] = Some(class);
            }
        }
        let mut tenants: Vec<(Range<u32>, usize, RegClass)> = Vec::new();
        if classes.iter().any(Option::is_some) {
            let spans = self.spans(|value| classes[self.webs.web_of(value) as usize].is_some());
            let span = |web: usize| spans.get(web).cloned().unwrap_or(0..u32::MAX);
            tenants.extend(classes.iter().enumerate().filter_map(|(web, &class)| Some((span(web), web, class?))));
            tenants.sort_unstable_by_key(|(span, web, _)| (span.start, *web));
        }
        let (mut offsets, mut words) = (vec![0; classes.len()], 0);
        // For each class, its slots by when they are free again.
        let mut slots = RegClass::ALL.map(|_| BinaryHeap::<Reverse<(u32, u32)>>::new());
        for (span, web, class) in tenants {
            let slots = &mut slots[class as usize];
            offsets[web] = match slots.peek() {
                Some(&Reverse((free_from, offset))) if free_from <= span.start => {
                    slots.pop();
                    offset
                }
                _ => {
                    words += self.flow.slot_words(class);
                    words - self.flow.slot_words(class)
                }
            };
            slots.push(Reverse((span.end, offsets[web])));
        }
        (offsets, words)
    }

    /// By web: from the first point at which its slot may be written, to the last at which it may be read.
    fn spans(&self, is_wanted: impl Fn(VReg) -> bool) -> Vec<Range<u32>> {
        let mut spans = vec![Range { start: u32::MAX, end: 0 }; self.flow.classes.len()];
        let mut widen = |value: VReg, range: Range<u32>| {
            let span = &mut spans[self.webs.web_of(value) as usize];
            *span = span.start.min(range.start)..span.end.max(range.end);
        };
        for (value, lifetime) in (0..).map(VReg).zip(self.liveness.lifetimes(self.flow, is_wanted)) {
            if let (Some(first), Some(last)) = (lifetime.first(), lifetime.last()) {
                widen(value, first.start..last.end);
            }
        }
        // A parameter's slot is written before the jump.
        for block in self.flow.blocks.iter().filter(|block| !block.jump_args.is_empty()) {
            let end = 2 * block.insts.end as u32;
            self.flow.blocks[block.successors[0]].params.iter().for_each(|&param| widen(param, end - 2..end));
        }
        spans
    }
}
