//! Raw data and string literals, which stay where they are: resources can be large, and most are never read.

use hashbrown::HashMap;

/// The bytes at one place have one id.
pub struct Blobs<'a, Id> {
    all: Vec<&'a [u8]>,
    by_place: HashMap<*const [u8], Id>,
    make_id: fn(u32) -> Id,
}

impl<'a, Id: Copy> Blobs<'a, Id> {
    pub fn new(make_id: fn(u32) -> Id) -> Self {
        Self { all: Vec::new(), by_place: HashMap::new(), make_id }
    }

    pub fn add(&mut self, bytes: &'a [u8]) -> Id {
        *self.by_place.entry(bytes).or_insert_with(|| {
            self.all.push(bytes);
            (self.make_id)(self.all.len() as u32 - 1)
        })
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.all
    }
}
