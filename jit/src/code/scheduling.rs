//! Answers a method that asks for code, and decides whether to compile it now.
//!
//! A method asks when one of the interpreter's counters runs out, or the budget of its quick code does. Finished compiles are
//! installed only then, which is always at a point where any code may be invalidated.

use std::time::Duration;

use interp_profiler::{CostModel, Effort, Timing, Venue};
use interp_runtime::code::Code;
use interp_runtime::world::Method;
use interp_runtime::{Activity, Runtime, Symbol};

use super::compiling::Errand;
use super::queue::Need;
use super::{Compiled, Jit};
use crate::{Request, Stage, Start};

/// Hot quick code asks for its successor each time that it has counted this far.
const COUNTS_PER_POLL: i32 = 2000;
/// It asks again after this many counts, if there was no time for the compile.
const COUNTS_PER_RETRY: i32 = 200_000;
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
        if self.poll_queue(runtime, method, start) {
            return self.answer(method, start);
        }
        if let Some(saved) = self.load(runtime, method, start, &[Stage::Profiled]) {
            return Answer::Ready(saved.address);
        }
        let (Some(code), false) = (method.code(), self.is_refused(method, start)) else { return Answer::Never };
        let is_early = code.profile.was_hot.get() && !self.installed.borrow().versions.contains_key(&(method, start));
        let request = Request::full(method, start, if is_early { Stage::Early } else { Stage::Live });
        match self.settings.policy.timing {
            Timing::ByThresholds(_) => _ = self.compile(runtime, request, Errand::InPlace),
            Timing::ByCost(_) if is_early && self.has_time_for(code, Effort::Full, Venue::InPlace) => {
                if !self.compile_in_time(runtime, request, Errand::InPlace) {
                    code.profile.was_hot.set(false);
                }
            }
            Timing::ByCost(model) => self.compile_if_paid(runtime, model, code, (method, start)),
        }
        self.answer(method, start)
    }

    fn answer(&self, method: Method, start: Start) -> Answer {
        self.current(method, start).map_or(Answer::Later, |code| Answer::Ready(code.address))
    }

    /// Gives false if the code is not on the way. Most requests are for code that is.
    fn poll_queue(&self, runtime: &Runtime, method: Method, start: Start) -> bool {
        let (Timing::ByCost(model), Some(code)) = (self.settings.policy.timing, method.code()) else { return false };
        let Some(is_overdue) = self.queue.count_poll(method, start) else { return false };
        if start == Start::Call {
            model.poll_at_a_later_call(&code.profile);
        } else {
            model.poll_soon(&code.profile);
        }
        if is_overdue {
            self.wait_for(runtime, method, start);
        }
        true
    }

    fn has_time_for(&self, code: &'static Code, effort: Effort, venue: Venue) -> bool {
        let size = || self.sketches.of(code).workload().size;
        let expected = || Duration::from_nanos(CostModel::nanoseconds(size(), effort, venue));
        self.pacing.time_left() == Duration::MAX || self.pacing.allows(expected())
    }

    fn compile_in_time(&self, runtime: &Runtime, request: Request, errand: Errand) -> bool {
        self.compile(runtime, Request { give_up_at: self.pacing.give_up_at(), ..request }, errand)
    }

    fn compile_if_paid(
        &self,
        runtime: &Runtime,
        model: CostModel,
        code: &'static Code,
        (method, start): (Method, Start),
    ) {
        let profile = &code.profile;
        let workload = runtime.observation.during_for(Activity::Compiler, 0, || self.sketches.of(code).workload());
        let venue = self.queue.expected_venue(&self.settings);
        let Some(order) = model.review(profile, workload, venue, start != Start::Call) else { return };
        let venue = self.queue.venue(&self.settings);
        let Some(effort) = [order.effort, Effort::Quick].into_iter().find(|&it| self.has_time_for(code, it, venue))
        else {
            return CostModel::postpone(profile);
        };
        let start = if order.is_for_loop || self.is_refused(method, Start::Call) { start } else { Start::Call };
        model.accept(profile, workload, start != Start::Call);
        // A loop may ask again, for the calls that were made while their code was on the way.
        if self.current(method, start).is_some() || self.queue.has(method, start) {
            return;
        }
        if effort == Effort::Quick {
            let rivals = self.installed.borrow().versions.len() as u64;
            let budget = model.quick_budget(profile, workload, self.sketches.of(code).loop_turns(), rivals);
            set_count(runtime, Symbol::Budget(method), budget);
        }
        let errand = Errand::at(venue, Need::Awaited { polls_left: order.patience });
        if !self.compile_in_time(runtime, Request { effort, ..Request::full(method, start, Stage::Live) }, errand) {
            // A quick compile may fit where a full one has not.
            profile.is_hot.set(false);
        }
    }

    /// Quick code has used up its budget. It goes on running until its successor is ready.
    pub(super) fn promote(&self, runtime: &Runtime, quick: &Compiled) {
        let (Timing::ByCost(model), Some(code)) = (self.settings.policy.timing, quick.method.code()) else {
            return;
        };
        let (method, start) = (quick.method, quick.start);
        model.mark_hot(&code.profile);
        self.install_finished(runtime);
        let venue = self.queue.venue(&self.settings);
        let is_busy = matches!(venue, Venue::Background { backlog } if backlog > BUSY_BACKLOG);
        let order_successor = || self.order_successor(runtime, code, quick, venue);
        let budget = if self.is_refused(method, start) {
            i32::MAX
        } else if is_busy || !self.is_current(quick) || self.queue.has(method, start) || order_successor() {
            (COUNTS_PER_POLL / model.discount as i32).max(2)
        } else {
            COUNTS_PER_RETRY
        };
        set_count(runtime, Symbol::Budget(method), budget);
    }

    /// Gives false if there is no time for the compile.
    pub(super) fn order_successor(
        &self,
        runtime: &Runtime,
        code: &'static Code,
        earlier: &Compiled,
        venue: Venue,
    ) -> bool {
        let request = Request::full(earlier.method, earlier.start, Stage::Live);
        self.has_time_for(code, Effort::Full, venue)
            && self.compile_in_time(runtime, request, Errand::at(venue, Need::Successor))
    }

    /// Makes sure that no code is installed for calls of this method from now on, since its entry leads elsewhere.
    pub fn stop_compiling(&self, method: Method) {
        self.queue.cancel(method, Start::Call);
        self.installed.borrow_mut().refused.insert((method, Start::Call));
    }

    pub(super) fn is_refused(&self, method: Method, start: Start) -> bool {
        self.installed.borrow().refused.contains(&(method, start))
    }
}

/// Sets a cell that compiled code runs down.
pub(super) fn set_count(runtime: &Runtime, cell: Symbol, count: i32) {
    // If there is no room for the cell, the compile that needs it fails, and says so.
    if let Ok(cell) = runtime.symbols.cell(cell) {
        cell.set(count);
    }
}
