//! Puts moves that are meant to happen at once into an order in which none overwrites another's source.

use smallvec::SmallVec;

use super::Step;
use super::walk::{Draft, Walk};
use crate::backend::operand::{Home, RegClass};

#[derive(Clone, Copy)]
pub struct Move {
    pub from: Home,
    pub to: Home,
    pub class: RegClass,
}

pub type Moves = SmallVec<[Move; 16]>;

impl Move {
    fn is_between_slots(&self) -> bool {
        matches!((self.from, self.to), (Home::Slot(_), Home::Slot(_)))
    }
}

impl Walk<'_> {
    pub fn move_all_at_once(&mut self, mut moves: Moves) {
        moves.retain(|it| it.from != it.to);
        while let Some(&first) = moves.first() {
            match moves.iter().position(|it| moves.iter().all(|other| other.from != it.to)) {
                Some(ready) => self.emit_move(moves.swap_remove(ready)),
                // Only cycles are left. One is broken by setting a value aside, and is done before the next is begun.
                None => {
                    let aside = if moves.iter().any(Move::is_between_slots) {
                        Home::Slot(self.spare_web(first.class))
                    } else {
                        Home::Register(self.file.scratch_for(first.class))
                    };
                    self.emit_move(Move { to: aside, ..first });
                    moves[0].from = aside;
                }
            }
        }
    }

    /// Each class has one web that no value belongs to. They follow those of the values.
    pub fn spare_web(&self, class: RegClass) -> u32 {
        self.flow.classes.len() as u32 + class as u32
    }

    fn emit_move(&mut self, mut wanted: Move) {
        if wanted.is_between_slots() {
            let scratch = self.file.scratch_for(wanted.class);
            self.copy(wanted.from, scratch, wanted.class);
            wanted.from = Home::Register(scratch);
        }
        let Move { from, to, class } = wanted;
        self.drafts.push(Draft::Step(Step::Move { from, to, class }));
    }
}
