//! Tells what `interp build --trim` dropped from what never existed, although the file no longer has its name.
//!
//! The `trimmed` section is a sorted list of 64-bit hashes, one for each thing that is gone.

use interp_bytecode::Section;

use crate::world::{Assembly, Class, Definition, World};
use crate::{Fault, FaultKind};

/// The numbers are hashed, so they can never change. Those of members are also `System.Reflection.MemberTypes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    /// Enough of a class's virtual methods that it must have no instances.
    Instances = 0,
    Constructor = 1,
    Event = 2,
    Field = 4,
    Method = 8,
    Property = 16,
    Class = 32,
    NestedClass = 128,
}

/// Stands for a name, to say that something of the kind is gone.
pub const ANY: &str = "";
const ADVICE: &str = "Build it with --keep";

impl Dropped {
    pub const MEMBERS: [Self; 6] =
        [Self::Constructor, Self::Event, Self::Field, Self::Method, Self::Property, Self::NestedClass];

    pub fn method(name: &str) -> Self {
        if matches!(name, ".ctor" | ".cctor") { Self::Constructor } else { Self::Method }
    }

    /// FNV-1a. A class itself has [`ANY`] for its owner.
    pub fn hash(self, owner: &str, name: &str) -> u64 {
        let bytes = [self as u8].into_iter().chain(owner.bytes()).chain([0]).chain(name.bytes());
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Instances | Self::Method => ["method", "methods"],
            Self::Constructor => ["constructor", "constructors"],
            Self::Event => ["event", "events"],
            Self::Field => ["field", "fields"],
            Self::Property => ["property", "properties"],
            Self::Class | Self::NestedClass => ["class", "classes"],
        }
    }

    /// Fails with a fault of this kind if the thing was trimmed.
    pub(crate) fn check(self, home: Assembly, owner: &str, name: &str, kind: FaultKind) -> Result<(), Fault> {
        let Some(section) = home.module.section(Section::TRIMMED) else { return Ok(()) };
        let hashes = section.as_chunks().0;
        if hashes.binary_search_by_key(&self.hash(owner, name), |&bytes| u64::from_le_bytes(bytes)).is_err() {
            return Ok(());
        }
        let [one, many] = self.nouns();
        let (what, pattern) = match (owner, name) {
            (ANY, ANY) => (format!("Some {many} were"), home.name.clone()),
            (_, ANY) => (format!("Some {many} of {owner} were"), owner.to_owned()),
            (ANY, _) => (format!("The {one} {name} was"), name.to_owned()),
            _ => (format!("The {one} {owner}.{name} was"), format!("{owner}.{name}")),
        };
        Err(kind.lacking(format!("{what} trimmed from the assembly {home}. {ADVICE} '{pattern}'.")))
    }

    pub(crate) fn check_member(self, owner: Definition, name: &str, kind: FaultKind) -> Result<(), Fault> {
        self.check(owner.assembly, owner.name, name, kind)
    }

    /// Whether the fault is one of [`Dropped::check`]'s.
    pub(crate) fn caused(fault: &Fault) -> bool {
        fault.message.as_ref().is_some_and(|message| message.contains(ADVICE))
    }
}

impl World {
    /// Fails if a member that `class` would have declared or inherited was trimmed.
    pub(crate) fn check_inherited(
        &self,
        class: Class,
        what: Dropped,
        name: &str,
        kind: FaultKind,
    ) -> Result<(), Fault> {
        let levels = if what == Dropped::Constructor { 1 } else { usize::MAX };
        let mut owners = self.ancestors(class)?.iter().rev().take(levels).filter_map(|owner| owner.definition());
        owners.try_for_each(|owner| what.check_member(owner, name, kind))
    }

    /// A plug-in's class may implement an interface with a method that it inherits, which the build could not foresee.
    pub(crate) fn check_inherited_implementation(&self, class: Class, name: &str) -> Result<(), Fault> {
        let Some(own) = class.definition() else { return Ok(()) };
        let bases = self.ancestors(class)?.iter().filter_map(|base| base.definition());
        let mut built_apart = bases.filter(|base| base.assembly.path != own.assembly.path);
        built_apart.try_for_each(|base| Dropped::Method.check_member(base, name, FaultKind::MissingMethod))
    }
}
