//! Fills a [`ModuleData`], giving equal values one id.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{
    BlobId, FieldRef, FieldRefId, LiteralId, MethodRef, MethodRefId, ModuleData, NameId, Signature, SignatureId, Type,
    TypeId,
};

/// Definitions, bodies and details are pushed on `data` directly. The other tables grow through the methods.
#[derive(Debug, Default)]
pub struct Builder {
    pub data: ModuleData,
    names: Interner,
    literals: Interner,
    blobs: Interner,
    types: Interner,
    signatures: Interner,
    field_refs: Interner,
    method_refs: Interner,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn name(&mut self, name: &str) -> NameId {
        NameId(self.names.intern::<str, _, _>(&mut self.data.names, name))
    }

    pub fn literal(&mut self, units: &[u16]) -> LiteralId {
        LiteralId(self.literals.intern::<[u16], _, _>(&mut self.data.literals, units))
    }

    pub fn blob(&mut self, bytes: &[u8]) -> BlobId {
        BlobId(self.blobs.intern::<[u8], _, _>(&mut self.data.blobs, bytes))
    }

    pub fn ty(&mut self, ty: Type) -> TypeId {
        TypeId(self.types.intern::<Type, _, _>(&mut self.data.types, ty))
    }

    pub fn signature(&mut self, signature: Signature) -> SignatureId {
        SignatureId(self.signatures.intern::<Signature, _, _>(&mut self.data.signatures, signature))
    }

    pub fn field_ref(&mut self, field: FieldRef) -> FieldRefId {
        FieldRefId(self.field_refs.intern::<FieldRef, _, _>(&mut self.data.field_refs, field))
    }

    pub fn method_ref(&mut self, method: MethodRef) -> MethodRefId {
        MethodRefId(self.method_refs.intern::<MethodRef, _, _>(&mut self.data.method_refs, method))
    }

    pub fn finish(self) -> ModuleData {
        self.data
    }
}

/// Finds a table's rows by value, without holding a second copy of them.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    hasher: DefaultHashBuilder,
    /// Each row's hash and index.
    rows: HashTable<(u32, u32)>,
}

impl Interner {
    /// The index of the row that equals `key`. If there is none, `next` is recorded as its index and returned.
    pub(crate) fn index_of<'a, Key>(&mut self, key: &Key, next: u32, row: impl Fn(usize) -> &'a Key) -> u32
    where
        Key: Hash + Eq + ?Sized + 'a,
    {
        let hash = self.hasher.hash_one(key) as u32;
        // The table looks at both ends of a hash.
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_key = |&(other, index): &(u32, u32)| other == hash && row(index as usize) == key;
        let entry = self.rows.entry(widened(hash), is_key, |&(hash, _)| widened(hash));
        entry.or_insert((hash, next)).get().1
    }

    fn intern<Key, Row, Value>(&mut self, table: &mut Vec<Row>, value: Value) -> u32
    where
        Key: Hash + Eq + ?Sized,
        Row: Borrow<Key>,
        Value: Borrow<Key> + Into<Row>,
    {
        let next = table.len() as u32;
        let index = self.index_of(value.borrow(), next, |index| table[index].borrow());
        if index == next {
            table.push(value.into());
        }
        index
    }
}
