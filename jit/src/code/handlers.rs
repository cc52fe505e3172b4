//! Decides when a `catch` block gets code of its own, which runs from its start to the end of its method.

use std::cell::RefCell;

use hashbrown::HashMap;
use interp_profiler::{Effort, Timing};
use interp_runtime::Runtime;
use interp_runtime::code::{Code, Pc};
use interp_runtime::world::Method;

use super::Jit;
use super::compiling::Errand;
use super::queue::Need;
use crate::{Optimization, Request, Stage, Start};

/// How often each handler has been interpreted since it was last compiled.
pub(super) type HandlerRuns = RefCell<HashMap<(Method, Pc), u64>>;

impl Jit {
    /// For a handler that is about to start at `pc`: the address of valid code, or None if it is to be interpreted.
    pub fn code_for_handler(&self, runtime: &Runtime, method: Method, pc: Pc) -> Option<usize> {
        let start = Start::Handler(pc);
        self.install_finished(runtime);
        if self.current(method, start).is_none()
            && self.settings.enables(Optimization::Handlers)
            && let Some(errand) = self.count_run(method, method.get().code()?, pc)
        {
            self.handler_runs.borrow_mut().remove(&(method, pc));
            if !self.is_refused(method, start) && !self.queue.has(method, start) {
                self.compile_in_time(runtime, Request::full(method, start, Stage::Live), errand);
            }
        }
        self.current(method, start).map(|code| code.address)
    }

    /// Says who is to compile the handler, if that is due.
    fn count_run(&self, method: Method, code: &'static Code, pc: Pc) -> Option<Errand> {
        let runs = *self.handler_runs.borrow_mut().entry((method, pc)).and_modify(|runs| *runs += 1).or_insert(1);
        match self.settings.policy.timing {
            Timing::ByThresholds(thresholds) => {
                (runs >= thresholds.calls_for(&code.profile)).then_some(Errand::InPlace)
            }
            Timing::ByCost(model) => {
                let venue = self.queue.expected_venue(&self.settings);
                if !model.reviews_handler_at(runs) {
                    return None;
                }
                let sketch = self.sketches.starting_at(code, pc);
                if !model.has_handler_paid(&code.profile, sketch.workload().size, runs, sketch.work_from(pc), venue) {
                    return None;
                }
                let venue = self.queue.venue(&self.settings);
                self.has_time_for(code, Effort::Full, venue).then(|| Errand::at(venue, Need::Successor))
            }
        }
    }
}
