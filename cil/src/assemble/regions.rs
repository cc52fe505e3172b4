//! Flattens CIL's regions. Each `finally` block becomes a fault handler, plus a copy for each way out of its `try`.
//!
//! The normal copies stand where the block stood, so exactly the enclosing regions protect them.
//! The fault handlers go to the end of the method, out of the way.

use std::mem::{replace, take};
use std::ops::Range;

use hashbrown::HashMap;
use interp_bytecode::{HandlerKind, Instr, Label, Reg};

use super::{Guard, Listing, Place};
use crate::error::{BodyError, BodyResult, Result};
use crate::il::{BAD_REGIONS, ClauseKind, IlOp, Method};
use crate::metadata::Allowance;

/// How many CIL instructions the copies of one method's `finally` blocks may add up to.
/// A `finally` within a `finally` is copied with it, so the total can double at each level.
const MAX_COPIED: usize = 1 << 17;
const TOO_MANY_COPIES: BodyError = BodyError::Unsupported("finally blocks whose copies exceed 131,072 instructions");
/// How deep `finally` blocks may nest in one another, which bounds the recursion.
const MAX_NESTING: usize = 64;
const TOO_DEEP: BodyError = BodyError::Unsupported("finally blocks nested over 64 deep");

/// Which clauses one CIL operation stands in.
#[derive(Clone, Copy, Default)]
struct Enclosure {
    /// The innermost clause that protects it.
    clause: Option<u32>,
    /// The `finally` or fault clause whose handler starts here.
    handler_of: Option<u32>,
    /// The innermost `finally` or fault clause whose handler holds it.
    within: Option<u32>,
    in_filter: bool,
}

/// What a clause has in the copy of the code that is being written.
#[derive(Default)]
struct ClauseState {
    outer: Option<u32>,
    guard: Option<u32>,
    /// For each `leave` target beyond this `finally`: the label of the copy that goes on to it.
    exits: HashMap<u32, Label>,
    last_exit: Option<u32>,
}

/// One copy of the method or of a `finally` block. Its operations have a run of labels of their own.
struct Scope {
    range: Range<usize>,
    first_label: usize,
    section: usize,
    depth: usize,
}

#[derive(Default)]
struct Section {
    code: Vec<Instr>,
    places: Vec<Place>,
}

impl Section {
    fn push(&mut self, instr: Instr, place: Place) {
        self.code.push(instr);
        self.places.push(place);
    }
}

struct RegionWriter<'e> {
    method: &'e Method<'e>,
    code: Vec<Instr>,
    starts: &'e [u32],
    clause_registers: &'e [(Reg, Option<Reg>)],
    sites: Vec<Enclosure>,
    clauses: Vec<ClauseState>,
    /// The clauses that stand directly in each `finally` or fault handler, or in none. Outer ones come first.
    members: HashMap<Option<u32>, Vec<usize>>,
    /// The normal code, then each fault handler.
    sections: Vec<Section>,
    guards: Vec<Guard>,
    /// For each label: its section, and its position there.
    labels: Vec<Option<(u32, u32)>>,
    copied: usize,
}

pub(super) fn expand(
    method: &Method,
    code: Vec<Instr>,
    starts: &[u32],
    clause_registers: &[(Reg, Option<Reg>)],
    allowance: &Allowance,
) -> BodyResult<Listing> {
    let mut expander = RegionWriter {
        method,
        sections: vec![Section { code: Vec::with_capacity(code.len()), places: Vec::with_capacity(code.len()) }],
        code,
        starts,
        clause_registers,
        sites: vec![Enclosure::default(); method.ops.len()],
        clauses: method.clauses.iter().map(|_| ClauseState::default()).collect(),
        members: HashMap::new(),
        guards: Vec::new(),
        labels: Vec::new(),
        copied: 0,
    };
    expander.survey();
    let written = expander.write(0..method.ops.len(), None, 0, 0);
    allowance.spend(expander.copied)?;
    written.and_then(|_| expander.finish())
}

