//! Removes the waste that lowering leaves, which the interpreter would otherwise run.

mod forward;
mod generics;
mod promote;
mod splice;

use super::effects::{Calls, Flow, Memory, OpEffects, Throws, Touch};
use super::{Code, HandlerKind, Liveness, Op, Pc, VariableSet, operands};
use crate::Runtime;

/// The passes over structs cost more than they save in a method that is larger than this.
const MAX_FORWARDED_OPS: usize = 2000;

/// `asks_about_types` says that the type arguments may have made some ops pointless.
pub(super) fn tidy(runtime: &Runtime, code: &mut Code, asks_about_types: bool) {
    if asks_about_types {
        generics::fold(runtime, code);
        retain(code, &reachable(code));
        remove_dead(code);
    }
    if code.ops.len() > MAX_FORWARDED_OPS {
        return;
    }
    let has_spliced = splice::splice(runtime, code);
    if has_spliced {
        retain(code, &reachable(code));
    }
    if forward::forward(runtime, code) || has_spliced {
        remove_dead(code);
    }
    if promote::promote(runtime, code) {
        forward::forward(runtime, code);
        remove_dead(code);
    }
}

fn entry_points(code: &Code) -> impl Iterator<Item = Pc> {
    let filter = |kind| if let HandlerKind::Filter(start) = kind { Some(start) } else { None };
    code.handlers.iter().flat_map(move |handler| [handler.target].into_iter().chain(filter(handler.kind))).chain([0])
}

fn reachable(code: &Code) -> Vec<bool> {
    let mut seen = vec![false; code.ops.len()];
    let mut pending: Vec<Pc> = entry_points(code).collect();
    while let Some(pc) = pending.pop() {
        for (op, seen) in code.ops.iter().zip(&mut seen).skip(pc as usize) {
            if std::mem::replace(seen, true) {
                break;
            }
            pending.extend_from_slice(op.targets());
            if !op.falls_through() {
                break;
            }
        }
    }
    seen
}

/// Looks only for what the other passes leave behind. Compilers emit little else that is dead.
fn remove_dead(code: &mut Code) {
    let liveness = Liveness::without(code, is_dead);
    let count = code.ops.len();
    let mut keep = vec![true; count];
    // For each op, the first that is kept from there on.
    let mut landing = vec![count as Pc; count + 1];
    for (pc, op) in code.ops.iter().enumerate().rev() {
        keep[pc] = match *op {
            Op::Jump { target } => target as usize <= pc || landing[target as usize] != landing[pc + 1],
            _ => !op.falls_through() || !is_dead(op, liveness.before(pc as Pc + 1)),
        };
        landing[pc] = if keep[pc] { pc as Pc } else { landing[pc + 1] };
    }
    let mut joins = vec![false; count + 1];
    let mut arrive = |target: Pc| joins[landing[target as usize] as usize] = true;
    entry_points(code).for_each(&mut arrive);
    for (op, _) in code.ops.iter().zip(&keep).filter(|&(_, &is_kept)| is_kept) {
        op.targets().iter().copied().for_each(&mut arrive);
    }
    write_in_place(code, &liveness, &joins, &mut keep);
    retain(code, &keep);
}

#[inline(always)]
fn is_dead(op: &Op, live_after: VariableSet) -> bool {
    match *op {
        Op::Move { dst, src } if dst == src => true,
        // No program counts on a box to run out of memory.
        Op::Box { dst, .. } => !live_after.has_register(dst),
        _ => !op.defs().any(|dst| live_after.has_register(dst)) && only_gives_a_value(op),
    }
}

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

/// Where a result is only moved on, writes it there in the first place.
fn write_in_place(code: &mut Code, liveness: &Liveness, joins: &[bool], keep: &mut [bool]) {
    let mut previous = None;
    for pc in 0..code.ops.len() {
        if keep[pc]
            && let Some(before) = previous.replace(pc)
            && let Op::Move { dst, src } = code.ops[pc]
            && !joins[pc]
            && code.registers[dst as usize] == code.registers[src as usize]
            && !liveness.before(pc as Pc + 1).has_register(src)
            && let Some(written) = operands::destination(&mut code.ops[before]).filter(|written| **written == src)
        {
            (*written, keep[pc], previous) = (dst, false, None);
        }
    }
}

/// What pointed at a removed op points at whatever comes next.
fn retain(code: &mut Code, keep: &[bool]) {
    if !keep.contains(&false) {
        return;
    }
    let (mut moved_to, mut count) = (Vec::with_capacity(keep.len() + 1), 0);
    for (pc, &is_kept) in keep.iter().enumerate() {
        moved_to.push(count as Pc);
        code.origins[count] = code.origins[pc];
        count += usize::from(is_kept);
    }
    moved_to.push(count as Pc);
    code.origins.truncate(count);
    let mut keep = keep.iter();
    code.ops.retain(|_| keep.next() == Some(&true));
    code.retarget(|pc| moved_to[pc as usize]);
}

/// Starts the ops again with `prologue`, and has `replace` add any number for each old one. What pointed at an old op
/// points at whatever comes next.
fn rewrite(code: &mut Code, prologue: Vec<Op>, mut replace: impl FnMut(&mut Code, usize, Op)) {
    let origins = std::mem::replace(&mut code.origins, vec![0; prologue.len()]);
    let ops = std::mem::replace(&mut code.ops, prologue);
    let room = ops.len() + ops.len() / 2;
    code.ops.reserve(room);
    code.origins.reserve(room);
    let mut moved_to = Vec::with_capacity(ops.len() + 1);
    for (pc, op) in ops.into_iter().enumerate() {
        moved_to.push(code.ops.len() as Pc);
        replace(code, pc, op);
        while code.origins.len() < code.ops.len() {
            code.origins.push(origins[pc]);
        }
    }
    moved_to.push(code.ops.len() as Pc);
    code.retarget(|pc| moved_to[pc as usize]);
}

impl Code {
    /// For each op, whether it can be reached other than from the one before.
    pub fn joins(&self) -> Vec<bool> {
        let mut is_join = vec![false; self.ops.len()];
        let targets = self.ops.iter().flat_map(Op::targets).copied();
        targets.chain(entry_points(self)).for_each(|pc| is_join[pc as usize] = true);
        is_join
    }

    pub(super) fn retarget(&mut self, new: impl Fn(Pc) -> Pc) {
        for op in &mut self.ops {
            op.targets_mut().iter_mut().for_each(|target| *target = new(*target));
        }
        self.move_handlers(new);
    }

    pub(super) fn move_handlers(&mut self, new: impl Fn(Pc) -> Pc) {
        self.coverage.take();
        for handler in &mut self.handlers {
            (handler.start, handler.end, handler.target) = (new(handler.start), new(handler.end), new(handler.target));
            if let HandlerKind::Filter(start) = &mut handler.kind {
                *start = new(*start);
            }
        }
    }
}
