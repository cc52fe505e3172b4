//! The names of .NET's own assemblies.

/// `corelib`, and the assemblies of .NET 10's shared framework. Those that most programs use come first.
const NAMES: &str = include_str!("names.txt");
/// Each line's. Every reference to a class of another assembly leads to a search, which these make quick.
const NAME_LENGTHS: [u8; line_lengths::<0>().1] = line_lengths().0;
/// How each of them starts, which spares most libraries the search.
const PREFIXES: [&str; 6] = ["System", "netstandard", "corelib", "mscorlib", "Microsoft.", "WindowsBase"];

/// .NET's core library, whose place the base library takes.
pub const CORE: &str = "System.Private.CoreLib";

/// A program that asks for one of these by name gets the base library, which has their classes.
const BASE_LIBRARY_NAMES: [&str; 14] = [
    "corelib",
    CORE,
    "System.Runtime",
    "netstandard",
    "mscorlib",
    "System",
    "System.Core",
    "System.Console",
    "System.Collections",
    "System.Collections.Concurrent",
    "System.Collections.Immutable",
    "System.Linq",
    "System.Runtime.Numerics",
    "System.Threading",
];

/// The base library has the main classes of these too, so it serves for one that a program cannot have.
const MOSTLY_IN_BASE_LIBRARY: &str = include_str!("in_base_library.txt");

/// The lengths of the first lines of [`NAMES`], and the count of all.
const fn line_lengths<const COUNT: usize>() -> ([u8; COUNT], usize) {
    let (mut lengths, mut line, mut at) = ([0; COUNT], 0, 0);
    while at < NAMES.len() {
        if NAMES.as_bytes()[at] == b'\n' {
            line += 1;
        } else if line < COUNT {
            lengths[line] += 1;
        }
        at += 1;
    }
    (lengths, line)
}

/// The name as .NET spells it, if it is one of its own. Any other is a library's, even if it starts with `System.`.
pub(super) fn spelling(assembly: &str) -> Option<&'static str> {
    let starts_with = |prefix: &str| assembly.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
    if !PREFIXES.into_iter().any(starts_with) {
        return None;
    }
    let mut start = 0;
    NAME_LENGTHS.into_iter().map(usize::from).find_map(|length| {
        let span = start..start + length;
        start = span.end + 1;
        (length == assembly.len() && NAMES[span.clone()].eq_ignore_ascii_case(assembly)).then(|| &NAMES[span])
    })
}

/// No file on the search path is ever taken for such an assembly.
pub fn is_framework_name(assembly: &str) -> bool {
    spelling(assembly).is_some()
}

pub(super) fn stands_for_base_library(assembly: &str) -> bool {
    BASE_LIBRARY_NAMES.iter().any(|name| name.eq_ignore_ascii_case(assembly))
}

pub(super) fn is_mostly_in_base_library(assembly: &str) -> bool {
    MOSTLY_IN_BASE_LIBRARY.lines().any(|name| name.eq_ignore_ascii_case(assembly))
}

#[test]
fn every_name_has_one_of_the_prefixes() {
    assert!(NAMES.lines().chain(BASE_LIBRARY_NAMES).chain(MOSTLY_IN_BASE_LIBRARY.lines()).all(is_framework_name));
    assert!(!is_framework_name("System.Reactive") && !is_framework_name("Microsoft.Extensions.Logging"));
}
