//! A map from the ids of one table, for those who use only some of its records.

/// Ids that are used together are mostly near one another, so they share a page, and no hashing scatters them.
const PAGE_LENGTH: usize = 16;

/// It takes a quarter of a byte for each id below the highest, so an id must be checked before it is inserted.
pub struct IdMap<T> {
    /// For each run of ids, one more than the index of its page, or 0.
    directory: Vec<u32>,
    pages: Vec<[Option<T>; PAGE_LENGTH]>,
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self { directory: Vec::new(), pages: Vec::new() }
    }
}

impl<T> IdMap<T> {
    #[inline]
    fn page_of(&self, id: u32) -> Option<usize> {
        (*self.directory.get(id as usize / PAGE_LENGTH)? as usize).checked_sub(1)
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<&T> {
        self.pages[self.page_of(id)?][id as usize % PAGE_LENGTH].as_ref()
    }

    #[inline]
    pub fn remove(&mut self, id: u32) -> Option<T> {
        let page = self.page_of(id)?;
        self.pages[page][id as usize % PAGE_LENGTH].take()
    }

    pub fn insert(&mut self, id: u32, value: T) {
        *self.slot(id) = Some(value);
    }

    #[inline]
    pub fn slot(&mut self, id: u32) -> &mut Option<T> {
        let page = self.page_of(id).unwrap_or_else(|| self.add_page(id));
        &mut self.pages[page][id as usize % PAGE_LENGTH]
    }

    fn add_page(&mut self, id: u32) -> usize {
        let run = id as usize / PAGE_LENGTH;
        if run >= self.directory.len() {
            self.directory.resize(run + 1, 0);
        }
        self.pages.push([const { None }; PAGE_LENGTH]);
        self.directory[run] = self.pages.len() as u32;
        self.pages.len() - 1
    }
}

#[test]
fn each_id_keeps_its_own_value() {
    let mut map = IdMap::default();
    for id in [1000, 15, 16, 0] {
        map.insert(id, id);
    }
    assert_eq!(map.remove(15), Some(15));
    let found: Vec<_> = (0..2000).chain([u32::MAX]).filter_map(|id| Some((id, *map.get(id)?))).collect();
    assert_eq!(found, [(0, 0), (16, 16), (1000, 1000)]);
}
