#!/usr/bin/env python3
"""Writes library/Interp/Text/NumericValues.cs from the Unicode Character Database.

Needs the version of Unicode that .NET 10 has: pip install unicodedata2==16.0.0
"""
from fractions import Fraction
from pathlib import Path

import unicodedata2 as ucd


def numbers():
    """Decimal digits need no table, and .NET leaves out the values that only the Unihan database gives."""
    for code in range(0x110000):
        character = chr(code)
        value = ucd.numeric(character, None)
        is_han = ucd.name(character, "").startswith("CJK") and ucd.category(character) == "Lo"
        if value is None or ucd.category(character) == "Nd" or (is_han and code not in COMPATIBILITY_NUMERALS):
            continue
        yield code, Fraction(value).limit_denominator(1000), ucd.digit(character, None) is not None


# The ideographs whose values are in UnicodeData.txt itself.
COMPATIBILITY_NUMERALS = {0xF96B, 0xF973, 0xF978, 0xF9B2, 0xF9D1, 0xF9D3, 0xF9FD, 0x2F890}

runs = []
for code, value, is_digit in numbers():
    if runs:
        first, count, start, step, denominator, digits = runs[-1]
        rise = value.numerator - start if count == 1 else step
        if (code, value.numerator, value.denominator, is_digit) == (first + count, start + rise * count, denominator, digits):
            runs[-1] = (first, count + 1, start, rise, denominator, digits)
            continue
    runs.append((code, 1, value.numerator, 0, value.denominator, is_digit))

lines = [""]
for first, count, start, step, denominator, digits in runs:
    row = f" 0x{first:X}, {count}, {start}, {step}, {0 if digits else denominator},"
    if len(lines[-1] + row) > 130:
        lines.append("")
    lines[-1] += row
table = "\n".join("       " + line for line in lines)

(Path(__file__).parent / "library/Interp/Text/NumericValues.cs").write_text(f"""\
// Made by corelib/numeric_values.py from Unicode {ucd.unidata_version}.
namespace Interp;

internal static class NumericValues
{{
    /// <summary>
    /// Five numbers for each run of characters: the first, how many, the first's numerator, the step between numerators, and the
    /// denominator. That is zero for digits.
    /// </summary>
    internal static ReadOnlySpan<long> Runs =>
    [
{table}
    ];
}}
""")
