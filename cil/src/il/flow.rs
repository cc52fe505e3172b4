//! Follows values over the evaluation stack: which operation takes each one, and which differ where paths meet.
//!
//! It makes one forward pass, and takes the stack to be empty wherever only backward jumps arrive. A method of which
//! that is not true seems unbalanced, and is [reordered](super::reorder).

use super::{IlOp, Method};
use crate::error::{CilError, Result, malformed};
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

struct Tracer<'m> {
    joins: &'m mut [Option<Join>],
    /// The stack that the first path brought to each join.
    arrivals: Vec<Option<Vec<Origin>>>,
    fates: Vec<Fate>,
}

/// Fills in the method's joins, and gives each operation's fate.
pub(super) fn trace(method: &mut Method, importer: &Importer) -> Result<Vec<Fate>> {
    let count = method.ops.len();
    let merged_at = |at: usize| (count + at) as Origin;
    let mut tracer = Tracer { joins: &mut method.joins, arrivals: vec![None; count], fates: vec![Fate::Unused; count] };
    for clause in method.clauses.iter().filter(|clause| clause.catches()) {
        clause.entries().try_for_each(|entry| tracer.arrive(entry, &[merged_at(entry)], false))?;
    }
    let mut stack = Vec::with_capacity(8);
    let mut falls_in = true;
    for (at, op) in method.ops.iter().enumerate() {
        if tracer.joins[at].is_some() {
            if falls_in || tracer.arrivals[at].is_none() {
                importer.allowance().spend(stack.len())?;
                tracer.arrive(at, &stack, false)?;
            }
            let shared = tracer.joins[at].map_or(0, |join| join.shared as usize);
            stack.clear();
            stack.extend(tracer.arrivals[at].iter().flatten());
            stack[shared..].fill(merged_at(at));
        }
        let (pops, pushes) = op.stack_effect(importer);
        let kept = stack.len().checked_sub(pops).ok_or(UNBALANCED)?;
        for (position, origin) in stack.drain(kept..).enumerate() {
            if let Some(fate) = tracer.fates.get_mut(origin as usize) {
                *fate =
                    if *fate == Fate::Unused && position == 0 { Fate::FirstOperand(at as u32) } else { Fate::Other };
            }
        }
        // A copy of a variable's address could go anywhere.
        if let (IlOp::Dup, Some(&copied)) = (op, stack.last())
            && let Some(IlOp::VarAddr(_)) = method.ops.get(copied as usize)
        {
            tracer.fates[copied as usize] = Fate::Other;
        }
        if pushes {
            stack.push(at as Origin);
        }
        if matches!(op, IlOp::Leave(_)) {
            stack.clear();
        }
        falls_in = op.falls_through();
        for &target in op.targets() {
            importer.allowance().spend(stack.len())?;
            tracer.arrive(target as usize, &stack, falls_in)?;
        }
        if !falls_in {
            stack.clear();
        }
    }
    Ok(tracer.fates)
}

pub const UNBALANCED: CilError = malformed("method code, whose stack does not balance");

impl Tracer<'_> {
    fn arrive(&mut self, at: usize, stack: &[Origin], conditional: bool) -> Result<()> {
        let join = self.joins[at].get_or_insert_default();
        let Some(first) = &self.arrivals[at] else {
            *join = Join { shared: stack.len() as u32, conditional };
            self.arrivals[at] = Some(stack.to_vec());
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
