//! How a locale writes numbers and money.

use std::ptr::{null, null_mut};

use super::{Icu, Locale, Owned, Text, checked, copy_of_units, short_text};

/// A `UNumberFormatStyle`.
#[derive(Clone, Copy)]
pub enum NumberStyle {
    Decimal = 1,
    Currency = 2,
    Percent = 3,
}

/// How many values of `UNumberFormatSymbol` every version has.
const SYMBOL_COUNT: i32 = 28;
const MAX_FRACTION_DIGITS: i32 = 6;
const GROUPING_SIZE: i32 = 10;
const SECONDARY_GROUPING_SIZE: i32 = 15;
const CURRENCY_LONG_NAME: i32 = 1;

impl Icu {
    fn number_format(&self, locale: &Locale, style: NumberStyle) -> Option<Owned> {
        let call = &self.call;
        // SAFETY: `unum_close` frees a format, and these styles need no pattern.
        unsafe {
            Owned::new(call.unum_close, |status| {
                (call.unum_open)(style as i32, null(), 0, locale.as_ptr(), null_mut(), status)
            })
        }
    }

    /// In the order of `UNumberFormatSymbol`.
    pub fn number_symbols(&self, locale: &Locale) -> Option<Vec<Text>> {
        let format = self.number_format(locale, NumberStyle::Decimal)?;
        let symbol = |index| {
            // SAFETY: the format is open, and the buffer has the capacity that goes with it.
            short_text(|into, capacity, status| unsafe {
                (self.call.unum_getSymbol)(format.pointer, index, into, capacity, status)
            })
        };
        (0..SYMBOL_COUNT).map(symbol).collect()
    }

    /// The pattern, then the most decimals, the size of the first group of digits, and that of the others.
    pub fn number_layout(&self, locale: &Locale, style: NumberStyle) -> Option<(Text, [i32; 3])> {
        let (call, format) = (&self.call, self.number_format(locale, style)?);
        // SAFETY: the format is open, and the buffer has the capacity that goes with it.
        let pattern = short_text(|into, capacity, status| unsafe {
            (call.unum_toPattern)(format.pointer, 0, into, capacity, status)
        })?;
        // SAFETY: the format is open.
        let attribute = |which| unsafe { (call.unum_getAttribute)(format.pointer, which) };
        Some((pattern, [MAX_FRACTION_DIGITS, GROUPING_SIZE, SECONDARY_GROUPING_SIZE].map(attribute)))
    }

    /// The name of the locale's currency.
    pub fn currency_name(&self, locale: &Locale, reader: &Locale) -> Option<Text> {
        let call = &self.call;
        // SAFETY: the buffer has the capacity that goes with it.
        let code = short_text(|into, capacity, status| unsafe {
            (call.ucurr_forLocale)(locale.as_ptr(), into, capacity, status)
        })?;
        let [first, second, third] = code[..] else { return None };
        let (code, mut is_choice, mut length) = ([first, second, third, 0], 0, 0);
        // SAFETY: the code has three letters and a zero.
        let name = checked(|status| unsafe {
            (call.ucurr_getName)(
                code.as_ptr(),
                reader.as_ptr(),
                CURRENCY_LONG_NAME,
                &mut is_choice,
                &mut length,
                status,
            )
        })?;
        // SAFETY: that call gave the length of ICU's own data, or of `code`.
        unsafe { copy_of_units(name, length) }
    }
}
