using System.Text;

namespace Interp;

/// <summary>Numbers below 1,000 as sums of Hebrew letters, which is how the Hebrew calendar's dates are written.</summary>
internal static class HebrewNumerals
{
    /// <summary>The thousands of a year, which are not written.</summary>
    internal const int OmittedYears = 5000;

    /// <summary>The units, the tens, and the hundreds up to 400.</summary>
    private const string Letters = "אבגדהוזחטיכלמנסעפצקרשת";

    /// <summary>Thousands are left out.</summary>
    internal static string Format(int number)
    {
        var text = new StringBuilder();
        number %= 1000;
        for (int place = Letters.Length - 1; place >= 0; place--)
        {
            // Fifteen and sixteen are written from nine, since from ten they would spell a name of God.
            for (int value = ValueAt(place); number >= value && !(value == 10 && number is 15 or 16); number -= value) text.Append(Letters[place]);
        }
        return (text.Length > 1 ? text.Insert(text.Length - 1, '"') : text.Append('\'')).ToString();
    }

    internal static bool Take(ref TextCursor text, out int number)
    {
        number = 0;
        foreach (char next in text.Rest[..Math.Min(text.Rest.Length, 6)])
        {
            if (Letters.IndexOf(next) is >= 0 and var place) number += ValueAt(place);
            else if (next != '"') break;
            if (number < 1000 && text.Take(Format(number))) return true;
        }
        return false;
    }

    private static int ValueAt(int place) => (place % 9 + 1) * (place < 9 ? 1 : place < 18 ? 10 : 100);
}
