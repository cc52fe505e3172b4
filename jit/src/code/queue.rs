//! Compiles that are under way on the helper thread.
//!
//! A compile's assumptions are registered, and its objects pinned, as soon as its graph is built. If an assumption breaks
//! meanwhile, its code is never installed.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use interp_profiler::Venue;
use interp_runtime::world::Method;
use interp_runtime::{CodeId, Symbol};

use crate::build::Basis;
use crate::events::Recorder;
use crate::frontier::Frontier;
use crate::helper::{FinishedTask, Helper, Task};
use crate::{Request, Settings, Start};

/// This many requests for code stand for about as much interpreting as a slow install costs.
const MAX_REQUESTS: u32 = 32;

/// The part of a compile that waits on the program's thread.
pub(super) struct Pending {
    pub id: CodeId,
    pub request: Request,
    pub recorder: Recorder,
    pub basis: Basis,
}

/// Why a compile is under way.
#[derive(Clone, Copy)]
pub(super) enum Need {
    /// Its method is being interpreted. It is overdue once that has asked for it this many more times.
    Awaited { polls_left: u64 },
    /// It will replace other code. Nothing waits for it.
    Successor,
}

struct Queued {
    /// Boxed, since the queue is searched each time that a method asks for code.
    pending: Box<Pending>,
    target: (Method, Start),
    size: u64,
    /// The addresses of those that the graph embeds.
    objects: Vec<usize>,
    need: Need,
    may_fill_hole: bool,
    is_stale: bool,
}

/// A compile that the helper has finished.
pub(super) struct Popped {
    pub method: Method,
    pub task: FinishedTask,
    /// None if it has gone stale.
    pub pending: Option<Pending>,
}

pub(super) struct Queue {
    frontier: Arc<Frontier>,
    /// Started for the first compile. None if there is to be none, or if the system refuses.
    helper: OnceCell<Option<Helper>>,
    /// Oldest first.
    queued: RefCell<VecDeque<Queued>>,
    backlog: Cell<u64>,
    /// How often methods have asked for code since it was last time to install.
    requests: Cell<u32>,
    /// The helper was left behind in the parent process.
    is_forked: Cell<bool>,
}

impl Queued {
    fn is_for(&self, method: Method, start: Start) -> bool {
        !self.is_stale && self.target == (method, start)
    }
}

impl Queue {
    pub fn new(frontier: Arc<Frontier>) -> Self {
        Self {
            frontier,
            helper: OnceCell::new(),
            queued: RefCell::default(),
            backlog: Cell::new(0),
            requests: Cell::new(0),
            is_forked: Cell::new(false),
        }
    }

    /// Starts no thread.
    pub fn expected_venue(&self, settings: &Settings) -> Venue {
        let has_helper = |helper: &Option<Helper>| helper.is_some() && !self.is_forked.get();
        if self.helper.get().map_or(settings.compiles_in_background, has_helper) {
            Venue::Background { backlog: self.backlog.get() }
        } else {
            Venue::InPlace
        }
    }

    pub fn venue(&self, settings: &Settings) -> Venue {
        self.helper.get_or_init(|| {
            let has_spare_cpu = || std::thread::available_parallelism().is_ok_and(|count| count.get() > 1);
            let is_wanted =
                settings.background_stress_seed.is_some() || (settings.compiles_in_background && has_spare_cpu());
            if is_wanted { Helper::start(settings.clone(), self.frontier.clone()).ok() } else { None }
        });
        self.notice_fork();
        self.expected_venue(settings)
    }

    /// In the child of a `fork`, nothing that is queued will ever be finished.
    fn notice_fork(&self) {
        if self.helper.get().and_then(Option::as_ref).is_some_and(|helper| !helper.is_in_this_process()) {
            self.is_forked.set(true);
            self.queued.borrow_mut().clear();
        }
    }

    fn helper(&self) -> &Helper {
        self.helper.get().and_then(Option::as_ref).expect("the venue is the background")
    }

    pub fn push(&self, task: Task, pending: Pending, need: Need) {
        let legend = &pending.basis.legend;
        let objects = legend.symbols().filter(|(_, symbol)| matches!(symbol, Symbol::Object(_)));
        let objects = objects.map(|(key, _)| legend.symbol_with_value(key).1 as usize).collect();
        let size = task.job.size();
        self.backlog.update(|backlog| backlog + size);
        let (target, pending) = ((pending.request.method, pending.request.start), Box::new(pending));
        let may_fill_hole = task.room_to_reuse > 0;
        let queued = Queued { pending, target, size, objects, need, may_fill_hole, is_stale: false };
        self.queued.borrow_mut().push_back(queued);
        self.helper().give(task);
    }

    pub fn is_empty(&self) -> bool {
        self.queued.borrow().is_empty()
    }

    /// Installing code that the helper has not placed changes the protection of a page. That takes several times as long
    /// while another thread is running, so finished code then waits for the helper to rest, or for many requests.
    pub fn is_time_to_install(&self) -> bool {
        if self.frontier.can_place() && !self.queued.borrow().iter().any(|queued| queued.may_fill_hole) {
            return true;
        }
        let requests = self.requests.get() + 1;
        let is_time = requests >= MAX_REQUESTS || self.helper().is_resting();
        self.requests.set(if is_time { 0 } else { requests });
        is_time
    }

    pub fn has(&self, method: Method, start: Start) -> bool {
        self.queued.borrow().iter().any(|queued| queued.is_for(method, start))
    }

    /// Notes that the method has asked for its code. Gives whether that is overdue, or None if it is not under way.
    pub fn count_poll(&self, method: Method, start: Start) -> Option<bool> {
        let mut queue = self.queued.borrow_mut();
        let queued = queue.iter_mut().find(|queued| queued.is_for(method, start))?;
        let Need::Awaited { polls_left } = &mut queued.need else { return Some(false) };
        *polls_left = polls_left.saturating_sub(1);
        Some(*polls_left == 0)
    }

    /// The oldest compile, if it is finished within `wait`.
    pub fn pop(&self, wait: Duration) -> Option<Popped> {
        if !wait.is_zero() {
            self.notice_fork();
        }
        if self.is_empty() {
            return None;
        }
        let task = if wait.is_zero() { self.helper().try_take() } else { self.helper().take_within(wait) }?;
        let Queued { pending, target: (method, _), size, is_stale, .. } = self.queued.borrow_mut().pop_front()?;
        self.backlog.update(|backlog| backlog - size);
        Some(Popped { method, task, pending: (!is_stale).then_some(*pending) })
    }

    /// Makes sure that no compile which is under way for this is installed.
    pub fn cancel(&self, method: Method, start: Start) {
        let mut queue = self.queued.borrow_mut();
        queue.iter_mut().filter(|queued| queued.is_for(method, start)).for_each(|queued| queued.is_stale = true);
    }

    /// The same for one compile. Gives None if that is not under way.
    pub fn mark_stale(&self, id: CodeId) -> Option<(Method, Need)> {
        let mut queue = self.queued.borrow_mut();
        let queued = queue.iter_mut().find(|queued| queued.pending.id == id && !queued.is_stale)?;
        queued.is_stale = true;
        Some((queued.pending.request.method, queued.need))
    }

    pub fn scan_roots(&self, visit: &mut dyn FnMut(&[usize])) {
        self.queued.borrow().iter().filter(|queued| !queued.is_stale).for_each(|queued| visit(&queued.objects));
    }
}
