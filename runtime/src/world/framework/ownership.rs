//! Which copy of a type a program gets, when the base library and .NET both have one, or only .NET's core library does.

use crate::world::{Category, Definition, outermost_class};

/// The base library's type wins, apart from these: by .NET's assembly, the types that must be its own. Either ours is
/// only a part, or that assembly's other types use its internals, or System.Text.Json knows it by its assembly's name.
/// Ours still serves where there is no .NET.
const GIVEN_TO_DOTNET: [(&str, &[&str]); 5] = [
    ("System.Collections.NonGeneric", &["System.Collections.Queue", "System.Collections.Stack"]),
    ("System.Private.Uri", &["System.Uri"]),
    ("System.Memory", &["System.Buffers.BuffersExtensions"]),
    (
        "System.Diagnostics.TraceSource",
        &[
            "System.Diagnostics.CorrelationManager",
            "System.Diagnostics.DefaultTraceListener",
            "System.Diagnostics.EventTypeFilter",
            "System.Diagnostics.Trace",
            "System.Diagnostics.TraceEventCache",
            "System.Diagnostics.TraceFilter",
            "System.Diagnostics.TraceListener",
            "System.Diagnostics.TraceListenerCollection",
        ],
    ),
    (
        "System.Diagnostics.TextWriterTraceListener",
        &["System.Diagnostics.ConsoleTraceListener", "System.Diagnostics.TextWriterTraceListener"],
    ),
];

/// The base library's types win in these namespaces, but reflection places them in .NET's assembly, by whose name
/// System.Text.Json knows them.
pub(crate) const SHOWN_APART: [(&str, &[&str]); 1] =
    [("System.Collections.Immutable", &["System.Collections.Immutable", "System.Collections.Frozen"])];

/// The classes with code that are taken whole from .NET's core library. They use nothing of its object layout.
const BORROWED_NAMESPACES: [&str; 1] = ["System.Runtime.Intrinsics."];
const BORROWED_CLASSES: [&str; 2] = ["System.Numerics.Vector", "System.Numerics.Vector`1"];

/// What is left out on purpose, by how the names of its types start.
const UNSUPPORTED_FEATURES: [(&str, &str); 1] = [("System.Reflection.Emit.", "Reflection.Emit")];

/// The assembly whose type of this name wins over the base library's. A nested type goes with the type around it.
pub(super) fn owner_in_dotnet(name: &str) -> Option<&'static str> {
    GIVEN_TO_DOTNET.iter().find(|(_, types)| types.contains(&outermost_class(name))).map(|&(assembly, _)| assembly)
}

pub(super) fn unsupported_feature(name: &str) -> Option<&'static str> {
    UNSUPPORTED_FEATURES.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|&(_, feature)| feature)
}

/// Whether a public type of .NET's core library may be used beside the base library.
pub(super) fn may_borrow(definition: Definition) -> bool {
    let name = outermost_class(definition.name);
    match definition.category {
        Category::Enum | Category::Delegate | Category::Interface => true,
        Category::Class | Category::Struct => {
            name.ends_with("Attribute")
                || BORROWED_CLASSES.contains(&name)
                || BORROWED_NAMESPACES.iter().any(|namespace| name.starts_with(namespace))
        }
    }
}
