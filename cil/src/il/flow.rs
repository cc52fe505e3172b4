//! Follows values over the evaluation stack: which operation takes each one, and which differ where paths meet.
//!
//! It makes one forward pass, and takes the stack to be empty wherever only backward jumps arrive. A method of which
//! that is not true seems unbalanced, and is [reordered](super::reorder).

use bumpalo::Bump;

use super::{IlOp, Method};
use crate::error::{Error, Result, malformed};
use crate::import::Importer;

/// What the paths into one operation have in common.
#[derive(Clone, Copy, Default)]
pub struct Join {
    /// How many entries at the bottom of the stack are the same value on every path.
    pub shared: u32,
    /// Some path comes from a branch that may go elsewhere.
    pub conditional: bool,
}

/// What becomes of the value that an operation pushes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Unused,
    /// Only this operation takes it, as its first operand.
    FirstOperand(u32),
    Other,
}

/// A stack entry: the index of the operation that pushed it, or, past those, a join where it merged.
type Origin = u32;

struct Tracer<'t, 'm> {
    scratch: &'m Bump,
    joins: &'t mut [Option<Join>],
    /// The stack that the first path brought to each join.
    arrivals: &'m mut [Option<&'m [Origin]>],
    fates: &'m mut [Fate],
}

/// Fills in the method's joins. Gives each operation's fate, if it has any that need to know.
pub(super) fn trace<'m>(method: &mut Method<'m>, importer: &Importer) -> Result<&'m [Fate]> {
    let (ops, scratch) = (&method.ops[..], method.scratch);
    let merged_at = |at: usize| (ops.len() + at) as Origin;
    let needs_fates = method.features.var_addr || method.features.stack_alloc;
    let mut tracer = Tracer {
        scratch,
        joins: &mut method.joins[..ops.len()],
        arrivals: scratch.alloc_slice_fill_copy(ops.len(), None),
        fates: scratch.alloc_slice_fill_copy(if needs_fates { ops.len() } else { 0 }, Fate::Unused),
    };
    for clause in method.clauses.iter().filter(|clause| clause.catches()) {
        clause.entries().try_for_each(|entry| tracer.arrive(entry, &[merged_at(entry)], false))?;
    }
    // A handler starts with one entry, and no operation adds more than one.
    let (stack, mut depth) = (scratch.alloc_slice_fill_copy(ops.len() + 2, 0), 0);
    let mut falls_in = true;
    for (at, op) in ops.iter().enumerate() {
        if tracer.joins[at].is_some() {
            if falls_in || tracer.arrivals[at].is_none() {
                importer.allowance().spend(depth)?;
                tracer.arrive(at, &stack[..depth], false)?;
            }
            let first = tracer.arrivals[at].unwrap_or_default();
            let shared = tracer.joins[at].map_or(0, |join| join.shared as usize);
            for (slot, &origin) in first.iter().enumerate() {
                stack[slot] = if slot < shared { origin } else { merged_at(at) };
            }
            depth = first.len();
        }
        // Two in five are of these, which the rest of the loop would find only to push.
        if matches!(op, IlOp::GetVar(_) | IlOp::I32(_) | IlOp::VarAddr(_) | IlOp::Null) {
            stack[depth] = at as Origin;
            (depth, falls_in) = (depth + 1, true);
            continue;
        }
        let (pops, pushes) = op.stack_effect(importer);
        depth = depth.checked_sub(pops).ok_or(UNBALANCED)?;
        if needs_fates {
            tracer.take(&stack[depth..depth + pops], at);
            // A copy of a variable's address could go anywhere.
            if let (IlOp::Dup, Some(&copied)) = (op, stack[..depth].last())
                && let Some(IlOp::VarAddr(_)) = ops.get(copied as usize)
            {
                tracer.fates[copied as usize] = Fate::Other;
            }
        }
        if pushes {
            stack[depth] = at as Origin;
            (depth, falls_in) = (depth + 1, true);
            continue;
        }
        if matches!(op, IlOp::Leave(_)) {
            depth = 0;
        }
        falls_in = op.falls_through();
        for &target in op.targets() {
            importer.allowance().spend(depth)?;
            tracer.arrive(target as usize, &stack[..depth], falls_in)?;
        }
        if !falls_in {
            depth = 0;
        }
    }
    Ok(tracer.fates)
}

pub const UNBALANCED: Error = malformed!("method code, whose stack does not balance");

impl Tracer<'_, '_> {
    /// Notes the operands of the operation `at`.
    fn take(&mut self, operands: &[Origin], at: usize) {
        for (position, &origin) in operands.iter().enumerate() {
            if let Some(fate) = self.fates.get_mut(origin as usize) {
                *fate =
                    if *fate == Fate::Unused && position == 0 { Fate::FirstOperand(at as u32) } else { Fate::Other };
            }
        }
    }

    fn arrive(&mut self, at: usize, stack: &[Origin], conditional: bool) -> Result<()> {
        let join = self.joins[at].get_or_insert_default();
        let Some(first) = self.arrivals[at] else {
            *join = Join { shared: stack.len() as u32, conditional };
            self.arrivals[at] = Some(if stack.is_empty() { &[] } else { self.scratch.alloc_slice_copy(stack) });
            return Ok(());
        };
        if first.len() != stack.len() {
            return Err(UNBALANCED);
        }
        let shared = first.iter().zip(stack).take_while(|(a, b)| a == b).count().min(join.shared as usize);
        *join = Join { shared: shared as u32, conditional: join.conditional || conditional };
        for &origin in first[shared..].iter().chain(&stack[shared..]) {
            if let Some(fate) = self.fates.get_mut(origin as usize) {
                *fate = Fate::Other;
            }
        }
        Ok(())
    }
}
