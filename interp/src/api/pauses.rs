//! Lets a host choose how long the collector may stop it, and when.

use std::time::{Duration, Instant};

use crate::{Error, Vm};

/// A longer time to spare counts as this, since a clock cannot hold every duration.
const LONGEST_SPARE_TIME: Duration = Duration::from_secs(24 * 60 * 60);

/// How often and how long the collector has stopped a [`Vm`] so far. This includes the time of [`Vm::collect_for`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Pauses {
    /// Minor collections, major ones, and slices of major ones.
    pub count: u64,
    /// The sum of their lengths.
    pub total: Duration,
    /// The length of the longest.
    pub longest: Duration,
}

/// The collector's pauses.
impl Vm {
    /// Asks the collector to keep each pause within `target`, at some cost in throughput. `None` restores the default,
    /// which aims at a few milliseconds. With a target, compiling on the calling thread is spread out to fit it too.
    ///
    /// It is an aim and not a promise: `docs/heap.md` lists what can still take longer, such as `GC.Collect`.
    pub fn set_pause_target(&self, target: Option<Duration>) -> Result<(), Error> {
        self.state.exclusively(|runtime| {
            runtime.objects.set_pause_target(target);
            if let Some(pacing) = self.state.machine.pacing() {
                pacing.set_pause_target(target);
            }
            Ok(())
        })
    }

    /// Hands the collector up to `time`, such as the rest of a frame, for work that is due or soon will be. What it does
    /// now, it need not do in the middle of a later call.
    ///
    /// It returns as soon as it has nothing to do that fits. The result is true if work is left.
    ///
    /// It overruns `time` if the heap has fallen far behind, must be compacted or is at its limit. It may then run a whole
    /// major collection, which would otherwise interrupt a later call.
    ///
    /// ```
    /// # use std::time::{Duration, Instant};
    /// let vm = interp::Vm::new(interp::Options::default())?;
    /// vm.set_pause_target(Some(Duration::from_millis(1)))?;
    ///
    /// let frame_start = Instant::now();
    /// // Call the scripts, and draw.
    /// vm.collect_for(Duration::from_millis(16).saturating_sub(frame_start.elapsed()))?;
    /// # Ok::<(), interp::Error>(())
    /// ```
    pub fn collect_for(&self, time: Duration) -> Result<bool, Error> {
        let deadline = Instant::now() + time.min(LONGEST_SPARE_TIME);
        self.run(|| Ok(self.runtime().objects.collect_until(deadline)))
    }

    /// Tells how the collector has done so far.
    pub fn pauses(&self) -> Result<Pauses, Error> {
        self.state.exclusively(|runtime| {
            let heap = runtime.objects.heap_statistics();
            let count = heap.minor_collections + heap.major_collections + heap.slices;
            Ok(Pauses { count, total: heap.total_pause, longest: heap.longest_pause })
        })
    }
}
