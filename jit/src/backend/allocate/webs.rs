//! Joins each block parameter with its arguments into a *web*, as far as no two of them are live at once.
//!
//! A web has one slot, and one favourite register, so passing an argument within it mostly takes no instruction.

use super::liveness::{Lifetime, Liveness};
use crate::backend::function::Flow;
use crate::backend::operand::VReg;

pub struct Webs {
    /// A web is named by the number of one of its values.
    leaders: Vec<u32>,
}

impl Webs {
    pub fn of(flow: &Flow, liveness: &Liveness) -> Self {
        let mut webs = Self { leaders: (0..flow.classes.len() as u32).collect() };
        let mut jumps: Vec<_> = flow.blocks.iter().filter(|block| !block.jump_args.is_empty()).collect();
        if jumps.is_empty() {
            return webs;
        }
        let mut is_passed = vec![false; flow.classes.len()];
        for value in flow.blocks.iter().flat_map(|block| block.params.iter().chain(&block.jump_args)) {
            is_passed[value.index()] = true;
        }
        let mut lifetimes = liveness.lifetimes(flow, |value| is_passed[value.index()]);
        // Where not all can be joined, the likeliest jumps have the first choice.
        jumps.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for block in jumps {
            for (&param, &arg) in flow.blocks[block.successors[0]].params.iter().zip(&block.jump_args) {
                let (kept, joined) = (webs.find(param.index()), webs.find(arg.index()));
                if kept != joined
                    && let Some(both) = union_if_apart(&lifetimes[kept], &lifetimes[joined])
                {
                    lifetimes[kept] = both;
                    webs.leaders[joined] = kept as u32;
                }
            }
        }
        for value in 0..webs.leaders.len() {
            webs.leaders[value] = webs.find(value) as u32;
        }
        webs
    }

    fn find(&mut self, mut value: usize) -> usize {
        while self.leaders[value] as usize != value {
            self.leaders[value] = self.leaders[self.leaders[value] as usize];
            value = self.leaders[value] as usize;
        }
        value
    }

    pub fn web_of(&self, value: VReg) -> u32 {
        self.leaders[value.index()]
    }
}

fn union_if_apart(a: &Lifetime, b: &Lifetime) -> Option<Lifetime> {
    let (mut a, mut b) = (a.iter().peekable(), b.iter().peekable());
    let mut union = Lifetime::new();
    loop {
        let next = match (a.peek(), b.peek()) {
            (Some(first), Some(second)) if second.start < first.start => b.next(),
            (Some(_), _) => a.next(),
            (None, _) => b.next(),
        };
        let Some(next) = next else { return Some(union) };
        match union.last_mut() {
            Some(last) if last.end > next.start => return None,
            Some(last) if last.end == next.start => last.end = next.end,
            _ => union.push(next.clone()),
        }
    }
}
