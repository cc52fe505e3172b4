namespace Interp;

/// <summary>What is known about a built-in code page, apart from how to convert it.</summary>
internal sealed class CodePageInfo(int number, string name, string englishName, int windowsNumber, bool forBrowsers, bool forMail)
{
    internal const int Utf7 = 65000;

    internal readonly int Number = number, WindowsNumber = windowsNumber;
    internal readonly string Name = name, EnglishName = englishName;
    internal readonly bool ForBrowsers = forBrowsers, ForMail = forMail;

    internal static CodePageInfo[] All => field ??=
    [
        new(1200, "utf-16", "Unicode", 1200, false, false),
        new(1201, "utf-16BE", "Unicode (Big-Endian)", 1200, false, false),
        new(12000, "utf-32", "Unicode (UTF-32)", 1200, false, false),
        new(12001, "utf-32BE", "Unicode (UTF-32 Big-Endian)", 1200, false, false),
        new(20127, "us-ascii", "US-ASCII", 1252, false, true),
        new(28591, "iso-8859-1", "Western European (ISO)", 1252, true, true),
        new(Utf7, "utf-7", "Unicode (UTF-7)", 1200, false, true),
        new(65001, "utf-8", "Unicode (UTF-8)", 1200, true, true),
    ];

    internal static CodePageInfo Of(int number) => Array.Find(All, page => page.Number == number) ?? throw NoData(number);

    internal static int NumberOf(string name) => Chars.Of(name).ToString().ToLowerInvariant() switch
    {
        "utf-8" or "unicode-1-1-utf-8" or "unicode-2-0-utf-8" or "x-unicode-1-1-utf-8" or "x-unicode-2-0-utf-8" => 65001,
        "utf-7" or "unicode-1-1-utf-7" or "unicode-2-0-utf-7" or "x-unicode-1-1-utf-7" or "x-unicode-2-0-utf-7" or "csunicode11utf7" => Utf7,
        "us-ascii" or "ascii" or "us" or "ansi_x3.4-1968" or "ansi_x3.4-1986" or "cp367" or "csascii" or "ibm367" or "iso-ir-6"
            or "iso646-us" or "iso_646.irv:1991" => 20127,
        "iso-8859-1" or "iso_8859-1" or "iso8859-1" or "latin1" or "l1" or "cp819" or "csisolatin1" or "ibm819" or "iso-ir-100"
            or "iso_8859-1:1987" => 28591,
        "utf-16" or "utf-16le" or "unicode" or "ucs-2" or "iso-10646-ucs-2" => 1200,
        "utf-16be" or "unicodefffe" => 1201,
        "utf-32" or "utf-32le" => 12000,
        "utf-32be" => 12001,
        _ => throw new ArgumentException($"'{name}' is not a supported encoding name. For information on defining a custom encoding, see "
            + "the documentation for the Encoding.RegisterProvider method.", nameof(name)),
    };

    internal static NotSupportedException NoData(int number) => new($"No data is available for encoding {number}. For information on "
        + "defining a custom encoding, see the documentation for the Encoding.RegisterProvider method.");
}
