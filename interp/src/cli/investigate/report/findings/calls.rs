//! Findings about classes: too many at one call, or a new one that came late.

use std::time::Duration;

use hashbrown::HashMap;
use interp_jit::events::{Compile, Decision, Origin, Receivers, Source, readable};
use interp_runtime::world::{Category, Class, Method};

use super::Finding;
use crate::investigate::figures::{Tally, count, time};
use crate::investigate::log::Discard;
use crate::investigate::report::Page;
use crate::investigate::report::html::{Html, html, list, name};

const MEGAMORPHIC_SHARE: f64 = 0.1;
/// A callee with no more machine code than this is small enough for the call to be much of its cost.
const SMALL_CALLEE: usize = 384;
/// The share of the time that an invalidated method must take.
const HOT_SHARE: f64 = 0.05;
const MAX_NAMES: usize = 12;
const MAX_CLASSES: usize = 1000;

/// A megamorphic call in one compile.
struct Dispatch<'a> {
    compile: &'a Compile,
    origin: Origin,
    call: Method,
    seen: &'a Receivers,
}

impl Page<'_> {
    pub(super) fn megamorphic_calls(&self) -> Vec<Finding> {
        let (log, mut costs, mut sites) = (&self.run.log, Tally::default(), HashMap::new());
        for ((_, compile), code) in log
            .compiles
            .iter()
            .zip(&self.run.profile.code)
            .filter(|(_, code)| !code.by_origin.is_empty() || !code.in_callees.is_empty())
        {
            for &(origin, ref decision) in &compile.decisions {
                let &Decision::Dispatch { call, ref seen, .. } = decision else { continue };
                if seen.is_megamorphic() {
                    let is_counted = |(from, callee): (Origin, usize)| {
                        from == origin && log.compiles[callee].1.bytes <= SMALL_CALLEE
                    };
                    let in_callees = code.in_callees.iter().filter(|&(key, _)| is_counted(key)).map(|(_, spent)| spent);
                    let site = (compile.frame(origin), Source::of(compile.frames(origin)));
                    costs.add(site, code.by_origin.of(origin) + in_callees.sum());
                    sites.insert(site, Dispatch { compile, origin, call, seen });
                }
            }
        }
        let hot = costs.ranked().take_while(|&(_, cost)| self.takes(cost, MEGAMORPHIC_SHARE));
        hot.map(|(site, cost)| self.megamorphic_call(&sites[&site], cost)).collect()
    }

    fn megamorphic_call(&self, &Dispatch { compile, origin, call, seen }: &Dispatch, cost: Duration) -> Finding {
        let (caller, is_delegate) = (compile.frame(origin).method, call.owner.category() == Some(Category::Delegate));
        let inlined = (origin.scope > 0).then(|| html!(" (inlined into {})", self.link(compile.method)));
        let mut evidence = html!(
            "{}<p>This call{} has too many {} to check for, so it jumps through a pointer and cannot be inlined. \
             It saw {}.",
            self.sources.excerpt(Source::of(compile.frames(origin))),
            inlined.unwrap_or_default(),
            if is_delegate { "targets" } else { "classes" },
            readable(seen),
        );
        if !is_delegate
            && !call.owner.is_library("System.Object")
            && let Some(classes) = self.run.runtime.assumptions.instantiated_subtypes(call.owner, MAX_CLASSES)
        {
            let (number, names) = (count(classes.len(), "class"), classes.iter().map(|class| name(class)).collect());
            evidence.push(html!(
                "</p><p>{} of {} have instances: {}.",
                number,
                name(&call.owner),
                list(names, MAX_NAMES)
            ));
        }
        evidence.push(html!(" The time counted is that of the call and of its small targets.</p>"));
        let advice = match is_delegate {
            true => html!(
                "Give each hot delegate a call of its own, or pass a struct that implements an interface to a generic \
                 method, which is compiled anew for each struct. A call with up to four targets is inlined."
            ),
            false => html!(
                "A call that sees up to four classes is inlined. Keep the objects of each class apart and give each a \
                 loop of its own, or merge classes that differ only in their numbers into one with fields."
            ),
        };
        let title = html!("Megamorphic call to {} in {}", name(&call), self.link(caller));
        Finding { kind: "megamorphic", cost, title, evidence, advice }
    }

    /// Classes from another assembly than the code that their first instance invalidated.
    pub(super) fn plug_ins(&self) -> Vec<Finding> {
        let mut by_class: Vec<(Class, Vec<&Discard>)> = Vec::new();
        for discard in &self.run.log.discards {
            let Some((class, _)) = discard.invalidation.plug_in() else { continue };
            match by_class.iter_mut().find(|(known, _)| *known == class) {
                Some((_, discards)) => discards.push(discard),
                None => by_class.push((class, vec![discard])),
            }
        }
        let is_hot = |discard: &&Discard| {
            self.takes(self.run.profile.wherever_inlined.of(discard.invalidation.method), HOT_SHARE)
        };
        let hot = by_class.iter().filter(|(_, discards)| discards.iter().any(is_hot));
        hot.map(|(class, discards)| self.plug_in(*class, discards)).collect()
    }

    fn plug_in(&self, class: Class, discards: &[&Discard]) -> Finding {
        let (log, first) = (&self.run.log, &discards[0].invalidation);
        let mut methods = Tally::default();
        discards.iter().for_each(|discard| methods.add(discard.invalidation.method, discard.frames));
        let recompiles = methods.iter().filter_map(|(method, _)| {
            log.compiles_of(method).find(|&(index, _)| log.compiles[index].0 > discards[0].time)
        });
        let recompiles: Vec<_> = recompiles.collect();
        let maker: Html = first.frames.last().iter().map(|frame| html!(" in {}", self.link(frame.method))).collect();
        let running: Vec<_> =
            methods.iter().filter(|&(_, frames)| frames > 0).map(|(method, _)| name(&method)).collect();
        let mut evidence = html!(
            "{}<p>The first {} was made{} at {}. That threw away the code of {}, which had assumed that {}.{}</p>",
            self.sources.excerpt(first.source()),
            name(&class),
            maker,
            time(discards[0].time),
            list(methods.iter().map(|(method, _)| self.link(method)).collect(), MAX_NAMES),
            readable(first.assumption),
            list(running, MAX_NAMES).within(|running| html!(" {} was running, and deoptimized.", running)),
        );
        let meets_class = |decision: &&Decision| match decision {
            Decision::Devirtualize { targets, .. } => targets.iter().any(|target| target.class == Some(class)),
            _ => false,
        };
        let mut decisions = recompiles
            .iter()
            .flat_map(|&(_, compile)| compile.decisions.iter().map(move |(_, decision)| (compile, decision)));
        if let Some((compile, decision)) = decisions.find(|(_, decision)| meets_class(decision)) {
            evidence.push(html!("<p>After recompiling, the call chooses: {}.</p>", name(&compile.explain(decision).0)));
        }
        let assembly: Html = first.plug_in().iter().map(|(_, assembly)| name(assembly)).collect();
        Finding {
            kind: "plug-in",
            cost: recompiles.iter().map(|(_, compile)| compile.time).sum(),
            title: html!("{} from assembly {} invalidated hot code", name(&class), assembly),
            evidence,
            advice: html!(
                "Recompiling is paid for once. If the pause matters, load the plug-in and make its objects before the \
                 hot code starts, which also keeps classes that it replaces out of the call's profile."
            ),
        }
    }
}
