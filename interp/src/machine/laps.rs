//! Tells the heap when an outer loop has finished a lap, so that it can collect while little is alive.
//!
//! A collection in the middle of a lap has the interpreted loops around it watched. Their backward edges then take the
//! slow path of a hot loop, so loops that are not watched pay nothing. One short lap ends the watch.

use std::cell::RefCell;

use interp_gc::{Lap, clear_unused_native_stack};
use interp_profiler::BranchProfile;
use interp_runtime::code::Pc;

use super::Machine;
use super::activation::{Position, REPLACED};
use super::exhaustion::forget_dead_registers;
use crate::threaded::Frame;

/// Only this many of the outermost interpreted frames are searched for loops.
const SEARCHED_FRAMES: usize = 16;

/// Outermost first.
#[derive(Default)]
pub(super) struct WatchedLoops(RefCell<Vec<Watch>>);

struct Watch {
    edge: &'static BranchProfile,
    /// What the edge's threshold was before the watch made it 0.
    hot_at: u64,
    head: Pc,
    lap: Lap,
}

impl Watch {
    fn new(edge: &'static BranchProfile, head: Pc, lap: Lap) -> Self {
        Self { edge, hot_at: edge.hot_at.replace(0), head, lap }
    }

    fn is_of(&self, edge: &BranchProfile) -> bool {
        std::ptr::eq(self.edge, edge)
    }

    fn end(&self) {
        // The cost model may have set a new threshold meanwhile.
        if self.edge.hot_at.get() == 0 {
            self.edge.hot_at.set(self.hot_at);
        }
    }
}

impl Machine {
    /// Watches the loops that the running thread is in, and no others. Those that are new count from `lap`.
    pub(super) fn watch_running_loops(&self, lap: Lap) {
        let earlier = self.watched_loops.0.take();
        earlier.iter().for_each(Watch::end);
        let mut watches: Vec<Watch> = Vec::new();
        for (frame, ip) in self.interpreted_frames().into_iter().rev().take(SEARCHED_FRAMES) {
            let Some(pc) = self.pc_of(frame, ip) else { continue };
            let Ok(code) = self.runtime.code(frame.header().entry.method) else { continue };
            for end in (pc..code.ops.len() as Pc).rev() {
                let targets = code.ops[end as usize].targets();
                for (index, &head) in targets.iter().enumerate().filter(|&(_, &head)| head <= pc) {
                    let edge = &code.branch_profiles(end)[index];
                    if !watches.iter().any(|watch| watch.is_of(edge)) {
                        let lap = earlier.iter().find(|watch| watch.is_of(edge)).map_or(lap, |watch| watch.lap);
                        watches.push(Watch::new(edge, head, lap));
                    }
                }
            }
        }
        self.watched_loops.0.replace(watches);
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
        let Some(index) = self.watched_loops.0.borrow().iter().position(|watch| watch.is_of(edge)) else {
            return false;
        };
        // The frames of the lap lay there, and would show through the gaps of the next ones.
        clear_unused_native_stack();
        self.end_watched_lap(frame, index)
    }

    #[inline(never)]
    fn end_watched_lap(&self, frame: Frame, index: usize) -> bool {
        // The loops within this one are over.
        let ended = self.watched_loops.0.borrow_mut().split_off(index);
        ended.iter().for_each(Watch::end);
        let Watch { edge, head, lap, .. } = ended[0];
        if !self.runtime.objects.is_long(&lap) {
            return false;
        }
        if let Some(code) = frame.header().entry.method.code() {
            forget_dead_registers(frame, code, head);
        }
        let Some(next) = self.runtime.objects.end_lap(lap) else { return false };
        self.watched_loops.0.borrow_mut().push(Watch::new(edge, head, next));
        true
    }
}
