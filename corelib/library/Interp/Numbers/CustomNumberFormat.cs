using System.Globalization;
using System.Text;

namespace Interp;

/// <summary>One section of a custom numeric format such as <c>#,##0.00;(0);zero</c>, measured so that it can be filled in.</summary>
internal readonly ref struct CustomNumberFormat
{
    private const char PerMille = '‰';

    private readonly ReadOnlySpan<char> pattern;

    // Digit placeholders on each side of the point, and how many of them show even when they are zero.
    private readonly int integerPlaces, decimalPlaces, leastIntegerDigits, leastDecimals;

    /// <summary>The power of ten that percent signs and trailing commas multiply by.</summary>
    private readonly int scaling;
    private readonly bool grouped, scientific;

    private CustomNumberFormat(ReadOnlySpan<char> pattern)
    {
        this.pattern = pattern;
        bool pastPoint = false;
        int commas = 0;
        for (int at = 0; at < pattern.Length; at += TokenLength(pattern, at))
        {
            char token = pattern[at];
            switch (token)
            {
                case '0' or '#' when pastPoint:
                    decimalPlaces++;
                    if (token == '0') leastDecimals = decimalPlaces;
                    break;
                case '0' or '#':
                    integerPlaces++;
                    if (token == '0' || leastIntegerDigits > 0) leastIntegerDigits++;
                    grouped |= commas > 0;
                    commas = 0;
                    break;
                case ',' when integerPlaces > 0 && !pastPoint:
                    commas++;
                    break;
                case '.':
                    pastPoint = true;
                    break;
                case '%' or PerMille:
                    scaling += token == '%' ? 2 : 3;
                    break;
                case 'E' or 'e':
                    scientific |= TokenLength(pattern, at) > 1;
                    break;
            }
        }
        scaling -= 3 * commas;
    }

    internal static void Append(StringBuilder text, ref Digits number, ReadOnlySpan<char> format, NumberFormatInfo info)
    {
        var section = new CustomNumberFormat(Section(format, number.Negative ? 1 : 0, out bool isFirst));
        number.Point += section.scaling;
        number.Round(section.decimalPlaces + (section.scientific ? section.integerPlaces : number.Point));
        if (number.Count == 0) section = new CustomNumberFormat(Section(format, 2, out isFirst));

        int start = text.Length;
        section.Fill(text, number, info);
        if (number.Negative && isFirst && (text.Length > start || number.Point != 0)) text.Insert(start, info.NegativeSign);
    }

    /// <summary>The section for positive numbers (0), negative ones (1) or zero (2). The first stands in for one left out.</summary>
    private static ReadOnlySpan<char> Section(ReadOnlySpan<char> format, int wanted, out bool isFirst)
    {
        ReadOnlySpan<char> rest = format;
        for (int index = 0; ; index++)
        {
            int end = 0;
            while (end < rest.Length && rest[end] != ';') end += TokenLength(rest, end);
            isFirst = wanted == 0;
            if (index == wanted && (end > 0 || isFirst)) return rest[..end];
            if (index == wanted || end == rest.Length) return Section(format, 0, out isFirst);
            rest = rest[(end + 1)..];
        }
    }

    /// <summary>Quoted text, an escape and an exponent are each one token; anything else is a token of one character.</summary>
    private static int TokenLength(ReadOnlySpan<char> pattern, int at)
    {
        ReadOnlySpan<char> rest = pattern[(at + 1)..];
        switch (pattern[at])
        {
            case '\'' or '"':
                return rest.IndexOf(pattern[at]) is >= 0 and var close ? close + 2 : rest.Length + 1;
            case '\\':
                return rest.IsEmpty ? 1 : 2;
            case 'E' or 'e':
                ReadOnlySpan<char> zeros = rest is ['+' or '-', ..] ? rest[1..] : rest;
                return zeros is ['0', ..] ? 1 + rest.Length - zeros.TrimStart('0').Length : 1;
            default:
                return 1;
        }
    }

    private void Fill(StringBuilder text, in Digits number, NumberFormatInfo info)
    {
        int point = scientific ? integerPlaces : number.Point;
        int decimals = Math.Clamp(number.Count - point, leastDecimals, decimalPlaces);
        int[] groups = grouped ? info.NumberGroupSizes : [];

        // Places count from the point: 1 is the units, 0 the tenths. The first placeholder takes all the digits that have none.
        int nextDigit = Math.Max(Math.Max(point, leastIntegerDigits), 0), place = integerPlaces;
        bool pointShown = false, exponentShown = false;
        for (int at = 0; at < pattern.Length;)
        {
            ReadOnlySpan<char> token = pattern.Slice(at, TokenLength(pattern, at));
            at += token.Length;
            switch (token[0])
            {
                case '0' or '#' or '.':
                    int lastShown = token[0] == '.' ? place + 1 : place--;
                    for (; nextDigit >= lastShown && nextDigit > -decimals; nextDigit--)
                    {
                        text.Append(number[point - nextDigit]);
                        if (nextDigit > 1 && NumberFormatter.SplitsGroups(nextDigit - 1, groups)) text.Append(info.NumberGroupSeparator);
                    }
                    if (token[0] == '.' && !pointShown && decimals > 0) text.Append(info.NumberDecimalSeparator);
                    pointShown |= token[0] == '.';
                    break;
                case 'E' or 'e' when token.Length > 1 && !exponentShown:
                    int exponent = number.Count == 0 ? 0 : number.Point - point;
                    NumberFormatter.AppendExponent(text, token[0], exponent, Math.Min(token.Count('0'), 10), token[1] == '+', info);
                    exponentShown = true;
                    break;
                case '%' or PerMille:
                    text.Append(token[0] == '%' ? info.PercentSymbol : info.PerMilleSymbol);
                    break;
                case '\'' or '"':
                    text.Append(token[1..].TrimEnd(token[0]));
                    break;
                case '\\' or ',':
                    text.Append(token[1..]);
                    break;
                default:
                    text.Append(token);
                    break;
            }
        }
    }
}
