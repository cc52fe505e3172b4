//! Turns the names that the C# compiler makes up into ones that say what the programmer wrote.
//!
//! Such a name is `<SUBJECT>` and a suffix whose first character gives its kind. No name in C# starts with `<`.

use std::fmt::Display;

/// Made-up names nest, as for an iterator that is a local function. Those that go deeper than this stay as they are.
const MAX_NESTING: usize = 8;

/// Rewrites each such name in the text: `Shop.<>c.<Total>b__2_0` becomes `Shop.Total.{lambda 1}`.
pub fn readable(text: impl Display) -> String {
    rewrite(&text.to_string(), MAX_NESTING)
}

fn rewrite(mut rest: &str, depth: usize) -> String {
    let (mut text, mut class_arguments) = (String::new(), "");
    while let Some(start) = rest.find('<') {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        let starts_name = depth > 0 && (text.is_empty() || text.ends_with(['.', ' ', '<', '(']));
        let parts = if starts_name { split(rest) } else { None };
        let made_up = parts.and_then(|(subject, suffix, after)| {
            Some((describe(&rewrite(subject, depth - 1), suffix)?, suffix, after))
        });
        let function =
            made_up.as_ref().filter(|(_, suffix, _)| suffix.starts_with('c')).and_then(|it| function_in(it.2));
        match (made_up, function) {
            // A lambda's or local function's own name says all that its class's would.
            (_, Some((arguments, function))) => (class_arguments, rest) = (arguments, function),
            (Some((name, _, after)), None) => {
                text += &name;
                text += &rewrite(std::mem::take(&mut class_arguments), depth - 1);
                rest = after;
            }
            (None, None) => {
                text.push('<');
                rest = &rest[1..];
            }
        }
    }
    text + rest
}

/// A class's type arguments, and the text from its member on, if that is a lambda or a local function.
fn function_in(after_class: &str) -> Option<(&str, &str)> {
    let after_arguments = split(after_class).map_or(after_class, |(.., after)| after);
    let member = after_arguments.strip_prefix('.')?;
    let arguments = &after_class[..after_class.len() - after_arguments.len()];
    split(member)?.1.starts_with(['b', 'g', 'd']).then_some((arguments, member))
}

/// The subject and suffix of the name that starts the text, and what follows it.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let mut open = 0;
    let (close, _) = text.strip_prefix('<')?.char_indices().find(|&(_, c)| {
        open += i32::from(c == '<') - i32::from(c == '>');
        open < 0
    })?;
    let tail = &text[close + 2..];
    let end = tail.find(|c: char| !c.is_alphanumeric() && !"_|$".contains(c)).unwrap_or(tail.len());
    Some((&text[1..=close], &tail[..end], &tail[end..]))
}

fn describe(subject: &str, suffix: &str) -> Option<String> {
    Some(match suffix.split_once("__").unwrap_or((suffix, "")) {
        ("b", numbers) => {
            format!("{subject}.{{lambda {}}}", numbers.rsplit('_').next()?.parse::<u64>().ok()?.checked_add(1)?)
        }
        ("g", name) => format!("{subject}.{}", name.split('|').next()?),
        ("d", _) => format!("{subject}.{{state machine}}"),
        ("c", name) => name.strip_prefix("DisplayClass").map_or("{lambdas}".into(), |id| format!("{{closure {id}}}")),
        ("9", "") => "{instance}".to_owned(),
        ("9", numbers) => format!("{{cached lambda {numbers}}}"),
        ("O", "") => "{method groups}".to_owned(),
        ("f", name) => format!("{{anonymous type {}}}", name.strip_prefix("AnonymousType")?),
        // Top-level statements, captured parameters, and the fields behind properties and an iterator's variables.
        ("$" | "P" | "k" | "i" | "5", _) if !subject.is_empty() => subject.to_owned(),
        ("1" | "2" | "3" | "4" | "z", name) if subject.is_empty() => format!("{{{name}}}"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn made_up_names_say_what_was_written() {
        for (name, wanted) in [
            ("Shop.<>c.<Total>b__2_0", "Shop.Total.{lambda 1}"),
            ("Shop.<>c__DisplayClass2_0.<Total>b__1 into Shop.Total", "Shop.Total.{lambda 2} into Shop.Total"),
            ("Shop.<>c__DisplayClass2_0<int>.<Map>b__0", "Shop.Map.{lambda 1}<int>"),
            ("Shop.<>c__2<int>..cctor", "Shop.{lambdas}<int>..cctor"),
            ("Shop.<>c__DisplayClass2_0..ctor", "Shop.{closure 2_0}..ctor"),
            ("Shop.<>c.<>9__2_0", "Shop.{lambdas}.{cached lambda 2_0}"),
            ("Program.<<Main>$>g__Walk|0_1", "Program.Main.Walk"),
            ("Shop.<Items>d__3<int>.MoveNext", "Shop.Items.{state machine}<int>.MoveNext"),
            ("Shop.<>c.<<Run>b__0_0>d.MoveNext", "Shop.Run.{lambda 1}.{state machine}.MoveNext"),
            ("Shop.<Items>d__3.<>2__current", "Shop.Items.{state machine}.{current}"),
            ("Order.<Price>k__BackingField", "Order.Price"),
            ("List<<>f__AnonymousType0<int, string>>.Add", "List<{anonymous type 0}<int, string>>.Add"),
        ] {
            assert_eq!(readable(name), wanted);
        }
    }

    #[test]
    fn other_names_stay() {
        for name in ["List<List<int>>.Add", "<Module>", "a.<", "a.<é>", "<<<", "A.<B>b__", "</script><img onerror=x>"]
        {
            assert_eq!(readable(name), name);
        }
    }
}
