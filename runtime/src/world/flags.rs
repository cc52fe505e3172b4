//! The ECMA-335 attribute bits that the runtime reads.

/// Of a field or a method.
pub mod access {
    pub const MASK: u16 = 0x7;
    pub const PRIVATE_PROTECTED: u16 = 0x2;
    pub const INTERNAL: u16 = 0x3;
    pub const PROTECTED: u16 = 0x4;
    pub const PROTECTED_INTERNAL: u16 = 0x5;
    pub const PUBLIC: u16 = 0x6;

    /// Whether a derived class in another assembly may use the member.
    pub fn is_inherited_outside(flags: u16) -> bool {
        matches!(flags & MASK, PROTECTED | PROTECTED_INTERNAL | PUBLIC)
    }
}

pub mod class {
    pub const VISIBILITY_MASK: u32 = 0x7;
    pub const PUBLIC: u32 = 0x1;
    pub const NESTED_PUBLIC: u32 = 0x2;
    pub const NESTED_PRIVATE: u32 = 0x3;
    pub const NESTED_PROTECTED: u32 = 0x4;
    pub const NESTED_PROTECTED_INTERNAL: u32 = 0x7;
    pub const SEQUENTIAL_LAYOUT: u32 = 0x8;
    pub const EXPLICIT_LAYOUT: u32 = 0x10;
    pub const INTERFACE: u32 = 0x20;
    pub const ABSTRACT: u32 = 0x80;
    pub const SEALED: u32 = 0x100;
    pub const BEFORE_FIELD_INIT: u32 = 0x10_0000;
}

pub mod field {
    pub const STATIC: u16 = 0x10;
    pub const READ_ONLY: u16 = 0x20;
    pub const LITERAL: u16 = 0x40;
    pub const NOT_SERIALIZED: u16 = 0x80;
}

pub mod method {
    pub const ACCESS_MASK: u16 = 0x7;
    pub const PUBLIC: u16 = 0x6;
    pub const STATIC: u16 = 0x10;
    pub const FINAL: u16 = 0x20;
    pub const VIRTUAL: u16 = 0x40;
    pub const NEW_SLOT: u16 = 0x100;
    pub const ABSTRACT: u16 = 0x400;
    pub const PLATFORM_INVOKE: u16 = 0x2000;
}

pub mod implementation {
    pub const NO_INLINING: u16 = 0x8;
    pub const SYNCHRONIZED: u16 = 0x20;
    pub const AGGRESSIVE_INLINING: u16 = 0x100;
}

pub mod generic {
    pub const COVARIANT: u16 = 0x1;
    pub const CONTRAVARIANT: u16 = 0x2;
    pub const REFERENCE_TYPE: u16 = 0x4;
    pub const VALUE_TYPE: u16 = 0x8;
    pub const ALLOWS_BYREF_LIKE: u16 = 0x20;
}

pub mod param {
    pub const IN: u16 = 0x1;
    pub const OUT: u16 = 0x2;
}
