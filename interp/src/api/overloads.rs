//! Chooses the method that a name and some Rust types stand for.

use std::fmt::Write;

use interp_runtime::natives::needs_one_construction;
use interp_runtime::verify::read_only_params;
use interp_runtime::world::{Category, Class, Form, Method, flags};
use interp_runtime::{Fault, Runtime};

use super::parameters::Slot;
use super::state::lookup_error;
use super::values::Distance;
use crate::{Error, Return, Signature};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Static,
    Instance,
    Constructor,
    /// One for the host to implement.
    Extern,
    /// The same, where the host takes the receiver, an object, apart from the parameters.
    ExternMember,
    /// A delegate type's `Invoke`, for a closure of the host's to answer.
    Closure,
}

impl Role {
    fn suits(self, method: Method) -> bool {
        // The runtime alone calls a static constructor, and an instance is constructed only once.
        let is_constructor = method.name.starts_with('.');
        match self {
            Self::Static => method.is_static() && !is_constructor && !method.is_abstract(),
            Self::Instance | Self::Closure => !method.is_static() && !is_constructor,
            Self::Constructor => !method.is_static(),
            Self::Extern => {
                let is_built_in = method.assembly.trust.defines_known_classes()
                    || method.owner.category() == Some(Category::Delegate);
                method.record.body.is_none() && !method.is_abstract() && !is_built_in
            }
            Self::ExternMember => Self::Extern.suits(method) && !method.is_static() && method.owner.is_reference(),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Static => "static method",
            Self::Instance | Self::Closure => "instance method",
            Self::Constructor => "constructor",
            Self::Extern => "extern method",
            Self::ExternMember => "extern instance method",
        }
    }
}

pub(super) struct Wanted<'a> {
    pub role: Role,
    name: &'a str,
    /// The parameters, if the host has spelled them out.
    spelling: Option<&'a str>,
    /// For a generic method.
    type_args: &'a [Class],
    distance: fn(&Runtime, &[Slot], Class) -> Distance,
    find_mismatch: fn(&Runtime, &[Slot], Class) -> Option<String>,
    /// The parameters and the result, as C# writes them.
    describe: fn() -> (String, String),
}

impl<'a> Wanted<'a> {
    pub fn new<P: Signature, R: Return>(role: Role, name: &'a str) -> Self {
        let split = name.strip_suffix(')').and_then(|name| name.split_once('('));
        Self {
            role,
            name: split.map_or(name, |(name, _)| name),
            spelling: split.map(|(_, spelling)| spelling),
            type_args: &[],
            find_mismatch: |runtime, params, result| {
                P::list_mismatch(runtime, params).or_else(|| R::result_mismatch(runtime, result))
            },
            distance: |runtime, params, result| {
                Some(P::list_distance(runtime, params)? + R::result_distance(runtime, result)?)
            },
            describe: || (P::list_names().join(", "), R::result_name()),
        }
    }

    pub fn with_type_args(self, type_args: &'a [Class]) -> Self {
        Self { type_args, ..self }
    }

    /// The closest fit. Among equally close ones, a class's own hides those that it inherits.
    pub fn choose(&self, runtime: &Runtime, class: Class) -> Result<Method, Error> {
        let candidates = self.candidates(runtime, class).map_err(lookup_error)?;
        let mut fitting: Vec<_> = candidates.iter().filter_map(|&m| Some((self.fit(runtime, m)?, m))).collect();
        fitting.sort_by_key(|&(distance, _)| distance);
        let Some(&(distance, best)) = fitting.first() else {
            return Err(self.refusal(runtime, class, "no", &candidates));
        };
        let hides = |other: Method| other.owner != best.owner && params(runtime, other) == params(runtime, best);
        fitting.retain(|&(other_distance, other)| other_distance == distance && !hides(other));
        if fitting.len() > 1 {
            let tied: Vec<_> = fitting.iter().map(|&(_, method)| method).collect();
            return Err(self.refusal(runtime, class, "more than one", &tied));
        }
        Ok(best)
    }

    /// Every method of this name, the most derived class's first.
    fn candidates(&self, runtime: &Runtime, class: Class) -> Result<Vec<Method>, Fault> {
        let mut owners = vec![class];
        if matches!(self.role, Role::Static | Role::Instance) {
            let mut bases = if class.is_interface() { runtime.interfaces(class).collect() } else { Vec::new() };
            bases.extend(runtime.ancestors(class)?.iter().rev());
            for base in bases {
                if !owners.contains(&base) {
                    owners.push(base);
                }
            }
        }
        let mut methods = Vec::new();
        for (owner, definition) in owners.into_iter().filter_map(|owner| Some((owner, owner.definition()?))) {
            for (id, ..) in definition.methods()?.filter(|&(.., name)| name == self.name) {
                let method = runtime.method(owner, id)?;
                let takes_them = method.generic_count > 0 && usize::from(method.generic_count) == self.type_args.len();
                methods.push(if takes_them { runtime.instantiate_method(method, self.type_args)? } else { method });
            }
        }
        Ok(methods)
    }

