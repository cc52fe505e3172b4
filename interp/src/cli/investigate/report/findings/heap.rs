//! Findings about objects: too many that are made, or too many that are thrown.

use std::time::Duration;

use interp_jit::events::{Decision, Source, readable};
use interp_runtime::Activity;
use interp_runtime::world::Class;

use super::Finding;
use crate::investigate::figures::{count, how_often, percent, size, time};
use crate::investigate::report::Page;
use crate::investigate::report::html::{Html, html, name};
use crate::investigate::report::sources::place;

const COLLECTOR_SHARE: f64 = 0.2;
/// Below both of these, the collector's time is that of touching its memory for the first time.
const MANY_BYTES: u64 = 32 << 20;
const MANY_MAJOR_COLLECTIONS: u64 = 10;
/// The share of the bytes that makes a class worth naming.
const CLASS_SHARE: f64 = 0.1;
const EXCEPTIONS_SHARE: f64 = 0.1;
const MANY_EXCEPTIONS: u64 = 1000;

impl Page<'_> {
    /// Of the places where compiled code makes a class, the one that took most time, and why the object is needed.
    pub(in crate::investigate::report) fn allocation_site(&self, class: Class) -> Option<(Option<Source>, Html)> {
        let mut hottest: Option<((Duration, Duration), _, _, _)> = None;
        for ((_, compile), code) in self.run.log.compiles.iter().zip(&self.run.profile.code) {
            for &(origin, ref decision) in &compile.decisions {
                let spent = match *decision {
                    Decision::Allocate { class: made, escape: Some(_) } if made == class => {
                        (code.by_origin.of(origin), code.total)
                    }
                    _ => continue,
                };
                if hottest.is_none_or(|(most, ..)| spent >= most) {
                    hottest = Some((spent, compile, origin, decision));
                }
            }
        }
        let (_, compile, origin, decision) = hottest?;
        let (source, why) = (Source::of(compile.frames(origin)), readable(compile.explain(decision).1));
        Some((source, html!("{} {}: {}", self.link(compile.frame(origin).method), place(source), why)))
    }

    pub(super) fn heavy_allocation(&self) -> Vec<Finding> {
        let (cost, heap) =
            (self.run.profile.by_activity.of(Activity::Collector), self.run.runtime.objects.heap_statistics());
        if !self.takes(cost, COLLECTOR_SHARE)
            || (heap.allocated_bytes < MANY_BYTES && heap.major_collections < MANY_MAJOR_COLLECTIONS)
        {
            return Vec::new();
        }
        let mut evidence = html!(
            "<p>The program allocated {}, and was paused for {} minor and {} major collections and {}, {} at most.</p>",
            size(heap.allocated_bytes),
            heap.minor_collections,
            heap.major_collections,
            count(heap.slices, "slice"),
            time(heap.longest_pause),
        );
        let shares =
            self.run.log.allocated.ranked().map(|(class, bytes)| (class, bytes as f64 / heap.allocated_bytes as f64));
        for (class, share) in shares.take_while(|&(_, share)| share >= CLASS_SHARE) {
            let (source, site) = self.allocation_site(class).unwrap_or_default();
            let site = site.within(|site| html!(", made in {}", site));
            evidence.push(html!(
                "<p>{} is {}{}.</p>{}",
                percent(share),
                name(&class),
                site,
                self.sources.excerpt(source)
            ));
        }
        let advice = html!(
            "Objects that outlive a collection cost most, since they are copied. Make small ones structs, reuse \
             buffers, and give collections their capacity at the start. An object that never escapes costs nothing."
        );
        vec![Finding {
            kind: "allocation",
            cost,
            title: html!("Allocation keeps the collector busy"),
            evidence,
            advice,
        }]
    }

    pub(super) fn frequent_exceptions(&self) -> Vec<Finding> {
        let cost = self.run.profile.by_activity.of(Activity::Exceptions);
        let commonest = self.run.log.thrown.ranked().next();
        let frequent = commonest.filter(|&(_, times)| times >= MANY_EXCEPTIONS && self.takes(cost, EXCEPTIONS_SHARE));
        let Some(((class, frame), times)) = frequent else { return Vec::new() };
        let thrower: Html = frame.iter().map(|frame| html!(" from {}", self.link(frame.method))).collect();
        vec![Finding {
            kind: "exceptions",
            cost,
            title: html!("{} is thrown {}{}", name(&class), how_often(times), thrower),
            evidence: html!(
                "{}<p>Each throw walks the stack, and its handler runs in the interpreter. \
                 The time counted is that of the walks.</p>",
                self.sources.excerpt(Source::of(frame)),
            ),
            advice: html!(
                "Keep exceptions for what is rare. Test first, or use a method such as <code>TryParse</code> or \
                 <code>TryGetValue</code>."
            ),
        }]
    }
}
