//! The lock that a runtime's threads take turns at, and the alarm that asks its holder to stop or to give way.
//!
//! A turn is handed straight to the thread that has waited longest, so none is starved. That thread also times the
//! turn before its own, so there is no timer thread. Only this file's state is ever touched without the turn.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::memory::Alarm;

/// How long a thread may go on while another is ready.
const TURN_LENGTH: Duration = Duration::from_millis(2);

/// Names one thread of the system that runs managed code. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatId(pub(crate) u64);

impl SeatId {
    /// The thread that made the runtime. It holds the turn whenever it is not in a call, so nothing else runs then.
    pub const HOST: Self = Self(0);
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Doing {
    /// It has the turn, or is in the queue.
    #[default]
    Ready,
    Parked,
    /// In the system or in foreign code, where nothing can wake it.
    Outside,
}

#[derive(Default)]
struct Seat {
    wake: Arc<Condvar>,
    doing: Doing,
    /// It was unparked while it was not parked, so its next park ends at once.
    has_permit: bool,
    must_stop: bool,
}

#[derive(Default)]
struct Table {
    /// The context's, for as long as the runtime lives.
    alarm: Option<&'static Alarm>,
    /// The lowest stack pointer at which the holder may enter a method.
    native_limit: u64,
    seats: BTreeMap<SeatId, Seat>,
    seats_made: u64,
    holder: Option<SeatId>,
    queue: VecDeque<SeatId>,
    /// Set while the queue has a thread, until the time has come.
    turn_ends: Option<Instant>,
    is_turn_over: bool,
    is_interrupted: bool,
    has_finalizable: bool,
    /// Set while the threads are being stopped, since one of native code that came then would not be.
    refuses_visitors: bool,
    /// Where the host stood in the queue when it was summoned.
    hosts_place: usize,
}

/// Counts the threads besides the host's.
pub(super) struct Census {
    pub all: usize,
    pub outside: usize,
}

type Locked<'a> = MutexGuard<'a, Table>;

impl Table {
    fn seat(&mut self, id: SeatId) -> &mut Seat {
        self.seats.get_mut(&id).expect("a thread has its seat until it leaves")
    }

    fn add_seat(&mut self) -> SeatId {
        self.seats_made += 1;
        let id = SeatId(self.seats_made);
        self.seats.insert(id, Seat::default());
        id
    }

    /// Brings the alarm up to date.
    fn sound(&self) {
        let Some(alarm) = self.alarm else { return };
        let all_ones_if = |condition: bool| if condition { u64::MAX } else { 0 };
        let must_stop = self.is_interrupted || self.holder.is_some_and(|holder| self.seats[&holder].must_stop);
        alarm.interrupt.store(all_ones_if(must_stop), Relaxed);
        alarm.attention.store(all_ones_if(must_stop || self.is_turn_over || self.has_finalizable), Relaxed);
        alarm.entry_limit.store(self.native_limit | all_ones_if(must_stop), Release);
    }

    fn hand_to(&mut self, holder: Option<SeatId>) {
        self.holder = holder;
        self.sound();
        if let Some(holder) = holder {
            self.seat(holder).wake.notify_one();
        }
    }

    /// Has the first of the queue, which may be new there, time the turn.
    fn keep_time(&mut self) {
        let Some(&first) = self.queue.front() else { return };
        if !self.is_turn_over {
            self.turn_ends.get_or_insert_with(|| Instant::now() + TURN_LENGTH);
            self.seat(first).wake.notify_one();
        }
    }

    fn start_next_turn(&mut self) {
        (self.turn_ends, self.is_turn_over) = (None, false);
        let next = self.queue.pop_front();
        self.hand_to(next);
        self.keep_time();
    }

    fn make_ready(&mut self, id: SeatId) {
        self.seat(id).doing = Doing::Ready;
        self.queue.push_back(id);
        if self.holder.is_none() {
            self.start_next_turn();
        } else if self.queue.len() == 1 {
            self.keep_time();
        }
    }

    fn unpark(&mut self, id: SeatId) {
        match self.seats.get_mut(&id) {
            Some(seat) if seat.doing == Doing::Parked => self.make_ready(id),
            Some(seat) => seat.has_permit = true,
            None => {}
        }
    }

