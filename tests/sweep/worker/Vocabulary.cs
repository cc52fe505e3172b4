namespace Sweep;

/// <summary>The texts that members parse, or take as formats or names. Each list has | between its entries.</summary>
static class Vocabulary
{
    static readonly string[] Numbers = Split(
        "0|1|7|-1|42|+5|-0|127|128|255|256|-129|32768|65535|2147483647|2147483648|-2147483648|4294967296|9223372036854775807|"
        + "-9223372036854775809|18446744073709551615|170141183460469231731687303715884105728|007| 12 |1,234|1,2,3|1.0|1.50|.5|5.|-0.0|"
        + "3.14159|1e3|1E-2|12e+1|1e400|1e-400|100e-2|(5)|5-|- 5|¤5|$1,000.00|5 ¤|ff|7F|80|FFFFFFFF|0x1F|101|11111111|NaN|-Infinity|"
        + "infinity|∞|0.1234567890123456789012345678951|79228162514264337593543950335|4.9e-324|65520|1 000|1.000,5|~5|50%|-0.|-0e1");

    static readonly string[] NumberFormats = Split(
        "|G|g|G3|G17|G0|g1|D|D8|d3|N|N0|n4|F|F0|F1|F20|E|e2|E0|C|C0|c3|P|P0|p1|X|x|X8|B|b12|R|r|Z|0|#|0.00|#.##|00000|#,##0|#,##0.00|"
        + "0,,|#,.0|0%|0.0‰|0.0e0|0.##E+00|00e-0|0;(0)|0.0;-0.0;zero|;;|0;;z|'x'0|\\#0|\"a;b\"0|(###) ###-####|.|.0|#.|0.0.0|abc|e0|"
        + "0 0|,0|%0%");

    static readonly string[] CompositeFormats = Split(
        "{0}|{0} {1}|{1}{0}{2}|{0,5}|{0,-5}x|{0:X}|{0:N2}|{0,8:F1}|{{{0}}}|{0:}|{0 }|{ 0}|{0 , 3 }|text|{3}|{|}|{0:{{}}|{0:0.0}}}|"
        + "{-1}|{00}");

    static readonly string[] Dates = Split(
        "2024-02-29|2023-02-29|2021-03-14T02:30:00|2021-11-07 01:30|2024-01-02T03:04:05Z|0001-01-01|"
        + "2024-01-02T03:04:05.6789012+05:30|9999-12-31T23:59:59.9999999|01/02/2024|1/2/24|12/31/1999 11:59:59 PM|2024/1/2 3:04|"
        + "Tue, 02 Jan 2024 03:04:05 GMT|Tuesday, 02 January 2024|January 2, 2024|2 Jan 2024 3pm|2024 January|2024-01-02 03:04:05Z|"
        + "01/02/2024 03:04|20240102|2024.01.02|2024-01-02 03:04 -8");

    static readonly string[] Times = Split("03:04|3:04:05|23:59:59.9999999|12:00 AM|3:04 PM|3pm|24:00|03:04:05.1230000|00:00:00");

    static readonly string[] DateFormats = Split(
        "|d|D|f|F|g|G|m|o|O|r|R|s|t|T|u|U|y|Y|yyyy-MM-dd|MM/dd/yyyy|M/d/yy|yyyyMMdd|HH:mm|H:mm:ss|h:mm tt|yyyy-MM-ddTHH:mm:ssK|"
        + "yyyy-MM-dd HH:mm|yyyy-MM-ddTHH:mm:ss.FFFFFFFzzz|dddd, dd MMMM yyyy|ddd MMM d|%d|%h|z zz|g yyyyy|'at' HH\\h|ffffffff|x");

    static readonly string[] Durations = Split(
        "0|1|-1|1:02|01:02:03|1.02:03:04|1:02:03:04|-1.02:03:04.5|00:00:00.0000001|0:0:0.12345678|24:00:00|23:60|"
        + "10675199.02:48:05.4775807|-10675199.02:48:05.4775808|10675200|1:2:3.4|0:01:02:03.0000000");

    static readonly string[] DurationFormats = Split(
        "|c|g|G|t|T|hh\\:mm|h\\:mm\\:ss|d\\.hh\\:mm\\:ss|%d|%h|dd|ss\\.fff|s\\.FFF|hh':'mm|hh:mm|hhh|x");

