//! Answers a method that asks for code: compiles it if the policy says so, here or in the background.
//!
//! Finished compiles are installed only when some method asks. That is always at a point where any code may be invalidated.

use std::time::Duration;

use bumpalo::Bump;
use interp_profiler::{CostModel, Effort, Timing, Venue};
use interp_runtime::code::Code;
use interp_runtime::world::Method;
use interp_runtime::{Activity, Runtime, Symbol};

use super::queue::Pending;
use super::{Compiled, Jit};
use crate::compiler::{FinishedJob, begin};
use crate::events::Recorder;
use crate::{Request, Stage, Start};

/// What one huge method needed is not kept for the rest of the run, nor what a long queue did.
const MAX_KEPT_IR_MEMORY: usize = 1 << 20;
const MAX_KEPT_ARENAS: usize = 4;
/// A longer wait is made in pieces, between which the program can be interrupted.
const LONGEST_WAIT: Duration = Duration::from_millis(2);
/// Hot quick code asks for its successor each time that it has counted this far.
const COUNTS_PER_POLL: i32 = 2000;
/// Quick code runs well enough to let interpreted methods go first, while the queue has more values than this.
const BUSY_BACKLOG: u64 = 500;

pub enum Answer {
    /// The address of valid code.
    Ready(usize),
    /// The method's counters have been set for when to ask again.
    Later,
    /// It must stay interpreted.
    Never,
}

impl Jit {
    pub fn code_for(&self, runtime: &Runtime, method: Method, start: Start) -> Answer {
        self.install_finished(runtime);
        match self.current(method, start) {
            Some(code) if code.stage != Stage::Unprofiled => return Answer::Ready(code.address),
            Some(code) => self.remove(runtime, &code),
            None => {}
        }
        if let Some(saved) = self.load(runtime, method, start, &[Stage::Profiled]) {
            return Answer::Ready(saved.address);
        }
        let (Some(code), false) = (method.code(), self.is_refused(method, start)) else { return Answer::Never };
        let is_early = code.profile.was_hot.get() && !self.installed.borrow().versions.contains_key(&(method, start));
        let stage = if is_early { Stage::Early } else { Stage::Live };
        let request = Request { method, start, stage, effort: Effort::Full };
        match self.settings.policy.timing {
            Timing::ByCost(model) if !is_early => self.compile_if_paid(runtime, model, code, request),
            _ if !self.has_time_for(code, Effort::Full, Venue::InPlace) => CostModel::postpone(&code.profile),
            _ => self.compile(runtime, request, None),
        }
        self.current(method, start).map_or(Answer::Later, |code| Answer::Ready(code.address))
    }

    fn has_time_for(&self, code: &Code, effort: Effort, venue: Venue) -> bool {
        let expected = || {
            // A method that is compiled at its first call has run none of its ops.
            let size = if self.settings.policy.has_profiles() { code.workload().size } else { code.ops.len() as u64 };
            Duration::from_nanos(CostModel::nanoseconds(size, effort, venue))
        };
        self.pacing.time_left() == Duration::MAX || self.pacing.allows(expected())
    }

    fn compile_if_paid(&self, runtime: &Runtime, model: CostModel, code: &Code, request: Request) {
        let (Request { method, start, .. }, profile) = (request, &code.profile);
        if self.queue.has(method, start) {
            model.poll_soon(profile);
            if self.queue.count_poll(method, start) {
                self.wait_for(runtime, method, start);
            }
            return;
        }
        let workload = runtime.observation.during(Activity::Compiler, || code.workload());
        let venue = self.queue.expected_venue(&self.settings);
        let Some(order) = model.review(profile, workload, venue, start != Start::Call) else { return };
        let venue = self.queue.venue(&self.settings);
        if !self.has_time_for(code, order.effort, venue) {
            return CostModel::postpone(profile);
        }
        let has_call_code = self.current(method, Start::Call).is_some() || self.queue.has(method, Start::Call);
        let start = if order.is_for_loop || has_call_code { start } else { Start::Call };
        model.accept(profile, workload, start != Start::Call);
        if order.effort == Effort::Quick {
            let rivals = self.installed.borrow().versions.len() as u64;
            self.set_budget(runtime, method, model.quick_budget(profile, workload, code.loop_turns(), rivals));
        }
        let patience = matches!(venue, Venue::Background { .. }).then_some(order.patience);
        self.compile(runtime, Request { start, effort: order.effort, ..request }, patience);
    }

