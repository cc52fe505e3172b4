//! Takes a sample where full code has counted its fallbacks down, and has the code replaced when they have turned hot.

use interp_profiler::{Place, Sampling, Timing, Venue};
use interp_runtime::{Runtime, Symbol};
use smallvec::SmallVec;

use super::rebuild::Reader;
use super::scheduling::set_count;
use super::{Compiled, CompiledFrame, Jit};
use crate::backend::stubs::SavedRegisters;

/// Under either kind of stress, a few calls are enough to have code replaced.
const STRESS_DISCOUNT: u32 = 40;

/// What follows from a sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    GoOn,
    /// The frame must be left, since its code is to be compiled again.
    Recompile,
    /// The same, since its successor has come or is on the way.
    Await,
}

impl Jit {
    pub(super) fn sampling(&self) -> Sampling {
        let is_stressed = self.settings.stress_seed.or(self.settings.background_stress_seed).is_some();
        let uses_clock = !is_stressed && matches!(self.settings.policy.timing, Timing::ByCost(_));
        Sampling { discount: if is_stressed { STRESS_DISCOUNT } else { 1 }, uses_clock }
    }

    /// It neither collects nor invalidates, so the frame can go on with the registers that it has.
    pub(super) fn sample(&self, runtime: &Runtime, frame: &CompiledFrame, registers: &SavedRegisters) -> Sequel {
        let Compiled { method, start, size, .. } = *frame.code;
        let Some(lowered) = method.code() else { return Sequel::GoOn };
        let mut samples = lowered.profile.samples.borrow_mut();
        let samples = samples.get_or_insert_default();
        set_count(runtime, Symbol::UntilSample(method), samples.period(self.sampling(), size) as i32);
        if !self.is_current(&frame.code) || self.queue.has(method, start) {
            return Sequel::Await;
        }
        // The samples of the method's other code have shown something, or there has been no time for a successor.
        if frame.code.revision < samples.revision() && !self.is_refused(method, start) {
            return Sequel::Recompile;
        }
        let places: SmallVec<[_; 8]> =
            frame.running().map(|running| Place { method: running.method.to_word(), pc: running.pc }).collect();
        let receiver = frame.site().subject.map(|key| Reader::new(runtime, frame, registers).read(key) as u32);
        let is_due = samples.take(self.sampling(), size, &places, receiver);
        if is_due { Sequel::Recompile } else { Sequel::GoOn }
    }

    /// The code goes on running until its successor is ready.
    pub(super) fn follow_up(&self, runtime: &Runtime, code: &Compiled, sequel: Sequel) {
        self.install_finished(runtime);
        let (Sequel::Recompile, Some(lowered)) = (sequel, code.method.code()) else { return };
        let Compiled { method, start, .. } = *code;
        let venue = match self.settings.policy.timing {
            Timing::ByCost(_) => self.queue.venue(&self.settings),
            Timing::ByThresholds(_) => Venue::InPlace,
        };
        if self.is_current(code) && !self.is_refused(method, start) {
            self.order_successor(runtime, lowered, code, venue);
        }
    }
}
