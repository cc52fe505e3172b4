//! The bytes of a section of stored statics. `docs/bytecode.md` describes them.

use interp_bytecode::varint::{self, VarintError};

use super::graph::{Graph, MethodName, Node, Step, Store, TypeName, TypePart, Value, malformed};
use crate::Fault;
use crate::world::Thunk;

/// Each graph's class, then the rest of it. Both follow their lengths, so that a search can step over them.
pub fn encode_section<'a>(graphs: impl IntoIterator<Item = &'a Graph>) -> Vec<u8> {
    let mut section = Vec::new();
    for graph in graphs {
        encoded(&graph.class).encode(&mut section);
        encoded(&Contents(graph)).encode(&mut section);
    }
    section
}

pub fn decode_section(mut section: &[u8]) -> Result<Vec<Graph>, Fault> {
    let mut graphs = Vec::new();
    while !section.is_empty() {
        let class = whole(counted_bytes(&mut section)?)?;
        graphs.push(Graph { class, ..decode(counted_bytes(&mut section)?)? });
    }
    Ok(graphs)
}

/// The bytes for [`decode`] of the graph of this class.
pub(super) fn find<'a>(mut section: &'a [u8], class: &TypeName) -> Result<Option<&'a [u8]>, Fault> {
    let wanted = encoded(class);
    while !section.is_empty() {
        let (key, contents) = (counted_bytes(&mut section)?, counted_bytes(&mut section)?);
        if key == wanted {
            return Ok(Some(contents));
        }
    }
    Ok(None)
}

/// A graph without its class.
pub(super) fn decode(bytes: &[u8]) -> Result<Graph, Fault> {
    let ((types, paths), (statics, objects)) = whole(bytes)?;
    Ok(Graph { class: TypeName::default(), types, paths, statics, objects })
}

struct Contents<'a>(&'a Graph);

impl Encode for Contents<'_> {
    fn encode(&self, to: &mut Vec<u8>) {
        let Graph { types, paths, statics, objects, .. } = self.0;
        [types as &dyn Encode, paths, statics, objects].iter().for_each(|list| list.encode(to));
    }
}

trait Encode {
    fn encode(&self, to: &mut Vec<u8>);
}

trait Decode: Sized {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault>;
}

fn encoded(value: &impl Encode) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.encode(&mut bytes);
    bytes
}

fn whole<T: Decode>(mut bytes: &[u8]) -> Result<T, Fault> {
    let value = T::decode(&mut bytes)?;
    if bytes.is_empty() { Ok(value) } else { Err(malformed("bytes left over")) }
}

/// Each item takes at least a byte, which bounds what is allocated for them.
fn count(from: &mut &[u8]) -> Result<usize, Fault> {
    let count = u32::decode(from)? as usize;
    if count <= from.len() { Ok(count) } else { Err(malformed("a count is more than the section holds")) }
}

fn counted_bytes<'a>(from: &mut &'a [u8]) -> Result<&'a [u8], Fault> {
    let count = count(from)?;
    Ok(from.split_off(..count).unwrap_or_default())
}

impl Encode for u64 {
    fn encode(&self, to: &mut Vec<u8>) {
        varint::write(*self, to);
    }
}

impl Decode for u64 {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        varint::read(from).map_err(|error| match error {
            VarintError::TooLarge => malformed("a number is too large"),
            VarintError::NoLastByte => malformed("a number has no end"),
        })
    }
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Encode for $ty {
            fn encode(&self, to: &mut Vec<u8>) {
                u64::from(*self).encode(to);
            }
        }

        impl Decode for $ty {
            fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
                Self::try_from(u64::decode(from)?).map_err(|_| malformed("a number is too large"))
            }
        }
    )*};
}

numbers!(u16, u32, bool);

/// Unlike other lists, this holds its items as they are.
impl Encode for Vec<u8> {
    fn encode(&self, to: &mut Vec<u8>) {
        (self.len() as u64).encode(to);
        to.extend(self);
    }
}

impl Decode for Vec<u8> {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        counted_bytes(from).map(<[u8]>::to_vec)
    }
}

impl Encode for String {
    fn encode(&self, to: &mut Vec<u8>) {
        self.as_bytes().to_vec().encode(to);
    }
}

impl Decode for String {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        Self::from_utf8(Vec::decode(from)?).map_err(|_| malformed("a name is not UTF-8"))
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, to: &mut Vec<u8>) {
        (self.len() as u64).encode(to);
        self.iter().for_each(|item| item.encode(to));
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        (0..count(from)?).map(|_| T::decode(from)).collect()
    }
}

impl<A: Decode, B: Decode> Decode for (A, B) {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        Ok((A::decode(from)?, B::decode(from)?))
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        T::decode(from).map(Box::new)
    }
}

/// By their codes.
const THUNKS: [Option<Thunk>; 4] = [None, Some(Thunk::Unbox), Some(Thunk::DropTarget), Some(Thunk::Multicast)];

impl Encode for Option<Thunk> {
    fn encode(&self, to: &mut Vec<u8>) {
        (THUNKS.iter().take_while(|thunk| *thunk != self).count() as u64).encode(to);
    }
}

impl Decode for Option<Thunk> {
    fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
        THUNKS.get(u32::decode(from)? as usize).copied().ok_or_else(|| malformed("an unknown kind of delegate"))
    }
}

/// A struct is its fields, and an enum is a tag and then the variant's fields.
macro_rules! records {
    ($(struct $record:ident { $($member:tt),* })* $(enum $union:ident {
        $($tag:literal $variant:ident { $($field:ident),* })*
    })*) => {
        $(impl Encode for $record {
            fn encode(&self, to: &mut Vec<u8>) {
                $(self.$member.encode(to);)*
            }
        }

        impl Decode for $record {
            fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
                Ok(Self { $($member: Decode::decode(from)?),* })
            }
        })*

        $(impl Encode for $union {
            fn encode(&self, to: &mut Vec<u8>) {
                match self {$(
                    Self::$variant { $($field),* } => {
                        to.push($tag);
                        $($field.encode(to);)*
                    }
                )*}
            }
        }

        impl Decode for $union {
            fn decode(from: &mut &[u8]) -> Result<Self, Fault> {
                match u64::decode(from)? {
                    $($tag => Ok(Self::$variant { $($field: Decode::decode(from)?),* }),)*
                    _ => Err(malformed("an unknown tag")),
                }
            }
        })*
    };
}

records! {
    struct TypeName { 0 }
    struct Store { element, path, value }
    struct MethodName { owner, name, type_args, thunk }
    enum TypePart {
        0 Named { assembly, name, arguments }
        1 Array {}
        2 MultiArray { rank }
    }
    enum Step {
        0 Field { owner, name }
        1 Element { index }
    }
    enum Value {
        0 Bits { bits }
        1 Object { object }
        2 Code { method }
    }
    enum Node {
        0 Text { units, is_interned }
        1 Instance { class, stores }
        2 Array { class, lengths, bytes, stores }
        3 EmptyArray { element }
        4 Shared { owner, field }
        5 Type { class }
    }
}
