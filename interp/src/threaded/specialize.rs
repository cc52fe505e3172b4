//! Turns run-time values into a handler's constant parameters.

/// `specialize!(NAME: choices = value, ...; expression)` evaluates the expression with each `NAME` a constant.
///
/// The choices are `bool`, a list of counts, or members of an enum that has codes, for which the constant is the code.
/// `[Enum: A B]` must name every member, and `[Enum: A B ..]` need not. [`choose`] has names for the long lists.
macro_rules! specialize {
    (; $body:expr) => { $body };
    ($name:ident: $choices:tt = $value:expr $(, $names:ident: $others:tt = $values:expr)*; $body:expr) => {
        choose!($name: $choices = $value; specialize!($($names: $others = $values),*; $body))
    };
}

macro_rules! choose {
    ($name:ident: BinaryOp = $value:expr; $body:expr) => {
        choose!($name: [BinaryOp:
            Add Sub Mul Div Rem DivUn RemUn And Or Xor Shl Shr ShrUn AddOvf AddOvfUn SubOvf SubOvfUn MulOvf MulOvfUn
        ] = $value; $body)
    };
    ($name:ident: Condition = $value:expr; $body:expr) => {
        choose!($name: [Condition: Eq Ne Lt Le Gt Ge LtUn LeUn GtUn GeUn] = $value; $body)
    };
    ($name:ident: Number = $value:expr; $body:expr) => {
        choose!($name: [Number: I8 U8 I16 U16 I32 U32 I64 U64 F32 F64] = $value; $body)
    };
    ($name:ident: NumberKind = $value:expr; $body:expr) => {
        choose!($name: [Kind: I32 I64 F32 F64 ..] = $value; $body)
    };

    ($name:ident: bool = $value:expr; $body:expr) => {
        if $value {
            const $name: bool = true;
            $body
        } else {
            const $name: bool = false;
            $body
        }
    };
    ($name:ident: [$($count:literal)*] = $value:expr; $body:expr) => {
        match $value {
            $($count => {
                const $name: usize = $count;
                $body
            })*
            other => unreachable!("no handler for a count of {other}"),
        }
    };
    ($name:ident: [$ty:ident: $($member:ident)*] = $value:expr; $body:expr) => {
        match $value {
            $($ty::$member => {
                const $name: u8 = $ty::$member as u8;
                $body
            })*
        }
    };
    ($name:ident: [$ty:ident: $($member:ident)* ..] = $value:expr; $body:expr) => {
        match $value {
            $($ty::$member => {
                const $name: u8 = $ty::$member as u8;
                $body
            })*
            other => unreachable!("no handler for {other:?}"),
        }
    };
}

pub(super) use {choose, specialize};
