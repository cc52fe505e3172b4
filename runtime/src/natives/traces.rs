//! Stack traces: kept as one word a frame, and put into words only when asked for.

use interp_bytecode::{Attribute, DetailsId, Primitive};
use interp_gc::Object;

use super::reflection::{declared_parameter_types, details};
use crate::code::Pc;
use crate::memory::{read_reference, write};
use crate::world::{Assembly, Form, Generics, Method, Scalar, TypeNameForm, flags};
use crate::{Fault, Objects, Runtime};

/// A trace keeps only its innermost frames, so that it is quick to extend and to print however deep the stack is.
const MAX_FRAMES: usize = 5000;

natives! {
    CaptureTrace => capture_trace(),
    FormatTrace => format_trace(_, _),
    FrameMethod => frame_method(_),
    FrameFile => frame_file(_),
    FrameLine => frame_line(_),
}

/// The word that `ExceptionDispatchInfo` puts after the frames of an earlier throw.
const PREVIOUS_LOCATION: u64 = 0;

/// How new frames relate to those that an exception already has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceUpdate {
    Replace,
    /// The first new frame threw the exception again, so it may be there already, with the more telling line.
    Rethrow,
    Extend,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TraceFrame {
    pub method: Method,
    pub pc: Pc,
}

/// The iterator or async method that the compiler turned into a class.
struct StateMachineOrigin {
    method: Method,
    is_async: bool,
}

fn attributes(assembly: Assembly, id: Option<DetailsId>) -> Vec<Attribute> {
    details(assembly, id).unwrap_or_default().attributes
}

fn is_library_attribute(runtime: &Runtime, assembly: Assembly, attribute: &Attribute, name: &str) -> bool {
    let constructor = runtime.resolve_method(assembly, attribute.constructor, Generics::default());
    constructor.is_ok_and(|(constructor, _)| constructor.owner.is_library(name))
}

impl TraceFrame {
    fn to_word(self) -> u64 {
        u64::from(self.method.entry.get()) << 32 | u64::from(self.pc)
    }

    /// None for [`PREVIOUS_LOCATION`].
    fn from_word(runtime: &Runtime, word: u64) -> Option<Self> {
        // SAFETY: the base library passes back only words from `to_word`, each with the entry of a method that has run.
        let entry = (word != PREVIOUS_LOCATION).then(|| unsafe { runtime.context().entry((word >> 32) as u32) })?;
        Some(Self { method: entry.method, pc: word as Pc })
    }

    /// The file and line, if the module has them.
    pub fn source(self) -> Option<(&'static str, u32)> {
        let module = &self.method.assembly.get().module;
        if self.method.thunk.is_some() {
            return None;
        }
        let (code, body) = (self.method.code()?, self.method.record.body?);
        let origin = *code.origins.get(self.pc as usize)?;
        let lines = code.lines.get_or_init(|| module.body(body).map(|body| body.lines).unwrap_or_default());
        let point = lines[..lines.partition_point(|point| point.start.0 <= origin)].last()?;
        Some((module.name(point.file).ok()?, point.line))
    }

    /// Thunks, the base library's plumbing and what is marked `StackTraceHidden` mean nothing to the reader.
    fn is_shown(self, runtime: &Runtime) -> bool {
        let (method, assembly) = (self.method, self.method.assembly);
        let (Some(owner), None) = (method.owner.definition(), &method.thunk) else { return false };
        let hides = |attribute| {
            is_library_attribute(runtime, assembly, &attribute, "System.Diagnostics.StackTraceHiddenAttribute")
        };
        // An explicit implementation is private, but programs call it.
        let is_callable = method.record.flags & flags::access::MASK >= flags::access::PROTECTED || method.is_virtual();
        let is_plumbing = assembly.trust.hides_frames() && (owner.name.starts_with("Interp.") || !is_callable);
        let marks = [method.record.details, owner.record.details];
        !is_plumbing && !marks.into_iter().flat_map(|id| attributes(assembly, id)).any(hides)
    }

    /// The method of the enclosing class with an attribute whose one argument names this frame's class.
    fn state_machine_origin(self, runtime: &Runtime) -> Option<StateMachineOrigin> {
        let (assembly, machine) = (self.method.assembly, self.method.owner.definition()?);
        let ending = format!("+<{}\0\0", machine.name.rsplit_once("+<")?.1);
        let names_machine = |attribute: &Attribute| {
            assembly.module.blob(attribute.arguments).is_ok_and(|blob| blob.ends_with(ending.as_bytes()))
        };
        let enclosing = runtime.definition(assembly, machine.record.enclosing?).ok()?;
        let (id, attribute) = enclosing.methods().ok()?.find_map(|(id, record, _)| {
            Some((id, attributes(assembly, record.details).into_iter().find(names_machine)?))
        })?;
        let marks_async = "System.Runtime.CompilerServices.AsyncStateMachineAttribute";
        let is_async = is_library_attribute(runtime, assembly, &attribute, marks_async);
        Some(StateMachineOrigin { method: runtime.method_of(assembly, id).ok()?, is_async })
    }

