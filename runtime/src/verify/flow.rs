//! Carries facts along every path through a method, those into handlers and filters included, until they settle.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use interp_bytecode::{Handler, HandlerKind, Instr, Label, Primitive};
use smallvec::SmallVec;

use super::blocks::{self, Block, block_at};
use super::operands::Sort;
use super::{Checked, Fact, Slot, Verifier, at_instruction, construction, located, reject, require};
use crate::{Fault, FaultKind};

/// The most steps that verifying one method may take. A step is one fact copied or merged.
const MAX_EFFORT: usize = 1 << 26;

/// Facts about some of the locals that hold byrefs.
type LocalFacts = BTreeMap<Slot, Fact>;

/// What is known where a block starts.
struct BlockEntry {
    /// One for each carried register.
    facts: SmallVec<[Fact; 4]>,
    /// Those left out are [`Fact::ZERO`], as nearly all are in a large method.
    locals: LocalFacts,
    in_filter: bool,
}

/// The blocks to follow. Taking the first each time finishes a loop before the code that follows it.
struct Pending {
    queue: BinaryHeap<Reverse<usize>>,
    is_queued: Vec<bool>,
}

impl Pending {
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

struct Analysis<'v, 'a> {
    verifier: &'v mut Verifier<'a>,
    blocks: &'v [Block],
    /// The registers whose facts are not `UNWRITTEN`, and perhaps others.
    in_use: Vec<Slot>,
    /// The locals that hold byrefs, and whose facts may not be `ZERO`.
    weakened: BTreeSet<Slot>,
    entries: Vec<Option<BlockEntry>>,
    pending: Pending,
    /// For each handler, the exception that it receives.
    exceptions: Vec<Fact>,
    /// For each local, all that filters write to it. They run between a throw and any handler.
    filter_writes: LocalFacts,
    effort: usize,
}

pub(super) fn run(verifier: &mut Verifier) -> Checked {
    let (registers, slots) = (verifier.body.registers.len(), verifier.declared.len());
    let (blocks, effort) = blocks::split(verifier.body, MAX_EFFORT).ok_or_else(too_much_effort)?;
    let handlers = verifier.body.handlers.iter().enumerate();
    let exceptions = handlers
        .map(|(index, handler)| {
            caught_by(verifier, handler).map_err(|fault| located(fault, format!("handler {index}")))
        })
        .collect::<Checked<_>>()?;
    let mut analysis = Analysis {
        blocks: &blocks,
        in_use: (0..registers).collect(),
        entries: blocks.iter().map(|_| None).collect(),
        weakened: BTreeSet::new(),
        filter_writes: BTreeMap::new(),
        pending: Pending { queue: BinaryHeap::new(), is_queued: vec![false; blocks.len()] },
        effort,
        verifier,
        exceptions,
    };
    (registers..slots).for_each(|slot| analysis.set_local(slot, analysis.verifier.facts[slot]));
    analysis.reach(Label(0), false, |_, fact| fact)?;
    while let Some(block) = analysis.pending.take_first() {
        analysis.follow(block)?;
    }
    analysis.check_unreached()?;
    construction::check(verifier, &blocks)
}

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

impl Analysis<'_, '_> {
    fn spend(&mut self, steps: usize) -> Checked {
        self.effort += steps;
        let effort = self.effort + self.verifier.class_sets.effort + self.verifier.variable_sets.effort;
        if effort <= MAX_EFFORT { Ok(()) } else { Err(too_much_effort()) }
    }

    /// Takes an edge to a label. `seen` gives a slot's fact as it arrives there.
    fn reach(&mut self, label: Label, in_filter: bool, seen: impl Fn(Slot, Fact) -> Fact) -> Checked {
        let (blocks, block) = (self.blocks, block_at(self.blocks, label));
        let carried = &blocks[block].carried;
        let known_locals = self.entries[block].as_ref().map_or(0, |entry| entry.locals.len());
        self.spend(carried.len() + self.weakened.len() + known_locals + 1)?;
        let Some(entry) = &mut self.entries[block] else {
            let facts = carried.iter().map(|&slot| seen(slot, self.verifier.facts[slot])).collect();
            let mut locals = LocalFacts::new();
            locals.extend(self.weakened.iter().map(|&slot| (slot, self.verifier.facts[slot])));
            self.entries[block] = Some(BlockEntry { facts, locals, in_filter });
            self.pending.add(block);
            return Ok(());
        };
        require!(entry.in_filter == in_filter, "instruction {} is reached both inside and outside a filter", label.0);
        for &slot in &self.weakened {
            entry.locals.entry(slot).or_insert(Fact::ZERO);
        }
        let mut has_weakened = false;
        for (&slot, known) in carried.iter().zip(&mut entry.facts).chain(&mut entry.locals) {
            let joined = self.verifier.join(*known, seen(slot, self.verifier.facts[slot]));
            has_weakened |= std::mem::replace(known, joined) != joined;
        }
        if has_weakened {
            self.pending.add(block);
        }
        Ok(())
    }

