//! Finds a class by its full name, while spelling out the names of as few as possible.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};
use interp_bytecode::ClassId;

use super::Importer;
use super::outlines::class_id;
use crate::error::{Error, Result};
use crate::metadata::{Metadata, Table};

#[derive(Default)]
pub(super) struct ClassNames<'a> {
    hasher: DefaultHashBuilder,
    /// Every class, sorted by the hash of its name's last word, which its own row shows.
    by_word: Vec<(u32, ClassId)>,
    /// The hashes whose classes are all in `by_name`.
    spelt: HashSet<u32>,
    by_name: HashMap<&'a str, ClassId>,
    /// Why a class's name could not be read. It may have been the one that a search fails to find.
    damage: Option<Error>,
}

impl<'a> ClassNames<'a> {
    fn new(metadata: &Metadata) -> Self {
        let mut names = Self { by_word: Vec::with_capacity(metadata.count(Table::TypeDef)), ..Self::default() };
        for class in metadata.rows(Table::TypeDef) {
            match class.text_bytes(1) {
                Ok(name) => names.by_word.push((names.last_word(name), class_id(class))),
                Err(error) => names.damage = Some(error),
            }
        }
        names.by_word.sort_unstable();
        names
    }

    fn last_word(&self, name: &[u8]) -> u32 {
        let start = name.iter().rposition(|byte| matches!(byte, b'.' | b'+')).map_or(0, |separator| separator + 1);
        self.hasher.hash_one(&name[start..]) as u32
    }

    fn find(&mut self, importer: &mut Importer<'a>, name: &str) -> Result<Option<ClassId>> {
        let word = self.last_word(name.as_bytes());
        let from_word = &self.by_word[self.by_word.partition_point(|&(other, _)| other < word)..];
        if from_word.first().is_some_and(|&(first, _)| first == word) && !self.spelt.contains(&word) {
            for &(_, class) in from_word.iter().take_while(|&&(other, _)| other == word) {
                match importer.outline(class) {
                    Ok(outline) => _ = self.by_name.entry(importer.text(outline.name)).or_insert(class),
                    Err(error) => self.damage = Some(error),
                }
            }
            self.spelt.insert(word);
        }
        match (self.by_name.get(name), &self.damage) {
            (None, Some(error)) => Err(error),
            (found, _) => Ok(found.copied()),
        }
    }
}

impl Importer<'_> {
    /// The first class that has this full name.
    pub fn find_class(&mut self, name: &str) -> Result<Option<ClassId>> {
        let mut names = self.class_names.take().unwrap_or_else(|| ClassNames::new(self.metadata));
        let found = names.find(self, name);
        self.class_names = Some(names);
        found
    }
}
