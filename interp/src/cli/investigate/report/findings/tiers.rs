//! Findings about methods that do not get into compiled code, or do not stay there.

use std::cmp::Reverse;
use std::time::Duration;

use hashbrown::HashSet;
use interp_jit::events::{Invalidation, Source, readable};
use interp_runtime::world::Method;
use interp_runtime::{Activity, TraceFrame};

use super::Finding;
use crate::investigate::figures::{Tally, how_often, time};
use crate::investigate::log::Deoptimizations;
use crate::investigate::report::Page;
use crate::investigate::report::html::{Html, html};

/// Warming up takes a method fewer deoptimizations and invalidations than this.
const MANY_SETBACKS: u64 = 12;
const UNSETTLED_SHARE: f64 = 0.1;
const INTERPRETED_SHARE: f64 = 0.1;
/// A method that can be compiled is not interpreted for this long while it warms up.
const LONG_IN_INTERPRETER: Duration = Duration::from_millis(50);
const MAX_CAUSES: usize = 3;

impl Page<'_> {
    pub(super) fn unsettled_methods(&self) -> Vec<Finding> {
        let (log, profile, mut counts) = (&self.run.log, &self.run.profile, Tally::default());
        log.deoptimizations.iter().for_each(|same| counts.add(same.first.method, same.count));
        // One that met a running frame has been counted already.
        log.discards.iter().for_each(|discard| counts.add(discard.invalidation.method, u64::from(discard.frames == 0)));
        let often = counts.ranked().take_while(|&(_, times)| times >= MANY_SETBACKS);
        let finding = |(method, times): (Method, u64)| {
            let compiling = profile.compiling.of(method);
            let (interpreted, compiles) =
                (profile.interpreted.of(method), how_often(log.compiles_of(method).count() as u64));
            let cost = Some(compiling + interpreted).filter(|&cost| self.takes(cost, UNSETTLED_SHARE))?;
            let evidence = html!(
                "<p>It went back to the interpreter {} and was compiled {}: {} of compiling, and {} interpreted.</p>{}",
                how_often(times),
                compiles,
                time(compiling),
                time(interpreted),
                self.causes(method),
            );
            let advice = html!(
                "The compiler leaves out paths and classes that it has not seen, and takes statics for constants. \
                 Move the part that keeps changing to a method of its own, marked <code>NoInlining</code>, so that \
                 only that is compiled again."
            );
            let title = html!("{} keeps deoptimizing", self.link(method));
            Some(Finding { kind: "deoptimizing", cost, title, evidence, advice })
        };
        often.filter_map(finding).collect()
    }

    fn causes(&self, method: Method) -> Html {
        let mut causes: Vec<_> =
            self.run.log.deoptimizations.iter().filter(|same| same.first.method == method).collect();
        causes.sort_by_key(|same| Reverse(same.count));
        let describe = |same: &Deoptimizations| {
            let (first, times) = (&same.first, how_often(same.count));
            html!(
                "{}<p>It deoptimized here {}: {}.</p>",
                self.sources.excerpt(Source::of(first.frames.iter().copied())),
                times,
                readable(first.why())
            )
        };
        let discards = self.run.log.discards.iter().rev().filter(|discard| discard.invalidation.method == method);
        // The code for calls and the code for a loop often go for one reason.
        let mut assumptions = HashSet::new();
        let broken = discards.filter(|discard| assumptions.insert(discard.invalidation.assumption)).map(|discard| {
            let Invalidation { assumption, cause, .. } = discard.invalidation;
            let excerpt = self.sources.excerpt(discard.invalidation.source());
            html!("{}<p>It assumed that {}, until {}.</p>", excerpt, readable(assumption), readable(cause))
        });
        let commonest = causes.into_iter().map(describe);
        commonest.take(MAX_CAUSES).chain(broken.take(MAX_CAUSES)).collect()
    }

    pub(super) fn interpreted_methods(&self) -> Vec<Finding> {
        let (log, profile) = (&self.run.log, &self.run.profile);
        if !self.run.has_compiler {
            return vec![Finding {
                kind: "no-compiler",
                cost: profile.by_activity.of(Activity::Interpreter),
                title: html!("Everything is interpreted"),
                evidence: html!("<p>The compiler is turned off, or does not support this CPU.</p>"),
                advice: html!("Leave out <code>--no-jit</code>, and run on an x86-64 CPU with AVX2, BMI2 and FMA."),
            }];
        }
        let finding = |(method, cost): (Method, Duration)| {
            let (why, advice) = match log.refusals.get(&method) {
                Some(reason) => {
                    (format!("The compiler refused it: {reason}."), html!("Move its hot parts into smaller methods."))
                }
                None if cost >= LONG_IN_INTERPRETER && log.compiles_of(method).next().is_none() => (
                    "Neither its calls nor the turns of its loops reached the number at which it is compiled."
                        .to_owned(),
                    html!("Lower <code>--jit-threshold</code> or <code>--osr-threshold</code>."),
                ),
                None => return None,
            };
            let evidence = html!("{}<p>{}</p>", self.sources.excerpt(Source::of([TraceFrame { method, pc: 0 }])), why);
            let title = html!("{} is hot, but stays interpreted", self.link(method));
            Some(Finding { kind: "interpreted", cost, title, evidence, advice })
        };
        profile
            .interpreted
            .ranked()
            .take_while(|&(_, cost)| self.takes(cost, INTERPRETED_SHARE))
            .filter_map(finding)
            .collect()
    }
}
