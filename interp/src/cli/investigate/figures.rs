//! Numbers as people read them, and totals by key.

use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::AddAssign;
use std::time::Duration;

use hashbrown::HashMap;

/// Three digits, and the unit that suits them.
fn scaled(mut figure: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while figure >= 999.5 && unit + 1 < units.len() {
        (figure, unit) = (figure / step, unit + 1);
    }
    let decimals = if unit == 0 { 0 } else { usize::from(figure < 99.95) + usize::from(figure < 9.995) };
    format!("{figure:.decimals$} {}", units[unit])
}

pub fn time(duration: Duration) -> String {
    scaled(duration.as_secs_f64() * 1e6, 1000.0, &["us", "ms", "s"])
}

pub fn size(bytes: u64) -> String {
    scaled(bytes as f64, 1024.0, &["bytes", "KiB", "MiB", "GiB", "TiB"])
}

pub fn percent(share: f64) -> String {
    format!("{:.1$}%", share * 100.0, usize::from(share < 0.0995))
}

/// `1 method`, `2 methods`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!(
        "{number} {noun}{}",
        if number == 1 {
            ""
        } else if noun.ends_with('s') {
            "es"
        } else {
            "s"
        }
    )
}

/// `once`, `2 times`.
pub fn how_often(times: u64) -> String {
    if times == 1 { "once".to_owned() } else { format!("{times} times") }
}

/// A total for each key. Keys keep the order in which they came, so that equal totals rank alike in every run.
pub struct Tally<K, V> {
    indices: HashMap<K, usize>,
    totals: Vec<(K, V)>,
}

impl<K, V> Default for Tally<K, V> {
    fn default() -> Self {
        Self { indices: HashMap::new(), totals: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash, V: Copy + Default + AddAssign + Ord> Tally<K, V> {
    pub fn add(&mut self, key: K, amount: V) {
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.totals.push((key, V::default()));
            self.totals.len() - 1
        });
        self.totals[index].1 += amount;
    }

    pub fn of(&self, key: K) -> V {
        self.indices.get(&key).map_or(V::default(), |&index| self.totals[index].1)
    }

    pub fn is_empty(&self) -> bool {
        self.totals.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, V)> {
        self.totals.iter().copied()
    }

    /// Largest first.
    pub fn ranked(&self) -> impl Iterator<Item = (K, V)> {
        let mut ranked = self.totals.clone();
        ranked.sort_by_key(|&(_, total)| Reverse(total));
        ranked.into_iter()
    }
}
