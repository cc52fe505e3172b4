//! What is worth acting on. A finding needs a cause that the runtime saw, and a share of the time that makes it matter.

mod calls;
mod heap;
mod tiers;

use std::cmp::Reverse;
use std::time::Duration;

use super::Page;
use super::html::{Html, html};
use crate::investigate::figures::percent;

/// With less CPU time than this, there are too few samples to go by.
const MIN_TIME: Duration = Duration::from_millis(10);
const MAX_FINDINGS: usize = 8;

struct Finding {
    /// Names the kind in the page, for tools.
    kind: &'static str,
    /// The time that acting on it could win at most.
    cost: Duration,
    title: Html,
    evidence: Html,
    advice: Html,
}

impl Page<'_> {
    pub(super) fn findings(&self) -> Html {
        let clear = |words: &str| html!(r#"<p class="card clear">{}</p>"#, words);
        if self.run.profile.total < MIN_TIME {
            return clear("The run was too short to judge. Give the program more work, a second or so.");
        }
        let kinds: [fn(&Self) -> Vec<Finding>; 6] = [
            Self::megamorphic_calls,
            Self::plug_ins,
            Self::unsettled_methods,
            Self::interpreted_methods,
            Self::heavy_allocation,
            Self::frequent_exceptions,
        ];
        let mut findings: Vec<_> = kinds.iter().flat_map(|find| find(self)).collect();
        if findings.is_empty() && self.run.log.compiles.iter().any(|(_, compile)| compile.is_precompiled) {
            return clear("Precompiled code has no record of its calls. For findings, run without --allow-native.");
        }
        if findings.is_empty() {
            return clear("Nothing stands out. The hottest lines and methods below show where the time went.");
        }
        findings.sort_by_key(|finding| Reverse(finding.cost));
        findings.iter().take(MAX_FINDINGS).map(|finding| self.finding(finding)).collect()
    }

    fn finding(&self, finding: &Finding) -> Html {
        let Finding { kind, cost, title, evidence, advice } = finding;
        let head = html!("<h3>{}</h3><strong>{} of the time</strong>", *title, percent(self.run.profile.share(*cost)));
        let advice = html!(r#"<p class="advice"><b>What to do.</b> {}</p>"#, *advice);
        html!(
            "<article class=\"card finding\" data-kind=\"{}\"><header>{}</header>{}{}</article>\n",
            kind,
            head,
            *evidence,
            advice
        )
    }

    fn takes(&self, time: Duration, share: f64) -> bool {
        self.run.profile.share(time) >= share
    }
}
