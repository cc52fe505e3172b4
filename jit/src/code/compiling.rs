//! Carries a compile out, on this thread or with the helper, and installs its code.

use std::time::{Duration, Instant};

use bumpalo::Bump;
use interp_profiler::Venue;
use interp_runtime::world::Method;
use interp_runtime::{Activity, Runtime};

use super::queue::{Need, Pending, Popped};
use super::{Compiled, Jit};
use crate::compiler::{FinishedJob, begin};
use crate::events::{Event, Recorder};
use crate::frontier::Placement;
use crate::helper::{FinishedTask, Task};
use crate::{Request, Start};

/// What one huge method needed is not kept for the rest of the run, nor what a long queue did.
const MAX_KEPT_IR_MEMORY: usize = 128 << 10;
const MAX_KEPT_ARENAS: usize = 2;
/// A longer wait is made in pieces, between which the program can be interrupted.
const LONGEST_WAIT: Duration = Duration::from_millis(2);

/// Who does the rest of a compile, once its graph is built.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    InPlace,
    ForHelper(Need),
}

impl Errand {
    pub fn at(venue: Venue, need: Need) -> Self {
        match venue {
            Venue::InPlace => Self::InPlace,
            Venue::Background { .. } => Self::ForHelper(need),
        }
    }
}

impl Jit {
    /// Gives false if it has given up for lack of time.
    pub(super) fn compile(&self, runtime: &Runtime, request: Request, errand: Errand) -> bool {
        runtime.training.anticipate();
        let recorder = Recorder::new(&self.audience, request.method, request.start);
        let memory = self.ir_memory.borrow_mut().pop().unwrap_or_default();
        // Building runs no managed code and makes no instances, so its assumptions still hold when they are registered.
        let (begun, time) = self.work(runtime, request.method, || {
            begin(memory, &self.sketches, runtime, &self.settings, &recorder, request)
        });
        recorder.spend(time);
        let (job, basis) = match begun {
            Ok(begun) => begun,
            Err(_) if request.give_up_at.is_some_and(|at| Instant::now() >= at) => return false,
            Err(reason) => {
                self.refuse(runtime, recorder, request, reason);
                return true;
            }
        };
        // The graph may hold ops of methods that have been lowered for it, and never called.
        runtime.assumptions.settle_writes();
        let pending = Pending { id: self.register(runtime, &basis.assumptions), request, recorder, basis };
        // The helper places code, which the stubs must come before. If they cannot be installed, that is the refusal.
        let has_stubs = || self.work(runtime, request.method, || self.require_stubs(runtime.context())).0.is_ok();
        match errand {
            Errand::ForHelper(need) if self.stubs.get().is_some() || has_stubs() => {
                self.work(runtime, request.method, || {
                    let task = Task { job, room_to_reuse: self.space.borrow().room_to_reuse() };
                    self.queue.push(task, pending, need);
                });
            }
            Errand::ForHelper(_) | Errand::InPlace => {
                let (job, _) = self.work(runtime, request.method, || job.run(&self.settings));
                self.conclude(runtime, job, None, pending);
            }
        }
        true
    }

    fn work<R>(&self, runtime: &Runtime, method: Method, work: impl FnOnce() -> R) -> (R, Duration) {
        let entry = runtime.tables.entry(method).map_or(0, |entry| entry.offset);
        self.pacing.charge(|| runtime.observation.during_for(Activity::Compiler, entry, work))
    }

    pub(super) fn install_finished(&self, runtime: &Runtime) {
        if self.queue.is_empty() {
            return;
        }
        if self.settings.background_stress_seed.is_some() {
            return self.install_under_stress(runtime);
        }
        if !self.queue.is_time_to_install() {
            return;
        }
        while !self.pacing.time_left().is_zero() && self.install_oldest(runtime, Duration::ZERO) {}
    }

    /// The helper thread has fallen far behind, or has no processor to run on.
    pub(super) fn wait_for(&self, runtime: &Runtime, method: Method, start: Start) {
        let wait = || self.pacing.time_left().min(LONGEST_WAIT);
        while self.queue.has(method, start) && !runtime.context().is_alarmed() && !wait().is_zero() {
            self.install_oldest(runtime, wait());
        }
    }

    /// Gives false if the oldest compile is still under way after `wait`.
    pub(super) fn install_oldest(&self, runtime: &Runtime, wait: Duration) -> bool {
        let popped = if wait.is_zero() {
            self.queue.pop(wait)
        } else {
            self.pacing.charge(|| runtime.observation.waiting_for_compiler(|| self.queue.pop(wait))).0
        };
        let Some(Popped { method, task: FinishedTask { job, placement }, pending }) = popped else { return false };
        runtime.observation.compiling_in_background.update(|spent| spent + job.time);
        if let Some(Placement { written: Err(error), .. }) = &placement {
            self.audience.tell(runtime, || Event::Unplaced { method, reason: error.to_string() });
        }
        let placed_at = placement.and_then(|placement| self.space.borrow_mut().claim(placement, pending.is_some()));
        if let Some(pending) = pending {
            self.conclude(runtime, job, placed_at, pending);
        }
        true
    }

    fn conclude(&self, runtime: &Runtime, job: FinishedJob, placed_at: Option<usize>, pending: Pending) {
        let Pending { id, request, recorder, basis } = pending;
        let (Request { method, start, .. }, size) = (request, job.bytes().map_or(0, <[u8]>::len));
        let (installed, _) = self.work(runtime, request.method, || {
            let (compilation, memory) = job.complete(runtime, &self.settings, &recorder, request, basis);
            self.keep_for_reuse(memory);
            self.install(runtime, id, (method, start), compilation?, placed_at).map_err(|error| error.to_string())
        });
        match installed {
            Ok((code, version)) => {
                recorder.installed(&self.audience, runtime, version, code.address, code.size);
                self.send_callers_to(runtime, &code);
            }
            Err(reason) => {
                if let Some(address) = placed_at {
                    self.space.borrow_mut().free(address, size);
                }
                self.refuse(runtime, recorder, request, reason);
            }
        }
    }

    /// Interpreted callers find the code when the method next asks for it.
    fn send_callers_to(&self, runtime: &Runtime, code: &Compiled) {
        if let (Start::Call, Ok(entry)) = (code.start, runtime.tables.entry(code.method)) {
            entry.native.set(code.address);
            if let Some(lowered) = code.method.code() {
                lowered.profile.compile_at.set(0);
            }
        }
    }

    fn refuse(&self, runtime: &Runtime, recorder: Recorder, request: Request, reason: String) {
        self.installed.borrow_mut().refused.insert((request.method, request.start));
        recorder.refused(&self.audience, runtime, reason);
    }

    fn keep_for_reuse(&self, memory: Bump) {
        let mut kept = self.ir_memory.borrow_mut();
        if memory.allocated_bytes() <= MAX_KEPT_IR_MEMORY && kept.len() < MAX_KEPT_ARENAS {
            kept.push(memory);
        }
    }
}
