//! Puts events into words, in the terms of the C# source.

use std::fmt::{self, Display, Write};

use interp_profiler::Effort;
use interp_runtime::TraceFrame;

use super::{
    Compile, Decision, Deoptimization, Event, Invalidation, Origin, Reason, Receiver, Receivers, Refusal, Surprise,
    readable,
};
use crate::Start;

/// One line of the trace.
pub struct Line {
    pub event: &'static str,
    /// It is one of the decisions that follow a compile.
    pub is_decision: bool,
    pub words: String,
    pub source: Option<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Source {
    pub file: &'static str,
    pub line: u32,
    /// The line is that of a call that led here, since the code itself has none.
    pub is_of_caller: bool,
}

impl Source {
    /// That of the first frame that has one. They come innermost first.
    pub fn of(frames: impl IntoIterator<Item = TraceFrame>) -> Option<Self> {
        frames
            .into_iter()
            .enumerate()
            .find_map(|(index, frame)| frame.source().map(|(file, line)| Self { file, line, is_of_caller: index > 0 }))
    }

    /// ` (file:line)`, or nothing.
    pub fn suffix(source: Option<Self>) -> String {
        source.map(|source| format!(" ({source})")).unwrap_or_default()
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or(self.file);
        write!(f, "{}{name}:{}", if self.is_of_caller { "via " } else { "" }, self.line)
    }
}

impl Line {
    fn new(event: &'static str, source: Option<Source>, words: impl Display) -> Self {
        Self { event, is_decision: false, words: readable(words), source }
    }
}

/// How a line starts: with the event's name, padded so that the words line up.
pub fn label(event: &str, is_decision: bool) -> String {
    format!("{:<11}", format!("{}{event}", if is_decision { "  " } else { "" }))
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", label(self.event, self.is_decision), self.words)
    }
}

impl Event {
    /// The event's own line.
    pub fn line(&self) -> Line {
        match self {
            Self::Compiled(compile) => compile.line(),
            &Self::Refused { method, start, ref reason } => {
                let source = Source::of([TraceFrame { method, pc: start.pc() }]);
                Line::new("refuse", source, format_args!("{method}{}: {reason}", Source::suffix(source)))
            }
            Self::Unplaced { method, reason } => {
                Line::new("unplaced", None, format_args!("{method}, and all later code: {reason}"))
            }
            Self::Deoptimized(deoptimization) => deoptimization.line(),
            Self::Invalidated(invalidation) => invalidation.line(),
        }
    }
}

impl Compile {
    fn line(&self) -> Line {
        let Self { method, bytes, .. } = self;
        let source = Source::of(self.frames(self.entry()));
        let (event, entered) = match self.start {
            Start::Call => ("compile", ""),
            Start::Loop(_) => ("osr", ", in a loop"),
        };
        if self.is_precompiled {
            return Line::new(
                "precompiled",
                source,
                format_args!("{method}{}{entered}: {bytes} bytes", Source::suffix(source)),
            );
        }
        let quick = if self.effort == Effort::Quick { ", quick" } else { "" };
        let again = if self.version > 1 { format!(", recompile {}", self.version - 1) } else { String::new() };
        let (at, inlined, microseconds) = (Source::suffix(source), self.inlined.len(), self.time.as_micros());
        let words =
            format_args!("{method}{at}{entered}{quick}{again}: {bytes} bytes, {inlined} inlined, {microseconds} us");
        Line::new(event, source, words)
    }

    pub(super) fn line_of(&self, origin: Origin, decision: &Decision) -> Line {
        let source = Source::of(self.frames(origin));
        let (subject, why) = self.explain(decision);
        let link = match decision {
            Decision::Inline { .. } => "into",
            Decision::Call { .. } => "from",
            _ => "in",
        };
        let (caller, at, colon) =
            (self.frame(origin).method, Source::suffix(source), if why.is_empty() { "" } else { ": " });
        let words = format_args!("{subject} {link} {caller}{at}{colon}{why}");
        Line { is_decision: true, ..Line::new(decision.name(), source, words) }
    }

    /// What a decision is about, and why it was made.
    pub fn explain(&self, decision: &Decision) -> (String, String) {
        match decision {
            Decision::Inline { callee, .. } => (callee.to_string(), String::new()),
            Decision::Call { callee, refusal } => (callee.to_string(), refusal.to_string()),
            Decision::Devirtualize { call, how, targets } => {
                (format!("{call} to {}", Receiver::list_targets(targets)), how.name().to_owned())
            }
            Decision::Dispatch { call, reason, seen } if seen.known.is_empty() => (call.to_string(), (*reason).into()),
            Decision::Dispatch { call, reason, seen } => (call.to_string(), format!("{reason}, saw {seen}")),
            Decision::Reprofile { call, share } => {
                (call.to_string(), format!("it has turned hot, with {} of the samples", percent(*share)))
            }
            Decision::Fixed(field) => (field.to_string(), "only constructors write it".to_owned()),
            Decision::Fold(field) => (field.to_string(), String::new()),
            Decision::Uncopied { bytes } => (format!("a struct of {bytes} bytes"), "read where it is".to_owned()),
            Decision::Vectorize { lanes } => ("a loop".to_owned(), format!("{lanes} turns at once")),
            Decision::Allocate { class, escape: None } => (class.to_string(), "it does not escape".to_owned()),
            Decision::Allocate { class, escape: Some(escape) } => {
                let source = escape.at.and_then(|at| Source::of(self.frames(at)));
                let only = if escape.is_sunk { "it is made only where " } else { "" };
                (class.to_string(), format!("{only}{}{}", escape.reason, Source::suffix(source)))
            }
        }
    }
}

