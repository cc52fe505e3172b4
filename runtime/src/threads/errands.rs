//! Work that another thread has the host's thread do, since a host's closures and streams need not be `Send`.

use std::cell::Cell;
use std::ptr::NonNull;

use super::{SeatId, Threads};

/// It lies on the stack of the thread that waits for it.
pub(super) struct Errand<'a> {
    sender: SeatId,
    /// None once it has been started.
    work: Cell<Option<&'a mut dyn FnMut()>>,
    is_done: Cell<bool>,
}

impl Threads {
    /// Runs `work` on the host's thread. Any managed code that it calls has the caller's thread statics, and so its locks.
    ///
    /// No other thread runs in between, unless the host's is blocked in the system or `work` waits.
    #[inline]
    pub fn on_host<R>(&self, work: impl FnOnce() -> R) -> R {
        if self.is_on_host() {
            return work();
        }
        let (mut work, mut result) = (Some(work), None);
        self.send(&mut || result = work.take().map(|work| work()));
        result.expect("an errand is run once")
    }

    fn send(&self, work: &mut dyn FnMut()) {
        let errand = Errand { sender: self.seat(), work: Cell::new(Some(work)), is_done: Cell::new(false) };
        self.errands.borrow_mut().push_back(NonNull::from(&errand).cast());
        self.switch(|turns, me| turns.summon_host(me));
        // Not even a thread that must stop leaves before then.
        while !errand.is_done.get() {
            self.switch(|turns, me| turns.park(me, None));
        }
        // Those parks may have used up a wake-up that was meant for the caller's next.
        self.turns().unpark(self.seat());
    }

    /// The host's thread does this whenever it gets the turn.
    pub(super) fn run_errands(&self) {
        loop {
            let Some(errand) = self.errands.borrow_mut().pop_front() else { return };
            // SAFETY: the sender keeps it in place until it is done, and uses it only while this thread is waiting.
            let errand = unsafe { errand.as_ref() };
            let (sender, own_identity) = (errand.sender, self.identity());
            self.act_as(sender);
            errand.work.take().into_iter().for_each(|work| work());
            self.prepare_switch();
            self.act_as(own_identity);
            errand.is_done.set(true);
            self.wait(|turns, _| turns.return_turn(sender));
        }
    }
}
