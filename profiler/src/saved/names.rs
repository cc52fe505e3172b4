//! Names of classes, methods and fields that mean the same in every run, and to every version of the runtime.

use hashbrown::HashMap;

use super::wire::{Malformed, Wire};
use crate::wire_enums;

/// Each name that is looked up makes a class or a method, so a table must stay well within the runtime's limits.
const MAX_NAMES: usize = 50_000;
/// Names are followed by recursion.
const MAX_DEPTH: u8 = 48;

/// An index into a [`NameTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NameId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    /// A class as it is declared, by its full name. The base library's assembly has the empty name.
    Class {
        assembly: String,
        name: String,
    },
    Instance {
        generic: NameId,
        args: Vec<NameId>,
    },
    Array(NameId),
    MultiArray(NameId, u8),
    ByRef(NameId),
    Pointer(NameId),
    Field {
        owner: NameId,
        name: String,
    },
    /// `signature` is a hash that tells overloads apart.
    Method {
        owner: NameId,
        name: String,
        signature: u32,
        args: Vec<NameId>,
    },
    /// A struct's method, as it is called on a box.
    Unboxing(NameId),
    /// A method, as it is called by a delegate that has no target.
    DroppingTarget(NameId),
    /// A delegate type's `Invoke`, as it calls each delegate of a list.
    Multicast(NameId),
}

wire_enums! {
    Name "name" {
        0 Class { assembly, name },
        1 Instance { generic, args },
        2 Array(element),
        3 MultiArray(element, rank),
        4 ByRef(target),
        5 Pointer(target),
        6 Field { owner, name },
        7 Method { owner, name, signature, args },
        8 Unboxing(method),
        9 DroppingTarget(method),
        10 Multicast(method),
    }
}

impl Name {
    fn parts(&self) -> impl Iterator<Item = NameId> {
        let (first, rest) = match self {
            Self::Class { .. } => (None, &[][..]),
            Self::Instance { generic: first, args } | Self::Method { owner: first, args, .. } => {
                (Some(*first), &args[..])
            }
            Self::Array(part)
            | Self::MultiArray(part, _)
            | Self::ByRef(part)
            | Self::Pointer(part)
            | Self::Field { owner: part, .. }
            | Self::Unboxing(part)
            | Self::DroppingTarget(part)
            | Self::Multicast(part) => (Some(*part), &[][..]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

/// Holds each name once, after its parts.
#[derive(Clone, Debug, Default)]
pub struct NameTable {
    /// Each with how deeply its parts nest.
    names: Vec<(Name, u8)>,
    ids: HashMap<Name, NameId>,
}

impl NameTable {
    pub fn get(&self, id: NameId) -> Option<&Name> {
        self.names.get(id.0 as usize).map(|(name, _)| name)
    }

    pub fn find(&self, name: &Name) -> Option<NameId> {
        self.ids.get(name).copied()
    }

    /// None if the table is full, or the name nests too deeply or has a part that is not in the table.
    pub fn add(&mut self, name: Name) -> Option<NameId> {
        self.find(&name).or_else(|| self.append(name))
    }

    fn append(&mut self, name: Name) -> Option<NameId> {
        let deeper = |depth: u8, part: NameId| Some(depth.max(self.names.get(part.0 as usize)?.1 + 1));
        let depth = name.parts().try_fold(0, deeper).filter(|&depth| depth <= MAX_DEPTH)?;
        let id = (self.names.len() < MAX_NAMES).then_some(NameId(self.names.len() as u32))?;
        self.ids.insert(name.clone(), id);
        self.names.push((name, depth));
        Some(id)
    }
}

impl Wire for NameId {
    fn put(&self, to: &mut Vec<u8>) {
        self.0.put(to);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        u32::take(from).map(Self)
    }
}

impl Wire for NameTable {
    fn put(&self, to: &mut Vec<u8>) {
        self.names.len().put(to);
        self.names.iter().for_each(|(name, _)| name.put(to));
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        let count = Some(usize::take(from)?).filter(|&count| count <= MAX_NAMES).ok_or(Malformed("count of names"))?;
        let mut table = Self { names: Vec::with_capacity(count), ids: HashMap::with_capacity(count) };
        for _ in 0..count {
            table.append(Name::take(from)?).ok_or(Malformed("name"))?;
        }
        Ok(table)
    }
}
