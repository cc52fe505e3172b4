//! How a locale writes dates and times, and the calendars that it counts them in.

use std::ptr::{null, null_mut};

use super::{Icu, Locale, Owned, Text, checked, copy_of, short_text};

/// A `UDateFormatStyle`.
#[derive(Clone, Copy)]
pub enum DateStyle {
    Absent = -1,
    Full = 0,
    Long = 1,
    Medium = 2,
    Short = 3,
}

/// Naming a zone keeps ICU from looking for the machine's.
const UTC: [u16; 3] = [b'U' as u16, b'T' as u16, b'C' as u16];
/// How many values of `UDateFormatSymbolType` every version has.
const SYMBOL_KINDS: i32 = 22;
const MAX_SKELETON_LENGTH: usize = 32;
const CALENDAR_OF_LOCALE: i32 = 0;
const FIRST_DAY_OF_WEEK: i32 = 1;
const LEAST_DAYS_IN_FIRST_WEEK: i32 = 2;
const DAY_OF_MONTH: i32 = 5;
/// The years 1 to 9999, in days from 1970.
const DAYS: std::ops::RangeInclusive<i32> = -719_162..=2_932_896;
const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;

impl Icu {
    fn date_format(&self, locale: &Locale, date: DateStyle, time: DateStyle) -> Option<Owned> {
        let call = &self.call;
        // SAFETY: `udat_close` frees a format, the zone goes with its length, and these styles need no pattern.
        unsafe {
            Owned::new(call.udat_close, |status| {
                (call.udat_open)(
                    time as i32,
                    date as i32,
                    locale.as_ptr(),
                    UTC.as_ptr(),
                    UTC.len() as i32,
                    null(),
                    0,
                    status,
                )
            })
        }
    }

    pub fn date_pattern(&self, locale: &Locale, date: DateStyle, time: DateStyle) -> Option<Text> {
        let format = self.date_format(locale, date, time)?;
        // SAFETY: the format is open, and the buffer has the capacity that goes with it.
        short_text(|into, capacity, status| unsafe {
            (self.call.udat_toPattern)(format.pointer, 0, into, capacity, status)
        })
    }

    /// The names of one `UDateFormatSymbolType`, such as the months.
    pub fn date_symbols(&self, locale: &Locale, kind: i32) -> Option<Vec<Text>> {
        if !(0..SYMBOL_KINDS).contains(&kind) {
            return None;
        }
        let (call, format) = (&self.call, self.date_format(locale, DateStyle::Medium, DateStyle::Absent)?);
        let symbol = |index| {
            // SAFETY: the format is open, the index is below the count, and the buffer has the capacity that goes with it.
            short_text(|into, capacity, status| unsafe {
                (call.udat_getSymbols)(format.pointer, kind, index, into, capacity, status)
            })
        };
        // SAFETY: the format is open.
        (0..unsafe { (call.udat_countSymbols)(format.pointer, kind) }).map(symbol).collect()
    }

    /// The locale's pattern for each skeleton, which lists the fields to show, such as `yMMMM`.
    pub fn best_patterns<'a>(&self, locale: &Locale, skeletons: impl Iterator<Item = &'a str>) -> Option<Vec<Text>> {
        let call = &self.call;
        // SAFETY: `udatpg_close` frees a generator.
        let generator = unsafe { Owned::new(call.udatpg_close, |status| (call.udatpg_open)(locale.as_ptr(), status)) }?;
        let best = |skeleton: &str| {
            if skeleton.len() > MAX_SKELETON_LENGTH || !skeleton.bytes().all(|letter| b"GyMdE".contains(&letter)) {
                return None;
            }
            let skeleton: Text = skeleton.encode_utf16().collect();
            // SAFETY: the generator is open, and the skeleton and the buffer go with their sizes.
            short_text(|into, capacity, status| unsafe {
                (call.udatpg_getBestPattern)(
                    generator.pointer,
                    skeleton.as_ptr(),
                    skeleton.len() as i32,
                    into,
                    capacity,
                    status,
                )
            })
        };
        skeletons.map(best).collect()
    }

    /// The names of the calendars that are in use where the locale is, the usual one first.
    pub fn calendars(&self, locale: &Locale) -> Option<Vec<String>> {
        let call = &self.call;
        // SAFETY: `uenum_close` frees an enumeration.
        let names = unsafe {
            Owned::new(call.uenum_close, |status| {
                (call.ucal_getKeywordValuesForLocale)(c"calendar".as_ptr(), locale.as_ptr(), 1, status)
            })
        }?;
        // SAFETY: the enumeration is open, and each name is copied before the next is asked for.
        let next = || unsafe { copy_of(checked(|status| (call.uenum_next)(names.pointer, null_mut(), status))?) };
        Some(std::iter::from_fn(next).collect())
    }

    fn calendar(&self, locale: &Locale) -> Option<Owned> {
        let call = &self.call;
        // SAFETY: `ucal_close` frees a calendar, and the zone goes with its length.
        unsafe {
            Owned::new(call.ucal_close, |status| {
                (call.ucal_open)(UTC.as_ptr(), UTC.len() as i32, locale.as_ptr(), CALENDAR_OF_LOCALE, status)
            })
        }
    }

    /// The first day of the week, where Sunday is 1, and the least days in a year's first week.
    pub fn week_rules(&self, locale: &Locale) -> Option<[i32; 2]> {
        let calendar = self.calendar(locale)?;
        // SAFETY: the calendar is open.
        let attribute = |which| unsafe { (self.call.ucal_getAttribute)(calendar.pointer, which) };
        Some([FIRST_DAY_OF_WEEK, LEAST_DAYS_IN_FIRST_WEEK].map(attribute))
    }

    /// Of a day that is counted from 1970, in the locale's calendar.
    pub fn day_of_month(&self, locale: &Locale, day: i32) -> Option<i32> {
        if !DAYS.contains(&day) {
            return None;
        }
        let (call, calendar) = (&self.call, self.calendar(locale)?);
        let noon = (f64::from(day) + 0.5) * MILLISECONDS_PER_DAY;
        // SAFETY: the calendar is open.
        checked(|status| unsafe { (call.ucal_setMillis)(calendar.pointer, noon, status) })?;
        // SAFETY: the calendar is open, and has this field.
        checked(|status| unsafe { (call.ucal_get)(calendar.pointer, DAY_OF_MONTH, status) })
    }
}
