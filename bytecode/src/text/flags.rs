//! Keywords for the flags of ECMA-335 II.23.1. A bit that has no keyword is written as a number.

use crate::Primitive;

pub(super) struct Flag {
    pub keyword: &'static str,
    pub value: u64,
    /// The field that `value` is one choice for. A plain flag's is its own bit.
    pub mask: u64,
}

const fn bit(keyword: &'static str, value: u64) -> Flag {
    Flag { keyword, value, mask: value }
}

const fn choice(keyword: &'static str, value: u64, mask: u64) -> Flag {
    Flag { keyword, value, mask }
}

pub(super) struct Flags {
    pub keywords: &'static [&'static [Flag]],
    /// The bits that a number may set.
    pub numeric: u64,
}

impl Flags {
    pub(super) fn all(&self) -> impl Iterator<Item = &'static Flag> + use<> {
        self.keywords.iter().copied().flatten()
    }
}

// The model keeps these in fields of their own, but the text has them as flags.
pub(super) const BYREF_LIKE: u64 = 1 << 32;
pub(super) const SCOPED: u64 = 1 << 33;
pub(super) const UNSCOPED: u64 = 1 << 34;
pub(super) const READONLY_THIS: u64 = 1 << 35;
pub(super) const READONLY_REF: u64 = 1 << 36;
/// A method's implementation flags sit above its other flags.
pub(super) const IMPL_SHIFT: u32 = 16;

pub(super) const STATIC: u64 = 0x10;
/// What the `interface` keyword sets: an interface is abstract too.
pub(super) const INTERFACE: u64 = 0xa0;

const ACCESS: &[Flag] = &[
    choice("private", 1, 7),
    choice("private.protected", 2, 7),
    choice("internal", 3, 7),
    choice("protected", 4, 7),
    choice("protected.internal", 5, 7),
    choice("public", 6, 7),
    bit("static", STATIC),
];

pub(super) const CLASS: Flags = Flags {
    keywords: &[&[
        choice("public", 1, 7),
        choice("nested.public", 2, 7),
        choice("nested.private", 3, 7),
        choice("nested.protected", 4, 7),
        choice("nested.internal", 5, 7),
        choice("nested.private.protected", 6, 7),
        choice("nested.protected.internal", 7, 7),
        choice("sequential", 0x8, 0x18),
        choice("explicit", 0x10, 0x18),
        bit("abstract", 0x80),
        bit("sealed", 0x100),
        bit("specialname", 0x400),
        bit("serializable", 0x2000),
        bit("beforefieldinit", 0x10_0000),
        bit("byreflike", BYREF_LIKE),
    ]],
    numeric: 0xffff_ffff,
};

pub(super) const FIELD: Flags = Flags {
    keywords: &[
        ACCESS,
        &[
            bit("readonly", 0x20),
            bit("const", 0x40),
            bit("hasdata", 0x100),
            bit("specialname", 0x200),
            bit("rtspecialname", 0x400),
            bit("hasdefault", 0x8000),
            bit("ref.readonly", READONLY_REF),
        ],
    ],
    numeric: 0xffff,
};

pub(super) const METHOD: Flags = Flags {
    keywords: &[
        ACCESS,
        &[
            bit("final", 0x20),
            bit("virtual", 0x40),
            bit("hidebysig", 0x80),
            bit("newslot", 0x100),
            bit("strict", 0x200),
            bit("abstract", 0x400),
            bit("specialname", 0x800),
            bit("rtspecialname", 0x1000),
            bit("pinvoke", 0x2000),
            bit("runtime", 0x3 << IMPL_SHIFT),
            bit("noinline", 0x8 << IMPL_SHIFT),
            bit("synchronized", 0x20 << IMPL_SHIFT),
            bit("inline", 0x100 << IMPL_SHIFT),
            bit("internalcall", 0x1000 << IMPL_SHIFT),
            bit("unscoped", UNSCOPED),
            bit("readonly", READONLY_THIS),
            bit("ref.readonly", READONLY_REF),
        ],
    ],
    numeric: 0xffff_ffff,
};

pub(super) const PARAM: Flags = Flags {
    keywords: &[&[
        bit("in", 0x1),
        bit("out", 0x2),
        bit("optional", 0x10),
        bit("hasdefault", 0x1000),
        choice("scoped", SCOPED, SCOPED | UNSCOPED),
        choice("unscoped", UNSCOPED, SCOPED | UNSCOPED),
        bit("ref.readonly", READONLY_REF),
    ]],
    numeric: 0xffff,
};

pub(super) const GENERIC: Flags = Flags {
    keywords: &[&[
        choice("out", 0x1, 0x3),
        choice("in", 0x2, 0x3),
        bit("class", 0x4),
        bit("struct", 0x8),
        bit("new", 0x10),
        bit("byreflike", 0x20),
    ]],
    numeric: 0xffff,
};

pub(super) fn when(is_set: bool, bit: u64) -> u64 {
    if is_set { bit } else { 0 }
}

/// Whether a name must be quoted because it could be taken for a keyword.
pub(super) fn is_reserved(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && (["this", "fn", "none", "via"].contains(&name)
            || Primitive::from_keyword(name).is_some()
            || [CLASS, FIELD, METHOD, PARAM, GENERIC].iter().flat_map(Flags::all).any(|flag| flag.keyword == name))
}
