//! Turns lowered code into a finished body: copies `finally` blocks, tidies jumps, and builds the tables.

mod regions;
mod tidy;
mod zeroing;

use interp_bytecode::{Body, Handler, HandlerKind, Instr, Label, Reg};

use crate::error::{BodyResult, Result};
use crate::il::Method;
use crate::import::Importer;
use crate::lower::Lowered;
use crate::metadata::Allowance;

pub struct Assembled {
    /// It has no lines yet.
    pub body: Body,
    /// For each instruction, where in the CIL it came from.
    pub offsets: Vec<u32>,
}

/// Instructions that each know their handlers, so that they can be moved and removed freely.
struct Listing {
    code: Vec<Placed>,
    guards: Vec<Guard>,
}

struct Placed {
    instr: Instr,
    /// The CIL operation that it came from.
    origin: u32,
    /// The innermost guard.
    guard: Option<u32>,
}

/// One copy of an exception clause.
struct Guard {
    /// The next one to try.
    outer: Option<u32>,
    /// Orders the guards of one instruction, inner first.
    clause: u32,
    kind: HandlerKind,
    target: Label,
    exception: Reg,
    /// Something that it protects can throw.
    is_needed: bool,
}

impl Guard {
    fn entries(&mut self) -> impl Iterator<Item = &mut Label> {
        let filter = if let HandlerKind::Filter(entry) = &mut self.kind { Some(entry) } else { None };
        filter.into_iter().chain([&mut self.target])
    }
}

impl Listing {
    fn relabel(&mut self, mut map: impl FnMut(Label) -> Label) {
        for placed in &mut self.code {
            placed.instr.for_each_target_mut(|label| *label = map(*label));
        }
        for label in self.guards.iter_mut().flat_map(Guard::entries) {
            *label = map(*label);
        }
    }

    /// One entry for each run of instructions that a guard protects.
    fn handlers(&self, allowance: &Allowance) -> Result<Vec<Handler>> {
        if self.guards.is_empty() {
            return Ok(Vec::new());
        }
        let mut entries: Vec<(u32, Handler)> = Vec::new();
        let mut last_entry: Vec<Option<usize>> = vec![None; self.guards.len()];
        let mut start = 0;
        for run in self.code.chunk_by(|a, b| a.guard == b.guard) {
            let end = start + run.len() as u32;
            let mut next = run[0].guard;
            while let Some(index) = next {
                allowance.spend(run.len())?;
                let Guard { outer, clause, kind, target, exception, is_needed } = self.guards[index as usize];
                match last_entry[index as usize] {
                    Some(last) if entries[last].1.end == Label(start) => entries[last].1.end = Label(end),
                    _ if is_needed => {
                        last_entry[index as usize] = Some(entries.len());
                        entries
                            .push((clause, Handler { start: Label(start), end: Label(end), kind, target, exception }));
                    }
                    _ => {}
                }
                next = outer;
            }
            start = end;
        }
        entries.sort_by_key(|&(clause, _)| clause);
        Ok(entries.into_iter().map(|(_, handler)| handler).collect())
    }
}

pub fn assemble(method: &Method, lowered: Lowered, importer: &Importer) -> BodyResult<Assembled> {
    let Lowered { registers, locals, mut prologue, steps, starts, clause_registers, zeroed } = lowered;
    let allowance = importer.allowance();
    let mut listing = regions::expand(method, steps, &starts, &clause_registers, allowance)?;
    tidy::tidy(&mut listing, |reg| importer.kind(registers[reg.0 as usize]).is_float());

    let mut handlers = listing.handlers(allowance)?;
    prologue.extend(zeroing::needed(&listing.code, &handlers, &zeroed, registers.len()));
    if !prologue.is_empty() {
        let shift = prologue.len() as u32;
        listing.relabel(|label| Label(label.0 + shift));
        listing.code.splice(..0, prologue.into_iter().map(|instr| Placed { instr, origin: 0, guard: None }));
        handlers = listing.handlers(allowance)?;
    }
    let offsets = listing.code.iter().map(|placed| method.offsets[placed.origin as usize]).collect();
    let code = listing.code.into_iter().map(|placed| placed.instr).collect();
    Ok(Assembled { body: Body { registers, locals, code, handlers, lines: Vec::new() }, offsets })
}
