//! Shows the compiler's `tracing` events for `--trace-jit`.

use std::fmt;

use tracing::field::Field;
use tracing_subscriber::field::MakeExt;
use tracing_subscriber::fmt::format::{Writer, debug_fn};

use crate::arguments::TraceFormat;

pub fn install(format: TraceFormat) {
    let subscriber =
        tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().with_level(false).with_target(false);
    match format {
        TraceFormat::Text => subscriber.fmt_fields(debug_fn(write_field).delimited("")).init(),
        TraceFormat::Json => subscriber.json().flatten_event(true).init(),
    }
}

/// The message says in words all that the other fields do. Names come from the program, so controls are escaped.
fn write_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        return Ok(());
    }
    format!("[jit] {value:?}")
        .chars()
        .try_for_each(|c| if c.is_control() { write!(writer, "{}", c.escape_default()) } else { writer.write_char(c) })
}
