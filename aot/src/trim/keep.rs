//! `--keep PATTERN`.

use interp_runtime::world::is_framework_name;

use super::program::Class;
use super::reach::{Need, Reach};

/// Matches any run of whole parts of a dotted name. A `*` in it matches anything.
struct Pattern(String);

/// A name between dots, with dots for all its separators, and with no counts of type parameters.
fn dotted(name: &str) -> String {
    let name = name.replace("::", ".").replace(['+', '/'], ".");
    let mut pieces = name.split('`');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit()));
    [".", first].into_iter().chain(rest).chain(["."]).collect()
}

impl Pattern {
    fn matches(&self, name: &str) -> bool {
        let name = dotted(name);
        self.0.split('*').try_fold(name.as_str(), |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    }
}

impl Reach<'_> {
    /// Keeps the assemblies, namespaces, classes and members that match, and tells whether there were any.
    pub fn keep_matching(&mut self, pattern: &str) -> bool {
        let (program, wanted) = (self.program, Pattern(dotted(pattern)));
        let mut needs = Vec::new();
        // Else `*` or `Item` would keep most of .NET.
        let is_for_framework = pattern.starts_with("System.") || pattern.starts_with("Microsoft.");
        if is_for_framework {
            // An assembly is named after the namespace of its classes, or after one around that.
            let namespaces = pattern.match_indices('.').map(|(end, _)| &pattern[..end]);
            for home in namespaces.filter(|name| is_framework_name(name)).chain(["corelib"]) {
                self.framework_class(program.bind_name(home, pattern));
            }
        }
        let may_match =
            |class: &Class| !program.is_framework(class.0) || is_for_framework && program.can_be_named(*class);
        for class in program.all_classes().filter(may_match) {
            let assembly = program.module_name(class.0);
            if assembly.eq_ignore_ascii_case(pattern) || wanted.matches(program.class_name(class)) {
                needs.push(Need::Whole(class));
            } else if !pattern.is_empty() {
                needs.extend(self.members_matching(class, &wanted));
            }
        }
        let has_matched = !needs.is_empty();
        self.need_all(needs);
        has_matched
    }

    fn members_matching(&self, class: Class, wanted: &Pattern) -> Vec<Need> {
        let owner = self.program.class_name(class);
        self.members(class, |_, name| wanted.matches(&format!("{owner}.{name}")))
    }
}
