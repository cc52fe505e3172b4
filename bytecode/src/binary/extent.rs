//! How big a type is when it is spelt out.
//!
//! Types share their parts, so a small table could describe a type that no stack or memory can hold. Each type's
//! record therefore states its extent. Checking that against its direct parts bounds every walk over a type.

use super::{Codec, Decoder, Encoder, Result};
use crate::{ModuleData, Signature, Type, TypeId};

/// How deeply types may nest.
pub const MAX_TYPE_DEPTH: u32 = 128;
/// How many types one type may mention, counting repeats and itself.
pub const MAX_TYPE_SIZE: u32 = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    depth: u32,
    size: u32,
}

impl Extent {
    pub(crate) const LEAF: Self = Self { depth: 1, size: 1 };

    pub(crate) fn of(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::LEAF, Self::with_part)
    }

    pub(crate) fn with_part(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth.saturating_add(1)), size: self.size.saturating_add(part.size) }
    }

    pub(crate) fn is_allowed(self) -> bool {
        self.depth <= MAX_TYPE_DEPTH && self.size <= MAX_TYPE_SIZE
    }
}

impl Codec for Extent {
    fn encode(&self, to: &mut Encoder) {
        (self.depth, self.size).encode(to);
    }

    fn decode(from: &mut Decoder) -> Result<Self> {
        let depth = from.below(MAX_TYPE_DEPTH + 1, "type (nested too deeply)")?;
        let size = from.below(MAX_TYPE_SIZE + 1, "type (too large)")?;
        Ok(Self { depth, size })
    }
}

/// The types that `ty` is directly made of. `signature` is the one that it names, if it is a function pointer.
pub(super) fn parts<'a>(ty: &'a Type, signature: Option<&'a Signature>) -> impl Iterator<Item = TypeId> + 'a {
    let (first, rest): (_, &[TypeId]) = match ty {
        Type::Instance { generic, args } => (Some(*generic), args),
        Type::Array(element) | Type::MultiArray { element, .. } | Type::ByRef(element) | Type::Pointer(element) => {
            (Some(*element), &[])
        }
        Type::FunctionPointer(_) => signature.map_or((None, &[]), |found| (Some(found.result), &found.params)),
        Type::Primitive(_) | Type::Class(_) | Type::Extern { .. } | Type::ClassParam(_) | Type::MethodParam(_) => {
            (None, &[])
        }
    };
    let modifiers = signature.into_iter().flat_map(|found| &found.modifiers).map(|modifier| modifier.class);
    first.into_iter().chain(rest.iter().copied()).chain(modifiers)
}

/// The [`parts`] of a type of `data`.
pub(crate) fn type_parts<'a>(ty: &'a Type, data: &'a ModuleData) -> impl Iterator<Item = TypeId> + 'a {
    parts(ty, if let Type::FunctionPointer(id) = ty { data.signatures.get(id.index()) } else { None })
}
