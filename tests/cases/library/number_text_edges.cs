// Parsing and formatting numbers, GUIDs and versions with unusual symbols, styles and formats.
using System.Globalization;
using System.Numerics;
using System.Text;

var minus = new NumberFormatInfo { NegativeSign = "\u2212", NumberGroupSeparator = "\u202f" };
var gap = new NumberFormatInfo { NumberNegativePattern = 2 };
Show("hyphen for a minus sign", () => (int.Parse("-12", minus), double.Parse("1e-2", minus), decimal.Parse("5-", minus)));
Show("hyphen for a tilde", () => int.Parse("-12", new NumberFormatInfo { NegativeSign = "~" }));
Show("space for a no-break space", () => double.Parse("1 000.5", minus));
Show("gap in a plain integer", () => int.Parse("- 5", gap));
Show("gap in a number", () => int.Parse("- 5", NumberStyles.Number, gap));
Show("unsigned -0", () => uint.Parse("-0", NumberStyles.Float));
Show("unsigned -0.0", () => uint.Parse("-0.0", NumberStyles.Float));
Show("wide unsigned -0.0", () => UInt128.Parse("-0.0", NumberStyles.Float));
Show("format ends at a zero", () => (7.ToString("\0"), 1.25.ToString("F1\0x"), 5.ToString("0 0\0x")));
Show("binary with other styles", () => BigInteger.Parse("01", NumberStyles.AllowBinarySpecifier | NumberStyles.AllowLeadingSign));
Show("bad digit after too many", () => Convert.ToByte("32768", 8));
Show("boolean among zeros", () => bool.Parse("\0 true\0\n"));
Show("shortest half", () => ((Half)0.015625, ((Half)11.7).ToString("0.00000")));
Show("UTF-8", () => (Half.Parse("1.5"u8), Int128.Parse("-7"u8), nuint.Parse("9"u8), Version.Parse("1.2.3"u8)));
Show("complex with spaces", () => (Complex.TryParse(" <1; 2>", null, out _), Complex.TryParse("<1; 2> ", null, out _)));

Show("group size of ten", () => new NumberFormatInfo { NumberGroupSizes = [10] });
Show("empty point", () => new NumberFormatInfo { NumberDecimalSeparator = "" });
Show("native digits", () => string.Concat(minus.NativeDigits) + minus.DigitSubstitution);
Show("wrong native digits", () => new NumberFormatInfo { NativeDigits = [.. minus.NativeDigits.Reverse()] });

Show("short groups", () => Guid.Parse("{0x1, 0x2, 0x3, {0x4,0x5,0x6,0x7,0x8,0x9,0xa,0xb}}"));
Show("prefixed groups", () => Guid.Parse("0x8fad5b-+9cb-469f-a165-70867728950e"));
Show("hashes", () => (Guid.Parse("0f8fad5b-d9cb-469f-a165-70867728950e"u8).GetHashCode(), new Version(1, 2, 3).GetHashCode()));
Show("negative part first", () => Version.Parse("1.-2."));

var buffer = new byte[2];
foreach (string hex in new[] { "0aF1", "0aF", "0aF102", "0aFg" })
    Show(hex, () => (Convert.FromHexString(hex, buffer, out int read, out int written), read, written));
Show("hex as UTF-8", () => Convert.TryToHexStringLower([0xAB], buffer, out int count) + Encoding.UTF8.GetString(buffer));
Show("base-64 options", () => Convert.ToBase64String([1], (Base64FormattingOptions)2));

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute()}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
}
