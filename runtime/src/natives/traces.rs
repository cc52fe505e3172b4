//! Puts stack traces into words, which happens only when they are asked for.

use interp_bytecode::{Attribute, DetailsId};
use interp_gc::Object;

use super::reflection::{declared_parameter_types, details};
use crate::code::Pc;
use crate::world::{Assembly, Form, Generics, Method, TypeNameForm, flags};
use crate::{Fault, Runtime, TraceFrame};

natives! {
    CaptureTrace => capture_trace(),
    FormatTrace => format_trace(_, _),
    FrameMethod => frame_method(_),
    FrameFile => frame_file(_),
    FrameLine => frame_line(_),
}

/// The word that `ExceptionDispatchInfo` puts after the frames of an earlier throw.
const PREVIOUS_LOCATION: u64 = 0;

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
    /// None for [`PREVIOUS_LOCATION`].
    fn from_word(runtime: &Runtime, word: u64) -> Option<Self> {
        // SAFETY: the base library passes back only words from `to_word`, each with the entry of a method that has run.
        let entry = (word != PREVIOUS_LOCATION).then(|| unsafe { runtime.context().entry((word >> 32) as u32) })?;
        Some(Self { method: entry.method, pc: word as Pc })
    }

    /// Thunks, the base library's plumbing and what is marked `StackTraceHidden` mean nothing to the reader.
    pub fn is_shown(self, runtime: &Runtime) -> bool {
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

fn capture_trace(runtime: &Runtime) -> Result<Object, Fault> {
    runtime.objects.capture_trace()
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
