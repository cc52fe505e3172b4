//! The module's names. Most stay where they are in the file.

use bumpalo::Bump;
use hashbrown::HashMap;
use interp_bytecode::NameId;

pub struct Names<'a> {
    all: Vec<&'a str>,
    shared: HashMap<&'a str, NameId>,
    shares_all: bool,
    arena: &'a Bump,
}

impl<'a> Names<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { all: Vec::new(), shared: HashMap::new(), shares_all: false, arena }
    }

    /// Makes [`Names::add`] too give equal names one id from now on, at the price of a search for each.
    pub fn share_all(&mut self) {
        self.shares_all = true;
    }

    /// It may get a new id though it has others. That will do for a name that is read once for its row.
    #[inline]
    pub fn add(&mut self, name: &'a str) -> NameId {
        if self.shares_all { self.shared(name) } else { self.push(name) }
    }

    /// Gives equal names one id, and copies the first.
    ///
    /// A [`RecordSource`](interp_bytecode::RecordSource) owes that only for the names of assemblies. The importer also
    /// needs it for other assemblies' classes, so that each is one type.
    pub fn shared(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.shared.get(name) {
            return id;
        }
        let name = self.arena.alloc_str(name);
        let id = self.push(name);
        self.shared.insert(name, id);
        id
    }

    fn push(&mut self, name: &'a str) -> NameId {
        self.all.push(name);
        NameId(self.all.len() as u32 - 1)
    }

    pub fn all(&self) -> &[&'a str] {
        &self.all
    }
}