    /// A line in .NET's form: `   at Shop.Order.Add(Int32 count) in Order.cs:line 12`.
    pub fn describe(self, runtime: &Runtime, with_source: bool) -> String {
        let name = match self.state_machine_origin(runtime) {
            Some(StateMachineOrigin { method, is_async: true }) => declaration(runtime, method),
            Some(origin) => format!("{}+{}()", declaration(runtime, origin.method), self.method.name),
            None => declaration(runtime, self.method),
        };
        match with_source.then(|| self.source()).flatten() {
            Some((file, line)) => format!("   at {name} in {file}:line {line}"),
            None => format!("   at {name}"),
        }
    }
}

/// A method as it was declared, with type parameters in place of their arguments.
fn declaration(runtime: &Runtime, method: Method) -> String {
    let details = details(method.assembly, method.record.details).unwrap_or_default();
    let name = |id| method.assembly.get().module.name(id).unwrap_or_default();
    let types = declared_parameter_types(runtime, method).unwrap_or_default();
    let params = types.iter().enumerate().map(|(index, class)| {
        let type_name = match class.form {
            Form::FunctionPointer(_) => String::new(),
            _ => class.reflected_name(TypeNameForm::Name),
        };
        details.params.get(index).map_or(type_name.clone(), |param| format!("{type_name} {}", name(param.name)))
    });
    let params = params.collect::<Vec<_>>().join(", ");
    let generics: Vec<_> = details.generics.iter().map(|param| name(param.name)).collect();
    let generics = if generics.is_empty() { String::new() } else { format!("[{}]", generics.join(",")) };
    let owner = method.owner.definition().map_or("", |definition| definition.name).replace('+', ".");
    format!("{owner}.{}{generics}({params})", method.name)
}

impl Objects {
    fn trace_words(&self, trace: &Object) -> &[u64] {
        // SAFETY: a trace is a `long[]`, which its caller's variable pins.
        unsafe { std::slice::from_raw_parts(self.array_data(*trace) as *const u64, self.length_of(*trace) as usize) }
    }

    fn new_trace(&self, words: &[u64]) -> Result<Object, Fault> {
        let trace = self.new_array(self.world.primitive(Primitive::I64)?, words.len() as u32)?;
        // SAFETY: the array was just made with this length.
        unsafe { (self.array_data(trace) as *mut u64).copy_from(words.as_ptr(), words.len()) };
        Ok(trace)
    }

    /// Records that an exception passed `frames`.
    pub fn record_trace(&self, exception: Object, frames: &[TraceFrame], update: TraceUpdate) -> Result<(), Fault> {
        let class = self.world.library_class("System.Exception", &[])?;
        if !self.tables.is_instance(exception, class) {
            return Ok(());
        }
        let slot = exception.address() + self.world.find_field(class, "trace", |_| true)?.offset() as usize;
        // SAFETY: every exception has this field, which holds null or a `long[]`.
        let earlier = if update == TraceUpdate::Replace { None } else { unsafe { read_reference(slot) } };
        let mut words = earlier.as_ref().map(|trace| self.trace_words(trace).to_vec()).unwrap_or_default();
        let mut new = frames.iter().map(|frame| frame.to_word()).peekable();
        if update == TraceUpdate::Rethrow {
            new.next_if(|first| words.last().is_some_and(|last| last >> 32 == first >> 32));
        }
        words.extend(new.take(MAX_FRAMES.saturating_sub(words.len())));
        let trace = self.new_trace(&words)?;
        // SAFETY: a `long[]` fits the field.
        unsafe { write(self.tables.context(), slot, Scalar::Ref, trace.address() as u64) };
        Ok(())
    }
}

fn capture_trace(runtime: &Runtime) -> Result<Object, Fault> {
    let mut words = Vec::new();
    runtime.engine().for_each_frame(&mut |frame| words.extend((words.len() < MAX_FRAMES).then(|| frame.to_word())));
    runtime.objects.new_trace(&words)
}

fn format_trace(runtime: &Runtime, words: Vec<u64>, with_source: bool) -> Result<Object, Fault> {
    let (mut lines, mut last_shown) = (Vec::new(), None::<TraceFrame>);
    for word in words {
        match TraceFrame::from_word(runtime, word) {
            Some(frame) if frame.is_shown(runtime) => {
                lines.push(frame.describe(runtime, with_source));
                last_shown = Some(frame);
            }
            Some(_) => {}
            // A chain of awaits reads as one stack.
            None if last_shown.take().is_none_or(|frame| frame.state_machine_origin(runtime).is_some()) => {}
            None => lines.push("--- End of stack trace from previous location ---".to_owned()),
        }
    }
    runtime.objects.new_string(&lines.join("\n"))
}

fn frame_method(runtime: &Runtime, word: u64) -> Option<Method> {
    TraceFrame::from_word(runtime, word).filter(|frame| frame.is_shown(runtime)).map(|frame| frame.method)
}

fn frame_file(runtime: &Runtime, word: u64) -> Result<Option<Object>, Fault> {
    let source = TraceFrame::from_word(runtime, word).and_then(TraceFrame::source);
    source.map(|(file, _)| runtime.objects.new_string(file)).transpose()
}

fn frame_line(runtime: &Runtime, word: u64) -> u32 {
    TraceFrame::from_word(runtime, word).and_then(TraceFrame::source).map_or(0, |(_, line)| line)
}
