//! Under either kind of stress, cuts turns short at seeded points.

use std::cell::{Cell, RefCell};

/// Up to this many turns, nearly all are short. Switching is slow, so after that most are whole.
const DENSE_TURNS: u32 = 1000;
/// The most polls that a short turn passes.
const MAX_POLLS: u32 = 40;

pub(super) struct Stress {
    random: RefCell<fastrand::Rng>,
    turns: Cell<u32>,
    polls_left: Cell<u32>,
}

impl Stress {
    pub fn new(seed: u64) -> Self {
        Self { random: RefCell::new(fastrand::Rng::with_seed(seed)), turns: Cell::new(0), polls_left: Cell::new(0) }
    }

    /// Decides whether the turn ends after a few polls.
    pub fn cuts_short(&self) -> bool {
        let (random, turns) = (&mut *self.random.borrow_mut(), self.turns.replace(self.turns.get().saturating_add(1)));
        self.polls_left.set(random.u32(..MAX_POLLS));
        if turns < DENSE_TURNS { random.u32(..16) != 0 } else { random.u32(..8) == 0 }
    }

    /// Whether a turn that is over goes on past one more poll.
    pub fn passes_poll(&self) -> bool {
        self.polls_left.replace(self.polls_left.get().saturating_sub(1)) > 0
    }
}
