//! The names and flags of a class's fields or methods, or the names of the methods that it overrides explicitly.
//!
//! A program uses few of a large class's members, so searches go by these, and read only the records that they find.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::DefaultHashBuilder;
use interp_bytecode::{FormatError, MemberHead};

/// Up to this many members, a search goes through them all.
const MAX_UNSORTED: usize = 8;

#[derive(Clone, Copy)]
pub struct Member {
    name: &'static [u8],
    /// That of the field or the method, or the index of the override.
    pub id: u32,
    pub flags: u16,
}

pub struct Roster {
    members: Box<[Member]>,
    /// The hash of each member's name, above its index. If the members are few, only the indices.
    by_name: Box<[u64]>,
    hasher: DefaultHashBuilder,
}

impl Roster {
    pub(super) fn read(
        ids: Range<u32>,
        head: impl Fn(u32) -> Result<MemberHead<'static>, FormatError>,
    ) -> Result<Self, FormatError> {
        let (mut members, mut by_name) = (Vec::with_capacity(ids.len()), Vec::with_capacity(ids.len()));
        let (hasher, is_sorted) = (DefaultHashBuilder::default(), ids.len() > MAX_UNSORTED);
        for (index, id) in (0..).zip(ids) {
            let MemberHead { name, flags } = head(id)?;
            members.push(Member { name, id, flags });
            by_name.push(if is_sorted { hasher.hash_one(name) << 32 | index } else { index });
        }
        if is_sorted {
            by_name.sort_unstable();
        }
        Ok(Self { members: members.into(), by_name: by_name.into(), hasher })
    }

    /// In order of declaration.
    pub fn all(&self) -> &[Member] {
        &self.members
    }

    /// In order of declaration.
    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = Member> + Clone {
        let (name, mut keys) = (name.as_bytes(), &self.by_name[..]);
        if keys.len() > MAX_UNSORTED {
            let hash = self.hasher.hash_one(name) as u32;
            keys = &keys[keys.partition_point(|&key| ((key >> 32) as u32) < hash)..];
            keys = &keys[..keys.iter().take_while(|&&key| (key >> 32) as u32 == hash).count()];
        }
        keys.iter().map(|&key| self.members[key as u32 as usize]).filter(move |member| member.name == name)
    }
}
