//! Sends each line of the trace to `tracing`, with typed fields.
//!
//! The fields, and their order, are those of the JSON form in `docs/trace.md`. Tools read it, so fields are added but
//! never changed. One that is `None` is left out.

use interp_profiler::Effort;
use interp_runtime::Assumption;
use interp_runtime::world::{Assembly, Class};
use serde::ser::{Serialize, SerializeMap, Serializer};
use tracing::field::{DisplayValue, display};

use super::{Compile, Decision, Deoptimization, Event, Invalidation, Line, Origin, Receiver, Source, Surprise};

/// The target of the compiler's `tracing` events.
pub const TARGET: &str = "interp::jit";

/// Puts the fields that every event has around those given, each of which ends in a comma.
macro_rules! emit {
    ($method:expr, $line:expr, $thread:expr, $($fields:tt)*) => {
        tracing::info!(
            target: TARGET,
            event = $line.event,
            method = %$method,
            file = $line.source.map(|source| source.file),
            line = $line.source.map(|source| source.line),
            $($fields)*
            thread = $thread,
            message = %$line,
        )
    };
}

pub(super) fn is_traced() -> bool {
    tracing::enabled!(target: TARGET, tracing::Level::INFO)
}

/// The event's own line, and then one for each decision.
pub(super) fn trace(event: &Event, thread: Option<&str>) {
    let line = event.line();
    match event {
        Event::Compiled(compile) => trace_compile(compile, &line, thread),
        Event::Refused { method, reason, .. } | Event::Unplaced { method, reason } => {
            emit!(method, line, thread, reason = reason.as_str(),);
        }
        Event::Deoptimized(deoptimization) => trace_deoptimization(deoptimization, &line, thread),
        Event::Invalidated(invalidation) => trace_invalidation(invalidation, &line, thread),
    }
}

fn trace_compile(compile: &Compile, line: &Line, thread: Option<&str>) {
    if compile.is_precompiled {
        emit!(compile.method, line, thread, bytes = compile.bytes,);
    } else {
        emit!(
            compile.method,
            line,
            thread,
            version = compile.version,
            bytes = compile.bytes,
            inlined = compile.inlined.len(),
            microseconds = compile.time.as_micros() as u64,
            effort = if compile.effort == Effort::Quick { "quick" } else { "full" },
        );
    }
    for (origin, decision) in &compile.decisions {
        trace_decision(compile, *origin, decision, thread);
    }
}

fn trace_decision(compile: &Compile, origin: Origin, decision: &Decision, thread: Option<&str>) {
    let line = compile.line_of(origin, decision);
    let caller = compile.frame(origin).method;
    let depth = compile.path(origin).count() - 1;
    macro_rules! emit_decision {
        ($($fields:tt)*) => {
            emit!(compile.method, line, thread, caller = %caller, depth = depth, $($fields)*)
        };
    }
    match decision {
        Decision::Inline { callee, .. } => emit_decision!(callee = %callee,),
        Decision::Call { callee, refusal } => emit_decision!(
            callee = %callee,
            reason = refusal.reason,
            value = refusal.measure.map(|measure| rounded(measure.value)),
            limit = refusal.measure.map(|measure| rounded(measure.limit)),
            unit = refusal.measure.map(|measure| measure.unit),
        ),
        Decision::Devirtualize { call, how, targets } => emit_decision!(
            call = %call,
            how = how.name(),
            targets = Receiver::list_targets(targets),
            receivers = as_json(targets),
        ),
        Decision::Dispatch { call, reason, seen } => emit_decision!(
            call = %call,
            reason = reason,
            receivers = as_json(&seen.known),
            overflow = rounded(seen.overflow),
        ),
        Decision::Reprofile { call, share } => emit_decision!(call = %call, share = rounded(*share),),
        Decision::Fixed(field) => emit_decision!(field = %field,),
        Decision::Fold(field) => emit_decision!("static" = %field,),
        Decision::Uncopied { bytes } => emit_decision!(bytes = bytes,),
        Decision::Vectorize { lanes } => emit_decision!(lanes = lanes,),
        Decision::Allocate { class, escape } => {
            let escapes_at = escape.as_ref().and_then(|escape| Source::of(compile.frames(escape.at?)));
            emit_decision!(
                class = %class,
                assembly = assembly_of(*class),
                reason = escape.as_ref().map(|escape| display(&escape.reason)),
                escape_file = escapes_at.map(|source| source.file),
                escape_line = escapes_at.map(|source| source.line),
            );
        }
    }
}

fn trace_deoptimization(event: &Deoptimization, line: &Line, thread: Option<&str>) {
    macro_rules! emit_deoptimization {
        ($($fields:tt)*) => {
            emit!(event.method, line, thread, at = %event.frames[0].method, reason = %event.reason, $($fields)*)
        };
    }
    match &event.surprise {
        Some(Surprise::Receiver { call, met, seen }) => emit_deoptimization!(
            call = %call,
            class = met.class.map(display),
            assembly = met.class.and_then(assembly_of),
            "target" = %met.target,
            receivers = as_json(&seen.known),
            overflow = rounded(seen.overflow),
        ),
        Some(Surprise::Instance(class) | Surprise::StaticConstructor(class)) => {
            emit_deoptimization!(class = %class, assembly = assembly_of(*class),);
        }
        Some(Surprise::Store(field)) => emit_deoptimization!("static" = %field,),
        None => emit_deoptimization!(),
    }
}

fn trace_invalidation(event: &Invalidation, line: &Line, thread: Option<&str>) {
    let changed = if let Assumption::Unchanged(field) = event.assumption { Some(field) } else { None };
    emit!(
        event.method,
        line, thread,
        assumption = %event.assumption,
        cause = %event.cause,
        class = event.class().map(display),
        assembly = event.class().and_then(assembly_of),
        "static" = changed.map(display),
        at = event.frames.last().map(|frame| display(frame.method)),
    );
}

fn assembly_of(class: Class) -> Option<DisplayValue<Assembly>> {
    class.definition().map(|definition| display(definition.assembly))
}

/// To four places, which hides the noise of widening.
fn rounded(figure: f32) -> f64 {
    (f64::from(figure) * 1e4).round() / 1e4
}

/// A field of `tracing` cannot hold a list.
fn as_json(receivers: &[Receiver]) -> Option<String> {
    serde_json::to_string(receivers).ok()
}

impl Serialize for Receiver {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Some(class) = self.class {
            object.serialize_entry("class", &class.to_string())?;
            if let Some(definition) = class.definition() {
                object.serialize_entry("assembly", &definition.assembly.to_string())?;
            }
        }
        object.serialize_entry("target", &self.target.to_string())?;
        object.serialize_entry("share", &rounded(self.share))?;
        object.end()
    }
}
