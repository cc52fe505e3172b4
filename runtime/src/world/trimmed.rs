//! Tells what `interp build --trim` dropped from what never existed, although the file no longer has its name.
//!
//! The `trimmed` section is a sorted list of 64-bit hashes, one for each thing that is gone, and one for its name in
//! upper case. A few more say what was kept, for searches that no hash of a single name could answer.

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

/// The same for any two names that a search which ignores case takes to be equal.
pub fn folded(name: &str) -> String {
    name.to_lowercase().to_uppercase()
}

fn records(home: Assembly, hash: impl FnOnce() -> u64) -> bool {
    home.module.section(Section::TRIMMED).is_some_and(|section| {
        section.as_chunks().0.binary_search_by_key(&hash(), |&bytes| u64::from_le_bytes(bytes)).is_ok()
    })
}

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

    /// For a search that ignores case.
    pub fn folded_hash(self, owner: &str, name: &str) -> u64 {
        self.hash(owner, &format!("\0{}", folded(name)))
    }

    /// Says that the section has each [`Dropped::folded_hash`], which older ones lack.
    pub fn folded_hashes_marker() -> u64 {
        Self::Class.folded_hash(ANY, ANY)
    }

    /// Says that every member of this kind whose name starts so, in any case, was kept.
    pub fn kept_prefix_hash(self, prefix: &str) -> u64 {
        self.folded_hash("*", prefix)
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
        if records(home, || self.hash(owner, name)) { Err(self.fault(home, owner, name, kind)) } else { Ok(()) }
    }

    pub(crate) fn check_in_any_case(self, home: Assembly, owner: &str, name: &str) -> Result<(), Fault> {
        if name == ANY || !records(home, Self::folded_hashes_marker) {
            return self.check(home, owner, ANY, FaultKind::NotSupported);
        }
        let is_gone = records(home, || self.folded_hash(owner, name));
        if is_gone { Err(self.fault(home, owner, ANY, FaultKind::NotSupported)) } else { Ok(()) }
    }

    pub(crate) fn check_prefix(self, owner: Definition, prefix: &str) -> Result<(), Fault> {
        let is_kept = records(owner.assembly, || self.kept_prefix_hash(prefix));
        if is_kept { Ok(()) } else { self.check_member(owner, ANY, FaultKind::NotSupported) }
    }

    fn fault(self, home: Assembly, owner: &str, name: &str, kind: FaultKind) -> Fault {
        let [one, many] = self.nouns();
        let (what, pattern) = match (owner, name) {
            (ANY, ANY) => (format!("Some {many} were"), home.name.clone()),
            (_, ANY) => (format!("Some {many} of {owner} were"), owner.to_owned()),
            (ANY, _) => (format!("The {one} {name} was"), name.to_owned()),
            _ => (format!("The {one} {owner}.{name} was"), format!("{owner}.{name}")),
        };
        kind.lacking(format!("{what} trimmed from the assembly {home}. {ADVICE} '{pattern}'."))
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