    /// Takes the edges that an exception would take from here.
    fn reach_handler(&mut self, index: usize) -> Checked {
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
    fn update_handler(&mut self, index: usize, slot: Slot) {
        let handler = &self.verifier.body.handlers[index];
        let block = block_at(self.blocks, handler.target);
        if slot != handler.exception.0 as usize
            && let Some(entry) = self.entries[block].as_mut()
            && let Ok(position) = self.blocks[block].carried.binary_search(&slot)
        {
            let joined = self.verifier.join(entry.facts[position], self.verifier.facts[slot]);
            if std::mem::replace(&mut entry.facts[position], joined) != joined {
                self.pending.add(block);
            }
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
        let (blocks, body) = (self.blocks, self.verifier.body);
        let Block { start, ref carried, ref protecting, follows_throw, .. } = blocks[index];
        self.in_use.drain(..).for_each(|slot| self.verifier.facts[slot] = Fact::UNWRITTEN);
        self.in_use.extend_from_slice(carried);
        self.forget_locals();
        let entry = self.entries[index].as_ref().expect("a pending block has been reached");
        let is_filtered = protecting.iter().any(|&index| matches!(body.handlers[index].kind, HandlerKind::Filter(_)));
        for (&slot, &fact) in carried.iter().zip(&entry.facts).chain(&entry.locals) {
            self.verifier.facts[slot] = fact;
        }
        self.weakened.extend(entry.locals.keys());
        (self.verifier.in_filter, self.verifier.is_filtered) = (entry.in_filter, is_filtered);
        if follows_throw || is_filtered {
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
        let (blocks, in_filter, body) = (self.blocks, self.verifier.in_filter, self.verifier.body);
        let Block { start, end, ref protecting, .. } = blocks[index];
        for at in start..end {
            self.spend(1 + protecting.len())?;
            let goes_on = self.step(at, end)?;
            while let Some(slot) = self.verifier.changed.pop() {
                if slot < body.registers.len() {
                    self.in_use.push(slot);
                    // A register is written last, so only a later instruction can show it to a handler.
                    if at + 1 < end {
                        protecting.iter().for_each(|&index| self.update_handler(index, slot));
                    }
                } else if self.verifier.declared[slot].1.holds_byrefs() {
                    self.note_local_write(slot, protecting)?;
                }
            }
            if !goes_on {
                return Ok(());
            }
            let mut outcome = Ok(());
            body.code[at as usize].for_each_target(|target| {
                if outcome.is_ok() {
                    outcome = self.reach(target, in_filter, |_, fact| fact);
                }
            });
            outcome?;
        }
        if body.code[end as usize - 1].ends() { Ok(()) } else { self.reach(Label(end), in_filter, |_, fact| fact) }
    }

    fn note_local_write(&mut self, slot: Slot, protecting: &[usize]) -> Checked {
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

    /// Gives false if the instruction needs something missing, and so never goes on to the `end` of its block.
    fn step(&mut self, at: u32, end: u32) -> Checked<bool> {
        let instr = &self.verifier.body.code[at as usize];
        self.verifier.at = at;
        let Err(fault) = self.verifier.instruction(instr) else { return Ok(true) };
        match self.verifier.excuse(fault, end) {
            Ok(()) => Ok(false),
            Err(fault) => Err(at_instruction(fault, at, instr)),
        }
    }

    /// Code that never runs is lowered all the same, so its operands too must be of the right sorts.
    fn check_unreached(&mut self) -> Checked {
        for (index, block) in self.blocks.iter().enumerate() {
            if self.entries[index].is_some() {
                continue;
            }
            self.forget_locals();
            let written = self.verifier.changed.drain(..).filter(|&slot| slot >= self.verifier.body.registers.len());
            written.chain(block.carried.iter().copied()).for_each(|slot| self.verifier.facts[slot] = Fact::ZERO);
            for at in block.start..block.end {
                self.verifier.in_filter = matches!(self.verifier.body.code[at as usize], Instr::EndFilter { .. });
                if !self.step(at, block.end)? {
                    break;
                }
            }
        }
        Ok(())
    }
}
