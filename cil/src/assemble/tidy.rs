//! Shortens chains of jumps, and removes unreachable code and jumps that go nowhere.

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
use interp_bytecode::{Instr, Label, Reg};

use super::Listing;
use crate::condition::negated;

/// How many jumps to follow, which also stops at an empty endless loop.
const MAX_HOPS: usize = 8;

pub(super) fn tidy(listing: &mut Listing, scratch: &Bump, is_float: impl Fn(Reg) -> bool) {
    let leaves_line = |instr: &Instr| instr.ends() || matches!(instr, Instr::Branch { .. } | Instr::Switch { .. });
    let is_straight = listing.code.iter().position(leaves_line) == Some(listing.code.len() - 1);
    if is_straight && listing.guards.is_empty() && !matches!(listing.code.last(), Some(Instr::Jump { .. })) {
        return;
    }
    let has_jumps = thread_jumps(&mut listing.code);
    let reach = reach(listing, scratch);
    if has_jumps {
        drop_jumps(&mut listing.code, reach.kept, reach.is_target, scratch, is_float);
    }
    if reach.kept.contains(&false) {
        compact(listing, reach.kept, scratch);
    }
}

/// Tells whether any plain jump is left.
fn thread_jumps(code: &mut [Instr]) -> bool {
    let mut has_jumps = false;
    for at in 0..code.len() {
        let (Instr::Jump { mut target } | Instr::Branch { mut target, .. }) = code[at] else { continue };
        for _ in 0..MAX_HOPS {
            let Instr::Jump { target: onward } = code[target.0 as usize] else { break };
            target = onward;
        }
        if let (Instr::Jump { .. }, &Instr::Return { value }) = (&code[at], &code[target.0 as usize]) {
            code[at] = Instr::Return { value };
        }
        code[at].targets_mut().fill(target);
        has_jumps |= matches!(code[at], Instr::Jump { .. });
    }
    has_jumps
}

struct Reach<'m> {
    kept: &'m mut [bool],
    is_target: &'m [bool],
}

/// Also marks the guards that are needed.
fn reach<'m>(listing: &mut Listing, scratch: &'m Bump) -> Reach<'m> {
    let Listing { code, places, guards } = listing;
    let kept = scratch.alloc_slice_fill_copy(code.len(), false);
    let is_target = scratch.alloc_slice_fill_copy(code.len(), false);
    let mut work = ScratchVec::with_capacity_in(16, scratch);
    work.push(Label(0));
    while let Some(start) = work.pop() {
        is_target[start.0 as usize] = true;
        for at in start.0 as usize..code.len() {
            if std::mem::replace(&mut kept[at], true) {
                break;
            }
            let instr = &code[at];
            instr.targets().iter().for_each(|&target| work.push(target));
            // A jump may yet be removed, so it does not keep a handler alive.
            if !guards.is_empty() && !matches!(instr, Instr::Jump { .. }) {
                let mut next = places[at].guard;
                while let Some(guard) = next.map(|index| &mut guards[index as usize]).filter(|guard| !guard.is_needed) {
                    guard.is_needed = true;
                    work.extend(guard.entries().map(|entry| *entry));
                    next = guard.outer;
                }
            }
            if instr.ends() {
                break;
            }
        }
    }
    Reach { kept, is_target }
}

/// Takes the jumps that are not needed out of `kept`.
fn drop_jumps(
    code: &mut [Instr],
    kept: &mut [bool],
    is_target: &[bool],
    scratch: &Bump,
    is_float: impl Fn(Reg) -> bool,
) {
    // For each position: the first instruction that is kept, from there on.
    let landing = scratch.alloc_slice_fill_copy(code.len() + 1, code.len());
    let mut next = code.len();
    for at in (0..code.len()).rev() {
        let lands_at = |target: Label, place: usize| target.0 as usize > at && landing[target.0 as usize] == place;
        match code[at] {
            _ if !kept[at] => {}
            Instr::Jump { target } if lands_at(target, next) => kept[at] = false,
            // A branch over a jump becomes the opposite branch.
            Instr::Branch { condition, lhs, rhs, target } if next == at + 1 && !is_target[next] => {
                if let Instr::Jump { target: far } = code[next]
                    && lands_at(target, landing[next + 1])
                {
                    code[at] = Instr::Branch { condition: negated(condition, is_float(lhs)), lhs, rhs, target: far };
                    kept[next] = false;
                }
            }
            _ => {}
        }
        if kept[at] {
            next = at;
        }
        landing[at] = next;
    }
}

fn compact(listing: &mut Listing, kept: &[bool], scratch: &Bump) {
    fn retain<T>(items: &mut Vec<T>, kept: &[bool]) {
        let mut kept = kept.iter();
        items.retain(|_| kept.next() == Some(&true));
    }
    let mut count = 0;
    let positions = scratch.alloc_slice_fill_iter(kept.iter().map(|&is_kept| {
        count += u32::from(is_kept);
        count - u32::from(is_kept)
    }));
    retain(&mut listing.code, kept);
    retain(&mut listing.places, kept);
    listing.relabel(|label| Label(positions[label.0 as usize]));
}
