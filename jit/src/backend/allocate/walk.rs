//! The forward walk: what each register holds, and how values get into and out of them.
//!
//! A live value that is in no register is in its web's slot.

use std::ops::Range;

use super::liveness::Liveness;
use super::outlook::Outlook;
use super::webs::Webs;
use super::{Allocation, RegisterFile, Step};
use crate::backend::function::Flow;
use crate::backend::operand::{Home, PReg, PRegSet, RegClass, VReg};

/// What the registers hold at one point.
#[derive(Clone, Copy)]
pub struct Contents {
    holders: [VReg; PReg::COUNT],
    pub occupied: PRegSet,
    /// Those whose values are in their slots too.
    pub stored: PRegSet,
}

impl Contents {
    pub const EMPTY: Self = Self { holders: [VReg(0); PReg::COUNT], occupied: PRegSet::EMPTY, stored: PRegSet::EMPTY };

    pub fn value_in(&self, register: PReg) -> VReg {
        self.holders[register.index()]
    }

    pub fn find(&self, value: VReg) -> Option<PReg> {
        self.occupied.iter().find(|&register| self.value_in(register) == value)
    }

    pub fn is_in_slot(&self, value: VReg) -> bool {
        self.find(value).is_none_or(|register| self.stored.contains(register))
    }

    pub fn put(&mut self, register: PReg, value: VReg, is_stored: bool) {
        self.holders[register.index()] = value;
        self.occupied.insert(register);
        if is_stored { self.stored.insert(register) } else { self.stored.remove(register) }
    }
}

#[derive(Clone, Copy)]
pub enum Draft {
    Step(Step),
    /// A store that may yet give way to one where the value is defined.
    Spill(VReg, PReg),
}

/// What the walk has made of one block.
pub struct Walked {
    pub entry: Contents,
    pub exit: Contents,
    pub drafts: Range<usize>,
    /// Those that go just before its jump, to suit the successor.
    pub edge_drafts: Range<usize>,
}

pub struct Walk<'a> {
    pub flow: &'a Flow,
    pub file: RegisterFile,
    pub liveness: &'a Liveness,
    pub webs: &'a Webs,
    pub outlook: &'a Outlook,
    pub block: usize,
    pub inst: u32,
    pub now: Contents,
    /// Where each value was last put. It may have gone since.
    last_register: Vec<Option<PReg>>,
    /// By web.
    pub favourites: Vec<Option<PReg>>,
    /// Those that the innermost loop starts its turns with. Other values keep out of them if they can.
    loop_registers: PRegSet,
    pub homes: Vec<Home>,
    pub drafts: Vec<Draft>,
    pub walked: Vec<Walked>,
    /// For each value: how often its spills are expected to run, if it has any.
    pub spill_weights: Vec<Option<f32>>,
}

impl<'a> Walk<'a> {
    pub fn new(
        flow: &'a Flow,
        file: RegisterFile,
        liveness: &'a Liveness,
        webs: &'a Webs,
        outlook: &'a Outlook,
    ) -> Self {
        Self {
            flow,
            file,
            liveness,
            webs,
            outlook,
            block: 0,
            inst: 0,
            now: Contents::EMPTY,
            last_register: vec![None; flow.classes.len()],
            favourites: vec![None; flow.classes.len()],
            loop_registers: PRegSet::EMPTY,
            homes: vec![Home::Slot(0); flow.operands.len()],
            drafts: Vec::with_capacity(2 * flow.needs.len()),
            walked: Vec::with_capacity(flow.blocks.len()),
            spill_weights: vec![None; flow.classes.len()],
        }
    }

