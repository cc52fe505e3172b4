//! Finds the `#:` directives of a C# file, such as `#:package Humanizer@2.14.1`.

pub struct Directive<'a> {
    /// Such as `package`.
    pub kind: &'a str,
    pub value: &'a str,
}

/// Only those before the first token count, so a line of a string is never taken for one.
pub fn of(text: &str) -> Vec<Directive<'_>> {
    let mut directives = Vec::new();
    let mut rest = text.trim_start();
    loop {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else if rest.starts_with("//") || rest.starts_with('#') {
            let (line, after) = rest.split_once(['\n', '\r']).unwrap_or((rest, ""));
            if let Some(directive) = line.strip_prefix("#:").map(str::trim) {
                let (kind, value) = directive.split_once(char::is_whitespace).unwrap_or((directive, ""));
                directives.push(Directive { kind, value: value.trim() });
            }
            rest = after;
        } else {
            return directives;
        }
        rest = rest.trim_start();
    }
}
