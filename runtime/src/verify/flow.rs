//! Carries facts along every path through a method, those into handlers and filters included, until they settle.

use std::collections::BTreeSet;

use interp_bytecode::{Handler, HandlerKind, Instr, Label, Primitive};

use super::blocks::{self, Block, block_at};
use super::operands::Sort;
use super::{Checked, Fact, Slot, Verifier, reject, require};
use crate::{Fault, FaultKind};

/// The most steps that verifying one method may take. A step is one fact copied or merged.
const MAX_EFFORT: usize = 1 << 26;

/// What is known where a block starts.
struct Entry {
    /// One for each carried slot.
    facts: Box<[Fact]>,
    in_filter: bool,
}

struct Flow<'v, 'a> {
    verifier: &'v mut Verifier<'a>,
    blocks: &'v [Block],
    /// The registers whose facts are not `UNWRITTEN`, and perhaps others.
    in_use: Vec<Slot>,
    entries: Vec<Option<Entry>>,
    /// Taking the first block each time finishes a loop before the code that follows it.
    pending: BTreeSet<usize>,
    /// For each handler, the exception that it receives.
    exceptions: Vec<Fact>,
    /// For each local, all that filters write to it. They run between a throw and any handler.
    filter_writes: Vec<Option<Fact>>,
    effort: usize,
}

pub(super) fn run(verifier: &mut Verifier) -> Checked {
    let (registers, slots) = (verifier.body.registers.len(), verifier.declared.len());
    let locals: Vec<_> = (registers..slots).filter(|&slot| verifier.declared[slot].1.holds_byrefs()).collect();
    let (blocks, effort) = blocks::split(verifier.body, &locals, MAX_EFFORT).ok_or_else(too_much_effort)?;
    let handlers = verifier.body.handlers.iter().enumerate();
    let exceptions = handlers
        .map(|(index, handler)| {
            caught_by(verifier, handler).map_err(|fault| located(fault, format!("handler {index}")))
        })
        .collect::<Checked<_>>()?;
    let mut flow = Flow {
        blocks: &blocks,
        in_use: (0..registers).collect(),
        entries: blocks.iter().map(|_| None).collect(),
        filter_writes: vec![None; slots],
        pending: BTreeSet::new(),
        effort,
        verifier,
        exceptions,
    };
    flow.reach(Label(0), false, |_, fact| fact)?;
    while let Some(block) = flow.pending.pop_first() {
        flow.follow(block)?;
    }
    flow.check_unreached()
}

fn located(fault: Fault, place: String) -> Fault {
    if fault.kind == FaultKind::Verification { fault.kind.with(format!("{place}: {fault}")) } else { fault }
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
                require!(verifier.is_subtype(class, caught)?, "it catches {class}, which is not an exception");
                caught = class;
            }
        }
        HandlerKind::Fault { state } => verifier.expect_sort(state, Sort::I32)?,
        HandlerKind::Filter(_) => {}
    }
    Ok(verifier.instance_of(caught))
}

impl Flow<'_, '_> {
    fn spend(&mut self, steps: usize) -> Checked {
        self.effort += steps;
        let effort = self.effort + self.verifier.class_sets.effort + self.verifier.variable_sets.effort;
        if effort <= MAX_EFFORT { Ok(()) } else { Err(too_much_effort()) }
    }

    /// Takes an edge to a label. `seen` gives a slot's fact as it arrives there.
    fn reach(&mut self, label: Label, in_filter: bool, seen: impl Fn(Slot, Fact) -> Fact) -> Checked {
        let (blocks, block) = (self.blocks, block_at(self.blocks, label));
        let carried = &blocks[block].carried;
        self.spend(carried.len() + 1)?;
        let Some(entry) = &mut self.entries[block] else {
            let facts = carried.iter().map(|&slot| seen(slot, self.verifier.facts[slot])).collect();
            self.entries[block] = Some(Entry { facts, in_filter });
            self.pending.insert(block);
            return Ok(());
        };
        require!(entry.in_filter == in_filter, "instruction {} is reached both inside and outside a filter", label.0);
        let mut has_weakened = false;
        for (known, &slot) in entry.facts.iter_mut().zip(carried) {
            let joined = self.verifier.join(*known, seen(slot, self.verifier.facts[slot]));
            has_weakened |= std::mem::replace(known, joined) != joined;
        }
        self.pending.extend(has_weakened.then_some(block));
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
        if let Some(entry) = self.entries[block].as_mut().filter(|_| slot != handler.exception.0 as usize)
            && let Ok(position) = self.blocks[block].carried.binary_search(&slot)
        {
            let joined = self.verifier.join(entry.facts[position], self.verifier.facts[slot]);
            self.pending.extend((std::mem::replace(&mut entry.facts[position], joined) != joined).then_some(block));
        }
    }

