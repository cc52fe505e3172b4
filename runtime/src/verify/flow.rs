//! Carries facts along every path through a method, those into handlers and filters included, until they settle.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
use interp_bytecode::{Body, Handler, HandlerKind, Instr, Label, Primitive};

use super::blocks::{self, Block, Blocks};
use super::operands::Sort;
use super::{Checked, Fact, Slot, Verifier, at_instruction, construction, located, reject, require};
use crate::{Fault, FaultKind};

/// The most steps that verifying one method may take. A step is one fact copied or merged.
const MAX_EFFORT: usize = 1 << 26;
/// A method with no jumps needs no count of its steps if it has no more instructions, and no more slots, than this.
const MAX_LINE: usize = 128;

/// Facts about some of the locals that hold byrefs.
type LocalFacts = BTreeMap<Slot, Fact>;

/// What is known where a block starts.
struct BlockEntry<'s> {
    /// One for each carried register.
    facts: &'s mut [Fact],
    in_filter: bool,
}

/// The blocks to follow. Taking the first each time finishes a loop before the code that follows it.
struct Pending<'s> {
    queue: BinaryHeap<Reverse<usize>>,
    is_queued: &'s mut [bool],
}

impl Pending<'_> {
    fn add(&mut self, block: usize) {
        if !std::mem::replace(&mut self.is_queued[block], true) {
            self.queue.push(Reverse(block));
        }
    }

    fn take_first(&mut self) -> Option<usize> {
        let Reverse(block) = self.queue.pop()?;
        self.is_queued[block] = false;
        Some(block)
    }
}

struct Analysis<'v, 'a, 's> {
    verifier: &'v mut Verifier<'a>,
    scratch: &'s Bump,
    blocks: &'s Blocks<'s>,
    /// The registers whose facts are not `UNWRITTEN` are among those that the last block was told about, or wrote.
    carried: &'s [u32],
    written: ScratchVec<'s, Slot>,
    /// The locals that hold byrefs, and whose facts may not be `ZERO`.
    weakened: BTreeSet<Slot>,
    entries: &'s mut [Option<BlockEntry<'s>>],
    /// What is known of the locals where each block starts. Those left out are [`Fact::ZERO`], as nearly all are in a
    /// large method. It has no entries until some local is weakened.
    entry_locals: Vec<LocalFacts>,
    pending: Pending<'s>,
    /// For each handler, the exception that it receives.
    exceptions: Vec<Fact>,
    /// For each local, all that filters write to it. They run between a throw and any handler.
    filter_writes: LocalFacts,
    effort: usize,
}

pub(super) fn run(verifier: &mut Verifier) -> Checked {
    if is_short_line(verifier) { follow_line(verifier) } else { follow_blocks(verifier) }
}

/// Whether the method is one block, and makes no unions of facts, so that it is far from the limit on steps.
fn is_short_line(verifier: &Verifier) -> bool {
    let (code, locals) = (&verifier.body.code, &verifier.declared[verifier.body.registers.len()..]);
    let leaves_line = |instr: &Instr| instr.ends() || !instr.targets().is_empty();
    code.len().max(verifier.declared.len()) <= MAX_LINE
        && verifier.body.handlers.is_empty()
        && code.iter().position(leaves_line).is_some_and(|at| at + 1 == code.len() && code[at].targets().is_empty())
        && verifier.variable_sets.is_unused()
        && !locals.iter().any(|(class, _)| class.is_byref_like())
}

fn follow_line(verifier: &mut Verifier) -> Checked {
    let block = Block { end: verifier.body.code.len() as u32, ..Block::default() };
    for (at, instr) in (0..).zip(&verifier.body.code) {
        if !step(verifier, at, instr, block.end)? {
            break;
        }
    }
    construction::check(verifier, &blocks::only(&block))
}

