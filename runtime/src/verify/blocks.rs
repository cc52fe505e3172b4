//! Splits a method into blocks, and finds which registers each must be told about.
//!
//! A block runs from one label to the next, past any conditional branches. It is told only about registers that may
//! still be read, so that the work grows with the method and not with its square. The others count as unwritten, so a
//! mistake here could refuse a method, but not admit one.

use interp_bytecode::{Body, HandlerKind, Instr, Label, Reg};
use smallvec::SmallVec;

use super::Slot;

/// A bit for each.
type Registers = u128;
/// In the worst order, each block could take another pass over the code.
const MAX_BLOCKS_BY_BITS: usize = 64;

#[derive(Default)]
pub(super) struct Block {
    pub start: u32,
    pub end: u32,
    /// Registers, sorted.
    pub carried: SmallVec<[Slot; 6]>,
    /// The same handlers protect the whole of a block.
    pub protecting: SmallVec<[usize; 2]>,
    /// A handler or filter starts here.
    pub follows_throw: bool,
    arrivals: SmallVec<[Arrival; 2]>,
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

/// Gives the blocks and the steps taken, or None if those would pass the limit.
pub(super) fn split(body: &Body, limit: usize) -> Option<(Vec<Block>, usize)> {
    let mut blocks = blocks_of(body);
    if body.handlers.is_empty()
        && body.registers.len() <= Registers::BITS as usize
        && blocks.len() <= MAX_BLOCKS_BY_BITS
    {
        carry_by_bits(body, &mut blocks);
        return Some((blocks, 0));
    }
    let mut budget = limit;
    connect(body, &mut blocks, &mut budget)?;
    carry_registers(body, &mut blocks, &mut budget)?;
    Some((blocks, limit - budget))
}

fn blocks_of(body: &Body) -> Vec<Block> {
    let block = |range: &[u32]| Block { start: range[0], end: range[1], ..Block::default() };
    starts(body).windows(2).map(block).collect()
}

/// Does the work of `connect` and `carry_registers` far sooner, for the usual small method.
fn carry_by_bits(body: &Body, blocks: &mut [Block]) {
    let mut carried = SmallVec::<[Registers; 16]>::from_elem(0, blocks.len());
    loop {
        let (mut live, mut has_loop, mut has_changed): (Registers, _, _) = (0, false, false);
        for (index, block) in blocks.iter().enumerate().rev() {
            let code = &body.code[block.start as usize..block.end as usize];
            if code.last().is_some_and(Instr::ends) {
                live = 0;
            }
            for instr in code.iter().rev() {
                instr.for_each_target(|target| {
                    has_loop |= target.0 <= block.start;
                    live |= carried[block_at(blocks, target)];
                });
                live &= !instr.def().map_or(0, |reg| 1 << reg.0);
                instr.for_each_use(|reg| live |= 1 << reg.0);
            }
            has_changed |= std::mem::replace(&mut carried[index], live) != live;
        }
        if !(has_loop && has_changed) {
            break;
        }
    }
    for (block, mut registers) in blocks.iter_mut().zip(carried) {
        while registers != 0 {
            block.carried.push(registers.trailing_zeros() as Slot);
            registers &= registers - 1;
        }
    }
}

pub(super) fn block_at(blocks: &[Block], label: Label) -> usize {
    blocks.partition_point(|block| block.start < label.0)
}

/// Where each block starts, and then where the code ends.
fn starts(body: &Body) -> Vec<u32> {
    let mut starts = Vec::with_capacity(2 + body.code.len() / 4);
    starts.push(0);
    for (next, instr) in (1..).zip(&body.code) {
        instr.for_each_target(|target| starts.push(target.0));
        if instr.ends() {
            starts.push(next);
        }
    }
    for handler in &body.handlers {
        starts.extend([handler.start.0, handler.end.0, handler.target.0]);
        if let HandlerKind::Filter(start) = handler.kind {
            starts.push(start.0);
        }
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// A filter sees none of its method's registers, so no edge leads to one.
fn connect(body: &Body, blocks: &mut [Block], budget: &mut usize) -> Option<()> {
    let arrive = |blocks: &mut [Block], to, arrival| blocks[block_at(blocks, to)].arrivals.push(arrival);
    for from in 0..blocks.len() {
        let (end, supplied) = (blocks[from].end, [None; 2]);
        for at in blocks[from].start..end {
            body.code[at as usize].for_each_target(|to| arrive(blocks, to, Arrival { from, at, supplied }));
        }
        if !body.code[end as usize - 1].ends() {
            arrive(blocks, Label(end), Arrival { from, at: end, supplied });
        }
    }
    for (index, handler) in body.handlers.iter().enumerate() {
        let (state, filter) = match handler.kind {
            HandlerKind::Catch(_) => (None, None),
            HandlerKind::Fault { state } => (Some(state), None),
            HandlerKind::Filter(start) => (None, Some(start)),
        };
        filter.into_iter().chain([handler.target]).for_each(|to| blocks[block_at(blocks, to)].follows_throw = true);
        for from in block_at(blocks, handler.start)..block_at(blocks, handler.end) {
            // Each takes about as much memory as two facts.
            *budget = budget.checked_sub(2)?;
            blocks[from].protecting.push(index);
            let arrival = Arrival { from, at: blocks[from].start, supplied: [Some(handler.exception), state] };
            arrive(blocks, handler.target, arrival);
        }
    }
    Some(())
}

/// Walks back from each block that reads a register before it writes it, as far as the writes.
fn carry_registers(body: &Body, blocks: &mut [Block], budget: &mut usize) -> Option<()> {
    let mut readers = vec![SmallVec::<[usize; 2]>::new(); body.registers.len()];
    // Each block that writes the register, with the first instruction that does.
    let mut writers = vec![SmallVec::<[(usize, u32); 1]>::new(); body.registers.len()];
    for (index, block) in blocks.iter().enumerate() {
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
    for (slot, (mut pending, writers)) in readers.into_iter().zip(writers).enumerate() {
        let brings_own = |arrival: &Arrival| {
            let write = writers.binary_search_by_key(&arrival.from, |&(writer, _)| writer);
            write.is_ok_and(|index| writers[index].1 < arrival.at)
                || arrival.supplied.iter().flatten().any(|reg| reg.0 as usize == slot)
        };
        while let Some(block) = pending.pop().map(|index| &mut blocks[index]) {
            if block.carried.last() != Some(&slot) {
                *budget = budget.checked_sub(1 + block.arrivals.len())?;
                block.carried.push(slot);
                block.arrivals.iter().filter(|&it| !brings_own(it)).for_each(|arrival| pending.push(arrival.from));
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use interp_bytecode::{Condition, Def, Source, TypeId};

    use super::*;

    fn random_body(random: &mut fastrand::Rng) -> Body {
        const REGISTERS: u32 = 6;
        let length = random.u32(1..30);
        let instr = |_| {
            let (a, b) = (Reg(random.u32(..REGISTERS)), Reg(random.u32(..REGISTERS)));
            let target = Label(random.u32(..=length));
            match random.u8(..8) {
                0 => Instr::Jump { target },
                1 => Instr::Return { value: Some(a) },
                2 | 3 => Instr::Branch { condition: Condition::Eq, lhs: a, rhs: Source::Reg(b), target },
                _ => Instr::Move { dst: Def(a), src: b },
            }
        };
        let code = (0..length).map(instr).chain([Instr::Return { value: None }]).collect();
        Body { registers: vec![TypeId(0); REGISTERS as usize], code, ..Body::default() }
    }

    #[test]
    fn both_ways_carry_the_same_registers() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let body = random_body(&mut random);
            let (mut by_bits, mut by_walking) = (blocks_of(&body), blocks_of(&body));
            carry_by_bits(&body, &mut by_bits);
            let mut budget = usize::MAX;
            connect(&body, &mut by_walking, &mut budget).unwrap();
            carry_registers(&body, &mut by_walking, &mut budget).unwrap();
            for (a, b) in by_bits.iter().zip(&by_walking) {
                assert_eq!(a.carried, b.carried, "at {} of {:?}", a.start, body.code);
            }
        }
    }
}
