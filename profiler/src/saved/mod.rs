//! The file that a training run leaves. `docs/ahead-of-time.md` gives its layout, which every later version must read.
//!
//! Nothing in it depends on addresses or on how bytecode is lowered. It is untrusted: reading checks its form, and the
//! runtime checks each fact against the program before using it.

mod names;
pub mod wire;

pub use self::names::{Name, NameId, NameTable};
use self::wire::{Malformed, Wire};
use crate::{Speculation, wire_enums, wire_structs};

const MAGIC: [u8; 4] = *b"\x7fIPF";
const VERSION: u32 = 1;
pub const MAX_PROFILE_SIZE: usize = 16 << 20;

#[derive(Clone, Debug, Default)]
pub struct SavedProfile {
    pub names: NameTable,
    /// The classes that had instances.
    pub instantiated: Vec<NameId>,
    pub statics: Vec<SavedStatic>,
    /// Every method that was called.
    pub methods: Vec<SavedMethod>,
}

#[derive(Clone, Debug)]
pub struct SavedStatic {
    pub field: NameId,
    /// It was stored to after its class was initialized.
    pub is_changing: bool,
    /// The class of the object that it held at the end, and for a delegate the method.
    pub class: Option<NameId>,
    pub target: Option<NameId>,
}

/// The index of a bytecode instruction, and which of its sites of one kind this is.
pub type Position = (u32, u32);

#[derive(Clone, Debug)]
pub struct SavedMethod {
    pub method: NameId,
    /// Positions mean nothing in a body with another hash.
    pub body_hash: u32,
    pub calls: u64,
    /// How often each way out was taken: the targets in order, then falling through.
    pub branches: Vec<(Position, Vec<u64>)>,
    pub receivers: Vec<(Position, SavedReceivers)>,
    /// How often each guess has failed at an instruction.
    pub failures: Vec<(Speculation, u32, u32)>,
}

#[derive(Clone, Debug)]
pub struct SavedReceivers {
    /// Classes, or for a delegate call methods.
    pub seen: Vec<(NameId, u64)>,
    pub others: u64,
}

wire_structs! {
    SavedProfile { names, instantiated, statics, methods }
    SavedStatic { field, is_changing, class, target }
    SavedMethod { method, body_hash, calls, branches, receivers, failures }
    SavedReceivers { seen, others }
}

wire_enums! {
    Speculation "guess" {
        0 Unreached,
        1 ProfiledReceiver,
        2 PredictedReceiver,
        3 HoistedChecks,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProfileError {
    #[error("not a profile")]
    NotProfile,
    #[error("the profile is larger than the limit of {MAX_PROFILE_SIZE} bytes")]
    TooLarge,
    #[error("the profile has format version {0}; this build reads version {VERSION}")]
    OtherVersion(u32),
    #[error("bad checksum: the profile is corrupt or truncated")]
    BadChecksum,
    #[error("the profile has a malformed {0}")]
    Malformed(&'static str),
}

impl SavedProfile {
    /// The section of a built file that holds one.
    pub const SECTION: &str = "profile";

    pub fn write(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.put(&mut body);
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ProfileError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(ProfileError::NotProfile)?;
        let mut word = || {
            let (word, after) = rest.split_first_chunk().ok_or(ProfileError::BadChecksum)?;
            rest = after;
            Ok(u32::from_le_bytes(*word))
        };
        match (word()?, word()?) {
            _ if bytes.len() > MAX_PROFILE_SIZE => Err(ProfileError::TooLarge),
            (version, _) if version != VERSION => Err(ProfileError::OtherVersion(version)),
            (_, checksum) if checksum != crc32fast::hash(rest) => Err(ProfileError::BadChecksum),
            _ => match Self::take(&mut rest) {
                Ok(profile) if rest.is_empty() => Ok(profile),
                Ok(_) => Err(ProfileError::Malformed("end")),
                Err(Malformed(what)) => Err(ProfileError::Malformed(what)),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> SavedProfile {
        let mut names = NameTable::default();
        let owner = names.add(Name::Class { assembly: "a".into(), name: "C".into() }).unwrap();
        let method = names.add(Name::Method { owner, name: "M".into(), signature: 7, args: Vec::new() }).unwrap();
        let method = SavedMethod {
            method,
            body_hash: 9,
            calls: 300,
            branches: vec![((4, 0), vec![1, 2])],
            receivers: vec![((5, 0), SavedReceivers { seen: vec![(owner, 3)], others: 0 })],
            failures: vec![(Speculation::HoistedChecks, 4, 1)],
        };
        SavedProfile { names, instantiated: vec![owner], statics: Vec::new(), methods: vec![method] }
    }

    #[test]
    fn version_1_keeps_its_layout() {
        let names = b"\x02\x00\x01a\x01C\x07\x00\x01M\x07\x00";
        let rest = [1, 0, 0, 1, 1, 9, 0xac, 2, 1, 4, 0, 2, 1, 2, 1, 5, 0, 1, 0, 3, 0, 1, 3, 4, 1];
        let bytes = sample().write();
        assert_eq!(bytes[..8], *b"\x7fIPF\x01\0\0\0");
        assert_eq!(bytes[12..], [&names[..], &rest].concat());
        assert_eq!(SavedProfile::read(&bytes).unwrap().write(), bytes);
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_refused() {
        let bytes = sample().write();
        for index in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[index] ^= 0x10;
            assert!(SavedProfile::read(&changed).is_err() && SavedProfile::read(&bytes[..index]).is_err(), "{index}");
        }
    }

    #[test]
    fn a_name_cannot_contain_itself_or_nest_without_end() {
        let mut names = sample().names;
        assert_eq!(names.add(Name::Array(NameId(2))), None);
        let nested = std::iter::successors(Some(NameId(0)), |&inner| names.add(Name::Array(inner)));
        assert_eq!(nested.count(), 49);
    }
}
