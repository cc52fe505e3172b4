//! The parts of the page that are one table each.

use std::cmp::Reverse;
use std::time::Duration;

use hashbrown::HashMap;
use interp_jit::events::{Event, Source, readable};

use super::Page;
use super::html::{Html, html, meter, name, table};
use super::sources::place;
use crate::investigate::figures::{Tally, how_often, size, time};

const MAX_ROWS: usize = 10;
const MAX_DEOPTIMIZATIONS: usize = 60;

impl Page<'_> {
    pub(super) fn hottest_lines(&self) -> Html {
        let (profile, mut lines, mut methods) = (&self.run.profile, Tally::default(), HashMap::new());
        for (frame, spent) in profile.by_op.iter() {
            let Some(source) = Source::of([frame]) else { continue };
            lines.add(source, spent);
            methods.entry(source).or_insert(frame.method);
        }
        let row = |(source, spent): (Source, Duration)| {
            let (share, method, source) = (meter(profile.share(spent)), self.link(methods[&source]), Some(source));
            let quote = self.sources.quote(source);
            html!(
                r#"<tr><td class="figure">{}</td><td class="figure">{}</td><td>{}</td><td>{}</td></tr>"#,
                share,
                place(source),
                method,
                quote
            )
        };
        table(&["Time", "Line", "Method", "Source"], lines.ranked().take(MAX_ROWS).map(row).collect())
    }

    /// In order of time. If there are too many, those of the hottest methods.
    pub(super) fn deoptimizations(&self) -> Html {
        let (log, profile) = (&self.run.log, &self.run.profile);
        let left =
            log.deoptimizations.iter().map(|same| (same.time, same.count, Event::Deoptimized(same.first.clone())));
        let discarded =
            log.discards.iter().map(|discard| (discard.time, 1, Event::Invalidated(discard.invalidation.clone())));
        let mut kept: Vec<_> = left.chain(discarded).collect();
        let total = kept.len();
        kept.sort_by_key(|(.., event)| Reverse(profile.wherever_inlined.of(event.method())));
        kept.truncate(MAX_DEOPTIMIZATIONS);
        kept.sort_by_key(|&(at, ..)| at);
        let row = |(at, times, event): &(Duration, u64, Event)| {
            let (line, times) = (event.line(), if *times > 1 { format!(" × {times}") } else { String::new() });
            let words = line.words.strip_prefix(&format!("{}: ", readable(event.method()))).unwrap_or(&line.words);
            let cells = html!("<td>{}</td><td>{}</td>", self.link(event.method()), words);
            html!(
                r#"<tr><td class="figure">{}</td><td class="figure deopt">{}{}</td>{}</tr>"#,
                time(*at),
                line.event,
                times,
                cells
            )
        };
        let rows = kept.iter().map(row).collect();
        table(&["Time", "Event", "Compiled method", "Why"], rows).within(|table| {
            let shown = if total > kept.len() { format!(" Of {total}, these are the hottest.") } else { String::new() };
            html!(
                r#"{}<p class="note">A few for each method are how the compiler learns, and cost little.{}</p>"#,
                table,
                shown
            )
        })
    }

    pub(super) fn threads(&self) -> Html {
        let total: Duration = self.run.threads.iter().map(|thread| thread.cpu_time).sum();
        let rows = self.run.threads.iter().take(MAX_ROWS).map(|thread| {
            let (share, spent) = (meter(thread.cpu_time.div_duration_f64(total)), time(thread.cpu_time));
            let name = thread.name.to_string();
            html!(r#"<tr><td class="figure">{}</td><td class="figure">{}</td><td>{}</td></tr>"#, share, spent, name)
        });
        table(&["Share", "CPU time", "Thread"], rows.collect())
    }

    pub(super) fn allocations(&self) -> Html {
        let allocated = &self.run.log.allocated;
        let total: u64 = allocated.iter().map(|(_, bytes)| bytes).sum();
        let row = |(class, bytes): (_, u64)| {
            let (share, made) = (meter(bytes as f64 / total as f64), self.allocation_site(class).map(|(_, site)| site));
            let cells = html!("<td>{}</td><td>{}</td>", name(&class), made.unwrap_or_default());
            html!(r#"<tr><td class="figure">{}</td><td class="figure">{}</td>{}</tr>"#, share, size(bytes), cells)
        };
        let rows = allocated.ranked().take(MAX_ROWS).map(row).collect();
        table(&["Share", "Sampled size", "Class", "Where compiled code makes it"], rows)
    }

    pub(super) fn exceptions(&self) -> Html {
        let rows = self.run.log.thrown.ranked().take(MAX_ROWS).map(|((class, frame), times)| {
            let method: Html = frame.iter().map(|frame| self.link(frame.method)).collect();
            let (times, place) = (how_often(times), place(Source::of(frame)));
            html!(r#"<tr><td class="figure">{}</td><td>{}</td><td>{} {}</td></tr>"#, times, name(&class), method, place)
        });
        table(&["Thrown", "Class", "From"], rows.collect())
    }
}
