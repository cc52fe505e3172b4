//! Reads `InternalsVisibleTo`, by name and without resolving it.

use super::Checked;
use crate::world::{Assembly, cached};

/// Whether `user` sees what is `internal` to `home`.
pub(super) fn shares_internals(home: Assembly, user: Assembly) -> Checked<bool> {
    if home == user || home.trust.hides_internals() {
        return Ok(home == user);
    }
    let friends = cached(&home.friends, || friends_of(home))?;
    let long_enough = &friends[friends.partition_point(|name| name.len() < user.name.len())..];
    let mut as_long = long_enough.iter().take_while(|name| name.len() == user.name.len());
    Ok(as_long.any(|&name| name == user.name || name.eq_ignore_ascii_case(&user.name)))
}

/// Sorted by length.
fn friends_of(home: Assembly) -> Checked<Vec<&'static str>> {
    let (module, mut friends) = (&home.get().module, Vec::new());
    let Some(details) = module.header().details else { return Ok(friends) };
    for attribute in module.details(details)?.attributes {
        // A damaged attribute names no friend, and costs the others nothing.
        if home.attribute_is(&attribute, "System.Runtime.CompilerServices.InternalsVisibleToAttribute") == Ok(true) {
            friends.extend(module.blob(attribute.arguments).ok().and_then(friend_name));
        }
    }
    friends.sort_by_key(|name| name.len());
    Ok(friends)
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
