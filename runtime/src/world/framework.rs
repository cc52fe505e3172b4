//! The names that stand for the base library.

/// `corelib`, and the assemblies of .NET 10's shared framework. Those that most programs use come first.
const NAMES: &str = include_str!("framework.txt");
/// How each of them starts, which spares most libraries the search.
const PREFIXES: [&str; 6] = ["System", "netstandard", "corelib", "mscorlib", "Microsoft.", "WindowsBase"];

/// No file is ever looked for under such a name. Any other name is a library's, even if it starts with `System.`.
pub(super) fn is_framework(assembly: &str) -> bool {
    let starts_with = |prefix: &str| assembly.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
    PREFIXES.into_iter().any(starts_with) && NAMES.lines().any(|name| name.eq_ignore_ascii_case(assembly))
}

#[test]
fn every_name_has_one_of_the_prefixes() {
    assert!(NAMES.lines().all(is_framework));
    assert!(!is_framework("System.Reactive") && !is_framework("Microsoft.Extensions.Logging"));
}
