//! Chooses the lines that `--trace-filter` keeps.

use interp_jit::events::readable;
use interp_jit::matches;

use super::entry::Entry;

pub struct Filter {
    pattern: String,
    /// The last line that was no decision, unless it has been kept.
    heading: Option<Entry>,
}

impl Filter {
    pub fn new(pattern: String) -> Self {
        Self { pattern, heading: None }
    }

    /// The lines to write now. A decision always comes with the line of its compile.
    pub fn admit(&mut self, entry: Entry) -> Vec<Entry> {
        if !entry.is_decision() {
            self.heading = None;
        }
        if self.keeps(&entry) {
            return self.heading.take().into_iter().chain([entry]).collect();
        }
        if !entry.is_decision() {
            self.heading = Some(entry);
        }
        Vec::new()
    }

    fn keeps(&self, entry: &Entry) -> bool {
        let method = entry.text_of("method");
        [method, &readable(method), entry.text_of("message")].iter().any(|text| matches(&self.pattern, text))
    }
}
