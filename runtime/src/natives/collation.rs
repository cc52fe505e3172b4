//! Orders and searches text with ICU's collators.
//!
//! Each call describes its collator in full. So the runtime can keep just a few open, however many cultures a program makes.

use interp_gc::Object;
use interp_sys::icu::{Collator, CollatorOptions, Direction, Locale};

use super::arguments::Units;
use super::cultures::icu_of;
use super::{Argument, Out};
use crate::{Fault, FaultKind, Runtime};

natives! {
    IcuCompare => icu_compare(_, _, _),
    IcuSortKey => icu_sort_key(_, _, _),
    IcuElements => icu_elements(_, _, _, _),
    IcuFind => icu_find(_, _, _, _, _, _),
    IcuDescribeCollator => icu_describe_collator(_, _),
}

const MAX_OPEN_COLLATORS: usize = 64;

/// The first four arguments of each native here.
struct Recipe {
    /// No two different recipes have the same.
    id: i64,
    locale: Object,
    rules: Object,
    /// A `System.Globalization.CompareOptions`.
    options: u32,
}

impl Argument for Recipe {
    const WORDS: usize = 4;

    unsafe fn take(words: &mut impl Iterator<Item = u64>) -> Self {
        // SAFETY: the caller promises a `long`, two strings and an `int`.
        unsafe {
            Self {
                id: i64::take(words),
                locale: Object::take(words),
                rules: Object::take(words),
                options: u32::take(words),
            }
        }
    }
}

impl Recipe {
    fn open(&self, runtime: &Runtime) -> Result<Collator, Fault> {
        let has = |option: u32| self.options & option != 0;
        let options = CollatorOptions {
            ignores_case: has(1),
            ignores_accents: has(2),
            ignores_symbols: has(4),
            is_numeric: has(32),
        };
        let (icu, name) = (icu_of(runtime)?, runtime.objects.text(self.locale));
        let collator =
            Locale::new(&name).and_then(|locale| icu.collator(&locale, runtime.objects.chars(&self.rules), options));
        collator
            .ok_or_else(|| FaultKind::InvalidOperation.with(format!("ICU cannot order text for the locale '{name}'.")))
    }

    /// `work` gives None if ICU fails.
    fn with<T>(&self, runtime: &Runtime, work: impl FnOnce(&mut Collator) -> Option<T>) -> Result<T, Fault> {
        let mut open = runtime.cultures.collators.borrow_mut();
        match open.iter().position(|(id, _)| *id == self.id) {
            Some(0) => {}
            Some(index) => open[..=index].rotate_right(1),
            None => {
                open.truncate(MAX_OPEN_COLLATORS - 1);
                open.insert(0, (self.id, self.open(runtime)?));
            }
        }
        work(&mut open[0].1)
            .ok_or_else(|| FaultKind::Argument.with("ICU could not collate the text, which may be too long."))
    }
}

fn direction(is_backward: bool) -> Direction {
    if is_backward { Direction::Backward } else { Direction::Forward }
}

fn icu_compare(runtime: &Runtime, recipe: Recipe, a: Units, b: Units) -> Result<i32, Fault> {
    recipe.with(runtime, |collator| Some(collator.compare(&a, &b)))
}

fn icu_sort_key(runtime: &Runtime, recipe: Recipe, text: Units, into: &mut [u8]) -> Result<usize, Fault> {
    recipe.with(runtime, |collator| collator.sort_key(&text, into))
}

fn icu_elements(
    runtime: &Runtime,
    recipe: Recipe,
    text: Units,
    is_backward: bool,
    into: &mut [[i32; 2]],
) -> Result<usize, Fault> {
    recipe.with(runtime, |collator| collator.elements(&text, direction(is_backward), into))
}

fn icu_find(
    runtime: &Runtime,
    recipe: Recipe,
    boundary_rules: Units,
    text: Units,
    pattern: Units,
    is_backward: bool,
    length: Out<i32>,
) -> Result<i32, Fault> {
    let found = recipe.with(runtime, |collator| {
        collator.prepare_search(&boundary_rules)?;
        collator.find(&text, &pattern, direction(is_backward))
    })?;
    length.set(found.as_ref().map_or(0, |range| range.len() as i32));
    Ok(found.map_or(-1, |range| range.start as i32))
}

/// Gives its rules.
fn icu_describe_collator(runtime: &Runtime, recipe: Recipe, version: Out<[u8; 4]>) -> Result<Object, Fault> {
    let rules = recipe.with(runtime, |collator| {
        version.set(collator.version());
        collator.rules()
    })?;
    runtime.objects.new_string_of(&rules)
}
