//! Saves jumps, once the blocks' order and moves are known: empty blocks are left out, and short ones are repeated.

use super::allocate::Allocation;
use super::function::MachineBlock;

/// A jump to a block of at most this many steps is replaced by a copy. That inverts loops, and shares no short tails.
const SHORT: usize = 3;
/// So is a jump that reaches a `switch` within this many steps. Each case then has its own prediction of the next.
const SHORT_DISPATCH: usize = 12;

/// One writing of a block's steps.
#[derive(Clone, Copy)]
pub struct Placement {
    pub block: usize,
    /// It is only fallen into. Jumps go to the original.
    pub is_copy: bool,
    pub starts_loop: bool,
}

pub struct AllocatedBlocks<'a> {
    pub blocks: &'a [MachineBlock],
    pub allocation: &'a Allocation,
}

impl AllocatedBlocks<'_> {
    /// The first block with something to do, from this one on.
    pub fn destination(&self, block: usize) -> usize {
        std::iter::successors(Some(block), |&block| self.skipped_to(block)).last().unwrap_or(block)
    }

    /// A block that only jumps forward is left out. Since it is forward, following such jumps ends.
    fn skipped_to(&self, block: usize) -> Option<usize> {
        if block == 0 || self.allocation.steps(block).len() > 1 {
            return None;
        }
        self.only_successor(block).filter(|&to| to > block || self.allocation.steps(to).len() > 1)
    }

    fn only_successor(&self, block: usize) -> Option<usize> {
        if let [to] = self.blocks[block].successors[..] { Some(to) } else { None }
    }

    /// `order` has each block, and whether a hot loop jumps back to it.
    pub fn placements(&self, order: &[(usize, bool)]) -> Vec<Placement> {
        let (mut originals, mut starts_loop) = (Vec::new(), false);
        for &(block, is_start) in order {
            starts_loop |= is_start;
            if self.skipped_to(block).is_none() {
                originals.push(Placement { block, is_copy: false, starts_loop: std::mem::take(&mut starts_loop) });
            }
        }
        let mut placements = Vec::with_capacity(originals.len());
        for (position, &original) in originals.iter().enumerate() {
            let copies = self.copies_after(original.block, originals.get(position + 1).map(|next| next.block));
            placements.push(original);
            placements.extend(copies.into_iter().map(|block| Placement { block, is_copy: true, starts_loop: false }));
        }
        placements
    }

    fn copies_after(&self, block: usize, next: Option<usize>) -> Vec<usize> {
        if self.blocks[block].is_cold {
            return Vec::new();
        }
        let (mut path, mut length, mut ahead) = (Vec::new(), 0, self.only_successor(block));
        while let Some(to) = ahead.map(|to| self.destination(to)).filter(|&to| Some(to) != next && to != block) {
            length += self.allocation.steps(to).len();
            if length > SHORT_DISPATCH {
                break;
            }
            path.push((to, length));
            if self.blocks[to].successors.len() > 2 {
                return path.into_iter().map(|(to, _)| to).collect();
            }
            ahead = self.blocks[to].likeliest_successor;
        }
        let mut is_jumped_to = true;
        let is_worth = |&(to, length): &(usize, usize)| {
            std::mem::replace(&mut is_jumped_to, self.only_successor(to).is_some()) && length <= SHORT
        };
        path.into_iter().take_while(is_worth).map(|(to, _)| to).collect()
    }
}
