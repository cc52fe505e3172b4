//! Bytecode, IR and assembly, each folded away until it is asked for.

use interp_jit::events::Compile;
use interp_runtime::world::Method;

use super::html::{Html, html};
use crate::investigate::figures::{count, percent};
use crate::investigate::profile::{CodeProfile, Profile};

/// The bytes of markup after which a listing is cut.
const MAX_SIZE: usize = 48 << 10;

fn listing(title: &str, text: &str, show_line: &dyn Fn(&str) -> Html) -> Html {
    let (mut shown, mut lines) = (Html::default(), text.lines());
    while shown.len() < MAX_SIZE
        && let Some(line) = lines.next()
    {
        shown.push(html!("{}\n", show_line(line)));
    }
    if let left_out @ 1.. = lines.count() {
        shown.push(html!("… and {}", count(left_out, "more line")));
    }
    shown
        .within(|shown| html!(r#"<details class="listing"><summary>{}</summary><pre>{}</pre></details>"#, title, shown))
}

fn plain(line: &str) -> Html {
    html!("{}", line)
}

/// One for each method. A module is read only once, since the base library's is large.
pub fn bytecode(methods: &[Method]) -> Vec<Html> {
    let mut listings = vec![Html::default(); methods.len()];
    for (first, method) in methods.iter().enumerate() {
        let indices: Vec<_> = (0..methods.len()).filter(|&index| methods[index].assembly == method.assembly).collect();
        if indices[0] == first {
            let ids: Vec<_> = indices.iter().map(|&index| methods[index].id).collect();
            let texts = interp_bytecode::disassemble_methods(&method.assembly.module, &ids);
            let texts = texts.unwrap_or_else(|error| vec![error.to_string(); ids.len()]);
            for (index, text) in indices.into_iter().zip(texts) {
                listings[index] = listing("Bytecode", text.trim_start_matches('\n'), &plain);
            }
        }
    }
    listings
}

pub fn compiled(compile: &Compile, code: &CodeProfile, profile: &Profile) -> Html {
    let Some(texts) = &compile.listing else {
        return html!(
            r#"<p class="note">So much was compiled before this that its IR and assembly were not kept.</p>"#
        );
    };
    // An instruction's line starts with its offset.
    let with_time = |line: &str| {
        let offset = line.split_whitespace().next().and_then(|word| u32::from_str_radix(word, 16).ok());
        match offset.map(|offset| code.by_offset.of(offset)).filter(|spent| !spent.is_zero()) {
            Some(spent) => html!("<mark>{}{}</mark>", format!("{:>5}", percent(profile.share(spent))), line),
            None => html!("     {}", line),
        }
    };
    html!("{}{}", listing("IR", &texts.ir, &plain), listing("Assembly", &texts.assembly, &with_time))
}
