//! The timeline: what the thread was doing, over marks for compiles, deoptimizations and collections.

use std::time::Duration;

use super::Page;
use super::html::{Html, html};
use crate::investigate::figures::{Tally, percent, time};
use crate::investigate::profile::PARTS;
use crate::investigate::timeline::Timeline;

const MAX_COLUMNS: usize = 160;
const SAMPLES_PER_COLUMN: usize = 2;
/// The width of a mark, in percent of the chart's.
const MARK_WIDTH: f64 = 0.3;

impl Page<'_> {
    pub(super) fn chart(&self) -> Html {
        let (log, profile) = (&self.run.log, &self.run.profile);
        let entry = |&(activity, name)| {
            let (spent, class) = (profile.by_activity.of(activity), format!("{activity:?}"));
            let swatch = html!(r#"<svg class="{}" aria-hidden="true"><rect width="100%" height="100%"/></svg>"#, class);
            let share = percent(profile.share(spent));
            (!spent.is_zero())
                .then(|| html!(r#"<span title="{}">{}{} <b>{}</b></span>"#, time(spent), swatch, name, share))
        };
        let lanes = [
            self.lane("Compiles", "Compiler", &log.compile_times),
            self.lane("Deoptimizations", "deoptimized", &log.deoptimization_times),
            self.lane("Collections", "Collector", &log.collection_times),
        ];
        html!(
            r#"<div class="card"><p class="legend">{}</p>
            <div class="chart">{}{}<div class="axis">{}</div></div>{}</div>"#,
            PARTS.iter().filter_map(entry).collect::<Html>(),
            self.history(),
            Html::from_iter(lanes),
            (0..=4).map(|quarter| html!("<span>{}</span>", time(self.run.elapsed * quarter / 4))).collect::<Html>(),
            self.helper_thread(),
        )
    }

    fn helper_thread(&self) -> Html {
        let observation = &self.run.runtime.observation;
        let (worked, waited) = (observation.compiling_in_background.get(), observation.waited_for_compiler.get());
        if worked.is_zero() {
            return Html::default();
        }
        html!(
            "<p>The compiler's own thread worked for another {}. The program waited {} for it.</p>",
            time(worked),
            time(waited)
        )
    }

    /// A column for each stretch of time, shared out among the activities. One with no samples stays empty.
    fn history(&self) -> Html {
        let history = &self.run.profile.history;
        let count = (history.len() / SAMPLES_PER_COLUMN).clamp(1, MAX_COLUMNS);
        let column_at = |time: Duration| (time.div_duration_f64(self.run.elapsed) * count as f64) as usize;
        let mut bars = Html::default();
        for samples in history.chunk_by(|a, b| column_at(a.0) == column_at(b.0)) {
            let (mut spent, total) = (Tally::default(), samples.iter().map(|&(.., weight)| weight).sum());
            samples.iter().for_each(|&(_, activity, weight)| spent.add(activity, weight));
            let (x, mut top) = (column_at(samples[0].0), 1.0);
            for (activity, _) in PARTS.into_iter().filter(|&(activity, _)| !spent.of(activity).is_zero()) {
                let height = spent.of(activity).div_duration_f64(total);
                top -= height;
                let (class, y, height) = (format!("{activity:?}"), format!("{top:.3}"), format!("{height:.3}"));
                bars.push(html!(r#"<rect class="{}" x="{}" y="{}" width="1" height="{}"/>"#, class, x, y, height));
            }
        }
        html!(
            r#"<span>Running</span><svg class="history" viewBox="0 0 {} 1" preserveAspectRatio="none">{}</svg>"#,
            count,
            bars
        )
    }

    fn lane(&self, label: &str, class: &str, timeline: &Timeline) -> Html {
        let mut marks = Html::default();
        for (index, slot) in (0..).zip(&timeline.slots).filter(|(_, slot)| slot.count > 0) {
            let start = timeline.slot_length * index;
            let x = format!("{:.2}%", start.div_duration_f64(self.run.elapsed) * (100.0 - MARK_WIDTH));
            let more = if slot.count > 1 { format!(" (and {} more)", slot.count - 1) } else { String::new() };
            let title = html!("<title>{}: {}{}</title>", time(start), slot.first, more);
            marks.push(html!(r#"<rect x="{}" width="{}%" height="100%">{}</rect>"#, x, MARK_WIDTH, title));
        }
        html!(r#"<span>{}</span><svg class="{}">{}</svg>"#, label, class, marks)
    }
}
