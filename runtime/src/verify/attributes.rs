//! Reads `InternalsVisibleTo`, by name and without resolving it.

use super::Checked;
use crate::world::Assembly;

/// Whether `user` sees what is `internal` to `home`.
pub(super) fn shares_internals(home: Assembly, user: Assembly) -> Checked<bool> {
    let module = &home.module;
    if home == user || home.trust.hides_internals() {
        return Ok(home == user);
    }
    let Some(details) = module.header().details else { return Ok(false) };
    for attribute in module.details(details)?.attributes {
        if home.attribute_is(&attribute, "System.Runtime.CompilerServices.InternalsVisibleToAttribute")?
            && friend_name(module.blob(attribute.arguments)?).is_some_and(|name| name.eq_ignore_ascii_case(&user.name))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The argument is a prolog, a length of one or two bytes, and a name that a public key may follow.
fn friend_name(arguments: &[u8]) -> Option<&str> {
    let (length, text) = match *arguments {
        [1, 0, length @ ..0x80, ref text @ ..] => (u16::from(length), text),
        [1, 0, high @ ..0xc0, low, ref text @ ..] => (u16::from_be_bytes([high & 0x3f, low]), text),
        _ => return None,
    };
    str::from_utf8(text.get(..length.into())?).ok()?.split(',').next().map(str::trim)
}
