//! The `tracing` events behind `--trace-jit`. Each has `event`, `method`, and a message that says the rest in words.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use interp_runtime::Assumption;
use interp_runtime::natives::TraceFrame;
use interp_runtime::world::{Class, Field, Method};
use tracing::{Level, info};

use crate::Start;
use crate::ir::Reason;

const TARGET: &str = "interp::jit";

/// What a direct call rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Exact,
    Sealed,
    Exhaustive,
    Guarded,
}

/// A receiver's class if it is checked for, the method that it reaches, and its share of the calls.
type Case = (Option<Class>, Method, f32);

enum Decision {
    Inline { callee: Method, caller: Method, depth: usize },
    NotInlined { callee: Method, caller: Method, reason: &'static str },
    Devirtualize { call: Method, how: How, cases: Vec<Case> },
    Fold(Field),
}

/// Holds one compile's decisions, so that they can follow the line that announces it.
pub struct Events {
    method: Method,
    start: Start,
    decisions: Option<RefCell<Vec<Decision>>>,
}

/// A method, with its source line if that is known.
fn place(frame: TraceFrame) -> String {
    match frame.source() {
        Some((file, line)) => format!("{} ({}:{line})", frame.method, file.rsplit(['/', '\\']).next().unwrap_or(file)),
        None => frame.method.to_string(),
    }
}

impl Events {
    pub fn new(method: Method, start: Start) -> Self {
        Self { method, start, decisions: tracing::enabled!(target: TARGET, Level::INFO).then(RefCell::default) }
    }

    fn note(&self, decision: impl FnOnce() -> Decision) {
        if let Some(decisions) = &self.decisions {
            decisions.borrow_mut().push(decision());
        }
    }

    pub fn inline(&self, callee: Method, caller: Method, depth: usize) {
        self.note(|| Decision::Inline { callee, caller, depth });
    }

    pub fn not_inlined(&self, callee: Method, caller: Method, reason: &'static str) {
        self.note(|| Decision::NotInlined { callee, caller, reason });
    }

    pub fn devirtualize(&self, call: Method, how: How, cases: &[Case]) {
        self.note(|| Decision::Devirtualize { call, how, cases: cases.to_vec() });
    }

    pub fn fold(&self, field: Field) {
        self.note(|| Decision::Fold(field));
    }

    pub fn refused(self, reason: &str) {
        let method = self.method;
        info!(target: TARGET, event = "refuse", %method, reason, "refuse      {method}: {reason}");
    }

    pub fn precompiled(self, bytes: usize) {
        let (method, what) = (self.method, crate::compiler::title(self.method, self.start));
        info!(target: TARGET, event = "precompiled", %method, bytes, "precompiled {what}: {bytes} bytes");
    }

    /// `version` counts the times that the method has been compiled from this start.
    pub fn compiled(self, version: u32, bytes: usize, inlined: usize, time: Duration) {
        let Some(decisions) = self.decisions else { return };
        let (method, microseconds) = (self.method, time.as_micros() as u64);
        let (event, what) = match self.start {
            Start::Call => ("compile", method.to_string()),
            Start::Loop(pc) => ("osr", format!("{}, in a loop", place(TraceFrame { method, pc }))),
        };
        let again = if version > 1 { format!(", recompile {}", version - 1) } else { String::new() };
        info!(
            target: TARGET, event, %method, version, bytes, inlined, microseconds,
            "{event:<11} {what}{again}: {bytes} bytes, {inlined} inlined, {microseconds} us"
        );
        decisions.into_inner().into_iter().for_each(|decision| decision.show(method));
    }
}

impl Decision {
    fn show(self, method: Method) {
        match self {
            Self::Inline { callee, caller, depth } => {
                info!(target: TARGET, event = "inline", %method, %callee, %caller, depth, "  inline    {callee} into {caller}");
            }
            Self::NotInlined { callee, caller, reason } => {
                info!(target: TARGET, event = "call", %method, %callee, %caller, reason, "  call      {callee} from {caller}: {reason}");
            }
            Self::Devirtualize { call, how, cases } => {
                let how = ["exact", "sealed", "exhaustive", "guarded"][how as usize];
                let describe = |&(class, target, share): &Case| {
                    let on = class
                        .filter(|&class| class != target.owner)
                        .map(|class| format!(" on {class}"))
                        .unwrap_or_default();
                    if share < 1.0 { format!("{target}{on} ({:.0}%)", share * 100.0) } else { format!("{target}{on}") }
                };
                let targets = cases.iter().map(describe).collect::<Vec<_>>().join(", ");
                info!(target: TARGET, event = "devirtualize", %method, %call, how, targets, "  devirtualize {call} to {targets}: {how}");
            }
            Self::Fold(field) => {
                info!(target: TARGET, event = "fold", %method, "static" = %field, "  fold      {field}")
            }
        }
    }
}

/// Compiled code for `method` was left at `at`, which may be inlined. `class` is the receiver that failed a guard.
pub fn deoptimized(method: Method, at: TraceFrame, reason: Reason, class: Option<Class>) {
    info!(
        target: TARGET, event = "deopt", %method, at = %at.method, %reason, class = class.map(|class| class.to_string()),
        "deopt       {method}: {reason}{} in {}", class.map(|class| format!(" {class}")).unwrap_or_default(), place(at)
    );
}

pub fn invalidated(method: Method, assumption: Assumption, cause: &dyn Display) {
    info!(
        target: TARGET, event = "invalidate", %method, %assumption, %cause,
        "invalidate  {method}: assumed that {assumption}, until {cause}"
    );
}
