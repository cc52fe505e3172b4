//! A compile's decisions, indented as its calls were inlined.

use interp_jit::events::{Compile, Decision, Origin, Source, readable};

use super::Page;
use super::html::{Html, html, meter, name, table};
use super::sources::place;
use crate::investigate::figures::count;
use crate::investigate::profile::CodeProfile;

const MAX_ROWS: usize = 150;

impl Page<'_> {
    pub(super) fn tree(&self, compile: &Compile, code: &CodeProfile) -> Html {
        // An inlined call that took no time, and in which nothing else was decided, would only hide the others.
        let mut is_shown = vec![false; compile.inlined.len() + 1];
        for (origin, decision) in &compile.decisions {
            match *decision {
                Decision::Inline { scope, .. } => is_shown[scope as usize] = !code.by_scope.of(scope).is_zero(),
                _ => compile.path(*origin).for_each(|origin| is_shown[origin.scope as usize] = true),
            }
        }
        let rows = compile.decisions.iter().filter(|(_, decision)| match *decision {
            Decision::Inline { scope, .. } => is_shown[scope as usize] || code.total.is_zero(),
            _ => true,
        });
        let rows: Vec<_> =
            rows.take(MAX_ROWS).map(|(origin, decision)| self.row(compile, code, *origin, decision)).collect();
        let note = match compile.decisions.len() - rows.len() {
            0 => Html::default(),
            left_out if rows.len() == MAX_ROWS => {
                html!("{} left out; <code>--trace-jit</code> has them all.", count(left_out, "decision"))
            }
            left_out => html!("Not shown: {} that no sample fell in.", count(left_out, "inlined call")),
        };
        let table = table(&["Time", "Inlining tree"], Html::from_iter(rows));
        html!(r#"<div class="tree">{}</div>{}"#, table, note.within(|note| html!(r#"<p class="note">{}</p>"#, note)))
    }

    fn row(&self, compile: &Compile, code: &CodeProfile, origin: Origin, decision: &Decision) -> Html {
        let spent = match *decision {
            Decision::Inline { scope, .. } => code.by_scope.of(scope),
            Decision::Call { .. } | Decision::Dispatch { .. } | Decision::Allocate { .. } => code.by_origin.of(origin),
            Decision::Devirtualize { .. }
            | Decision::Reprofile { .. }
            | Decision::Uncopied { .. }
            | Decision::Fixed(_)
            | Decision::Fold(_)
            | Decision::Vectorize { .. } => Default::default(),
        };
        let (subject, why) = compile.explain(decision);
        html!(
            r#"<tr><td class="figure">{}</td><td><div class="step">{}<span>{} {} {} {}</span></div></td></tr>"#,
            if spent.is_zero() { Html::default() } else { meter(self.run.profile.share(spent)) },
            compile.path(origin).skip(1).map(|_| html!("<i></i>")).collect::<Html>(),
            html!(r#"<b class="{}">{}</b>"#, decision.name(), decision.name()),
            name(&subject),
            place(Source::of([compile.frame(origin)])),
            html!(r#"<span class="note">{}</span>"#, readable(why)),
        )
    }
}