    /// Has every handler and filter verified again if a filter leaves something new in a local.
    fn note_filter_write(&mut self, slot: Slot) {
        let (known, written) = (self.filter_writes[slot], self.verifier.facts[slot]);
        self.filter_writes[slot] = Some(self.verifier.join(known.unwrap_or(written), written));
        if self.filter_writes[slot] != known {
            self.pending.extend((0..self.entries.len()).filter(|&block| self.entries[block].is_some()));
        }
    }

    /// Loads what is known at the start of a block.
    fn enter(&mut self, index: usize) -> Checked {
        let (blocks, body) = (self.blocks, self.verifier.body);
        let Block { start, ref carried, ref protecting, follows_throw, .. } = blocks[index];
        self.spend(carried.len() + protecting.len())?;
        self.in_use.drain(..).for_each(|slot| self.verifier.facts[slot] = Fact::UNWRITTEN);
        self.in_use.extend(carried.iter().take_while(|&&slot| slot < body.registers.len()));
        let entry = self.entries[index].as_ref().expect("a pending block has been reached");
        let is_filtered = protecting.iter().any(|&index| matches!(body.handlers[index].kind, HandlerKind::Filter(_)));
        for (&slot, &fact) in carried.iter().zip(&entry.facts) {
            let written = self.filter_writes[slot].filter(|_| follows_throw || is_filtered);
            self.verifier.facts[slot] = self.verifier.join(fact, written.unwrap_or(fact));
        }
        (self.verifier.in_filter, self.verifier.is_filtered) = (entry.in_filter, is_filtered);
        if entry.in_filter && !protecting.is_empty() {
            reject!("instruction {start}: a handler protects the code of a filter");
        }
        protecting.iter().try_for_each(|&index| self.reach_handler(index))
    }

    fn follow(&mut self, index: usize) -> Checked {
        self.enter(index)?;
        let (blocks, in_filter, body) = (self.blocks, self.verifier.in_filter, self.verifier.body);
        let Block { start, end, ref carried, ref protecting, .. } = blocks[index];
        for at in start..end {
            self.spend(1 + protecting.len())?;
            self.step(at)?;
            while let Some(slot) = self.verifier.changed.pop() {
                if slot < body.registers.len() {
                    self.in_use.push(slot);
                    // A register is written last, so only a later instruction can show it to a handler.
                    protecting.iter().filter(|_| at + 1 < end).for_each(|&index| self.update_handler(index, slot));
                } else if carried.binary_search(&slot).is_err() {
                    continue;
                } else if in_filter {
                    self.note_filter_write(slot);
                } else {
                    // A call may yet return after a filter has run, if a `finally` block replaces the exception.
                    if let Some(written) = self.filter_writes[slot].filter(|_| self.verifier.is_filtered) {
                        self.verifier.facts[slot] = self.verifier.join(self.verifier.facts[slot], written);
                    }
                    protecting.iter().try_for_each(|&index| self.reach_handler(index))?;
                }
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

    fn step(&mut self, at: u32) -> Checked {
        let instr = &self.verifier.body.code[at as usize];
        self.verifier
            .instruction(instr)
            .map_err(|fault| located(fault, format!("instruction {at} ({})", instr.mnemonic())))
    }

    /// Code that never runs is lowered all the same, so its operands too must be of the right sorts.
    fn check_unreached(&mut self) -> Checked {
        for (index, block) in self.blocks.iter().enumerate() {
            if self.entries[index].is_some() {
                continue;
            }
            block.carried.iter().for_each(|&slot| self.verifier.facts[slot] = Fact::ZERO);
            for at in block.start..block.end {
                self.verifier.in_filter = matches!(self.verifier.body.code[at as usize], Instr::EndFilter { .. });
                self.step(at)?;
            }
        }
        Ok(())
    }
}
