//! One of the compiler's `tracing` events, and its two written forms.

use std::fmt::Debug;
use std::time::Duration;

use interp_jit::events::label;
use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use tracing::Event;
use tracing::field::{Field, Visit};

use crate::investigate::output::printable;

pub struct Entry {
    /// Since the program started.
    pub time: Duration,
    /// In the event's order.
    fields: Vec<(&'static str, Value)>,
}

impl Entry {
    pub fn new(event: &Event, time: Duration) -> Self {
        let mut entry = Self { time, fields: Vec::new() };
        event.record(&mut entry);
        entry
    }

    fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// The value of a field that every event has.
    pub fn text_of(&self, name: &str) -> &str {
        self.field(name).and_then(Value::as_str).unwrap_or_default()
    }

    /// Whether it belongs to the last compile.
    pub fn is_decision(&self) -> bool {
        self.field("caller").is_some()
    }

    pub fn to_text(&self, has_colour: bool) -> String {
        let paint = |text: &str, colour: &str| {
            if has_colour { format!("\x1b[{colour}m{text}\x1b[0m") } else { text.to_owned() }
        };
        let event = self.text_of("event");
        let colour = match event {
            "deopt" | "invalidate" | "refuse" => "1;31",
            "call" | "dispatch" | "allocate" => "33",
            _ if self.is_decision() => "32",
            _ => "1;36",
        };
        let prefix = format!("[jit] {:>8.3} ms", self.time.as_secs_f64() * 1e3);
        let (label, message) = (label(event, self.is_decision()), self.text_of("message"));
        let words = message.strip_prefix(&label).unwrap_or(message);
        let thread = match self.field("thread").and_then(Value::as_str) {
            Some(thread) if !self.is_decision() => paint(&format!("  [{}]", printable(thread)), "2"),
            _ => String::new(),
        };
        format!("{}  {}{}{thread}", paint(&prefix, "2"), paint(&label, colour), printable(words))
    }
}

impl Visit for Entry {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.fields.push((field.name(), value.into()));
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.fields.push((field.name(), value.into()));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.fields.push((field.name(), value.into()));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.fields.push((field.name(), format!("{value:?}").into()));
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (name, value) in &self.fields {
            match (*name, value) {
                ("event", _) => {
                    object.serialize_entry(name, value)?;
                    object.serialize_entry("time", &self.time.as_micros())?;
                }
                // The list comes as JSON already.
                ("receivers", Value::String(list)) => {
                    let list: &RawValue = serde_json::from_str(list).map_err(S::Error::custom)?;
                    object.serialize_entry(name, list)?;
                }
                _ => object.serialize_entry(name, value)?,
            }
        }
        object.end()
    }
}
