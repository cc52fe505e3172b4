//! What confined code gets of the framework, when it gets any.
//!
//! Reflection answers every caller alike, so an expression tree, `dynamic` or a serializer reaches no more on a
//! program's behalf than the program could. Only the methods in [`REFLECTING_ON_THEIR_OWN`] get more.

use super::names::CORE;
use super::ownership::may_borrow;
use crate::world::{Definition, Method};

/// No type of any other is ever resolved, even for these. `docs/security.md` has the same list.
const LISTED: [&str; 15] = [
    "Microsoft.CSharp",
    "System.Collections.NonGeneric",
    "System.Collections.Specialized",
    "System.IO.Pipelines",
    "System.Linq.AsyncEnumerable",
    "System.Linq.Expressions",
    "System.Linq.Queryable",
    "System.Memory",
    "System.ObjectModel",
    CORE,
    "System.Private.Uri",
    "System.Text.Encodings.Web",
    "System.Text.Json",
    "System.Text.RegularExpressions",
    "System.Threading.Channels",
];

/// The methods that instantiate one of their assembly's internal generic classes, and then use it by reflection,
/// and the one that readies the core library's internal classes for reading its messages. One belongs here only if its
/// caller chooses no more than the type arguments.
const REFLECTING_ON_THEIR_OWN: [(&str, &str); 9] = [
    ("System.Linq.Expressions.Expression", "CreateLambda"),
    ("System.SR", "InternalGetResourceString"),
    ("System.Text.Json.Reflection.ReflectionExtensions", "CreateInstanceNoWrapExceptions"),
    ("System.Text.Json.Serialization.Converters.IEnumerableConverterFactory", "CreateConverter"),
    ("System.Text.Json.Serialization.Converters.MemoryConverterFactory", "CreateConverter"),
    ("System.Text.Json.Serialization.Converters.NullableConverterFactory", "CreateValueConverter"),
    ("System.Text.Json.Serialization.Converters.ObjectConverterFactory", "CreateConverter"),
    ("System.Text.Json.Serialization.Converters.UnsupportedTypeConverterFactory", "CreateUnsupportedConverterForType"),
    ("System.Text.Json.Serialization.IAsyncEnumerableConverterFactory", "CreateConverter"),
];

pub(super) fn is_listed(assembly: &str) -> bool {
    LISTED.contains(&assembly)
}

impl Definition {
    /// Whether it is a class of .NET's core library that is not borrowed. Such a class may be public, and enclose one that is.
    pub(crate) fn is_withheld(self) -> bool {
        self.assembly.trust.is_guarded() && self.assembly.name == CORE && !may_borrow(self)
    }
}

impl Method {
    /// Whether it bears one of the names that .NET gives to what checks no bounds or types.
    pub(crate) fn is_named_as_unchecked(self) -> bool {
        let owner = self.owner.definition().map_or("", |owner| owner.name);
        self.assembly.trust.is_guarded() && (self.name.ends_with("Unsafe") || owner.ends_with("Marshal"))
    }

    /// Whether the reflection in its own body reaches what its assembly hides.
    pub(crate) fn reflects_on_its_own(self) -> bool {
        let owner = self.owner.definition().map_or("", |owner| owner.name);
        self.assembly.trust.is_guarded() && REFLECTING_ON_THEIR_OWN.contains(&(owner, self.name))
    }
}

#[test]
fn the_list_is_the_one_that_the_manual_states() {
    let manual = include_str!("../../../../docs/security.md");
    let section = manual.split("### The list\n").nth(1).and_then(|rest| rest.split("\n#").next()).unwrap_or_default();
    let first_cells = section.lines().filter_map(|row| row.strip_prefix("| ")?.split(" |").next());
    let mut stated: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    stated.sort_unstable();
    assert_eq!(stated, LISTED);
}
