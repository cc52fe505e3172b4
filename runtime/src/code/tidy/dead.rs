//! Removes the ops whose results nothing reads. It looks only for what the other passes leave behind, since compilers emit
//! little else that is dead.

use crate::code::effects::{Calls, Flow, Memory, OpEffects, Throws, Touch};
use crate::code::{Draft, Liveness, Op, Pc, VariableSet, operands};

pub(super) fn remove_dead(code: &mut Draft) {
    let mut keep = vec![true; code.ops.len()];
    // The moves whose source is not read again.
    let mut hands_over = vec![false; code.ops.len()];
    Liveness::walk_back(code.listing(), |pc, op, live_after| {
        keep[pc] = !is_dead(op, live_after);
        hands_over[pc] = matches!(*op, Op::Move { src, .. } if !live_after.has_register(src));
        keep[pc]
    });
    let joins = drop_idle_jumps(code, &mut keep);
    write_in_place(code, &hands_over, &joins, &mut keep);
    super::retain(code, &keep);
}

#[inline(always)]
fn is_dead(op: &Op, live_after: VariableSet) -> bool {
    match *op {
        Op::Move { dst, src } => dst == src || !live_after.has_register(dst),
        // No program counts on a box to run out of memory.
        Op::Box { dst, .. } => !live_after.has_register(dst),
        _ => only_gives_a_value(op) && !op.defs().any(|dst| live_after.has_register(dst)),
    }
}

#[inline(always)]
fn only_gives_a_value(op: &Op) -> bool {
    matches!(
        op.effects(),
        OpEffects {
            flow: Flow::Continues,
            throws: Throws::Never,
            memory: Memory::Nothing | Memory::Local(_, Touch::TakeAddress),
            calls: Calls::Nothing,
        }
    )
}

/// Drops each jump over nothing that is kept. Gives the ops that can then be reached other than from the one before.
fn drop_idle_jumps(code: &Draft, keep: &mut [bool]) -> Vec<bool> {
    let count = code.ops.len();
    // For each op, the first that is kept from there on.
    let mut landing = vec![count as Pc; count + 1];
    let mut targets = Vec::new();
    for (pc, op) in code.ops.iter().enumerate().rev() {
        match *op {
            Op::Jump { target } if target as usize > pc && landing[target as usize] == landing[pc + 1] => {
                keep[pc] = false
            }
            _ => op.targets().iter().for_each(|&target| targets.push(target)),
        }
        landing[pc] = if keep[pc] { pc as Pc } else { landing[pc + 1] };
    }
    let mut joins = vec![false; count + 1];
    for target in targets.into_iter().chain(code.listing().entry_points()) {
        joins[landing[target as usize] as usize] = true;
    }
    joins
}

/// Where a result is only moved on, writes it there in the first place.
fn write_in_place(code: &mut Draft, hands_over: &[bool], joins: &[bool], keep: &mut [bool]) {
    let mut previous = None;
    for pc in 0..code.ops.len() {
        if keep[pc]
            && let Some(before) = previous.replace(pc)
            && hands_over[pc]
            && !joins[pc]
            && let Op::Move { dst, src } = code.ops[pc]
            && code.registers[dst as usize] == code.registers[src as usize]
            && let Some(written) = operands::destination(&mut code.ops[before]).filter(|written| **written == src)
        {
            (*written, keep[pc], previous) = (dst, false, None);
        }
    }
}
