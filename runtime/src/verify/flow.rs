//! Carries facts along every path through a method, those into handlers and filters included, until they settle.
//!
//! A block runs from one label to the next, past any conditional branches. Only the slots that some block reads
//! before it writes them are kept between blocks.

use std::collections::BTreeSet;

use interp_bytecode::{Handler, HandlerKind, Instr, Label, Primitive};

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
    /// Where each block starts, and then where the code ends.
    starts: Vec<u32>,
    /// Sorted.
    carried: Vec<Slot>,
    entries: Vec<Option<Entry>>,
    /// Taking the first block each time finishes a loop before the code that follows it.
    pending: BTreeSet<usize>,
    /// For each handler, the exception that it receives.
    exceptions: Vec<Fact>,
    /// For each carried local, all that filters write to it. They run between a throw and any handler.
    filter_writes: Vec<Option<Fact>>,
    effort: usize,
}

pub(super) fn run(verifier: &mut Verifier) -> Checked {
    let starts = block_starts(verifier);
    let carried = carried_slots(verifier, &starts);
    let handlers = verifier.body.handlers.iter().enumerate();
    let exceptions = handlers
        .map(|(index, handler)| {
            caught_by(verifier, handler).map_err(|fault| located(fault, format!("handler {index}")))
        })
        .collect::<Checked<_>>()?;
    let mut flow = Flow {
        entries: starts.iter().skip(1).map(|_| None).collect(),
        filter_writes: vec![None; carried.len()],
        pending: BTreeSet::new(),
        effort: 0,
        verifier,
        starts,
        carried,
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

/// The same handlers protect the whole of a block.
fn block_starts(verifier: &Verifier) -> Vec<u32> {
    let mut starts = vec![0];
    for (next, instr) in (1..).zip(&verifier.body.code) {
        instr.for_each_target(|target| starts.push(target.0));
        starts.extend(instr.ends().then_some(next));
    }
    for handler in &verifier.body.handlers {
        starts.extend([handler.start.0, handler.end.0, handler.target.0]);
        if let HandlerKind::Filter(start) = handler.kind {
            starts.push(start.0);
        }
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn carried_slots(verifier: &Verifier, starts: &[u32]) -> Vec<Slot> {
    let registers = verifier.body.registers.len();
    let (mut is_carried, mut last_writer) = (vec![false; registers], vec![usize::MAX; registers]);
    for (block, range) in starts.windows(2).enumerate() {
        for instr in &verifier.body.code[range[0] as usize..range[1] as usize] {
            instr.for_each_use(|reg| is_carried[reg.0 as usize] |= last_writer[reg.0 as usize] != block);
            if let Some(reg) = instr.def() {
                last_writer[reg.0 as usize] = block;
            }
        }
    }
    let locals = (registers..verifier.declared.len()).filter(|&slot| verifier.declared[slot].1.holds_byrefs());
    (0..registers).filter(|&slot| is_carried[slot]).chain(locals).collect()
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
        require!(effort <= MAX_EFFORT, "the method passes the verifier's limit of {MAX_EFFORT} steps");
        Ok(())
    }

    fn block_at(&self, label: Label) -> usize {
        self.starts.partition_point(|&start| start < label.0)
    }

    /// Takes an edge to a label. `seen` gives a slot's fact as it arrives there.
    fn reach(&mut self, label: Label, in_filter: bool, seen: impl Fn(Slot, Fact) -> Fact) -> Checked {
        self.spend(self.carried.len() + 1)?;
        let block = self.block_at(label);
        let Some(entry) = &mut self.entries[block] else {
            let facts = self.carried.iter().map(|&slot| seen(slot, self.verifier.facts[slot])).collect();
            self.entries[block] = Some(Entry { facts, in_filter });
            self.pending.insert(block);
            return Ok(());
        };
        require!(entry.in_filter == in_filter, "instruction {} is reached both inside and outside a filter", label.0);
        let mut has_weakened = false;
        for (known, &slot) in entry.facts.iter_mut().zip(&self.carried) {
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
    fn update_handler(&mut self, index: usize, position: usize) {
        let (handler, slot) = (&self.verifier.body.handlers[index], self.carried[position]);
        let block = self.block_at(handler.target);
        if let Some(entry) = self.entries[block].as_mut().filter(|_| slot != handler.exception.0 as usize) {
            let joined = self.verifier.join(entry.facts[position], self.verifier.facts[slot]);
            self.pending.extend((std::mem::replace(&mut entry.facts[position], joined) != joined).then_some(block));
        }
    }

    /// Has every handler and filter verified again if a filter leaves something new in a local.
    fn note_filter_write(&mut self, position: usize) {
        let (known, written) = (self.filter_writes[position], self.verifier.facts[self.carried[position]]);
        self.filter_writes[position] = Some(self.verifier.join(known.unwrap_or(written), written));
        if self.filter_writes[position] != known {
            self.pending.extend((0..self.entries.len()).filter(|&block| self.entries[block].is_some()));
        }
    }

    /// Loads what is known at the start of a block, and gives the handlers that protect it.
    fn enter(&mut self, block: usize) -> Checked<Vec<usize>> {
        let (handlers, start) = (&self.verifier.body.handlers, Label(self.starts[block]));
        self.spend(self.carried.len() + handlers.len())?;
        let entry = self.entries[block].as_ref().expect("a pending block has been reached");
        let protects = |&index: &usize| (handlers[index].start..handlers[index].end).contains(&start);
        let protecting: Vec<_> = (0..handlers.len()).filter(protects).collect();
        let is_filtered = protecting.iter().any(|&index| matches!(handlers[index].kind, HandlerKind::Filter(_)));
        let follows_throw = handlers.iter().any(|h| h.target == start || h.kind == HandlerKind::Filter(start));
        for ((&slot, &fact), &written) in self.carried.iter().zip(&entry.facts).zip(&self.filter_writes) {
            let written = written.filter(|_| follows_throw || is_filtered);
            self.verifier.facts[slot] = self.verifier.join(fact, written.unwrap_or(fact));
        }
        (self.verifier.in_filter, self.verifier.is_filtered) = (entry.in_filter, is_filtered);
        if entry.in_filter && !protecting.is_empty() {
            reject!("instruction {}: a handler protects the code of a filter", start.0);
        }
        protecting.iter().try_for_each(|&index| self.reach_handler(index))?;
        Ok(protecting)
    }

    fn follow(&mut self, block: usize) -> Checked {
        let protecting = self.enter(block)?;
        let (end, in_filter, body) = (self.starts[block + 1], self.verifier.in_filter, self.verifier.body);
        for at in self.starts[block]..end {
            self.spend(1 + protecting.len())?;
            self.step(at)?;
            while let Some(slot) = self.verifier.changed.pop() {
                let Ok(position) = self.carried.binary_search(&slot) else { continue };
                if slot < body.registers.len() {
                    // A register is written last, so only a later instruction can show it to a handler.
                    protecting.iter().filter(|_| at + 1 < end).for_each(|&index| self.update_handler(index, position));
                } else if in_filter {
                    self.note_filter_write(position);
                } else {
                    // A call may yet return after a filter has run, if a `finally` block replaces the exception.
                    if let Some(written) = self.filter_writes[position].filter(|_| self.verifier.is_filtered) {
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
        for block in 0..self.entries.len() {
            if self.entries[block].is_some() {
                continue;
            }
            self.spend(self.carried.len())?;
            self.carried.iter().for_each(|&slot| self.verifier.facts[slot] = Fact::ZERO);
            for at in self.starts[block]..self.starts[block + 1] {
                self.verifier.in_filter = matches!(self.verifier.body.code[at as usize], Instr::EndFilter { .. });
                self.step(at)?;
            }
        }
        Ok(())
    }
}
