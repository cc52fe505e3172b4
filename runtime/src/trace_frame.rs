//! One frame of a stack trace.

use crate::code::Pc;
use crate::world::Method;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TraceFrame {
    pub method: Method,
    pub pc: Pc,
}

impl TraceFrame {
    /// The form in which a trace on the heap holds it.
    pub(crate) fn to_word(self) -> u64 {
        u64::from(self.method.entry.get()) << 32 | u64::from(self.pc)
    }

    /// The file and line, if the module has them.
    pub fn source(self) -> Option<(&'static str, u32)> {
        let module = &self.method.assembly.get().module;
        if self.method.thunk.is_some() {
            return None;
        }
        let (code, body) = (self.method.code()?, self.method.record.body?);
        let origin = *code.origins.get(self.pc as usize)?;
        let lines = code.lines(|| module.lines(body).unwrap_or_default());
        let point = lines[..lines.partition_point(|point| point.start.0 <= origin)].last()?;
        Some((module.name(point.file).ok()?, point.line))
    }
}
