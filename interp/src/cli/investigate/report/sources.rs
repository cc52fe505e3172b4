//! Quotes lines of C# from the files that the PDBs name, where those are on this machine.

use std::cell::RefCell;
use std::fs;

use hashbrown::HashMap;
use interp_jit::events::Source;

use super::html::{Html, html};

const MAX_FILE_SIZE: u64 = 4 << 20;

#[derive(Default)]
pub struct Sources {
    /// Empty for a file that cannot be quoted.
    texts: RefCell<HashMap<&'static str, String>>,
}

/// The program chooses the path, and reports get passed around, so nothing but C# is quoted.
fn read(file: &str) -> Option<String> {
    let path =
        fs::canonicalize(file).ok().filter(|path| path.extension().is_some_and(|extension| extension == "cs"))?;
    fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_SIZE)?;
    fs::read_to_string(path).ok()
}

pub fn place(source: Option<Source>) -> Html {
    source.iter().map(|source| html!(r#"<span class="place" title="{}">{}</span>"#, source.file, source)).collect()
}

impl Sources {
    pub fn quote(&self, source: Option<Source>) -> Html {
        let Some(Source { file, line, .. }) = source else { return Html::default() };
        let mut texts = self.texts.borrow_mut();
        let text = texts.entry(file).or_insert_with(|| read(file).unwrap_or_default());
        let quoted = line.checked_sub(1).and_then(|index| text.lines().nth(index as usize));
        quoted.iter().map(|quoted| html!("<code>{}</code>", quoted.trim().replace('\t', " "))).collect()
    }

    /// The place and the quote, set apart.
    pub fn excerpt(&self, source: Option<Source>) -> Html {
        place(source).within(|place| html!(r#"<div class="excerpt">{} {}</div>"#, place, self.quote(source)))
    }
}
