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
    /// For each instruction, where in the CIL it came from, if that was asked for.
    pub offsets: Vec<u32>,
}

/// Instructions that each know their handlers, so that they can be moved and removed freely.
struct Listing {
    code: Vec<Instr>,
    /// One for each instruction, or none if there are no guards and no offsets are wanted.
    places: Vec<Place>,
    guards: Vec<Guard>,
}

#[derive(Clone, Copy, Default)]
struct Place {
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
        for instr in &mut self.code {
            instr.targets_mut().iter_mut().for_each(|label| *label = map(*label));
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
        for run in self.places.chunk_by(|a, b| a.guard == b.guard) {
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

pub fn assemble(method: &Method, lowered: Lowered, importer: &Importer, with_offsets: bool) -> BodyResult<Assembled> {
    let Lowered { registers, locals, mut prologue, code, starts, clause_registers, zeroed } = lowered;
    let (allowance, scratch) = (importer.allowance(), method.scratch);
    let mut listing = if method.clauses.is_empty() {
        regions::without_regions(code, starts, with_offsets)?
    } else {
        regions::expand(method, code, starts, &clause_registers, allowance)?
    };
    tidy::tidy(&mut listing, scratch, |reg| importer.kind(registers[reg.0 as usize]).is_float());

    let mut handlers = listing.handlers(allowance)?;
    if !zeroed.is_empty() {
        prologue.extend(zeroing::needed(&listing.code, &handlers, &zeroed, registers.len(), scratch));
    }
    if !prologue.is_empty() {
        let shift = prologue.len();
        listing.relabel(|label| Label(label.0 + shift as u32));
        if !listing.places.is_empty() {
            listing.places.splice(..0, std::iter::repeat_n(Place::default(), shift));
        }
        prologue.reserve_exact(listing.code.len());
        prologue.append(&mut listing.code);
        listing.code = prologue;
        handlers = listing.handlers(allowance)?;
    }
    let Listing { mut code, places, .. } = listing;
    // A generic method's body is kept.
    code.shrink_to_fit();
    let offset = |place: &Place| method.offsets[place.origin as usize];
    let offsets = if with_offsets { places.iter().map(offset).collect() } else { Vec::new() };
    Ok(Assembled { body: Body { registers, locals, code, handlers, lines: Vec::new() }, offsets })
}
