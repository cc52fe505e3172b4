//! Which locales there are, the parts of their identifiers, their names and their raw resources.

use std::ffi::{CString, c_char};
use std::ptr::{null, null_mut};

use super::{Icu, Locale, Owned, Status, Text, checked, copy_of, copy_of_units, short_text};

#[derive(Clone, Copy)]
pub enum LocalePart {
    /// The whole identifier, in ICU's spelling.
    Name,
    /// With the script and country that are most likely meant.
    Likely,
    Language,
    Country,
}

#[derive(Clone, Copy)]
pub enum DisplayName {
    Whole,
    Language,
    Country,
}

/// What ICU has for a locale.
#[derive(Clone, Copy)]
pub enum LocaleData {
    Own,
    /// Only that of a more general locale, such as its language.
    Inherited,
    /// Nothing, so it answers for the environment's locale.
    Absent,
}

fn identifier(fill: impl Fn(*mut c_char, i32, &mut Status) -> i32) -> Option<String> {
    let bytes = short_text(|into: *mut u8, capacity, status| fill(into.cast(), capacity, status))?;
    String::from_utf8(bytes).ok()
}

impl Icu {
    pub fn available_locales(&self) -> Vec<String> {
        // SAFETY: each index is below the count, and ICU keeps the names for ever.
        unsafe {
            (0..(self.call.uloc_countAvailable)())
                .filter_map(|index| copy_of((self.call.uloc_getAvailable)(index)))
                .collect()
        }
    }

    pub fn locale_part(&self, locale: &Locale, part: LocalePart) -> Option<String> {
        let function = match part {
            LocalePart::Name => self.call.uloc_getName,
            LocalePart::Likely => self.call.uloc_addLikelySubtags,
            LocalePart::Language => self.call.uloc_getLanguage,
            LocalePart::Country => self.call.uloc_getCountry,
        };
        // SAFETY: the buffer has the capacity that goes with it.
        identifier(|into, capacity, status| unsafe { function(locale.as_ptr(), into, capacity, status) })
    }

    /// The codes of the language and of the country.
    pub fn three_letter_codes(&self, locale: &Locale) -> Option<[String; 2]> {
        // SAFETY: both give a constant that ends with a zero.
        let code = |function: unsafe extern "C" fn(_) -> _| unsafe { copy_of(function(locale.as_ptr())) };
        Some([code(self.call.uloc_getISO3Language)?, code(self.call.uloc_getISO3Country)?])
    }

    pub fn display_name(&self, locale: &Locale, name: DisplayName, reader: &Locale) -> Option<Text> {
        let function = match name {
            DisplayName::Whole => self.call.uloc_getDisplayName,
            DisplayName::Language => self.call.uloc_getDisplayLanguage,
            DisplayName::Country => self.call.uloc_getDisplayCountry,
        };
        // SAFETY: the buffer has the capacity that goes with it.
        short_text(|into, capacity, status| unsafe {
            function(locale.as_ptr(), reader.as_ptr(), into, capacity, status)
        })
    }

    /// The name of the calendar that the identifier chooses.
    pub fn display_calendar(&self, locale: &Locale, reader: &Locale) -> Option<Text> {
        // SAFETY: the buffer has the capacity that goes with it.
        short_text(|into, capacity, status| unsafe {
            (self.call.uloc_getDisplayKeywordValue)(
                locale.as_ptr(),
                c"calendar".as_ptr(),
                reader.as_ptr(),
                into,
                capacity,
                status,
            )
        })
    }

    /// The number that Windows has for the locale, or 0.
    pub fn windows_id(&self, locale: &Locale) -> u32 {
        // SAFETY: the identifier ends with a zero.
        unsafe { (self.call.uloc_getLCID)(locale.as_ptr()) }
    }

    pub fn locale_of_windows_id(&self, id: u32) -> Option<String> {
        // SAFETY: any number is looked up, and the buffer has the capacity that goes with it.
        identifier(|into, capacity, status| unsafe { (self.call.uloc_getLocaleForLCID)(id, into, capacity, status) })
    }

    /// A `ULayoutType`.
    pub fn writing_direction(&self, locale: &Locale) -> Option<i32> {
        // SAFETY: the identifier ends with a zero.
        checked(|status| unsafe { (self.call.uloc_getCharacterOrientation)(locale.as_ptr(), status) })
    }

    /// A `UMeasurementSystem`.
    pub fn measurement_system(&self, locale: &Locale) -> Option<i32> {
        // SAFETY: the identifier ends with a zero.
        checked(|status| unsafe { (self.call.ulocdata_getMeasurementSystem)(locale.as_ptr(), status) })
    }

    fn bundle(&self, locale: &Locale) -> Option<(Owned, LocaleData)> {
        let (call, mut data) = (&self.call, LocaleData::Own);
        // SAFETY: `ures_close` frees a bundle, and a null package means ICU's own.
        let bundle = unsafe {
            Owned::new(call.ures_close, |status| {
                let bundle = (call.ures_open)(null(), locale.as_ptr(), status);
                data = match *status {
                    Status::OK => LocaleData::Own,
                    Status::USING_FALLBACK => LocaleData::Inherited,
                    _ => LocaleData::Absent,
                };
                bundle
            })
        }?;
        Some((bundle, data))
    }

    pub fn locale_data(&self, locale: &Locale) -> LocaleData {
        self.bundle(locale).map_or(LocaleData::Absent, |(_, data)| data)
    }

    /// The strings in the resource that the keys lead to.
    pub fn resource<'a>(&self, locale: &Locale, keys: impl Iterator<Item = &'a str>) -> Option<Vec<Text>> {
        let call = &self.call;
        let mut bundles = vec![self.bundle(locale)?.0];
        for key in keys {
            let (key, outer) = (CString::new(key).ok()?, bundles.last()?.pointer);
            // SAFETY: the outer bundle is open, and with nothing to fill in, the result is a new one.
            bundles.push(unsafe {
                Owned::new(call.ures_close, |status| (call.ures_getByKey)(outer, key.as_ptr(), null_mut(), status))
            }?);
        }
        let found = bundles.last()?;
        let string_at = |index| {
            let mut length = 0;
            // SAFETY: the bundle is open, and ICU checks the index and the item's type.
            let text =
                checked(|status| unsafe { (call.ures_getStringByIndex)(found.pointer, index, &mut length, status) })?;
            // SAFETY: that call gave the length.
            unsafe { copy_of_units(text, length) }
        };
        // SAFETY: the bundle is open.
        Some((0..unsafe { (call.ures_getSize)(found.pointer) }).filter_map(string_at).collect())
    }
}
