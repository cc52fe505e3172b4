//! The types and methods of the loaded assemblies.
//!
//! Everything is made on first use and interned, so handles compare by identity, and start-up touches only what it
//! runs. Every generic instantiation is a class or method of its own. Nothing here runs managed code or allocates
//! on the managed heap.

mod assembly;
mod attributes;
mod census;
mod class;
mod dispatch;
pub mod flags;
mod framework;
mod input;
mod layout;
mod loader;
mod made;
mod members;
mod method;
mod missing;
mod names;
mod placement;
mod plain;
mod references;
mod roster;
mod settings;
mod signatures;
mod subtyping;
pub mod trimmed;
mod trust;
mod types;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};
use interp_bytecode::{Module, Primitive, SignatureId};

pub use self::assembly::{Assembly, AssemblyData, Category, Definition, DefinitionData};
pub use self::class::{Class, ClassData, Form, Initialization};
use self::framework::Framework;
pub(crate) use self::framework::SHOWN_APART;
pub use self::framework::{CORE, FrameworkSource, install, is_framework_name};
pub(crate) use self::input::MAX_FILE_SIZE;
pub use self::input::read_file;
pub use self::layout::{Access, HEADER_SIZE, Kind, Layout, Leaf, Place, Scalar};
pub use self::loader::read_module;
pub use self::members::{Field, FieldData};
pub use self::method::{MAX_CALL_WORDS, Method, MethodData, ScalarSignature, Signature, Thunk};
use self::missing::Missing;
pub(crate) use self::names::csharp_keyword;
pub use self::names::{TypeNameForm, outermost_class};
pub use self::placement::FieldLayout;
pub use self::references::References;
use self::settings::ProgramSettings;
pub use self::trust::Trust;
pub use self::types::Generics;
pub(crate) use self::types::deeply;
use crate::{Arena, LoadError};

pub struct World {
    corelib: Assembly,
    assemblies: RefCell<Vec<Assembly>>,
    /// Where referenced assemblies are looked for, in order.
    search_path: RefCell<Vec<PathBuf>>,
    settings: RefCell<ProgramSettings>,
    primitives: [OnceCell<Class>; Primitive::ALL.len()],
    /// Those that the runtime has asked for by name. It does so at each throw, and in most calls of reflection.
    library_definitions: RefCell<HashMap<String, Definition>>,
    hasher: DefaultHashBuilder,
    /// Each with the hash of its form. A class has its own fields and methods.
    classes: RefCell<HashTable<(u64, Class)>>,
    /// The instantiations of generic methods, each with its hash.
    method_instances: RefCell<HashTable<(u64, Method)>>,
    /// With those.
    method_count: Cell<usize>,
    accesses: RefCell<HashSet<&'static Access>>,
    scalar_signatures: RefCell<HashTable<&'static ScalarSignature>>,
    thunks: RefCell<HashMap<(Thunk, Method), Method>>,
    implementations: RefCell<HashMap<(Class, Method), Method>>,
    pub(crate) signature_hashes: RefCell<HashMap<(Assembly, SignatureId), Option<u32>>>,
    missing: Missing,
    framework: Framework,
    /// How deeply type resolution has recursed, to refuse cyclic definitions.
    nesting: Cell<u32>,
    /// The conversions that the variance test under way has asked about. One that is still open counts as false.
    conversions: RefCell<HashMap<(Class, Class), bool>>,
    pub arena: Arena,
}

impl World {
    /// # Safety
    /// The world frees its classes, methods and code when it is dropped, though their handles and `'static` references
    /// do not say so. None may be used afterwards, nor with another world.
    pub unsafe fn new(corelib: Module) -> Result<Self, LoadError> {
        let arena = Arena::default();
        // Saved code and stored statics name the base library by its checksum, and its data by id.
        let corelib = arena.keep(AssemblyData::new(corelib.into_file()?, None, Trust::BaseLibrary)?);
        Ok(Self {
            corelib,
            assemblies: RefCell::new(vec![corelib]),
            search_path: RefCell::default(),
            settings: RefCell::default(),
            primitives: Default::default(),
            library_definitions: RefCell::default(),
            hasher: DefaultHashBuilder::default(),
            classes: RefCell::default(),
            method_instances: RefCell::default(),
            method_count: Cell::new(0),
            accesses: RefCell::default(),
            scalar_signatures: RefCell::default(),
            thunks: RefCell::default(),
            implementations: RefCell::default(),
            signature_hashes: RefCell::default(),
            missing: Missing::default(),
            framework: Framework::default(),
            nesting: Cell::new(0),
            conversions: RefCell::default(),
            arena,
        })
    }

    pub fn corelib(&self) -> Assembly {
        self.corelib
    }
}

/// Fills a cell on first use, unless that fails. `make` may reenter and fill it first.
#[inline]
pub(crate) fn cached<T, E>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    cell.get().map_or_else(|| fill(cell, make), Ok)
}

/// It is apart so that the usual case, above, needs no frame.
#[inline(never)]
fn fill<T, E>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}