    pub fn fit(&self, runtime: &Runtime, method: Method) -> Distance {
        if !self.role.suits(method) || method.is_open() || method.type_args.len() != self.type_args.len() {
            return None;
        }
        // The host's function would run no base class's constructor, which the library's classes count on.
        if self.is_received() && method.name == ".ctor" && needs_one_construction(runtime, method.owner).ok()? {
            return None;
        }
        let declared = params(runtime, method)?;
        let squeezed = |text: &str| text.replace(' ', "");
        if self.spelling.is_some_and(|spelling| squeezed(spelling) != squeezed(&spelled(declared))) {
            return None;
        }
        (self.distance)(runtime, &self.slots(runtime, method)?, runtime.signature(method).ok()?.result)
    }

    /// Why the method does not fit, if its signature would not show that.
    pub fn mismatch(&self, runtime: &Runtime, method: Method) -> Option<String> {
        (self.find_mismatch)(runtime, &self.slots(runtime, method)?, runtime.signature(method).ok()?.result)
    }

    fn is_received(&self) -> bool {
        matches!(self.role, Role::Extern | Role::ExternMember | Role::Closure)
    }

    /// The parameters that the Rust types stand for.
    fn slots(&self, runtime: &Runtime, method: Method) -> Option<Vec<Slot>> {
        let (signature, receivers) = (runtime.signature(method).ok()?, usize::from(!method.is_static()));
        let is_received = self.is_received();
        let plain = |&class| Slot { class, is_read_only: false, is_output: false, is_input: false, is_received };
        let mut slots: Vec<_> = signature.params.iter().map(plain).collect();
        if signature.params.iter().any(|param| matches!(param.form, Form::ByRef(_))) {
            let read_only = read_only_params(method, &signature.params, signature.result).ok()?;
            slots.iter_mut().zip(read_only).for_each(|(slot, is_read_only)| slot.is_read_only = is_read_only);
        }
        if let (true, Some(id)) = (is_received, method.record.details) {
            for (slot, declared) in slots[receivers..].iter_mut().zip(method.assembly.module.details(id).ok()?.params) {
                slot.is_output = declared.flags & flags::param::OUT != 0;
                slot.is_input = declared.flags & flags::param::IN != 0;
            }
        }
        Some(slots.split_off(if self.role == Role::Extern { 0 } else { receivers }))
    }

    #[cold]
    fn refusal(&self, runtime: &Runtime, class: Class, how_many: &str, candidates: &[Method]) -> Error {
        let (params, result) = (self.describe)();
        let (noun, params) = (self.role.noun(), self.spelling.unwrap_or(&params));
        let mut message = match self.role {
            Role::Constructor => format!("{class} has {how_many} {noun} that fits ({params})"),
            _ => format!("{class} has {how_many} {noun} that fits {result} {}({params})", self.name),
        };
        for (index, &method) in candidates.iter().enumerate() {
            let heading = if index == 0 { ". The candidates are:" } else { "" };
            let _ = write!(message, "{heading}\n  {}", declaration(runtime, method));
            if let Some(cause) = self.mismatch(runtime, method) {
                let _ = write!(message, "\n    {cause}");
            }
        }
        Error::Lookup(message)
    }
}

/// Without `this`.
fn params(runtime: &Runtime, method: Method) -> Option<&'static [Class]> {
    Some(&runtime.signature(method).ok()?.params[usize::from(!method.is_static())..])
}

fn spelled(params: &[Class]) -> String {
    params.iter().map(Class::to_string).collect::<Vec<_>>().join(", ")
}

fn declaration(runtime: &Runtime, method: Method) -> String {
    let signature = match runtime.signature(method) {
        Ok(signature) => signature,
        Err(fault) => return format!("{method}, which cannot be loaded: {fault}"),
    };
    let modifiers = [(method.is_static(), "static "), (Role::Extern.suits(method), "extern ")];
    let modifiers: String = modifiers.iter().filter(|(applies, _)| *applies).map(|&(_, word)| word).collect();
    let note = if method.is_open() { ", which is generic" } else { "" };
    format!("{modifiers}{} {method}({}){note}", signature.result, spelled(params(runtime, method).unwrap_or_default()))
}
