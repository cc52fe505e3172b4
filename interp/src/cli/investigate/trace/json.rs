//! The trace's JSON form, which `docs/trace.md` describes. Tools read it, so fields are added but never changed.

use std::fmt::Display;
use std::time::Duration;

use interp_jit::events::{
    Compile, Decision, Deoptimization, Event, Invalidation, Line, Origin, Receiver, Source, Surprise,
};
use interp_runtime::Assumption;
use interp_runtime::world::Class;
use serde_json::Value;

/// An object whose fields keep their order.
#[derive(Default)]
struct Fields(Vec<String>);

impl Fields {
    fn json(&mut self, name: &str, json: &dyn Display) -> &mut Self {
        self.0.push(format!("\"{name}\":{json}"));
        self
    }

    fn text(&mut self, name: &str, text: &dyn Display) -> &mut Self {
        self.json(name, &Value::from(text.to_string()))
    }

    fn fraction(&mut self, name: &str, figure: f32) -> &mut Self {
        self.json(name, &Value::from((f64::from(figure) * 1e4).round() / 1e4))
    }

    fn class(&mut self, class: Option<Class>) -> &mut Self {
        if let Some(class) = class {
            self.text("class", &class);
        }
        if let Some(definition) = class.and_then(|class| class.definition()) {
            self.text("assembly", &definition.assembly);
        }
        self
    }

    fn source(&mut self, [file, line]: [&str; 2], source: Option<Source>) -> &mut Self {
        if let Some(source) = source {
            self.text(file, &source.file).json(line, &source.line);
        }
        self
    }

    fn receivers(&mut self, receivers: &[Receiver]) -> &mut Self {
        let object = |receiver: &Receiver| {
            Self::default()
                .class(receiver.class)
                .text("target", &receiver.target)
                .fraction("share", receiver.share)
                .finish()
        };
        self.json("receivers", &format_args!("[{}]", receivers.iter().map(object).collect::<Vec<_>>().join(",")))
    }

    fn finish(&self) -> String {
        format!("{{{}}}", self.0.join(","))
    }
}

/// The event's line of this index.
pub fn object(time: Duration, event: &Event, index: usize, line: &Line) -> String {
    let mut fields = Fields::default();
    fields.text("event", &line.event).json("time", &time.as_micros()).text("method", &event.method());
    fields.source(["file", "line"], line.source);
    match (event, index.checked_sub(1)) {
        (Event::Compiled(compile), None) if compile.is_precompiled => _ = fields.json("bytes", &compile.bytes),
        (Event::Compiled(compile), None) => {
            fields.json("version", &compile.version).json("bytes", &compile.bytes);
            fields.json("inlined", &compile.inlined.len()).json("microseconds", &compile.time.as_micros());
        }
        (Event::Compiled(compile), Some(index)) => decision(&mut fields, compile, &compile.decisions[index]),
        (Event::Refused { reason, .. }, _) => _ = fields.text("reason", reason),
        (Event::Deoptimized(event), _) => deoptimization(&mut fields, event),
        (Event::Invalidated(event), _) => invalidation(&mut fields, event),
    }
    fields.text("message", line).finish()
}

fn decision(fields: &mut Fields, compile: &Compile, (origin, decision): &(Origin, Decision)) {
    fields.text("caller", &compile.frame(*origin).method).json("depth", &(compile.path(*origin).count() - 1));
    match decision {
        Decision::Inline { callee, .. } => _ = fields.text("callee", callee),
        Decision::Call { callee, refusal } => {
            fields.text("callee", callee).text("reason", &refusal.reason);
            if let Some(measure) = refusal.measure {
                fields.fraction("value", measure.value).fraction("limit", measure.limit).text("unit", &measure.unit);
            }
        }
        Decision::Devirtualize { call, how, targets } => {
            fields.text("call", call).text("how", &how.name());
            fields.text("targets", &Receiver::list_targets(targets)).receivers(targets);
        }
        Decision::Dispatch { call, reason, seen } => {
            fields.text("call", call).text("reason", reason).receivers(&seen.known).fraction("overflow", seen.overflow);
        }
        Decision::Fold(field) => _ = fields.text("static", field),
        Decision::Allocate { class, escape } => {
            fields.class(Some(*class));
            if let Some(escape) = escape {
                let source = escape.at.and_then(|at| Source::of(compile.frames(at)));
                fields.text("reason", &escape.reason).source(["escape_file", "escape_line"], source);
            }
        }
    }
}

fn deoptimization(fields: &mut Fields, event: &Deoptimization) {
    fields.text("at", &event.frames[0].method).text("reason", &event.reason);
    match &event.surprise {
        Some(Surprise::Receiver { call, met, seen }) => {
            fields.text("call", call).class(met.class).text("target", &met.target);
            fields.receivers(&seen.known).fraction("overflow", seen.overflow);
        }
        Some(Surprise::Instance(class) | Surprise::StaticConstructor(class)) => _ = fields.class(Some(*class)),
        Some(Surprise::Store(field)) => _ = fields.text("static", field),
        None => {}
    }
}

fn invalidation(fields: &mut Fields, event: &Invalidation) {
    fields.text("assumption", &event.assumption).text("cause", &event.cause).class(event.class());
    if let Assumption::Unchanged(field) = event.assumption {
        fields.text("static", &field);
    }
    if let Some(frame) = event.frames.last() {
        fields.text("at", &frame.method);
    }
}