fn follow_blocks(verifier: &mut Verifier) -> Checked {
    let scratch = &Bump::with_capacity(Body::SCRATCH_SIZE);
    let (registers, slots) = (verifier.body.registers.len(), verifier.declared.len());
    let (blocks, effort) = blocks::split(verifier.body, MAX_EFFORT, scratch).ok_or_else(too_much_effort)?;
    let handlers = verifier.body.handlers.iter().enumerate();
    let exceptions = handlers
        .map(|(index, handler)| {
            caught_by(verifier, handler).map_err(|fault| located(fault, format!("handler {index}")))
        })
        .collect::<Checked<_>>()?;
    let count = blocks.list.len();
    let mut analysis = Analysis {
        blocks: &blocks,
        scratch,
        carried: &[],
        written: ScratchVec::with_capacity_in(32, scratch),
        entries: scratch.alloc_slice_fill_with(count, |_| None),
        entry_locals: Vec::new(),
        weakened: BTreeSet::new(),
        filter_writes: BTreeMap::new(),
        pending: Pending {
            queue: BinaryHeap::with_capacity(16),
            is_queued: scratch.alloc_slice_fill_copy(count, false),
        },
        effort,
        verifier,
        exceptions,
    };
    (registers..slots).for_each(|slot| analysis.set_local(slot, analysis.verifier.facts[slot]));
    analysis.reach(Label(0), false, unchanged)?;
    analysis.verifier.facts[..registers].fill(Fact::UNWRITTEN);
    while let Some(block) = analysis.pending.take_first() {
        analysis.follow(block)?;
    }
    analysis.check_unreached()?;
    construction::check(analysis.verifier, &blocks)
}

/// Gives false if the instruction needs something missing, and so never goes on to the `end` of its block.
#[inline]
fn step(verifier: &mut Verifier, at: u32, instr: &Instr, end: u32) -> Checked<bool> {
    verifier.at = at;
    verifier.written = None;
    let Err(fault) = verifier.instruction(instr) else { return Ok(true) };
    match verifier.excuse(fault, end) {
        Ok(()) => Ok(false),
        Err(fault) => Err(at_instruction(fault, at, instr)),
    }
}

fn unchanged(_: Slot, fact: Fact) -> Fact {
    fact
}

#[cold]
fn too_much_effort() -> Fault {
    FaultKind::Verification.with(format!("the method passes the verifier's limit of {MAX_EFFORT} steps"))
}

/// Checks a handler's declaration, and gives what is known of its exception.
fn caught_by(verifier: &mut Verifier, handler: &Handler) -> Checked<Fact> {
    verifier.expect_sort(handler.exception, Sort::Ref)?;
    let mut caught = verifier.exception_class()?;
    match handler.kind {
        HandlerKind::Catch(ty) => {
            let class = verifier.class(ty)?;
            if class.primitive() != Some(Primitive::Object) {
                let may_be_one = verifier.is_subtype(class, caught)? || verifier.world.lack_in(class).is_some();
                require!(may_be_one, "it catches {class}, which is not an exception");
                caught = class;
            }
        }
        HandlerKind::Fault { state } => verifier.expect_sort(state, Sort::I32)?,
        HandlerKind::Filter(_) => {}
    }
    Ok(verifier.instance_of(caught))
}

