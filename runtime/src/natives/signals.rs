//! The process's signals, for the base library's thread that raises them as events.

use crate::Runtime;

natives! {
    HasSignals => has_signals(),
    WantSignal => want_signal(_, _),
    TakeSignal => take_signal(),
    LetSignalThrough => let_signal_through(_),
}

fn has_signals(runtime: &Runtime) -> bool {
    runtime.process.signals.get().is_some()
}

fn want_signal(runtime: &Runtime, number: i32, is_wanted: bool) {
    if let Some(source) = runtime.process.signals.get() {
        source.set_wanted(number, is_wanted);
    }
}

/// 0 if there is none.
fn take_signal(runtime: &Runtime) -> i32 {
    runtime.process.signals.get().and_then(|source| source.take(runtime.threads.seat())).unwrap_or(0)
}

fn let_signal_through(runtime: &Runtime, number: i32) {
    if let Some(source) = runtime.process.signals.get() {
        source.let_through(number);
    }
}
