//! Removes the waste that lowering leaves, which the interpreter would otherwise run.

mod dead;
mod forward;
mod generics;
mod promote;
mod splice;

use self::dead::remove_dead;
use super::{Draft, Op, Pc};
use crate::Runtime;

/// The passes over structs cost more than they save in a method that is larger than this.
const MAX_FORWARDED_OPS: usize = 2000;

/// `asks_about_types` says that the type arguments may have made some ops pointless.
pub(super) fn tidy(runtime: &Runtime, code: &mut Draft, asks_about_types: bool) {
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

fn reachable(code: &Draft) -> Vec<bool> {
    let mut seen = vec![false; code.ops.len()];
    let mut pending: Vec<Pc> = code.listing().entry_points().collect();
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

/// What pointed at a removed op points at whatever comes next.
fn retain(code: &mut Draft, keep: &[bool]) {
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
fn rewrite(code: &mut Draft, prologue: Vec<Op>, mut replace: impl FnMut(&mut Draft, usize, Op)) {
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
