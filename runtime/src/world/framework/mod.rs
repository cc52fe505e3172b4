//! The *framework*: .NET's own upper assemblies, which run unchanged on the base library.
//!
//! A type of .NET's is found by its name, whichever of its assemblies a program says that it is in. So there is one
//! copy of each. Nothing is looked for until a program needs a type that the base library lacks or gives up.

mod binding;
mod copies;
mod guarded;
pub mod install;
mod location;
mod names;
mod ownership;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;

use hashbrown::HashMap;

use self::location::Location;
pub use self::names::{CORE, is_framework_name};
pub(crate) use self::ownership::SHOWN_APART;
use super::{Assembly, World};

/// Where a world may look for the framework.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FrameworkSource {
    #[default]
    Closed,
    /// Where `dotnet` would look, and then beside a self-contained program.
    Installed,
    /// The assemblies' own folder, or the root of an installation.
    Folder(PathBuf),
    /// For confined code: only the listed assemblies, with their internals hidden, from this folder or an installation.
    /// No other copy is ever used, whether it is linked in or lies beside a program.
    Guarded(Option<PathBuf>),
}

impl FrameworkSource {
    /// Whether nobody has vouched for the code that the world runs, or for its files.
    pub fn is_confined(&self) -> bool {
        match self {
            Self::Closed | Self::Guarded(_) => true,
            Self::Installed | Self::Folder(_) => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Framework {
    source: RefCell<FrameworkSource>,
    refuses_programs_copies: Cell<bool>,
    /// The folder that was chosen, or why there is none. The first answer holds for good.
    location: OnceCell<Result<Location, String>>,
    /// The one copy of each assembly that has been chosen, or none if there is to be none.
    opened: RefCell<HashMap<&'static str, Option<Assembly>>>,
}

impl World {
    /// # Safety
    /// The framework is not verified, and does for any caller what only unsafe code may. So all that this world
    /// runs, and the folder that is found, must be as trustworthy as unsafe code. Large assemblies are also mapped
    /// from then on, so nobody may write to the file of a loaded one, or to its PDB.
    ///
    /// [`FrameworkSource::Guarded`] needs only that the folder be trustworthy.
    pub unsafe fn open_framework(&self, source: FrameworkSource) {
        self.framework.source.replace(source);
    }

    pub fn framework_source(&self) -> FrameworkSource {
        self.framework.source.borrow().clone()
    }

    /// For a world that refuses pointers. .NET's code is written with them, and a copy that is linked into a file or lies
    /// beside a program has only that program's trust. So it would be rejected somewhere in the middle of its work.
    pub fn refuse_programs_framework(&self) {
        self.framework.refuses_programs_copies.set(true);
    }

    /// Guarded code is trusted, and must never bind to a program's copy of one of its assemblies.
    pub(super) fn may_use_programs_framework(&self) -> bool {
        !self.framework.refuses_programs_copies.get() && !self.guards_framework()
    }

    pub(crate) fn guards_framework(&self) -> bool {
        matches!(*self.framework.source.borrow(), FrameworkSource::Guarded(_))
    }
}