impl Analysis<'_, '_, '_> {
    #[inline]
    fn spend(&mut self, steps: usize) -> Checked {
        self.effort += steps;
        let effort = self.effort + self.verifier.class_sets.effort + self.verifier.variable_sets.effort;
        if effort <= MAX_EFFORT { Ok(()) } else { Err(too_much_effort()) }
    }

    /// Takes an edge to a label. `seen` gives a slot's fact as it arrives there.
    fn reach(&mut self, label: Label, in_filter: bool, seen: impl Fn(Slot, Fact) -> Fact) -> Checked {
        let block = self.blocks.indices.at(label);
        let carried = self.blocks.list[block].carried;
        if !self.weakened.is_empty() {
            self.entry_locals.resize_with(self.entries.len(), LocalFacts::new);
        }
        let known_locals = self.entry_locals.get(block).map_or(0, LocalFacts::len);
        self.spend(carried.len() + self.weakened.len() + known_locals + 1)?;
        let verifier = &mut *self.verifier;
        let Some(entry) = &mut self.entries[block] else {
            let facts = carried.iter().map(|&reg| seen(reg as Slot, verifier.facts[reg as usize]));
            self.entries[block] = Some(BlockEntry { facts: self.scratch.alloc_slice_fill_iter(facts), in_filter });
            if let Some(locals) = self.entry_locals.get_mut(block) {
                locals.extend(self.weakened.iter().map(|&slot| (slot, verifier.facts[slot])));
            }
            self.pending.add(block);
            return Ok(());
        };
        require!(entry.in_filter == in_filter, "instruction {} is reached both inside and outside a filter", label.0);
        let mut has_weakened = false;
        for (&reg, known) in carried.iter().zip(&mut *entry.facts) {
            has_weakened |= verifier.weaken(known, seen(reg as Slot, verifier.facts[reg as usize]));
        }
        if let Some(locals) = self.entry_locals.get_mut(block) {
            for &slot in &self.weakened {
                locals.entry(slot).or_insert(Fact::ZERO);
            }
            for (&slot, known) in locals {
                has_weakened |= verifier.weaken(known, seen(slot, verifier.facts[slot]));
            }
        }
        if has_weakened {
            self.pending.add(block);
        }
        Ok(())
    }

    /// Takes the edges that an exception would take from here.
    fn reach_handler(&mut self, index: u32) -> Checked {
        let index = index as usize;
        let (handler, exception) = (&self.verifier.body.handlers[index], self.exceptions[index]);
        let seen = |slot, fact| match handler.kind {
            _ if slot == handler.exception.0 as usize => exception,
            HandlerKind::Fault { state } if slot == state.0 as usize => Fact::ZERO,
            _ => fact,
        };
        self.reach(handler.target, false, seen)?;
        let HandlerKind::Filter(start) = handler.kind else { return Ok(()) };
        let registers = self.verifier.body.registers.len();
        self.reach(start, true, |slot, fact| seen(slot, if slot < registers { Fact::UNWRITTEN } else { fact }))
    }

    /// Like `reach_handler`, once that has been done and only one register has changed since.
    fn update_handler(&mut self, index: u32, slot: Slot) {
        let handler = &self.verifier.body.handlers[index as usize];
        let block = self.blocks.indices.at(handler.target);
        if slot != handler.exception.0 as usize
            && let Some(entry) = self.entries[block].as_mut()
            && let Ok(position) = self.blocks.list[block].carried.binary_search(&(slot as u32))
            && self.verifier.weaken(&mut entry.facts[position], self.verifier.facts[slot])
        {
            self.pending.add(block);
        }
    }

    /// Has every handler and filter verified again if a filter leaves something new in a local.
    fn note_filter_write(&mut self, slot: Slot) {
        let (known, written) = (self.filter_writes.get(&slot).copied(), self.verifier.facts[slot]);
        let joined = self.verifier.join(known.unwrap_or(written), written);
        if self.filter_writes.insert(slot, joined) != Some(joined) {
            (0..self.entries.len())
                .filter(|&block| self.entries[block].is_some())
                .for_each(|block| self.pending.add(block));
        }
    }

    fn set_local(&mut self, slot: Slot, fact: Fact) {
        self.verifier.facts[slot] = fact;
        if fact == Fact::ZERO {
            self.weakened.remove(&slot);
        } else {
            self.weakened.insert(slot);
        }
    }

    fn forget_locals(&mut self) {
        while let Some(slot) = self.weakened.pop_first() {
            self.verifier.facts[slot] = Fact::ZERO;
        }
    }

    /// Allows for what a filter may have left in the local.
    fn add_filter_write(&mut self, slot: Slot) {
        if let Some(&written) = self.filter_writes.get(&slot) {
            let joined = self.verifier.join(self.verifier.facts[slot], written);
            self.set_local(slot, joined);
        }
    }

    /// Loads what is known at the start of a block.
    fn enter(&mut self, index: usize) -> Checked {
        let (body, facts) = (self.verifier.body, &mut self.verifier.facts[..]);
        let Block { start, carried, protecting, follows_throw, .. } = self.blocks.list[index];
        self.carried.iter().for_each(|&reg| facts[reg as usize] = Fact::UNWRITTEN);
        self.written.iter().for_each(|&slot| facts[slot] = Fact::UNWRITTEN);
        self.written.clear();
        self.carried = carried;
        let entry = self.entries[index].as_ref().expect("a pending block has been reached");
        for (&reg, &fact) in carried.iter().zip(&*entry.facts) {
            facts[reg as usize] = fact;
        }
        let is_filter = |&index: &u32| matches!(body.handlers[index as usize].kind, HandlerKind::Filter(_));
        let is_filtered = protecting.iter().any(is_filter);
        (self.verifier.in_filter, self.verifier.is_filtered) = (entry.in_filter, is_filtered);
        if !self.weakened.is_empty() {
            self.forget_locals();
        }
        if let Some(locals) = self.entry_locals.get(index) {
            for (&slot, &fact) in locals {
                self.verifier.facts[slot] = fact;
                self.weakened.insert(slot);
            }
        }
        if (follows_throw || is_filtered) && !self.filter_writes.is_empty() {
            let written: Vec<Slot> = self.filter_writes.keys().copied().collect();
            written.into_iter().for_each(|slot| self.add_filter_write(slot));
        }
        self.spend(carried.len() + self.weakened.len() + self.filter_writes.len() + protecting.len())?;
        if self.verifier.in_filter && !protecting.is_empty() {
            reject!("instruction {start}: a handler protects the code of a filter");
        }
        protecting.iter().try_for_each(|&index| self.reach_handler(index))
    }

    fn follow(&mut self, index: usize) -> Checked {
        self.enter(index)?;
        let (in_filter, body) = (self.verifier.in_filter, self.verifier.body);
        let Block { start, end, protecting, .. } = self.blocks.list[index];
        for (at, instr) in (start..).zip(&body.code[start as usize..end as usize]) {
            self.spend(1 + protecting.len())?;
            let goes_on = step(self.verifier, at, instr, end)?;
            if let Some(slot) = self.verifier.written {
                self.written.push(slot);
                // A register is written last, so only a later instruction can show it to a handler.
                if at + 1 < end {
                    protecting.iter().for_each(|&index| self.update_handler(index, slot));
                }
            }
            while let Some(slot) = self.verifier.changed.pop() {
                if self.verifier.declared[slot].1.holds_byrefs() {
                    self.note_local_write(slot, protecting)?;
                }
            }
            if !goes_on {
                return Ok(());
            }
            for &target in instr.targets() {
                self.reach(target, in_filter, unchanged)?;
            }
        }
        if body.code[end as usize - 1].ends() { Ok(()) } else { self.reach(Label(end), in_filter, unchanged) }
    }

    fn note_local_write(&mut self, slot: Slot, protecting: &[u32]) -> Checked {
        self.set_local(slot, self.verifier.facts[slot]);
        if self.verifier.in_filter {
            self.note_filter_write(slot);
            return Ok(());
        }
        // A call may yet return after a filter has run, if a `finally` block replaces the exception.
        if self.verifier.is_filtered {
            self.add_filter_write(slot);
        }
        protecting.iter().try_for_each(|&index| self.reach_handler(index))
    }

    /// Code that never runs is lowered all the same, so its operands too must be of the right sorts.
    fn check_unreached(&mut self) -> Checked {
        for (index, block) in self.blocks.list.iter().enumerate() {
            if self.entries[index].is_some() {
                continue;
            }
            self.forget_locals();
            let carried = block.carried.iter().map(|&reg| reg as Slot);
            self.verifier.changed.drain(..).chain(carried).for_each(|slot| self.verifier.facts[slot] = Fact::ZERO);
            for (at, instr) in (block.start..block.end).zip(&self.verifier.body.code[block.start as usize..]) {
                self.verifier.in_filter = matches!(instr, Instr::EndFilter { .. });
                if !step(self.verifier, at, instr, block.end)? {
                    break;
                }
            }
        }
        Ok(())
    }
}