/// Most methods have none, so each instruction stays where it is.
pub(super) fn without_regions(code: Vec<Instr>, starts: &[u32], with_places: bool) -> Result<Listing> {
    let (count, mut is_bad) = (code.len() as u32, code.last().is_none_or(|last| !last.ends()));
    let mut listing = Listing { code, places: Vec::new(), guards: Vec::new() };
    listing.relabel(|label| {
        let position = starts.get(label.0 as usize).copied().unwrap_or(count);
        is_bad |= position == count;
        Label(position)
    });
    if with_places {
        for (origin, &end) in (0..).zip(&starts[1..]) {
            listing.places.resize(end as usize, Place { origin, guard: None });
        }
    }
    if is_bad { Err(BAD_REGIONS) } else { Ok(listing) }
}

impl RegionWriter<'_> {
    fn survey(&mut self) {
        for (index, clause) in self.method.clauses.iter().enumerate().rev() {
            let around = self.sites[clause.protected.start];
            self.clauses[index].outer = around.clause;
            self.members.entry(around.within).or_default().push(index);
            self.sites[clause.protected.clone()].iter_mut().for_each(|site| site.clause = Some(index as u32));
            self.sites[clause.filter().unwrap_or_default()].iter_mut().for_each(|site| site.in_filter = true);
            if !clause.catches() {
                self.sites[clause.handler.start].handler_of = Some(index as u32);
                self.sites[clause.handler.clone()].iter_mut().for_each(|site| site.within = Some(index as u32));
            }
        }
    }

    /// Writes one copy of the method, or of a `finally` block, and gives the label of its start.
    /// `ending` takes the place of `endfinally`.
    fn write(&mut self, range: Range<usize>, ending: Option<Instr>, section: usize, depth: usize) -> BodyResult<Label> {
        let scope = Scope { first_label: self.labels.len(), range: range.clone(), section, depth };
        self.labels.resize(self.labels.len() + range.len(), None);
        if depth > 0 {
            self.copied += range.len();
        }
        if self.copied > MAX_COPIED {
            return Err(TOO_MANY_COPIES);
        }
        if depth > MAX_NESTING {
            return Err(TOO_DEEP);
        }
        self.open_guards(&scope)?;
        let mut at = range.start;
        while at < range.end {
            let site = self.sites[at];
            if at != range.start
                && let Some(clause) = site.handler_of
            {
                at = self.write_finally(clause as usize, &scope)?;
                continue;
            }
            self.labels[scope.label(at)?.0 as usize] = Some((section as u32, self.sections[section].code.len() as u32));
            let guard = match site.clause {
                Some(clause) if !site.in_filter => self.clauses[clause as usize].guard,
                _ => None,
            };
            let place = Place { origin: at as u32, guard };
            let lowered = &mut self.code[self.starts[at] as usize..self.starts[at + 1] as usize];
            match self.method.ops[at] {
                IlOp::Leave(target) => {
                    debug_assert!(matches!(lowered, [Instr::Jump { .. }]), "this would drop {lowered:?}");
                    let target = self.route(site.clause, target, &scope)?;
                    self.sections[section].push(Instr::Jump { target }, place);
                }
                IlOp::EndFinally => {
                    debug_assert!(lowered.is_empty(), "this would drop {lowered:?}");
                    self.sections[section].push(ending.clone().ok_or(BAD_REGIONS)?, place);
                }
                _ => {
                    for lowered in lowered {
                        // Code outside every `finally` is written only once.
                        let mut instr = if depth == 0 { replace(lowered, Instr::Tail {}) } else { lowered.clone() };
                        for label in instr.targets_mut() {
                            *label = scope.label(label.0 as usize)?;
                        }
                        self.sections[section].push(instr, place);
                    }
                }
            }
            at += 1;
        }
        Ok(scope.label(range.start)?)
    }

    /// Gives each clause of this copy a new guard.
    fn open_guards(&mut self, scope: &Scope) -> BodyResult<()> {
        for &index in self.members.get(&self.sites[scope.range.start].within).into_iter().flatten() {
            let clause = &self.method.clauses[index];
            let (exception, state) = self.clause_registers[index];
            let kind = match clause.kind {
                ClauseKind::Catch(class) => HandlerKind::Catch(class),
                ClauseKind::Filter(start) => HandlerKind::Filter(scope.label(start)?),
                ClauseKind::Finally | ClauseKind::Fault => HandlerKind::Fault { state: state.ok_or(BAD_REGIONS)? },
            };
            let outer = self.clauses[index].outer.and_then(|outer| self.clauses[outer as usize].guard);
            self.clauses[index].guard = Some(self.guards.len() as u32);
            let target = scope.label(clause.handler.start)?;
            self.guards.push(Guard { outer, clause: index as u32, kind, target, exception, is_needed: false });
        }
        Ok(())
    }

    /// Writes every copy of a clause's handler, and gives the position after the handler.
    fn write_finally(&mut self, clause: usize, scope: &Scope) -> BodyResult<usize> {
        let handler = self.method.clauses[clause].handler.clone();
        if handler.end > scope.range.end {
            return Err(BAD_REGIONS.into());
        }
        let state = &mut self.clauses[clause];
        let (guard, outer, last_exit) = (state.guard.ok_or(BAD_REGIONS)? as usize, state.outer, state.last_exit.take());
        let mut exits: Vec<_> = take(&mut state.exits).into_iter().collect();
        // The `try` block falls into the copy for its last `leave`.
        exits.sort_unstable_by_key(|&(target, _)| (Some(target) != last_exit, target));
        for (target, label) in exits {
            let ending = Instr::Jump { target: self.route(outer, target, scope)? };
            let start = self.write(handler.clone(), Some(ending), scope.section, scope.depth + 1)?;
            self.labels[label.0 as usize] = self.labels[start.0 as usize];
        }
        if let Guard { kind: HandlerKind::Fault { state }, exception, .. } = self.guards[guard] {
            let (ending, section) = (Instr::Resume { exception, state }, self.sections.len());
            self.sections.push(Section::default());
            self.guards[guard].target = self.write(handler.clone(), Some(ending), section, scope.depth + 1)?;
        }
        Ok(handler.end)
    }

    /// Where a `leave` from within `clause` goes first: to the innermost `finally` that it crosses, or to its target.
    fn route(&mut self, mut clause: Option<u32>, target: u32, scope: &Scope) -> BodyResult<Label> {
        while let Some(index) = clause {
            let (definition, state) = (&self.method.clauses[index as usize], &mut self.clauses[index as usize]);
            if definition.protected.contains(&(target as usize)) {
                break;
            }
            if definition.kind == ClauseKind::Finally {
                state.last_exit = Some(target);
                return Ok(*state.exits.entry(target).or_insert_with(|| {
                    self.labels.push(None);
                    Label(self.labels.len() as u32 - 1)
                }));
            }
            clause = state.outer;
        }
        Ok(scope.label(target as usize)?)
    }

    fn finish(self) -> BodyResult<Listing> {
        let mut sections = self.sections.into_iter();
        let (Section { mut code, mut places }, mut section_starts) = (sections.next().unwrap_or_default(), vec![0]);
        for section in sections {
            section_starts.push(code.len() as u32);
            code.extend(section.code);
            places.extend(section.places);
        }
        let end = code.len() as u32;
        let mut listing = Listing { code, places, guards: self.guards };
        let mut is_bad = listing.code.last().is_none_or(|last| !last.ends());
        listing.relabel(|label| {
            let position =
                self.labels[label.0 as usize].map_or(end, |(section, at)| section_starts[section as usize] + at);
            is_bad |= position >= end;
            Label(position)
        });
        if is_bad { Err(BAD_REGIONS.into()) } else { Ok(listing) }
    }
}

impl Scope {
    fn label(&self, at: usize) -> Result<Label> {
        self.range.contains(&at).then(|| Label((self.first_label + at - self.range.start) as u32)).ok_or(BAD_REGIONS)
    }
}
