//! What one run leaves for another: names that outlive addresses, and the profile of a training run.

mod hashes;
mod names;
mod recording;
mod seeding;

use interp_profiler::Position;
use interp_profiler::wire::{Malformed, Wire};

pub use self::names::{Named, Names};
pub use self::recording::record_profile;
pub use self::seeding::{Expected, Training};
use crate::code::{Code, Op, Pc};
use crate::world::Scalar;

/// The ops of one kind, each with the position by which a saved profile knows it. They come in order of position.
fn sites(code: &Code, is_site: impl Fn(&Op) -> bool) -> impl Iterator<Item = (Position, Pc)> {
    let mut last = None;
    (0..).zip(&code.ops).filter(move |(_, op)| is_site(op)).map(move |(pc, _)| {
        let origin = code.origins[pc as usize];
        let ordinal = last.filter(|&(instruction, _)| instruction == origin).map_or(0, |(_, ordinal)| ordinal + 1);
        (*last.insert((origin, ordinal)), pc)
    })
}

fn is_branch(op: &Op) -> bool {
    op.branch_profile_count() > 0
}

impl Wire for Scalar {
    fn put(&self, to: &mut Vec<u8>) {
        to.push(*self as u8);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        from.split_off_first().and_then(|&code| Self::from_code(code)).ok_or(Malformed("scalar"))
    }
}
