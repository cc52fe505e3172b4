using System.Globalization;

namespace Interp;

/// <summary>Turns what ICU says of a locale's numbers into a <see cref="NumberFormatInfo"/>.</summary>
internal static class NumberData
{
    /// <summary>The places in ICU's list of symbols. The digits from one to nine follow one another.</summary>
    private const int Point = 0, Grouping = 1, Percent = 3, Zero = 4, Minus = 6, Plus = 7, Currency = 8, CurrencyCode = 9,
        MoneyPoint = 10, PerMille = 12, Infinity = 14, NotANumber = 15, MoneyGrouping = 17, One = 18;

    internal static string CurrencyCodeOf(CultureData culture) => Symbols(culture)[CurrencyCode];

    /// <summary>A mark that cannot be taken for part of a number.</summary>
    internal static string ListSeparatorOf(CultureData culture)
    {
        string[] symbols = Symbols(culture);
        return symbols[Point] == "." && symbols[Grouping] == "," ? "," : ";";
    }

    internal static NumberFormatInfo Fetch(CultureData culture)
    {
        string[] symbols = Symbols(culture);
        Layout number = new("decimal", culture), money = new("currency", culture), percent = new("percent", culture);
        var info = new NumberFormatInfo
        {
            NegativeSign = symbols[Minus],
            PositiveSign = symbols[Plus],
            NaNSymbol = symbols[NotANumber],
            PositiveInfinitySymbol = symbols[Infinity],
            NegativeInfinitySymbol = symbols[Minus] + symbols[Infinity],
            CurrencySymbol = symbols[Currency],
            PercentSymbol = symbols[Percent],
            PerMilleSymbol = symbols[PerMille],

            NumberDecimalSeparator = symbols[Point],
            NumberGroupSeparator = symbols[Grouping],
            NumberGroupSizes = number.GroupSizes,
            NumberDecimalDigits = number.Decimals,
            NumberNegativePattern = PlaceOf(number.Negative, NumberFormatter.NumberNegative, 1),

            CurrencyDecimalSeparator = symbols[MoneyPoint],
            CurrencyGroupSeparator = symbols[MoneyGrouping],
            CurrencyGroupSizes = money.GroupSizes,
            CurrencyDecimalDigits = money.Decimals,
            CurrencyNegativePattern = PlaceOf(money.Negative, NumberFormatter.CurrencyNegative, 0),
            CurrencyPositivePattern = PlaceOf(money.Positive, NumberFormatter.CurrencyPositive, 0),

            PercentDecimalSeparator = symbols[Point],
            PercentGroupSeparator = symbols[Grouping],
            PercentGroupSizes = number.GroupSizes,
            PercentDecimalDigits = number.Decimals,
            PercentNegativePattern = PlaceOf(percent.Negative, NumberFormatter.PercentNegative, 0),
            PercentPositivePattern = PlaceOf(percent.Positive, NumberFormatter.PercentPositive, 0),
        };
        info.SetNativeDigits([symbols[Zero], .. symbols.AsSpan(One, 9)]);
        return NumberFormatInfo.ReadOnly(info);
    }

    private static string[] Symbols(CultureData culture) => Icu.Demand("number symbols", culture.FormatLocale);

    private static int PlaceOf(string layout, string layouts, int otherwise) =>
        Array.IndexOf(layouts.Split('|'), layout) is >= 0 and var place ? place : otherwise;

    /// <summary>One of ICU's styles of number, with its pattern spelt as <see cref="NumberFormatter"/> does.</summary>
    private readonly struct Layout
    {
        internal readonly string Positive, Negative;
        internal readonly int Decimals;
        internal readonly int[] GroupSizes;

        internal Layout(string style, CultureData culture)
        {
            string[] answer = Icu.Demand(style + " layout", culture.FormatLocale), patterns = answer[0].Split(';');
            Positive = Simplified(patterns[0]);
            Negative = patterns is [_, var negative] ? Simplified(negative) : "-" + Positive;
            Decimals = Icu.Number(answer[1]);
            int first = Math.Max(Icu.Number(answer[2]), 0), others = Icu.Number(answer[3]);
            GroupSizes = others > 0 ? [first, others] : [first];
        }

        private static string Simplified(string pattern)
        {
            string layout = "";
            foreach (char next in pattern)
            {
                char part = next switch
                {
                    '#' or '0' or ',' or '.' => 'n',
                    '¤' or '%' => '$',
                    ' ' or '\u00A0' => ' ',
                    '-' or '(' or ')' => next,
                    _ => '\0',
                };
                if (part != '\0' && !layout.Contains(part)) layout += part;
            }
            return layout;
        }
    }
}
