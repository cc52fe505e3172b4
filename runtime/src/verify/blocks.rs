//! Splits a method into blocks, and finds which registers each must be told about.
//!
//! A block runs from one label to the next, past any conditional branches. It is told only about registers that may
//! still be read, so that the work grows with the method and not with its square. The others count as unwritten, so a
//! mistake here could refuse a method, but not admit one.

use bumpalo::Bump;
use interp_bytecode::{Body, Handler, HandlerKind, Label, Reg};
use smallvec::SmallVec;

/// A method with no handlers and no more blocks than this, whose registers have a bit each, is split at no cost in steps.
const FEW_BLOCKS: usize = 64;
/// In the worst order, each block takes another pass over the code.
const MAX_PASSES: usize = FEW_BLOCKS + 1;
/// The passes cost no steps, so they are made only if the blocks, counted again for each handler, are no more than this.
const MAX_PASS_SIZE: usize = 4096;

pub(super) struct Blocks<'s> {
    pub list: &'s [Block<'s>],
    pub indices: Indices<'s>,
}

/// For each instruction that starts a block, and for the end, the block's index.
pub(super) struct Indices<'s>(&'s [u32]);

impl Indices<'_> {
    #[inline]
    pub fn at(&self, label: Label) -> usize {
        self.0[label.0 as usize] as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Block<'s> {
    pub start: u32,
    pub end: u32,
    /// Registers, sorted.
    pub carried: &'s [u32],
    /// The same handlers protect the whole of a block.
    pub protecting: &'s [u32],
    /// A handler or filter starts here.
    pub follows_throw: bool,
}

/// A bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Registers([u64; 2]);

impl Registers {
    const MAX: usize = 128;

    fn insert(&mut self, reg: Reg) {
        self.0[reg.0 as usize / 64 % 2] |= 1 << (reg.0 % 64);
    }

    fn remove(&mut self, reg: Reg) {
        self.0[reg.0 as usize / 64 % 2] &= !(1 << (reg.0 % 64));
    }

    fn add_all(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }

    fn count(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    fn listed(self, scratch: &Bump) -> &[u32] {
        let (mut bits, mut first) = (self.0[0], 0);
        scratch.alloc_slice_fill_with(self.count(), |_| {
            if bits == 0 {
                (bits, first) = (self.0[1], 64);
            }
            let lowest = first + bits.trailing_zeros();
            bits &= bits - 1;
            lowest
        })
    }
}

/// An edge into a block.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    /// The instructions of that block before this one have run.
    at: u32,
    /// What a handler receives.
    supplied: [Option<Reg>; 2],
}

/// For each block, the edges into it.
type Arrivals = Vec<SmallVec<[Arrival; 2]>>;

struct Splitter<'b, 's> {
    body: &'b Body,
    scratch: &'s Bump,
    blocks: &'s mut [Block<'s>],
    indices: Indices<'s>,
}

/// Gives the blocks and the steps taken, or None if those would pass the limit.
pub(super) fn split<'s>(body: &Body, limit: usize, scratch: &'s Bump) -> Option<(Blocks<'s>, usize)> {
    let (mut splitter, mut budget) = (Splitter::new(body, scratch), limit);
    let is_small = body.handlers.is_empty() && splitter.blocks.len() <= FEW_BLOCKS;
    if is_small && let Some(carried) = splitter.carried_by_bits() {
        splitter.list(carried);
    } else {
        let arrivals = splitter.connect(&mut budget)?;
        if let Some(carried) = splitter.carried_by_bits() {
            // The limit is the same whichever way is taken.
            let walks = carried.iter().zip(&arrivals).map(|(registers, edges)| registers.count() * (1 + edges.len()));
            budget = budget.checked_sub(walks.sum())?;
            splitter.list(carried);
        } else {
            splitter.carry_by_walking(&arrivals, &mut budget)?;
        }
    }
    Some((Blocks { list: splitter.blocks, indices: splitter.indices }, limit - budget))
}

/// The blocks of a method that has only one, which is told about no registers.
pub(super) fn only<'s>(block: &'s Block<'s>) -> Blocks<'s> {
    Blocks { list: std::slice::from_ref(block), indices: Indices(&[0]) }
}

/// The registers that a handler receives.
fn supplied_to(handler: &Handler) -> [Option<Reg>; 2] {
    let state = if let HandlerKind::Fault { state } = handler.kind { Some(state) } else { None };
    [Some(handler.exception), state]
}

/// The start of a handler, and that of its filter.
fn entries_of(handler: &Handler) -> impl Iterator<Item = Label> {
    let filter = if let HandlerKind::Filter(start) = handler.kind { Some(start) } else { None };
    filter.into_iter().chain([handler.target])
}

