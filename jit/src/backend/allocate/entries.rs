//! Chooses what the registers hold at the start of a block, and brings each jump to it into line.

use smallvec::SmallVec;

use super::liveness::Pressure;
use super::moves::{Move, Moves};
use super::outlook::Loop;
use super::walk::{Contents, Walk};
use crate::backend::operand::{Home, PReg, VReg};

/// A value that is to start a block in a register.
#[derive(Clone, Copy)]
struct Entrant {
    value: VReg,
    /// Where the likeliest way into the block has it.
    arrives_in: Option<PReg>,
    is_stored: bool,
}

type Entrants = SmallVec<[Entrant; PReg::COUNT]>;

impl Walk<'_> {
    pub fn choose_entry(&mut self) -> Contents {
        let blocks = &self.flow.blocks;
        let Some(likeliest) = self.walked_predecessors().max_by(|&a, &b| blocks[a].weight.total_cmp(&blocks[b].weight))
        else {
            return Contents::EMPTY;
        };
        if !self.is_join(self.block) {
            let mut entry = self.walked[likeliest].exit;
            let is_live = |&register: &PReg| self.liveness.is_live_in(self.block, entry.value_in(register));
            entry.occupied = entry.occupied.iter().filter(is_live).collect();
            return entry;
        }
        match self.outlook.innermost_loop(self.block).filter(|around| around.header == self.block) {
            Some(around) => self.seat(&self.loop_entrants(around, likeliest), true),
            None => self.seat(&self.join_entrants(likeliest), false),
        }
    }

    fn is_join(&self, block: usize) -> bool {
        self.flow.blocks[block].predecessors.len() > 1 || !self.flow.blocks[block].params.is_empty()
    }

    fn walked_predecessors(&self) -> impl Iterator<Item = usize> {
        self.flow.blocks[self.block].predecessors.iter().copied().filter(|&from| from < self.block)
    }

    fn passing_value(&self, value: VReg, likeliest: usize) -> Entrant {
        let is_stored = self.walked_predecessors().all(|from| self.walked[from].exit.is_in_slot(value));
        Entrant { value, arrives_in: self.walked[likeliest].exit.find(value), is_stored }
    }

    fn parameter(&self, index: usize, likeliest: usize) -> Entrant {
        let arrives_in = self.walked[likeliest].exit.find(self.flow.blocks[likeliest].jump_args[index]);
        Entrant { value: self.flow.blocks[self.block].params[index], arrives_in, is_stored: false }
    }

    /// A value keeps its register if no likely path would have to load it, or if it would soon be loaded anyway.
    fn join_entrants(&self, likeliest: usize) -> Entrants {
        let (blocks, arriving) = (&self.flow.blocks, &self.walked[likeliest].exit);
        let likely_paths = || self.walked_predecessors().filter(|&from| !blocks[from].is_cold);
        let is_wanted = self.needs_before_a_call();
        let mut entrants = Entrants::new();
        for value in arriving.occupied.iter().map(|register| arriving.value_in(register)) {
            if self.liveness.is_live_in(self.block, value)
                && (likely_paths().all(|from| self.walked[from].exit.find(value).is_some()) || is_wanted(value))
            {
                entrants.push(self.passing_value(value, likeliest));
            }
        }
        for (index, &param) in blocks[self.block].params.iter().enumerate() {
            let is_in_register = |from: usize| self.walked[from].exit.find(blocks[from].jump_args[index]).is_some();
            if likely_paths().all(is_in_register) || is_wanted(param) {
                entrants.push(self.parameter(index, likeliest));
            }
        }
        entrants
    }

    /// Tells whether most runs of this block need a value in a register before they make a call. That may be to start
    /// the loop's next turn.
    fn needs_before_a_call(&self) -> impl Fn(VReg) -> bool {
        let around = self.outlook.innermost_loop(self.block);
        let end = around.map_or(self.flow.needs.len() as u32, |around| around.insts.end);
        let calls = self.outlook.calls_within(self.inst..end, self.flow.blocks[self.block].weight);
        move |value| {
            let quiet_until = calls.of(self.flow.class_of(value)).quiet_until;
            let starts_turn = |around: &Loop| self.walked[around.header].entry.find(value).is_some();
            self.outlook.is_needed_within(value, self.inst..quiet_until)
                || (quiet_until == end && around.is_some_and(starts_turn))
        }
    }

    /// The values that each turn needs come first. Others stay in their registers only if the loop can spare those.
    fn loop_entrants(&self, around: &Loop, likeliest: usize) -> Entrants {
        let param_count = self.flow.blocks[self.block].params.len();
        let params = (0..param_count).map(|index| (self.parameter(index, likeliest), true));
        let passing = self.liveness.live_in(self.block).map(|value| (self.passing_value(value, likeliest), false));
        let (mut needed, mut idle, mut live) = (Vec::new(), Vec::new(), Pressure::default());
        for (mut entrant, is_param) in params.chain(passing) {
            let class = self.flow.class_of(entrant.value);
            let calls = around.calls.of(class);
            *live.of(class) += 1;
            // Storing it on the way in saves storing it at each call.
            entrant.is_stored |= calls.are_frequent && !is_param;
            match self.outlook.demand(entrant.value, around.insts.start..calls.quiet_until) {
                // Without a register, a parameter must be stored as well as loaded.
                Some(demand) => needed.push((entrant, if is_param { 2.0 * demand } else { demand })),
                None if !calls.are_frequent && (is_param || entrant.arrives_in.is_some()) => idle.push(entrant),
                None => {}
            }
        }
        needed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let ranked = needed.iter().map(|&(entrant, _)| (entrant, true)).chain(idle.iter().map(|&it| (it, false)));
        let (mut entrants, mut seated, mut pressure) = (Entrants::new(), Pressure::default(), around.pressure);
        for (entrant, is_needed) in ranked {
            let class = self.flow.class_of(entrant.value);
            let registers = self.file.of_class(class).len() as u32;
            let spare = registers.saturating_sub(pressure.of(class).saturating_sub(*live.of(class)));
            if *seated.of(class) < if is_needed { spare.max(registers / 2 + 1) } else { spare } {
                *seated.of(class) += 1;
                entrants.push(entrant);
            }
        }
        entrants
    }

    /// Each keeps the register that it arrives in, if it can. One for which no register is left starts in its slot.
    fn seat(&mut self, entrants: &[Entrant], is_loop: bool) -> Contents {
        let (mut entry, mut unseated) = (Contents::EMPTY, Entrants::new());
        for &entrant in entrants {
            let is_awkward =
                |register| is_loop && self.liveness.wishes[entrant.value.index()].avoided.contains(register);
            match entrant.arrives_in {
                Some(register) if !entry.occupied.contains(register) && !is_awkward(register) => {
                    entry.put(register, entrant.value, entrant.is_stored);
                }
                _ => unseated.push(entrant),
            }
        }
        for entrant in unseated {
            if let Some(register) = self.best_of(self.file.allocatable - entry.occupied, entrant.value) {
                entry.put(register, entrant.value, entrant.is_stored);
            }
        }
        for register in entry.occupied.iter() {
            let favourite = &mut self.favourites[self.webs.web_of(entry.value_in(register)) as usize];
            if is_loop || favourite.is_none() {
                *favourite = Some(register);
            }
        }
        entry
    }

    /// Adds the stores and moves that leave each value where the block's successor starts with it.
    pub fn suit_successor(&mut self, block: usize) {
        let from = &self.flow.blocks[block];
        let Some(&to) = from.successors.iter().find(|&&to| self.is_join(to)) else { return };
        assert_eq!(from.successors.len(), 1, "a branch leads only to blocks of its own");
        let (exit, entry, start) = (self.walked[block].exit, self.walked[to].entry, self.drafts.len());
        (self.block, self.now) = (block, exit);
        for register in (exit.occupied - exit.stored).iter() {
            let value = exit.value_in(register);
            if self.liveness.is_live_in(to, value) && entry.is_in_slot(value) {
                self.store(register);
            }
        }
        let mut moves = Moves::new();
        let home =
            |walk: &Self, contents: &Contents, value| contents.find(value).map_or(walk.slot_of(value), Home::Register);
        for register in entry.occupied.iter().filter(|&it| self.liveness.is_live_in(to, entry.value_in(it))) {
            let value = entry.value_in(register);
            let class = self.flow.class_of(value);
            moves.push(Move { from: home(self, &exit, value), to: Home::Register(register), class });
        }
        for (&param, &arg) in self.flow.blocks[to].params.iter().zip(&from.jump_args) {
            let (from, to) = (home(self, &exit, arg), home(self, &entry, param));
            match from {
                Home::Register(register) if to == self.slot_of(arg) => self.store(register),
                _ => moves.push(Move { from, to, class: self.flow.class_of(param) }),
            }
        }
        self.move_all_at_once(moves);
        self.walked[block].edge_drafts = start..self.drafts.len();
    }
}