    static readonly string[] Guids = Split(
        "0f8fad5b-d9cb-469f-a165-70867728950e|0F8FAD5BD9CB469FA16570867728950E|{0f8fad5b-d9cb-469f-a165-70867728950e}|"
        + "(0f8fad5b-d9cb-469f-a165-70867728950e)|00000000-0000-0000-0000-000000000000|"
        + "{0x0f8fad5b,0xd9cb,0x469f,{0xa1,0x65,0x70,0x86,0x77,0x28,0x95,0x0e}}|{0x1, 0x2, 0x3, {0x4,0x5,0x6,0x7,0x8,0x9,0xa,0xb}}|"
        + "0x8fad5b-+9cb-469f-a165-70867728950e");

    static readonly string[] GuidFormats = Split("|D|N|B|P|X|d|n|x|Q|DD");
    static readonly string[] Versions = Split("1.2|1.2.3|1.2.3.4|0.0|1|1.2.3.4.5|1.-2|2147483648.0| 1 . 2 |+1.02|1.a");
    static readonly string[] Booleans = Split("True|false|TRUE| true |1|yes|false\0");
    static readonly string[] Complexes = Split("<1; 2>|<-1.5; 1e3>|<1;2>|(1, 2)|<NaN; Infinity>| <0; 0> |1");
    static readonly string[] Base64 = Split("|QQ==|QUI=|QUJD|QUJDRA==|QU JD\r\nRA==|QR==|QQ|Q===|+/+/|-_-_|====|QQ==QQ==");
    static readonly string[] Hex = Split("|00|0a1B|DEADBEEF|f|0g|0x00");
    static readonly string[] EnumNames = Split("Monday|monday|Sunday, Friday|3|-1|99| Class |Class, Method|All|Nothing|0x1|+2");
    static readonly string[] EnumFormats = Split("|G|g|D|d|X|x|F|f|N|GG");
    static readonly string[] Zones = Split("UTC|utc|Europe/London|America/New_York|Asia/Kolkata|Australia/Lord_Howe|Nowhere/Land");
    static readonly string[] Encodings = Split("utf-8|UTF-8|utf8|utf-16|utf-16BE|unicode|utf-32|us-ascii|ascii|latin1|iso-8859-1|nothing");
    static readonly string[] TypeNames = Split(
        "System.Int32|System.String[]|system.int32|System.Collections.Generic.List`1[System.Int32]|Nothing");

    /// <summary>Null if any text will do.</summary>
    public static string[] For(string member, string name)
    {
        if (name == "zoneId" || (name.EndsWith("id", StringComparison.OrdinalIgnoreCase) && member.Contains("TimeZoneInfo::"))) return Zones;
        if (name == "name" && member.Contains("::GetEncoding")) return Encodings;
        if (name == "typeName") return TypeNames;
        string owner = member.Split("::")[0], method = member.Split('(')[0];
        if (Texts.IsFormat(name)) return Formats(owner, method);
        if (name == "item" || !(method.Contains("Parse") || owner is "System.Convert" or "System.Guid" or "System.Version" or "System.Enum"
            || method.StartsWith("System.String::IConvertible")))
            return null;
        if (method.Contains("Base64")) return Base64;
        if (method.Contains("Hex")) return Hex;
        if (method.Contains("Boolean")) return Booleans;
        if (method.Contains("Date")) return Dates;
        return owner switch
        {
            "System.TimeOnly" => Times,
            "System.TimeSpan" => Durations,
            "System.Guid" => Guids,
            "System.Version" => Versions,
            "System.Enum" => EnumNames,
            "System.Numerics.Complex" => Complexes,
            "System.Char" => null,
            _ => Numbers,
        };
    }

    static string[] Formats(string owner, string method)
    {
        if (method.EndsWith("Format") && !method.EndsWith("TryFormat")) return CompositeFormats;
        return owner switch
        {
            "System.DateTime" or "System.DateTimeOffset" or "System.DateOnly" or "System.TimeOnly" => DateFormats,
            "System.TimeSpan" => DurationFormats,
            "System.Guid" => GuidFormats,
            "System.Enum" => EnumFormats,
            _ => method.Contains("::Write") || owner.Contains("Format") ? CompositeFormats : NumberFormats,
        };
    }

    static string[] Split(string entries) => entries.Split('|');
}
