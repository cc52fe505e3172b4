//! What is done to text in the same way in every locale: casing, normalization and the encoding of domain names.

use std::cell::Cell;
use std::ptr::null;

use super::functions::DomainInfo;
use super::{Icu, Owned, Text, checked, filled, length_of, short_text};

#[derive(Clone, Copy)]
pub struct NormalForm {
    pub is_composed: bool,
    /// Whether characters are replaced by those that they are only variants of.
    pub is_compatible: bool,
}

#[derive(Clone, Copy)]
pub enum DomainForm {
    Ascii,
    Unicode,
}

impl Icu {
    pub fn to_upper(&self, character: char) -> u32 {
        // SAFETY: it takes any code point.
        unsafe { (self.call.u_toupper)(character as i32) as u32 }
    }

    pub fn to_lower(&self, character: char) -> u32 {
        // SAFETY: it takes any code point.
        unsafe { (self.call.u_tolower)(character as i32) as u32 }
    }

    pub fn normalize(&self, text: &[u16], form: NormalForm) -> Option<Text> {
        /// A character can become 18, and ICU counts the result in 32 bits.
        const MAX_LENGTH: usize = i32::MAX as usize / 32;
        if text.len() > MAX_LENGTH {
            return None;
        }
        let call = &self.call;
        let (data, mode) = (if form.is_compatible { c"nfkc" } else { c"nfc" }, if form.is_composed { 0 } else { 1 });
        // SAFETY: a null package means ICU's own. ICU keeps the result for ever.
        let normalizer = checked(|status| unsafe { (call.unorm2_getInstance)(null(), data.as_ptr(), mode, status) })?;
        // SAFETY: the text and the buffer go with their sizes.
        filled(text.len() + 16, |into, capacity, status| unsafe {
            (call.unorm2_normalize)(normalizer, text.as_ptr(), length_of(text), into, capacity, status)
        })
    }

    /// Converts by UTS 46, with ICU's `UIDNA_` options. Gives the name and the `UIDNA_ERROR_` bits.
    pub fn convert_domain(&self, name: &[u16], to: DomainForm, options: u32) -> Option<(Text, u32)> {
        const KNOWN_OPTIONS: u32 = 0x7f;
        /// Far more than a name may have, even with characters that are dropped.
        const MAX_LENGTH: usize = 1 << 16;
        if name.len() > MAX_LENGTH {
            return None;
        }
        let call = &self.call;
        // SAFETY: `uidna_close` frees a converter.
        let converter =
            unsafe { Owned::new(call.uidna_close, |status| (call.uidna_openUTS46)(options & KNOWN_OPTIONS, status)) }?;
        let convert = match to {
            DomainForm::Ascii => call.uidna_nameToASCII,
            DomainForm::Unicode => call.uidna_nameToUnicode,
        };
        let errors = Cell::new(0);
        let converted = short_text(|into, capacity, status| {
            let mut info = DomainInfo::default();
            info.size = size_of::<DomainInfo>() as i16;
            // SAFETY: the converter is open, and the name, the buffer and `info` go with their sizes.
            let length = unsafe {
                convert(converter.pointer, name.as_ptr(), length_of(name), into, capacity, &mut info, status)
            };
            errors.set(info.errors);
            length
        })?;
        Some((converted, errors.get()))
    }
}
