//! Markup that text cannot break out of. Templates are literals, and all text that fills them is escaped.

use std::fmt::Display;

use interp_jit::events::readable;

use crate::investigate::output::printable;

/// A piece of text is cut after this many characters, since a program can make a name of any length.
const MAX_TEXT: usize = 400;

#[derive(Clone, Default)]
pub struct Html(String);

/// Fills each `{}` of a template, in an element's content or in an attribute's double quotes.
macro_rules! html {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::investigate::report::html::Html::fill($template, &[$(&$part),*])
    };
}
pub(super) use html;

pub trait Part {
    fn write_to(&self, html: &mut Html);
}

impl Part for Html {
    fn write_to(&self, html: &mut Html) {
        html.0.push_str(&self.0);
    }
}

impl<T: Display> Part for T {
    fn write_to(&self, html: &mut Html) {
        html.push_text(self);
    }
}

impl Html {
    pub fn fill(template: &'static str, parts: &[&dyn Part]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), parts.len(), "{template}");
        let mut html = Self::default();
        for (index, markup) in template.split("{}").enumerate() {
            html.0.push_str(markup);
            parts.get(index).into_iter().for_each(|part| part.write_to(&mut html));
        }
        html
    }

    /// Markup of ours that is no template.
    pub fn literal(markup: &'static str) -> Self {
        Self(markup.to_owned())
    }

    fn push_text(&mut self, text: &dyn Display) {
        for (index, c) in printable(&text.to_string()).chars().enumerate() {
            match c {
                _ if index == MAX_TEXT => return self.0.push('…'),
                '&' => self.0.push_str("&amp;"),
                '<' => self.0.push_str("&lt;"),
                '>' => self.0.push_str("&gt;"),
                '"' => self.0.push_str("&quot;"),
                _ => self.0.push(c),
            }
        }
    }

    pub fn push(&mut self, more: Self) {
        self.0.push_str(&more.0);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Nothing if there is no content, so that a part with nothing to say leaves no heading behind.
    pub fn within(self, wrap: impl FnOnce(Self) -> Self) -> Self {
        if self.0.is_empty() { self } else { wrap(self) }
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.into_iter().for_each(|part| all.push(part));
        all
    }
}

/// The name of a class, method or field.
pub fn name(name: &dyn Display) -> Html {
    html!("<code>{}</code>", readable(name))
}

/// `a, b, c and 7 more`
pub fn list(items: Vec<Html>, limit: usize) -> Html {
    let (mut all, left_out) = (Html::default(), items.len().saturating_sub(limit));
    for (index, item) in items.into_iter().take(limit).enumerate() {
        all.push(html!("{}{}", if index == 0 { "" } else { ", " }, item));
    }
    if left_out > 0 { html!("{} and {} more", all, left_out) } else { all }
}

/// A figure over a bar of that length.
pub fn meter(share: f64) -> Html {
    let (width, words) = (format!("{:.1}%", share * 100.0), crate::investigate::figures::percent(share));
    html!(
        r#"<span class="meter"><svg aria-hidden="true"><rect width="{}" height="100%"/></svg><span>{}</span></span>"#,
        width,
        words
    )
}

pub fn table(headings: &[&str], rows: Html) -> Html {
    let headings: Html = headings.iter().map(|heading| html!("<th>{}</th>", heading)).collect();
    rows.within(|rows| html!(r#"<div class="scroll"><table><tr>{}</tr>{}</table></div>"#, headings, rows))
}
