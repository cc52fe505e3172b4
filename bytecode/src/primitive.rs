//! The names of the primitive types.

use crate::Primitive;

macro_rules! primitives {
    ($($variant:ident $keyword:literal $class:literal,)*) => {
        impl Primitive {
            /// The full name of the base library's class for this type.
            pub fn class_name(self) -> &'static str {
                match self {
                    $(Self::$variant => $class,)*
                }
            }

            pub fn from_class_name(name: &str) -> Option<Self> {
                match name {
                    $($class => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The type's name in the text form.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }

            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

primitives! {
    Void "void" "System.Void",
    Bool "bool" "System.Boolean",
    Char "char" "System.Char",
    I8 "i8" "System.SByte",
    U8 "u8" "System.Byte",
    I16 "i16" "System.Int16",
    U16 "u16" "System.UInt16",
    I32 "i32" "System.Int32",
    U32 "u32" "System.UInt32",
    I64 "i64" "System.Int64",
    U64 "u64" "System.UInt64",
    F32 "f32" "System.Single",
    F64 "f64" "System.Double",
    ISize "isize" "System.IntPtr",
    USize "usize" "System.UIntPtr",
    String "string" "System.String",
    Object "object" "System.Object",
}
