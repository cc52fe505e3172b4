//! Strings, Unicode, and floats to and from decimal digits.

use std::fmt::LowerExp;
use std::str::FromStr;

use interp_gc::Object;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_segmentation::UnicodeSegmentation;

use super::Out;
use crate::{Fault, FaultKind, Runtime};

natives! {
    Intern => intern(_, _),
    DoubleDigits => double_digits(_, _, _, _, _),
    SingleDigits => single_digits(_, _, _),
    ParseDouble => parse_double(_),
    ParseSingle => parse_single(_),
    ToUpper => to_upper(_),
    ToLower => to_lower(_),
    UnicodeCategoryOf => unicode_category_of(_),
    FirstTextElement => first_text_element(_),
}

/// No `double` has a non-zero digit this far from its point.
const MAX_DECIMALS: usize = 1100;

/// The categories in the order of `System.Globalization.UnicodeCategory`.
const CATEGORIES: [&str; 30] = [
    "Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "No", "Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Co", "Pc",
    "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "Sm", "Sc", "Sk", "So", "Cn",
];

fn intern(runtime: &Runtime, text: Object, add: bool) -> Result<Option<Object>, Fault> {
    let units = runtime.objects.chars(&text);
    if !add {
        return Ok(runtime.objects.interned(units));
    }
    // Interning never collects, and goes by what the last collection left.
    let interned = runtime.objects.intern(units).or_else(|_| {
        runtime.objects.collect();
        runtime.objects.intern(units)
    });
    interned.map(Some)
}

/// Splits `123.45` or `1.2345e2` into significant digits and the exponent of the first. Gives the number of digits.
fn split_digits(text: &str, digits: &mut [u8], exponent: &Out<i32>) -> usize {
    let (mantissa, scale) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let leading_zeros = all.len() - all.trim_start_matches('0').len();
    let significant = all.trim_matches('0').as_bytes();
    let count = significant.len().min(digits.len());
    digits[..count].copy_from_slice(&significant[..count]);
    exponent.set(if count == 0 {
        0
    } else {
        scale.parse().unwrap_or(0) + whole.len() as i32 - 1 - leading_zeros as i32
    });
    count
}

/// The fewest digits that read back as the value. Of two that are equally near, Rust takes the greater and .NET the even.
fn shortest<T: LowerExp + FromStr + PartialEq>(value: T) -> String {
    let text = format!("{value:e}");
    // A tie is exact, so its digits end in 25 or 75, and only the first of those rounds up to an odd digit.
    let Some(last) = text.find("3e") else { return text };
    let even = format!("{value:.*e}", last.saturating_sub(1));
    if even.parse().is_ok_and(|read: T| read == value) { even } else { text }
}

/// The value times 10 to the `decimals`, rounded to even, if small integers can hold the steps.
/// Rust's formatting takes to big numbers for values as plain as 2.5.
fn scaled(value: f64, decimals: usize) -> Option<u64> {
    let shift = 1075u64.checked_sub(value.to_bits() >> 52).filter(|shift| (1..128).contains(shift))?;
    let mantissa = value.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let exact = u128::from(mantissa) * u128::from(10u64.checked_pow(decimals as u32)?);
    let below_half = (1 << (shift - 1)) - 1;
    ((exact + below_half + (exact >> shift & 1)) >> shift).try_into().ok()
}

fn double_digits(
    _: &Runtime,
    value: f64,
    precision: i32,
    fixed_point: bool,
    digits: &mut [u8],
    exponent: Out<i32>,
) -> usize {
    let value = value.abs();
    let text = match usize::try_from(precision).map(|precision| precision.min(MAX_DECIMALS)) {
        Ok(decimals) if fixed_point => match scaled(value, decimals) {
            Some(units) => format!("{units}e-{decimals}"),
            None => format!("{value:.decimals$}"),
        },
        Ok(significant) => format!("{value:.*e}", significant.saturating_sub(1)),
        Err(_) => shortest(value),
    };
    split_digits(&text, digits, &exponent)
}

fn single_digits(_: &Runtime, value: f32, digits: &mut [u8], exponent: Out<i32>) -> usize {
    split_digits(&shortest(value.abs()), digits, &exponent)
}

fn parse<T: std::str::FromStr>(ascii: &[u8]) -> Result<T, FaultKind> {
    str::from_utf8(ascii).ok().and_then(|text| text.parse().ok()).ok_or(FaultKind::Argument)
}

fn parse_double(_: &Runtime, ascii: &[u8]) -> Result<f64, FaultKind> {
    parse(ascii)
}

fn parse_single(_: &Runtime, ascii: &[u8]) -> Result<f32, FaultKind> {
    parse(ascii)
}

/// The only character of a case mapping. Rust may know later letters than .NET does, and those are left out.
fn simple_mapping(from: char, mut to: impl ExactSizeIterator<Item = char>) -> Option<char> {
    let is_known = |c| get_general_category(c) != GeneralCategory::Unassigned;
    if to.len() == 1 { to.next().filter(|&to| is_known(from) && is_known(to)) } else { None }
}

fn to_upper(_: &Runtime, code_point: u32) -> u32 {
    match code_point {
        // The full mapping of a Greek letter with an iota below is two letters. The simple one is its title case.
        0x1F80..=0x1FAF => code_point | 8,
        0x1FB3 | 0x1FC3 | 0x1FF3 => code_point + 9,
        _ => char::from_u32(code_point).and_then(|c| simple_mapping(c, c.to_uppercase())).map_or(code_point, u32::from),
    }
}

fn to_lower(_: &Runtime, code_point: u32) -> u32 {
    char::from_u32(code_point).and_then(|c| simple_mapping(c, c.to_lowercase())).map_or(code_point, u32::from)
}

/// The number of code units in the first grapheme cluster.
fn first_text_element(_: &Runtime, units: Vec<u16>) -> usize {
    let characters = char::decode_utf16(units).map(|c| match c {
        // .NET does not join consonants across a virama, which it treats as any other mark.
        Ok('\u{94D}' | '\u{9CD}' | '\u{ACD}' | '\u{B4D}' | '\u{C4D}' | '\u{D4D}') => '\u{300}',
        Ok(c) => c,
        Err(_) => char::REPLACEMENT_CHARACTER,
    });
    characters.collect::<String>().graphemes(true).next().map_or(0, |element| element.encode_utf16().count())
}

fn unicode_category_of(_: &Runtime, code_point: u32) -> usize {
    let name = char::from_u32(code_point).map_or("Cs", |c| get_general_category(c).abbreviation());
    CATEGORIES.iter().position(|&category| category == name).unwrap_or(CATEGORIES.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::scaled;

    #[test]
    fn scaling_rounds_as_exact_formatting_does() {
        let ties = (1..4000).map(|n| f64::from(n) / 64.0);
        let spread = (0..4000).map(|n| 1.0371f64.powi(n % 2400 - 1400) * f64::from(n + 1));
        let mut compared = 0;
        for (value, decimals) in ties.chain(spread).flat_map(|value| (0..22).map(move |decimals| (value, decimals))) {
            let Some(units) = scaled(value, decimals) else { continue };
            assert_eq!(Ok(units), format!("{value:.decimals$}").replace('.', "").parse(), "{value} to {decimals}");
            compared += 1;
        }
        assert!(compared > 100_000, "{compared}");
    }
}