    fn unpark_all(&mut self) {
        self.seats.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.unpark(id));
    }

    /// Takes a thread out of the queue, or out of its park. Gives the place that it had, or would have been given.
    fn single_out(&mut self, id: SeatId) -> usize {
        self.seat(id).doing = Doing::Ready;
        let place = self.queue.iter().position(|&queued| queued == id).unwrap_or(self.queue.len());
        self.queue.remove(place);
        place
    }
}

/// Any thread may use this, and it may outlive its runtime. A method that takes `me` is for the thread of that seat,
/// and returns with the turn unless it says otherwise.
pub struct Turns(Mutex<Table>);

impl Turns {
    pub(super) fn new(alarm: &'static Alarm) -> Self {
        let seats = BTreeMap::from([(SeatId::HOST, Seat::default())]);
        Self(Mutex::new(Table { alarm: Some(alarm), seats, holder: Some(SeatId::HOST), ..Table::default() }))
    }

    fn table(&self) -> Locked<'_> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Table)) {
        let mut table = self.table();
        change(&mut table);
        table.sound();
    }

    pub(super) fn forget_alarm(&self) {
        self.table().alarm = None;
    }

    pub(super) fn set_native_limit(&self, limit: usize) {
        self.change(|table| table.native_limit = limit as u64);
    }

    pub(crate) fn set_has_finalizable(&self, has_finalizable: bool) {
        self.change(|table| table.has_finalizable = has_finalizable);
    }

    pub(crate) fn has_finalizable(&self) -> bool {
        self.table().has_finalizable
    }

    /// Stops every thread, and every later call until it is cleared.
    pub(super) fn interrupt(&self) {
        self.change(|table| {
            table.is_interrupted = true;
            table.unpark_all();
        });
    }

    pub(super) fn clear_interrupt(&self) {
        self.change(|table| table.is_interrupted = false);
    }

    /// Stops the threads that exist now, the host's too if `stops_host`. If not, the host's may go on.
    pub(super) fn stop_threads(&self, stops_host: bool) {
        self.change(|table| {
            table.refuses_visitors = true;
            table.seats.iter_mut().for_each(|(&id, seat)| seat.must_stop = stops_host || id != SeatId::HOST);
            table.unpark_all();
        });
    }

    pub(super) fn count_others(&self) -> Census {
        let table = self.table();
        let outside = table.seats.values().filter(|seat| seat.doing == Doing::Outside).count();
        Census { all: table.seats.len() - 1, outside }
    }

    pub(super) fn is_turn_over(&self) -> bool {
        self.table().is_turn_over
    }

    pub(crate) fn is_anyone_ready(&self) -> bool {
        !self.table().queue.is_empty()
    }

    /// Does not wait for the turn's time to pass, if another thread is ready.
    pub(super) fn end_turn_early(&self) {
        self.change(|table| table.is_turn_over = !table.queue.is_empty());
    }

    /// Makes a seat for a thread that is about to start, and will then [arrive](Self::arrive).
    pub(super) fn add_seat(&self) -> SeatId {
        self.table().add_seat()
    }

    /// Makes and queues a seat for a thread that native code has made. None while the threads are being stopped.
    pub(super) fn add_visitor(&self) -> Option<SeatId> {
        let mut table = self.table();
        if table.refuses_visitors {
            return None;
        }
        let id = table.add_seat();
        table.make_ready(id);
        Some(id)
    }

    /// Lets them come again after [`stop_threads`](Self::stop_threads).
    pub(super) fn admit_visitors(&self) {
        self.table().refuses_visitors = false;
    }

    pub fn is_host_outside(&self) -> bool {
        self.table().seat(SeatId::HOST).doing == Doing::Outside
    }

    /// Queues a seat whose thread has been started, so that its place does not depend on how soon the system runs it.
    pub(super) fn queue_seat(&self, id: SeatId) {
        self.table().make_ready(id);
    }

    pub(super) fn remove_seat(&self, id: SeatId) {
        self.table().seats.remove(&id);
    }

    /// The first thing that a new thread does.
    pub fn arrive(&self, me: SeatId) {
        await_turn(self.table(), me, None);
    }

    /// The last. It gives up the turn for good.
    pub fn leave(&self, me: SeatId) {
        let mut table = self.table();
        if table.seats.remove(&me).is_some_and(|seat| seat.must_stop) {
            table.unpark(SeatId::HOST);
        }
        table.start_next_turn();
    }

    /// Lets each thread that is ready have a turn first.
    pub(super) fn give_way(&self, me: SeatId) {
        let mut table = self.table();
        table.queue.push_back(me);
        table.start_next_turn();
        await_turn(table, me, None);
    }

    /// Gives up the turn until the thread is unparked, interrupted or stopped, or the deadline has passed.
    pub(super) fn park(&self, me: SeatId, deadline: Option<Instant>) {
        let mut table = self.table();
        if !std::mem::take(&mut table.seat(me).has_permit) {
            table.seat(me).doing = Doing::Parked;
            table.start_next_turn();
            await_turn(table, me, deadline);
        }
    }

    /// Ends a thread's present or next park. Does nothing if it has left.
    pub fn unpark(&self, id: SeatId) {
        self.table().unpark(id);
    }

    /// Gives up the turn, and returns without it.
    pub(super) fn step_out(&self, me: SeatId) {
        let mut table = self.table();
        table.seat(me).doing = Doing::Outside;
        // The host waits for the threads that must stop, but not for those that are outside.
        if table.seat(me).must_stop {
            table.unpark(SeatId::HOST);
        }
        table.start_next_turn();
    }

    /// The same, but the turn is kept for it until its time has passed. The first of the queue then takes it.
    pub(super) fn step_out_briefly(&self, me: SeatId) {
        let mut table = self.table();
        table.seat(me).doing = Doing::Outside;
        if table.is_turn_over {
            table.start_next_turn();
        }
    }

    pub(super) fn step_in(&self, me: SeatId) {
        let mut table = self.table();
        if table.holder == Some(me) {
            table.seat(me).doing = Doing::Ready;
            return;
        }
        table.make_ready(me);
        await_turn(table, me, None);
    }

    /// Parks, and lends what is left of the turn to the host unless that is outside.
    pub(super) fn summon_host(&self, me: SeatId) {
        let mut table = self.table();
        table.seat(me).doing = Doing::Parked;
        if table.seat(SeatId::HOST).doing == Doing::Outside {
            table.start_next_turn();
        } else {
            table.hosts_place = table.single_out(SeatId::HOST);
            table.hand_to(Some(SeatId::HOST));
            // The host may have been timing the turn, and may now keep that through a call of native code that blocks.
            table.keep_time();
        }
        await_turn(table, me, None);
    }

    /// For the host: gives the turn back to a thread that summoned it, and takes its own place in the queue again.
    pub(super) fn return_turn(&self, lender: SeatId) {
        let mut table = self.table();
        table.single_out(lender);
        let place = std::mem::take(&mut table.hosts_place).min(table.queue.len());
        table.queue.insert(place, SeatId::HOST);
        table.hand_to(Some(lender));
        table.keep_time();
        await_turn(table, SeatId::HOST, None);
    }
}

/// A parked thread joins the queue by itself at the deadline.
fn await_turn(mut table: Locked, me: SeatId, deadline: Option<Instant>) {
    let wake = table.seat(me).wake.clone();
    while table.holder != Some(me) {
        let is_parked = table.seat(me).doing == Doing::Parked;
        let until = match table.queue.front() {
            _ if is_parked => deadline,
            Some(&first) if first == me => table.turn_ends,
            _ => None,
        };
        match until.map(|until| until.saturating_duration_since(Instant::now())) {
            None => table = wake.wait(table).unwrap_or_else(PoisonError::into_inner),
            Some(Duration::ZERO) if is_parked => table.make_ready(me),
            Some(Duration::ZERO) if table.holder.is_some_and(|it| table.seats[&it].doing == Doing::Outside) => {
                table.start_next_turn();
            }
            Some(Duration::ZERO) => {
                (table.turn_ends, table.is_turn_over) = (None, true);
                table.sound();
            }
            Some(left) => table = wake.wait_timeout(table, left).unwrap_or_else(PoisonError::into_inner).0,
        }
    }
}