impl Decision {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Inline { .. } => "inline",
            Self::Call { .. } => "call",
            Self::Devirtualize { .. } => "devirtualize",
            Self::Dispatch { .. } => "dispatch",
            Self::Reprofile { .. } => "reprofile",
            Self::Fixed(_) => "fixed",
            Self::Fold(_) => "fold",
            Self::Uncopied { .. } => "uncopied",
            Self::Vectorize { .. } => "vectorize",
            Self::Allocate { escape: Some(escape), .. } if escape.is_sunk => "sink",
            Self::Allocate { escape: Some(_), .. } => "allocate",
            Self::Allocate { escape: None, .. } => "elide",
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason)?;
        let Some(measure) = self.measure else { return Ok(()) };
        let [value, limit] = [measure.value, measure.limit].map(|figure| {
            let scale = if figure < 1.0 { 1000.0 } else { 10.0 };
            (figure * scale).round() / scale
        });
        let side = if measure.value < measure.limit { "needs" } else { "limit" };
        write!(f, " ({value} {}, {side} {limit})", measure.unit)
    }
}

fn percent(share: f32) -> String {
    if share < 0.005 { "under 1%".to_owned() } else { format!("{:.0}%", share * 100.0) }
}

impl Receiver {
    /// `Square.Area (60%), Shape.Area on Dot (40%)`
    pub fn list_targets(receivers: &[Self]) -> String {
        let describe = |&Self { class, target, share }: &Self| {
            let on = class.filter(|&class| class != target.owner).map(|class| format!(" on {class}"));
            let share = (share < 1.0).then(|| format!(" ({})", percent(share)));
            format!("{target}{}{}", on.unwrap_or_default(), share.unwrap_or_default())
        };
        receivers.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

/// The class, or a delegate's target.
impl Display for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.class {
            Some(class) => class.fmt(f),
            None => self.target.thunk.map_or(self.target, |(_, adapted)| adapted).fmt(f),
        }
    }
}

impl Display for Receivers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = self.known.iter().map(|receiver| format!("{receiver} ({})", percent(receiver.share)));
        let others = self.is_megamorphic().then(|| format!("others ({})", percent(self.overflow)));
        f.write_str(&known.chain(others).collect::<Vec<_>>().join(", "))
    }
}

impl Deoptimization {
    fn line(&self) -> Line {
        let source = Source::of(self.frames.iter().copied());
        let (method, reason, at) = (self.method, self.reason, self.frames[0].method);
        Line::new("deopt", source, format_args!("{method}: {reason} in {at}{}: {}", Source::suffix(source), self.why()))
    }

    pub fn why(&self) -> String {
        match (&self.surprise, self.reason) {
            (Some(Surprise::Receiver { call, met, seen }), Reason::ProfiledReceiver) => {
                format!("the guard on {call} met {met}, after {seen}")
            }
            (Some(Surprise::Receiver { call, met, .. }), _) => format!("the guard on {call} met {met}"),
            (Some(Surprise::Instance(class)), _) => format!("the first {class} is made"),
            (Some(Surprise::StaticConstructor(class)), _) => format!("the static constructor of {class} must run"),
            (Some(Surprise::Store(field)), _) => format!("{field} is about to change"),
            (None, Reason::Unreached) => "this path had never run".to_owned(),
            (None, Reason::HoistedCheck) => "a check that was moved ahead of this loop failed".to_owned(),
            (None, Reason::HeapFull) => "the heap had no room for an allocation that was moved here".to_owned(),
            (None, Reason::Call | Reason::Prepare) => "the code was thrown away during this call".to_owned(),
            (None, Reason::Hot) => "this code has run often, and makes way for code that fits this run".to_owned(),
            (None, Reason::Stress) => "--stress-deopt chose this point".to_owned(),
            (None, _) => "only the interpreter handles this case".to_owned(),
        }
    }
}

impl Invalidation {
    fn line(&self) -> Line {
        let Self { method, assumption, cause, .. } = self;
        let source = self.source();
        let mut words = format!("{method}: assumed that {assumption}, until {cause}");
        if let Some((_, assembly)) = self.plug_in() {
            let _ = write!(words, " of assembly {assembly}");
        }
        if let Some(frame) = self.frames.last() {
            let _ = write!(words, ", in {}{}", frame.method, Source::suffix(source));
        }
        Line::new("invalidate", source, words)
    }

    /// Where the program broke the assumption.
    pub fn source(&self) -> Option<Source> {
        Source::of(self.frames.last().copied())
    }
}
