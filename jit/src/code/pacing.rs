//! Limits the time that compiling takes on the program's thread, so that it causes neither a hitch nor a timeout.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// With a pause target, compiling takes at most one part in this many of the time, beyond one pause.
const SHARE: u32 = 16;
/// A compile may take this many times as long as expected, and still end before the deadline.
const MARGIN: u32 = 4;

#[derive(Default)]
pub struct Pacing {
    pause_target: Cell<Option<Duration>>,
    /// What has been spent is made good at this moment.
    rested_at: Cell<Option<Instant>>,
    deadline: Cell<Option<Instant>>,
}

impl Pacing {
    pub fn set_pause_target(&self, target: Option<Duration>) {
        self.pause_target.set(target);
    }

    /// When the running call's time is up.
    #[inline]
    pub fn set_deadline(&self, deadline: Option<Instant>) {
        self.deadline.set(deadline);
    }

    /// How long the program's thread may spend on compiling now.
    pub(super) fn time_left(&self) -> Duration {
        self.until_pause_target().min(self.until_deadline())
    }

    /// A compile that is longer than the whole pause target must still be done some time, so it waits for a full rest.
    pub(super) fn allows(&self, expected: Duration) -> bool {
        let wanted = self.pause_target.get().map_or(expected, |target| expected.min(target));
        wanted <= self.until_pause_target() && expected <= self.until_deadline()
    }

    /// When a compile that starts now must have its graph, since how much it will inline is hard to foresee.
    pub(super) fn give_up_at(&self) -> Option<Instant> {
        self.deadline.get().is_some().then(|| Instant::now() + self.until_deadline() / 2)
    }

    fn until_pause_target(&self) -> Duration {
        let Some(target) = self.pause_target.get() else { return Duration::MAX };
        let rest = self.rested_at.get().map_or(Duration::ZERO, |at| at.saturating_duration_since(Instant::now()));
        target.saturating_sub(rest / SHARE)
    }

    fn until_deadline(&self) -> Duration {
        self.deadline.get().map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()) / MARGIN)
    }

    /// Does some of the compiler's work, and charges for it. Also gives how long it took.
    pub(super) fn charge<R>(&self, work: impl FnOnce() -> R) -> (R, Duration) {
        let began = Instant::now();
        let (result, spent) = (work(), began.elapsed());
        self.note(began, spent);
        (result, spent)
    }

    fn note(&self, began: Instant, spent: Duration) {
        if self.pause_target.get().is_some() {
            self.rested_at.set(Some(self.rested_at.get().map_or(began, |at| at.max(began)) + spent * SHARE));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn a_compile_starts_only_if_it_fits_well_before_the_deadline() {
        let pacing = Pacing::default();
        assert!(pacing.allows(HOUR));
        pacing.set_deadline(Some(Instant::now() + HOUR));
        assert!(pacing.allows(HOUR / 8) && !pacing.allows(HOUR / 2));
    }

    #[test]
    fn a_pause_is_followed_by_a_rest() {
        let pacing = Pacing::default();
        pacing.set_pause_target(Some(HOUR));
        assert!(pacing.allows(2 * HOUR), "even a long compile is done after a full rest");
        pacing.note(Instant::now(), HOUR * 3 / 4);
        assert!(pacing.allows(HOUR / 8) && !pacing.allows(HOUR / 2));
    }
}