impl<'b, 's> Splitter<'b, 's> {
    fn new(body: &'b Body, scratch: &'s Bump) -> Self {
        // At first it only marks where a block ends.
        let indices = scratch.alloc_slice_fill_copy(body.code.len() + 1, 0);
        for (next, instr) in (1..).zip(&body.code) {
            instr.targets().iter().for_each(|target| indices[target.0 as usize] = 1);
            if instr.ends() {
                indices[next] = 1;
            }
        }
        for handler in &body.handlers {
            entries_of(handler).chain([handler.start, handler.end]).for_each(|label| indices[label.0 as usize] = 1);
        }
        indices[0] = 0;
        let mut end = 0;
        let blocks = scratch.alloc_slice_fill_with(indices.iter().sum::<u32>() as usize, |index| {
            let start = end;
            end += 1 + indices[start + 1..].iter().take_while(|&&mark| mark == 0).count();
            indices[end] = index as u32 + 1;
            Block { start: start as u32, end: end as u32, ..Block::default() }
        });
        Self { body, scratch, blocks, indices: Indices(indices) }
    }

    /// Finds what `carry_by_walking` would far sooner, for the usual method. Gives None for any other.
    fn carried_by_bits(&self) -> Option<&'s [Registers]> {
        let pass_size = self.blocks.len() * (1 + self.body.handlers.len());
        if self.body.registers.len() > Registers::MAX || pass_size > MAX_PASS_SIZE {
            return None;
        }
        let carried = self.scratch.alloc_slice_fill_copy(self.blocks.len(), Registers::default());
        let is_loop_start = self.scratch.alloc_slice_fill_copy(self.blocks.len(), false);
        let has_settled = (0..MAX_PASSES).any(|_| self.pass_backwards(carried, is_loop_start));
        has_settled.then_some(carried)
    }

    fn list(&mut self, carried: &[Registers]) {
        for (block, registers) in self.blocks.iter_mut().zip(carried) {
            block.carried = registers.listed(self.scratch);
        }
    }

    /// Tells whether `carried` has settled. It has unless a block changes after a later one has gone by it.
    fn pass_backwards(&self, carried: &mut [Registers], is_loop_start: &mut [bool]) -> bool {
        let (mut live, mut has_settled) = (Registers::default(), true);
        for (index, block) in self.blocks.iter().enumerate().rev() {
            let mut carried_to = |label| {
                let target = self.indices.at(label);
                is_loop_start[target] |= target <= index;
                carried[target]
            };
            let code = &self.body.code[block.start as usize..block.end as usize];
            if code.last().is_some_and(|last| last.ends()) {
                live = Registers::default();
            }
            for instr in code.iter().rev() {
                match instr.def() {
                    Some(reg) => live.remove(reg),
                    None => instr.targets().iter().for_each(|&target| live.add_all(carried_to(target))),
                }
                instr.for_each_use(|reg| live.insert(reg));
            }
            for handler in block.protecting.iter().map(|&index| &self.body.handlers[index as usize]) {
                let mut needed = carried_to(handler.target);
                supplied_to(handler).into_iter().flatten().for_each(|reg| needed.remove(reg));
                live.add_all(needed);
            }
            has_settled &= std::mem::replace(&mut carried[index], live) == live || !is_loop_start[index];
        }
        has_settled
    }

    /// Also tells each block about its handlers. A filter sees none of its method's registers, so no edge leads to one.
    fn connect(&mut self, budget: &mut usize) -> Option<Arrivals> {
        let (code, mut arrivals): (_, Arrivals) = (&self.body.code, vec![SmallVec::new(); self.blocks.len()]);
        for (from, &Block { start, end, .. }) in self.blocks.iter().enumerate() {
            let supplied = [None; 2];
            for (at, instr) in (start..end).zip(&code[start as usize..]) {
                instr
                    .targets()
                    .iter()
                    .for_each(|&to| arrivals[self.indices.at(to)].push(Arrival { from, at, supplied }));
            }
            if !code[end as usize - 1].ends() {
                arrivals[from + 1].push(Arrival { from, at: end, supplied });
            }
        }
        let mut protecting = vec![SmallVec::<[u32; 4]>::new(); self.blocks.len()];
        for (index, handler) in (0..).zip(&self.body.handlers) {
            entries_of(handler).for_each(|to| self.blocks[self.indices.at(to)].follows_throw = true);
            let protected = self.indices.at(handler.start)..self.indices.at(handler.end);
            for (from, handlers) in protected.clone().zip(&mut protecting[protected]) {
                // Each takes about as much memory as two facts.
                *budget = budget.checked_sub(2)?;
                handlers.push(index);
                let arrival = Arrival { from, at: self.blocks[from].start, supplied: supplied_to(handler) };
                arrivals[self.indices.at(handler.target)].push(arrival);
            }
        }
        for (block, handlers) in self.blocks.iter_mut().zip(protecting) {
            block.protecting = self.scratch.alloc_slice_copy(&handlers);
        }
        Some(arrivals)
    }

    /// Walks back from each block that reads a register before it writes it, as far as the writes.
    fn carry_by_walking(&mut self, arrivals: &Arrivals, budget: &mut usize) -> Option<()> {
        let body = self.body;
        let mut readers = vec![SmallVec::<[usize; 2]>::new(); body.registers.len()];
        // Each block that writes the register, with the first instruction that does.
        let mut writers = vec![SmallVec::<[(usize, u32); 1]>::new(); body.registers.len()];
        for (index, block) in self.blocks.iter().enumerate() {
            for (at, instr) in (block.start..block.end).zip(&body.code[block.start as usize..]) {
                let is_unwritten = |reg: Reg| writers[reg.0 as usize].last().is_none_or(|&(writer, _)| writer != index);
                instr.for_each_use(|reg| {
                    let readers = &mut readers[reg.0 as usize];
                    if readers.last() != Some(&index) && is_unwritten(reg) {
                        readers.push(index);
                    }
                });
                if let Some(reg) = instr.def().filter(|&reg| is_unwritten(reg)) {
                    writers[reg.0 as usize].push((index, at));
                }
            }
        }
        let mut carried = vec![SmallVec::<[u32; 4]>::new(); self.blocks.len()];
        for (slot, (mut pending, writers)) in (0..).zip(readers.into_iter().zip(writers)) {
            let brings_own = |arrival: &Arrival| {
                let write = writers.binary_search_by_key(&arrival.from, |&(writer, _)| writer);
                write.is_ok_and(|index| writers[index].1 < arrival.at)
                    || arrival.supplied.iter().flatten().any(|reg| reg.0 == slot)
            };
            while let Some(block) = pending.pop() {
                if carried[block].last() != Some(&slot) {
                    *budget = budget.checked_sub(1 + arrivals[block].len())?;
                    carried[block].push(slot);
                    arrivals[block].iter().filter(|&it| !brings_own(it)).for_each(|arrival| pending.push(arrival.from));
                }
            }
        }
        for (block, registers) in self.blocks.iter_mut().zip(carried) {
            block.carried = self.scratch.alloc_slice_copy(&registers);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use interp_bytecode::{Condition, Def, Instr, Source, TypeId};

    use super::*;

    fn random_body(random: &mut fastrand::Rng) -> Body {
        // Both words of a set have some.
        const REGISTERS: [u32; 6] = [0, 1, 63, 64, 65, 127];
        let register = |random: &mut fastrand::Rng| Reg(REGISTERS[random.usize(..REGISTERS.len())]);
        let length = random.u32(1..30);
        let instr = |_| {
            let (a, b) = (register(random), register(random));
            let target = Label(random.u32(..=length));
            match random.u8(..8) {
                0 => Instr::Jump { target },
                1 => Instr::Return { value: Some(a) },
                2 | 3 => Instr::Branch { condition: Condition::Eq, lhs: a, rhs: Source::Reg(b), target },
                _ => Instr::Move { dst: Def(a), src: b },
            }
        };
        let code = (0..length).map(instr).chain([Instr::Return { value: None }]).collect();
        let handler = |_| {
            let (start, target) = (random.u32(..=length), Label(random.u32(..=length)));
            let kinds = [HandlerKind::Filter(Label(start)), HandlerKind::Fault { state: register(random) }];
            let (end, kind) = (Label(random.u32(start..=length + 1)), kinds[random.usize(..2)]);
            Handler { start: Label(start), end, kind, target, exception: register(random) }
        };
        let handlers = (0..length % 3).map(handler).collect();
        Body { registers: vec![TypeId(0); Registers::MAX], code, handlers, ..Body::default() }
    }

    #[test]
    fn both_ways_carry_the_same_registers_in_the_same_steps() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (body, scratch) = (random_body(&mut random), Bump::new());
            let (by_bits, steps) = split(&body, usize::MAX, &scratch).unwrap();
            let (mut by_walking, mut budget) = (Splitter::new(&body, &scratch), usize::MAX);
            let arrivals = by_walking.connect(&mut budget).unwrap();
            by_walking.carry_by_walking(&arrivals, &mut budget).unwrap();
            for (a, b) in by_bits.list.iter().zip(by_walking.blocks) {
                assert_eq!(a.carried, b.carried, "at {} of {body:?}", a.start);
            }
            assert_eq!(steps, if body.handlers.is_empty() { 0 } else { usize::MAX - budget });
        }
    }
}
