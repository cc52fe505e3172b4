//! Enums that are also numbers: in a file, in a word of memory, or as a constant parameter.

/// Declares an enum with a code for each member. `as u8` gives the code and `from_code` the member, whatever their order.
#[macro_export]
macro_rules! enum_with_codes {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident {
        $($(#[$member_attribute:meta])* $member:ident = $code:literal,)*
    }) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[$member_attribute])* $member = $code,)*
        }

        impl $name {
            pub const ALL: [Self; [$($code),*].len()] = [$(Self::$member,)*];

            #[inline]
            pub const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$member),)*
                    _ => None,
                }
            }
        }
    };
}
