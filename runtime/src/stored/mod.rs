//! Statics that `interp build --preinit` worked out, which take the place of a static constructor.
//!
//! A [`Graph`] goes by names and not by layouts. It comes from a file, so restoring it checks every store, and makes
//! only what the program could have made itself. A graph that needs more is a cache, for files that are trusted.

mod codec;
mod graph;
mod limits;
mod restore;

use interp_bytecode::{Module, Section};

pub use self::codec::{decode_section, encode_section};
pub use self::graph::{Graph, MethodName, Node, Step, Store, TypeName, TypePart, Value};
pub use self::limits::{may_make, may_name, may_store};
use crate::world::Class;
use crate::{Abrupt, Fault, Runtime, Statics};

/// The name of the section for graphs that hold the insides of this very base library.
pub fn cache_section(corelib: &Module) -> String {
    format!("{}.{:08x}.{:x}", Section::STATICS, corelib.checksum(), corelib.bytes().len())
}

/// A graph as it lies in its file.
pub(crate) struct Stored {
    bytes: &'static [u8],
    is_cache: bool,
}

impl Statics {
    /// Whether the class's statics are restored from its file. That has no other effect, and always gives the same.
    pub fn is_preinitialized(&self, class: Class) -> bool {
        self.stored_statics(class).is_ok_and(|stored| stored.is_some())
    }

    pub(crate) fn stored_statics(&self, class: Class) -> Result<Option<Stored>, Fault> {
        let Some(home) =
            class.definition().map(|definition| definition.assembly).filter(|home| !home.trust.comes_with_runtime())
        else {
            return Ok(None);
        };
        let module = &home.get().module;
        let cache = self.trusts_caches.then(|| module.section(&cache_section(&self.world.corelib().module))).flatten();
        for (section, is_cache) in [(module.section(Section::STATICS), false), (cache, true)] {
            if let Some(section) = section
                && let Some(name) = TypeName::of(class)
                && let Some(bytes) = codec::find(section, &name)?
            {
                return Ok(Some(Stored { bytes, is_cache }));
            }
        }
        Ok(None)
    }
}

impl Stored {
    /// Fills in the statics of a class whose initialization is running.
    pub fn restore(self, runtime: &Runtime, class: Class) -> Result<(), Abrupt> {
        restore::restore(runtime, class, &codec::decode(self.bytes)?, self.is_cache)
    }
}