    pub fn run(mut self) -> Allocation {
        for (index, block) in self.flow.blocks.iter().enumerate() {
            (self.block, self.inst) = (index, block.insts.start as u32);
            let (entry, start) = (self.choose_entry(), self.drafts.len());
            self.now = entry;
            entry.occupied.iter().for_each(|it| self.last_register[entry.value_in(it).index()] = Some(it));
            let header = self.outlook.innermost_loop(index).map(|around| self.walked.get(around.header));
            self.loop_registers =
                header.map_or(PRegSet::EMPTY, |header| header.map_or(&entry, |it| &it.entry).occupied);
            block.insts.clone().for_each(|inst| self.instruction(inst));
            self.walked.push(Walked { entry, exit: self.now, drafts: start..self.drafts.len(), edge_drafts: 0..0 });
        }
        (0..self.flow.blocks.len()).for_each(|block| self.suit_successor(block));
        self.finish()
    }

    pub fn register_of(&self, value: VReg) -> Option<PReg> {
        self.last_register[value.index()].filter(|&it| self.now.occupied.contains(it) && self.now.value_in(it) == value)
    }

    pub fn slot_of(&self, value: VReg) -> Home {
        Home::Slot(self.webs.web_of(value))
    }

    pub fn home_of(&self, value: VReg) -> Home {
        self.register_of(value).map_or_else(|| self.slot_of(value), Home::Register)
    }

    pub fn put(&mut self, register: PReg, value: VReg, is_stored: bool) {
        self.now.put(register, value, is_stored);
        self.last_register[value.index()] = Some(register);
    }

    pub fn release(&mut self, value: VReg) {
        if let Some(register) = self.register_of(value) {
            self.now.occupied.remove(register);
        }
    }

    pub fn copy(&mut self, from: Home, to: PReg, class: RegClass) {
        self.drafts.push(Draft::Step(Step::Move { from, to: Home::Register(to), class }));
    }

    /// Gives the value this register in place of the one that it has, if any.
    pub fn bring(&mut self, value: VReg, to: PReg) {
        let is_stored = self.register_of(value).is_none_or(|from| self.now.stored.contains(from));
        self.copy(self.home_of(value), to, self.flow.class_of(value));
        self.release(value);
        self.put(to, value, is_stored);
    }

    /// Makes sure that a register's value is in its slot too.
    pub fn store(&mut self, register: PReg) {
        if !self.now.stored.contains(register) {
            let value = self.now.value_in(register);
            self.now.stored.insert(register);
            self.drafts.push(Draft::Spill(value, register));
            *self.spill_weights[value.index()].get_or_insert(0.0) += self.flow.blocks[self.block].weight;
        }
    }

    /// The one of these registers that suits the value best.
    pub fn best_of(&self, registers: PRegSet, value: VReg) -> Option<PReg> {
        let registers = registers & self.file.of_class(self.flow.class_of(value));
        let wish = self.liveness.wishes[value.index()];
        let lasting = if (registers - wish.avoided).is_empty() { registers } else { registers - wish.avoided };
        let wished = [self.favourites[self.webs.web_of(value) as usize], wish.fixed];
        let wished = wished.into_iter().flatten().find(|&register| lasting.contains(register));
        wished.or((lasting - self.loop_registers).first()).or(lasting.first())
    }

    pub fn free_register(&self, value: VReg, barred: PRegSet) -> Option<PReg> {
        self.best_of(self.file.allocatable - self.now.occupied - barred, value)
    }

    /// Gives a free register for the value. If there is none, it evicts the value that is needed last.
    pub fn make_room(&mut self, value: VReg, barred: PRegSet) -> PReg {
        if let Some(free) = self.free_register(value, barred) {
            return free;
        }
        let badness = |&register: &PReg| {
            let distance = self.outlook.distance(self.now.value_in(register), self.block, self.inst + 1);
            // One that has been stored costs half as much to evict.
            u64::from(distance) << u32::from(self.now.stored.contains(register))
        };
        let candidates = self.file.of_class(self.flow.class_of(value)) - barred;
        let evicted = candidates.iter().max_by_key(badness).expect("no instruction needs every register");
        self.store(evicted);
        self.now.occupied.remove(evicted);
        evicted
    }
}
