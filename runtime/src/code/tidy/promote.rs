//! Turns each local whose address is no longer taken into registers.

use crate::Runtime;
use crate::code::effects::Memory;
use crate::code::{Draft, Local, Op, Reg};
use crate::world::{Access, Leaf};

/// A larger struct is cheaper to clear in memory.
const MAX_LEAVES: usize = 8;

#[derive(Clone, Copy)]
enum Home {
    /// The local's new index.
    Memory(u32),
    Registers(Reg, &'static [Leaf]),
}

/// Gives whether any local was promoted.
pub(super) fn promote(runtime: &Runtime, code: &mut Draft) -> bool {
    if code.locals.is_empty() {
        return false;
    }
    let candidates = candidates(runtime, code);
    if candidates.iter().all(Option::is_none) {
        return false;
    }
    code.locals_size = 0;
    let homes: Vec<_> = std::mem::take(&mut code.locals)
        .into_iter()
        .zip(candidates)
        .map(|(local, leaves)| house(code, local, leaves))
        .collect();
    let zeros = |first, leaves: &[Leaf]| (first..first + leaves.len() as Reg).map(|dst| Op::Const { dst, bits: 0 });
    let promoted = homes.iter().filter_map(|&home| match home {
        Home::Registers(first, leaves) => Some(zeros(first, leaves)),
        Home::Memory(_) => None,
    });
    super::rewrite(code, promoted.flatten().collect(), |code, _, mut op| {
        let (Op::LoadLocal { local, .. }
        | Op::StoreLocal { local, .. }
        | Op::LocalAddr { local, .. }
        | Op::LocalRoom { local, .. }
        | Op::ClearLocal { local }) = &mut op
        else {
            return code.ops.push(op);
        };
        let (first, leaves) = match homes[*local as usize] {
            Home::Registers(first, leaves) => (first, leaves),
            Home::Memory(index) => {
                *local = index;
                return code.ops.push(op);
            }
        };
        let register = |offset, access| first + leaf_at(leaves, offset, access).expect("every access was checked");
        match op {
            Op::LoadLocal { dst, offset, access, .. } => code.ops.push(Op::Move { dst, src: register(offset, access) }),
            Op::StoreLocal { src, offset, access, .. } => {
                code.ops.push(Op::Move { dst: register(offset, access), src })
            }
            _ => code.ops.extend(zeros(first, leaves)),
        }
    });
    true
}

/// For each local, its leaves if it can be promoted.
fn candidates(runtime: &Runtime, code: &Draft) -> Vec<Option<&'static [Leaf]>> {
    let leaves_of = |local: &Local| {
        let layout =
            runtime.layout(local.class).ok().filter(|layout| layout.split_by_field && !code.listing().has_filter())?;
        // A store to a narrower field truncates, which a move does not.
        let fits = layout.leaves.len() <= MAX_LEAVES && layout.leaves.iter().all(|leaf| leaf.access.scalar.size() >= 4);
        fits.then_some(&layout.leaves[..])
    };
    let mut candidates: Vec<_> = code.locals.iter().map(leaves_of).collect();
    for op in &code.ops {
        let Memory::Local(local, _) = op.effects().memory else { continue };
        match *op {
            Op::LoadLocal { offset, access, .. } | Op::StoreLocal { offset, access, .. } => {
                candidates[local as usize].take_if(|leaves| leaf_at(leaves, offset, access).is_none());
            }
            Op::ClearLocal { .. } => {}
            _ => candidates[local as usize] = None,
        }
    }
    candidates
}

fn leaf_at(leaves: &[Leaf], offset: u32, access: &Access) -> Option<Reg> {
    leaves
        .iter()
        .position(|leaf| (leaf.offset, leaf.access.scalar) == (offset, access.scalar))
        .map(|index| index as Reg)
}

fn house(code: &mut Draft, local: Local, leaves: Option<&'static [Leaf]>) -> Home {
    let Some(leaves) = leaves else {
        code.locals.push(Local { offset: code.locals_size, ..local });
        code.locals_size += local.size;
        return Home::Memory(code.locals.len() as u32 - 1);
    };
    let first = code.registers.len() as Reg;
    code.registers.extend(leaves.iter().map(|leaf| leaf.access.scalar.kind()));
    Home::Registers(first, leaves)
}
