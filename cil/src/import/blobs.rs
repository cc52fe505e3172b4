//! The module's raw data, which stays where it is: resources can be large, and most are never read.

use hashbrown::HashMap;
use interp_bytecode::BlobId;

#[derive(Default)]
pub struct Blobs<'a> {
    all: Vec<&'a [u8]>,
    by_place: HashMap<*const [u8], BlobId>,
}

impl<'a> Blobs<'a> {
    pub fn add(&mut self, bytes: &'a [u8]) -> BlobId {
        *self.by_place.entry(bytes).or_insert_with(|| {
            self.all.push(bytes);
            BlobId(self.all.len() as u32 - 1)
        })
    }

    pub fn all(&self) -> &[&'a [u8]] {
        &self.all
    }
}