    /// Quick code has used up its budget. It goes on running until its successor is ready.
    pub(super) fn promote(&self, runtime: &Runtime, quick: &Compiled) {
        let (Timing::ByCost(model), Some(code)) = (self.settings.policy.timing, quick.method.code()) else { return };
        let (method, start) = (quick.method, quick.start);
        model.mark_hot(&code.profile);
        self.set_budget(runtime, method, (COUNTS_PER_POLL / model.discount as i32).max(2));
        self.install_finished(runtime);
        let venue = self.queue.venue(&self.settings);
        let is_wanted = self.current(method, start).is_some_and(|current| current.id == quick.id)
            && !self.queue.has(method, start)
            && !self.is_refused(method, start);
        let is_busy = matches!(venue, Venue::Background { backlog } if backlog > BUSY_BACKLOG);
        if is_wanted && !is_busy && self.has_time_for(code, Effort::Full, venue) {
            let patience = matches!(venue, Venue::Background { .. }).then_some(u64::MAX);
            self.compile(runtime, Request { method, start, stage: Stage::Live, effort: Effort::Full }, patience);
        }
    }

    fn set_budget(&self, runtime: &Runtime, method: Method, count: i32) {
        // If there is no room for the cell, the compile that needs it fails, and says so.
        if let Ok(cell) = runtime.symbols.cell(Symbol::Budget(method)) {
            cell.set(count);
        }
    }

    /// With patience, it leaves all but the building to the helper thread.
    fn compile(&self, runtime: &Runtime, request: Request, patience: Option<u64>) {
        runtime.training.anticipate();
        let recorder = Recorder::new(&self.audience, request.method, request.start);
        let memory = self.ir_memory.borrow_mut().pop().unwrap_or_default();
        // Building runs no managed code and makes no instances, so its assumptions still hold when they are registered.
        let (begun, time) = self.work(runtime, || begin(memory, runtime, &self.settings, &recorder, request));
        recorder.spend(time);
        let (job, basis) = match begun {
            Ok(begun) => begun,
            Err(reason) => return self.refuse(runtime, recorder, request, reason),
        };
        let pending = Pending { id: self.register(runtime, &basis.assumptions), request, recorder, basis };
        match patience {
            Some(patience) => self.work(runtime, || self.queue.push(job, pending, patience)).0,
            None => self.conclude(runtime, self.work(runtime, || job.run(&self.settings)).0, pending),
        }
    }

    fn work<R>(&self, runtime: &Runtime, work: impl FnOnce() -> R) -> (R, Duration) {
        self.pacing.charge(|| runtime.observation.during(Activity::Compiler, work))
    }

    fn install_finished(&self, runtime: &Runtime) {
        if self.queue.is_empty() {
            return;
        }
        if self.settings.background_stress_seed.is_some() {
            return self.install_under_stress(runtime);
        }
        while !self.pacing.time_left().is_zero() && self.install_oldest(runtime, Duration::ZERO) {}
    }

    /// The helper thread has fallen far behind, or has no processor to run on.
    fn wait_for(&self, runtime: &Runtime, method: Method, start: Start) {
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
        let Some((job, pending)) = popped else { return false };
        runtime.observation.compiling_in_background.update(|spent| spent + job.time);
        if let Some(pending) = pending {
            self.conclude(runtime, job, pending);
        }
        true
    }

    fn conclude(&self, runtime: &Runtime, job: FinishedJob, Pending { id, request, recorder, basis }: Pending) {
        let Request { method, start, .. } = request;
        let (installed, _) = self.work(runtime, || {
            let (compilation, memory) = job.complete(runtime, &self.settings, &recorder, request, basis);
            self.keep_for_reuse(memory);
            self.install(runtime, id, (method, start), compilation?).map_err(|error| error.to_string())
        });
        match installed {
            Ok((code, version)) => {
                recorder.installed(&self.audience, runtime, version, code.address, code.size);
                self.send_callers_to(runtime, &code);
            }
            Err(reason) => self.refuse(runtime, recorder, request, reason),
        }
    }

    /// Interpreted callers find the code when the method next asks for it.
    fn send_callers_to(&self, runtime: &Runtime, code: &Compiled) {
        if let (Start::Call, Ok(entry)) = (code.start, runtime.tables.entry(code.method)) {
            entry.native.set(code.address);
            code.method.code().into_iter().for_each(|lowered| lowered.profile.compile_at.set(0));
        }
    }

    fn is_refused(&self, method: Method, start: Start) -> bool {
        self.installed.borrow().refused.contains(&(method, start))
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
