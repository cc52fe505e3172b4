//! `--stress-deopt`: leaves compiled code at seeded random points, and sometimes throws away code that is on the stack.
//!
//! `--stress-background`: installs each finished compile at a seeded random moment, however fast the helper thread is.

use std::cell::Cell;
use std::time::Duration;

use interp_runtime::Runtime;

use super::{CompiledFrame, Jit};

/// One exit in this many also invalidates something.
const INVALIDATION_ODDS: u64 = 4;

/// One in this many of the requests for code installs the oldest compile.
const INSTALL_ODDS: u64 = 6;

pub(super) struct Stress {
    state: Cell<u64>,
    exits: Cell<u64>,
}

impl Stress {
    pub fn new(seed: u64) -> Self {
        Self { state: Cell::new(seed), exits: Cell::new(0) }
    }

    fn below(&self, bound: u64) -> u64 {
        self.state
            .set(self.state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
        (self.state.get() >> 32) % bound
    }

    /// The gaps grow, so that a long program still ends.
    pub fn next_countdown(&self) -> i32 {
        let exits = self.exits.replace(self.exits.get() + 1);
        self.below((24 + exits * exits / 256).min(i32::MAX as u64)) as i32
    }
}

impl Jit {
    pub(super) fn install_under_stress(&self, runtime: &Runtime) {
        while !self.queue.is_empty() && self.stress.below(INSTALL_ODDS) == 0 {
            self.install_oldest(runtime, Duration::MAX);
        }
    }

    pub(super) fn stress_at(&self, runtime: &Runtime, frame: &CompiledFrame) {
        runtime.context().thread.stress_countdown.set(self.stress.next_countdown());
        if self.stress.below(INVALIDATION_ODDS) == 0 {
            let mut on_stack = vec![frame.code.clone()];
            self.for_each_run(runtime, |frames| on_stack.extend(frames.take(8).map(|frame| frame.code)));
            let victim = &on_stack[self.stress.below(on_stack.len() as u64) as usize];
            // A large method would otherwise spend the whole run being compiled.
            let earlier = victim.method.code().map_or(0, |code| code.profile.invalidations.get());
            if self.stress.below(1 + u64::from(earlier).pow(2) / 4) == 0 {
                self.discard(runtime, victim);
            }
        }
    }
}
