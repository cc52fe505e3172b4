//! The module's names. Most stay where they are in the file.

use bumpalo::Bump;
use hashbrown::HashMap;
use interp_bytecode::NameId;

pub struct Names<'a> {
    all: Vec<&'a str>,
    shared: HashMap<&'a str, NameId>,
    arena: &'a Bump,
}

impl<'a> Names<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { all: Vec::new(), shared: HashMap::new(), arena }
    }

    /// Gives it a new id, though it may have others. That will do for a name that is read once for its row.
    pub fn add(&mut self, name: &'a str) -> NameId {
        self.all.push(name);
        NameId(self.all.len() as u32 - 1)
    }

    /// Gives equal names one id, as those of assemblies and of other assemblies' classes must have.
    pub fn shared(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.shared.get(name) {
            return id;
        }
        let name = self.arena.alloc_str(name);
        let id = self.add(name);
        self.shared.insert(name, id);
        id
    }

    pub fn all(&self) -> &[&'a str] {
        &self.all
    }
}
