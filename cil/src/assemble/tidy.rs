//! Shortens chains of jumps, and removes unreachable code and jumps that go nowhere.

use interp_bytecode::{Instr, Label, Reg};

use super::{Listing, Placed};
use crate::condition::negated;

/// How many jumps to follow, which also stops at an empty endless loop.
const MAX_HOPS: usize = 8;

pub(super) fn tidy(listing: &mut Listing, is_float: impl Fn(Reg) -> bool) {
    let leaves_line =
        |placed: &Placed| placed.instr.ends() || matches!(placed.instr, Instr::Branch { .. } | Instr::Switch { .. });
    let is_straight = listing.code.iter().position(leaves_line) == Some(listing.code.len() - 1);
    if is_straight
        && listing.guards.is_empty()
        && !matches!(listing.code.last(), Some(Placed { instr: Instr::Jump { .. }, .. }))
    {
        return;
    }
    thread_jumps(listing);
    let Reach { mut kept, is_target } = reach(listing);
    let code = &mut listing.code;
    // For each position: the first instruction that is kept, from there on.
    let mut landing = vec![code.len(); code.len() + 1];
    for at in (0..code.len()).rev() {
        let next = landing[at + 1];
        let lands_at = |target: Label, place: usize| target.0 as usize > at && landing[target.0 as usize] == place;
        match code[at].instr {
            _ if !kept[at] => {}
            Instr::Jump { target } if lands_at(target, next) => kept[at] = false,
            // A branch over a jump becomes the opposite branch.
            Instr::Branch { condition, lhs, rhs, target } if next == at + 1 && !is_target[next] => {
                if let Instr::Jump { target: far } = code[next].instr
                    && lands_at(target, landing[next + 1])
                {
                    code[at].instr =
                        Instr::Branch { condition: negated(condition, is_float(lhs)), lhs, rhs, target: far };
                    kept[next] = false;
                }
            }
            _ => {}
        }
        landing[at] = if kept[at] { at } else { next };
    }
    if kept.contains(&false) {
        compact(listing, &kept);
    }
}

fn thread_jumps(listing: &mut Listing) {
    let code = &mut listing.code;
    for at in 0..code.len() {
        let (Instr::Jump { mut target } | Instr::Branch { mut target, .. }) = code[at].instr else { continue };
        for _ in 0..MAX_HOPS {
            let Instr::Jump { target: onward } = code[target.0 as usize].instr else { break };
            target = onward;
        }
        if let (Instr::Jump { .. }, &Instr::Return { value }) = (&code[at].instr, &code[target.0 as usize].instr) {
            code[at].instr = Instr::Return { value };
        }
        code[at].instr.for_each_target_mut(|label| *label = target);
    }
}

struct Reach {
    kept: Vec<bool>,
    is_target: Vec<bool>,
}

/// Also marks the guards that are needed.
fn reach(listing: &mut Listing) -> Reach {
    let mut kept = vec![false; listing.code.len()];
    let mut is_target = kept.clone();
    let mut work = vec![Label(0)];
    while let Some(Label(start)) = work.pop() {
        is_target[start as usize] = true;
        for (placed, kept) in listing.code.iter().zip(&mut kept).skip(start as usize) {
            if std::mem::replace(kept, true) {
                break;
            }
            placed.instr.for_each_target(|target| work.push(target));
            // A jump may yet be removed, so it does not keep a handler alive.
            let mut next = if matches!(placed.instr, Instr::Jump { .. }) { None } else { placed.guard };
            while let Some(guard) =
                next.map(|index| &mut listing.guards[index as usize]).filter(|guard| !guard.is_needed)
            {
                guard.is_needed = true;
                work.extend(guard.entries().map(|entry| *entry));
                next = guard.outer;
            }
            if placed.instr.ends() {
                break;
            }
        }
    }
    Reach { kept, is_target }
}

fn compact(listing: &mut Listing, kept: &[bool]) {
    let positions: Vec<u32> =
        kept.iter().scan(0, |count, &is_kept| Some(std::mem::replace(count, *count + u32::from(is_kept)))).collect();
    let mut kept = kept.iter();
    listing.code.retain(|_| kept.next() == Some(&true));
    listing.relabel(|label| Label(positions[label.0 as usize]));
}
