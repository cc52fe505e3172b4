//! Starting threads, and giving up the turn. The base library builds its locks and waits on these.

use std::time::Duration;

use interp_gc::Object;

use crate::threads::Need;
use crate::{Abrupt, Runtime, SeatId};

natives! {
    StartThread => start_thread(_, _, _),
    CurrentSeat => current_seat(),
    Park => park(_),
    Unpark => unpark(_),
    YieldTurn => yield_turn(),
    NameThread => name_thread(_, _),
    RecoverLater => recover_later(),
}

// The members of `Interp.ThreadNeed`.
const OPTIONAL: i32 = 0;
const ESSENTIAL: i32 = 2;

fn start_thread(runtime: &Runtime, state: Object, stack_size: u32, need: i32) -> bool {
    let need = match need {
        OPTIONAL => Need::Optional,
        ESSENTIAL => Need::Essential,
        _ => Need::Usual,
    };
    runtime.threads.start(state, stack_size as usize, need)
}

fn current_seat(runtime: &Runtime) -> u64 {
    runtime.threads.seat().0
}

fn park(runtime: &Runtime, nanoseconds: i64) -> Result<(), Abrupt> {
    runtime.wake_finalizers().map_err(Abrupt::Halt)?;
    let limit = u64::try_from(nanoseconds).ok().map(Duration::from_nanos);
    // What was written before a pause shows during it.
    if limit.is_some() || !runtime.interrupts.turns.is_anyone_ready() {
        runtime.process.flush().map_err(|error| Abrupt::Halt(error.into()))?;
    }
    runtime.threads.park(limit).map_err(Abrupt::Halt)
}

fn unpark(runtime: &Runtime, seat: u64) {
    runtime.threads.unpark(SeatId(seat));
}

fn yield_turn(runtime: &Runtime) -> Result<bool, Abrupt> {
    runtime.wake_finalizers().and_then(|()| runtime.threads.give_way()).map_err(Abrupt::Halt)
}

fn name_thread(runtime: &Runtime, id: i32, name: Option<Object>) {
    let name = name.map_or_else(String::new, |name| format!(" ({})", runtime.objects.text(name)));
    runtime.threads.set_name(&format!("thread {id}{name}"));
}

fn recover_later(runtime: &Runtime) {
    runtime.hooks.can_need_recovery.set(true);
}
