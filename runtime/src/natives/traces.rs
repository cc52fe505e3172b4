//! Stack traces: kept in an exception as one word a frame, and put into words only when asked for.

use std::fmt;

use interp_bytecode::Primitive;
use interp_gc::Object;

use crate::code::Pc;
use crate::memory::{read, write};
use crate::world::{Form, Method, Scalar, TypeNameForm};
use crate::{Fault, Runtime};

natives! {
    FormatTrace => format_trace(_),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TraceFrame {
    pub method: Method,
    pub pc: Pc,
}

impl TraceFrame {
    /// The file and line, if the module has them.
    pub fn source(self) -> Option<(&'static str, u32)> {
        let module = &self.method.assembly.get().module;
        let origin = *self.method.code()?.origins.get(self.pc as usize)?;
        let lines = module.body(self.method.record.body.filter(|_| self.method.thunk.is_none())?).ok()?.lines;
        let point = lines.iter().take_while(|point| point.start.0 <= origin).last()?;
        Some((module.name(point.file).ok()?, point.line))
    }

    /// Thunks and the base library's plumbing mean nothing to the reader.
    pub fn is_shown(self) -> bool {
        let is_plumbing = |d: crate::world::Definition| d.assembly.is_corelib && d.name.starts_with("Interp.");
        self.method.thunk.is_none() && !self.method.owner.definition().is_some_and(is_plumbing)
    }

    /// A line in .NET's form: `   at Shop.Order.Add(Int32 count) in Order.cs:line 12`.
    pub fn describe(self, runtime: &Runtime) -> impl fmt::Display {
        let method = self.method;
        let module = &method.assembly.get().module;
        let details = method.record.details.and_then(|id| module.details(id).ok()).unwrap_or_default();
        let name = |id| module.name(id).unwrap_or_default();
        let types = runtime.signature(method).map_or(&[][..], |s| &s.params[usize::from(!method.is_static())..]);
        let params = types.iter().enumerate().map(|(index, class)| {
            let type_name = match class.form {
                Form::FunctionPointer => String::new(),
                _ => class.reflected_name(TypeNameForm::Name),
            };
            details.params.get(index).map_or(type_name.clone(), |param| format!("{type_name} {}", name(param.name)))
        });
        let params = params.collect::<Vec<_>>().join(", ");
        let generics: Vec<_> = details.generics.iter().map(|param| name(param.name)).collect();
        let generics = if generics.is_empty() { String::new() } else { format!("[{}]", generics.join(",")) };
        let owner = method.owner.definition().map_or("", |definition| definition.name).replace('+', ".");
        let place = self.source().map(|(file, line)| format!(" in {file}:line {line}")).unwrap_or_default();
        format!("   at {owner}.{}{generics}({params}){place}", method.name)
    }
}

impl Runtime {
    fn trace_words(&self, trace: &Object) -> &[u64] {
        // SAFETY: a trace is a `long[]`, which its caller's variable pins.
        unsafe { std::slice::from_raw_parts(self.array_data(*trace) as *const u64, self.length_of(*trace) as usize) }
    }

    /// Records that an exception passed `frames`, after those that it has already passed if `keeps_trace`.
    pub fn record_trace(&self, exception: Object, frames: &[TraceFrame], keeps_trace: bool) -> Result<(), Fault> {
        let class = self.library_class("System.Exception", &[])?;
        if !self.is_instance(exception, class) {
            return Ok(());
        }
        let slot = exception.address() + self.find_field(class, "trace", |_| true)?.offset() as usize;
        // SAFETY: every exception has this field, which holds null or a `long[]`.
        let earlier = Object::from_address(unsafe { read(slot, Scalar::Ref) } as usize).filter(|_| keeps_trace);
        let mut words = earlier.as_ref().map(|trace| self.trace_words(trace).to_vec()).unwrap_or_default();
        let new = frames.iter().map(|frame| u64::from(frame.method.entry.get()) << 32 | u64::from(frame.pc));
        // A frame that throws again is already there, with the more telling line.
        let mut new = new.peekable();
        new.next_if(|first| words.last().is_some_and(|last| last >> 32 == first >> 32));
        words.extend(new);
        let trace = self.new_array(self.primitive(Primitive::I64)?, words.len() as u32)?;
        // SAFETY: the array was just made with this length, and fits the field.
        unsafe {
            (self.array_data(trace) as *mut u64).copy_from(words.as_ptr(), words.len());
            write(self.context(), slot, Scalar::Ref, trace.address() as u64);
        }
        Ok(())
    }
}

fn format_trace(runtime: &Runtime, trace: Object) -> Result<Object, Fault> {
    let frames = runtime.trace_words(&trace).iter().map(|&word| {
        // SAFETY: only `record_trace` writes these words, each with the entry of a method that has run.
        TraceFrame { method: unsafe { runtime.context().entry((word >> 32) as u32) }.method, pc: word as Pc }
    });
    let lines: Vec<_> =
        frames.filter(|frame| frame.is_shown()).map(|frame| frame.describe(runtime).to_string()).collect();
    runtime.new_string(&lines.join("\n"))
}
