//! Tells the heap when an outer loop has finished a lap, so that it can collect while little is alive.
//!
//! A collection in the middle of a lap has the interpreted loops around it watched. Their backward edges then take the
//! slow path of a hot loop, so loops that are not watched pay nothing. Short laps end the watch.

use std::cell::RefCell;
use std::collections::BTreeMap;

use interp_gc::{Backoff, Lap, clear_unused_native_stack};
use interp_profiler::BranchProfile;
use interp_runtime::code::{BackwardEdge, Code};

use super::Machine;
use super::activation::{Position, REPLACED};
use super::exhaustion::forget_dead_registers;
use crate::threaded::Frame;

/// Only this many of the outermost interpreted frames are searched for loops.
const SEARCHED_FRAMES: usize = 16;
/// A watch lasts through this many short laps after a long one, or the next long one would again be seen too late.
const SPARED_SHORT_LAPS: u8 = 3;

#[derive(Default)]
pub(super) struct WatchedLoops {
    /// Outermost first.
    watches: RefCell<Vec<Watch>>,
    /// For each loop whose laps have not been ending empty, by its edge's profile. It outlasts the loop's watch.
    backoffs: RefCell<BTreeMap<usize, Backoff>>,
}

#[derive(Clone, Copy)]
struct Watch {
    code: &'static Code,
    edge: BackwardEdge,
    lap: Lap,
    spared_laps: u8,
}

impl Watch {
    fn branch(&self) -> &'static BranchProfile {
        &self.code.profile.branches[self.edge.branch as usize]
    }

    fn is_of(&self, branch: &BranchProfile) -> bool {
        std::ptr::eq(self.branch(), branch)
    }
}

impl WatchedLoops {
    fn position(&self, branch: &BranchProfile) -> Option<usize> {
        self.watches.borrow().iter().position(|watch| watch.is_of(branch))
    }

    fn start(&self, watch: Watch) {
        if self.position(watch.branch()).is_none() {
            watch.code.profile.watch(watch.branch());
            self.watches.borrow_mut().push(watch);
        }
    }

    /// Ends one watch and those of the loops within it, and gives them.
    fn end_from(&self, index: usize) -> Vec<Watch> {
        let ended = self.watches.borrow_mut().split_off(index);
        ended.iter().for_each(|watch| watch.code.profile.end_watch(watch.branch()));
        ended
    }
}

impl Machine {
    /// Watches the loops that the running thread is in, and no others. Those that are new count from `lap`.
    pub(super) fn watch_running_loops(&self, lap: Lap) {
        let earlier = self.watched_loops.end_from(0);
        for (frame, ip) in self.interpreted_frames().into_iter().rev().take(SEARCHED_FRAMES) {
            let Some(code) = frame.header().entry.method.code() else { continue };
            let Some(pc) = self.pc_of(frame, ip) else { continue };
            for &edge in code.loops_around(pc) {
                let new = Watch { code, edge, lap, spared_laps: 0 };
                self.watched_loops.start(*earlier.iter().find(|watch| watch.is_of(new.branch())).unwrap_or(&new));
            }
        }
    }

    /// Each with where it stands, innermost first.
    fn interpreted_frames(&self) -> Vec<(Frame, usize)> {
        let mut frames = Vec::new();
        for (_, Position { mut ip, mut frame, .. }) in self.standing().activations() {
            while let Some(current) = frame {
                if frames.len() == 4 * SEARCHED_FRAMES {
                    frames.drain(..3 * SEARCHED_FRAMES);
                }
                if ip != REPLACED {
                    frames.push((current, ip));
                }
                (ip, frame) = (current.header().return_ip.0, current.header().caller);
            }
        }
        frames
    }

    /// For a paused frame that has just taken a backward edge. Gives true if the loop is still watched.
    #[inline]
    pub(super) fn end_lap(&self, frame: Frame, edge: &BranchProfile) -> bool {
        let Some(index) = self.watched_loops.position(edge) else { return false };
        // The frames of the lap lay there, and would show through the gaps of the next ones.
        clear_unused_native_stack();
        self.end_watched_lap(frame, index)
    }

    #[inline(never)]
    fn end_watched_lap(&self, frame: Frame, index: usize) -> bool {
        let watch = self.watched_loops.end_from(index)[0];
        if !self.runtime.objects.is_long(&watch.lap) {
            let Some(spared_laps) = watch.spared_laps.checked_sub(1) else { return false };
            self.watched_loops.start(Watch { spared_laps, ..watch });
            return true;
        }
        // Bytecode from an earlier translator does not mark every pin, and one in an endless loop is then not live.
        if !watch.code.keeps_alive() {
            forget_dead_registers(frame, watch.code, watch.edge.head);
        }
        let (backoffs, key) = (&self.watched_loops.backoffs, std::ptr::from_ref(watch.branch()).addr());
        let mut backoff = backoffs.borrow_mut().remove(&key).unwrap_or_default();
        let Some(lap) = self.runtime.objects.end_lap(watch.lap, &mut backoff) else { return false };
        if backoff != Backoff::default() {
            backoffs.borrow_mut().insert(key, backoff);
        }
        self.watched_loops.start(Watch { lap, spared_laps: SPARED_SHORT_LAPS, ..watch });
        true
    }
}
