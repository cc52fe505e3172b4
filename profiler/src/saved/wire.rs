//! How saved profiles and saved code lay values out: numbers as varints, and lists behind their lengths.

use interp_bytecode::varint;

/// What was being read when the bytes stopped making sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(pub &'static str);

pub trait Wire: Sized {
    fn put(&self, to: &mut Vec<u8>);

    /// Reads a value off the front of the bytes.
    fn take(from: &mut &[u8]) -> Result<Self, Malformed>;
}

impl Wire for u64 {
    fn put(&self, to: &mut Vec<u8>) {
        varint::write(*self, to);
    }

    #[inline]
    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        varint::read(from).map_err(|_| Malformed("number"))
    }
}

macro_rules! narrow_numbers {
    ($($ty:ty),*) => {$(
        impl Wire for $ty {
            fn put(&self, to: &mut Vec<u8>) {
                (*self as u64).put(to);
            }

            #[inline]
            fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
                Self::try_from(u64::take(from)?).map_err(|_| Malformed("number"))
            }
        }
    )*};
}

narrow_numbers!(bool, u8, u32, usize);

impl Wire for i32 {
    fn put(&self, to: &mut Vec<u8>) {
        self.cast_unsigned().put(to);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        u32::take(from).map(u32::cast_signed)
    }
}

/// Every item takes a byte at least, so a length cannot ask for more memory than the input justifies.
fn take_length(from: &mut &[u8]) -> Result<usize, Malformed> {
    Some(usize::take(from)?).filter(|&length| length <= from.len()).ok_or(Malformed("length"))
}

pub fn put_bytes(bytes: &[u8], to: &mut Vec<u8>) {
    bytes.len().put(to);
    to.extend(bytes);
}

/// Reads a run of bytes in place.
pub fn take_bytes<'a>(from: &mut &'a [u8]) -> Result<&'a [u8], Malformed> {
    let length = take_length(from)?;
    from.split_off(..length).ok_or(Malformed("length"))
}

impl Wire for String {
    fn put(&self, to: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), to);
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        str::from_utf8(take_bytes(from)?).map(str::to_owned).map_err(|_| Malformed("text"))
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, to: &mut Vec<u8>) {
        self.len().put(to);
        self.iter().for_each(|item| item.put(to));
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        (0..take_length(from)?).map(|_| T::take(from)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, to: &mut Vec<u8>) {
        self.is_some().put(to);
        self.iter().for_each(|value| value.put(to));
    }

    fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
        bool::take(from)?.then(|| T::take(from)).transpose()
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Wire),*> Wire for ($($part,)*) {
            fn put(&self, to: &mut Vec<u8>) {
                $(self.$index.put(to);)*
            }

            fn take(from: &mut &[u8]) -> Result<Self, Malformed> {
                Ok(($($part::take(from)?,)*))
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2));

/// Lays each struct out as its fields, in the order given.
#[macro_export]
macro_rules! wire_structs {
    ($($ty:ty { $($field:ident),* })*) => {$(
        impl $crate::wire::Wire for $ty {
            fn put(&self, to: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, to);)*
            }

            fn take(from: &mut &[u8]) -> Result<Self, $crate::wire::Malformed> {
                Ok(Self { $($field: $crate::wire::Wire::take(from)?),* })
            }
        }
    )*};
}

/// Lays each enum out as a tag, and then the variant's fields.
#[macro_export]
macro_rules! wire_enums {
    ($($ty:ident $what:literal {
        $($tag:literal $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?,)*
    })*) => {$(
        impl $crate::wire::Wire for $ty {
            fn put(&self, to: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.push($tag);
                        $($($crate::wire::Wire::put($item, to);)*)?
                        $($($crate::wire::Wire::put($field, to);)*)?
                    }
                )*}
            }

            fn take(from: &mut &[u8]) -> Result<Self, $crate::wire::Malformed> {
                match from.split_off_first() {
                    $(Some($tag) => {
                        $($(let $item = $crate::wire::Wire::take(from)?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field: $crate::wire::Wire::take(from)?),* })?)
                    })*
                    _ => Err($crate::wire::Malformed($what)),
                }
            }
        }
    )*};
}
