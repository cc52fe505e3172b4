namespace Interp;

/// <summary>
/// Converts between dates and day numbers, which count from 1 January of the year 1. The arithmetic starts each year in March,
/// which puts the leap day last and makes the months' lengths follow a pattern of 153 days in every five.
/// </summary>
internal static class Gregorian
{
    internal const int LastDay = 3_652_058;

    private const int MarchToJanuary = 306, DaysIn400Years = 146_097, DaysIn4Years = 1461;

    internal static bool IsDate(int year, int month, int day) =>
        year is >= 1 and <= 9999 && month is >= 1 and <= 12 && day >= 1 && day <= DateTime.DaysInMonth(year, month);

    internal static int DayNumber(int year, int month, int day)
    {
        (year, month) = month < 3 ? (year - 1, month + 9) : (year, month - 3);
        return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 1 - MarchToJanuary;
    }

    internal static (int Year, int Month, int Day) Split(int dayNumber)
    {
        // Unsigned divisions are the quicker.
        (uint century, uint quarterDays) = Math.DivRem(4 * (uint)(dayNumber + MarchToJanuary) + 3, (uint)DaysIn400Years);
        (uint year, quarterDays) = Math.DivRem(quarterDays | 3, (uint)DaysIn4Years);
        (uint month, uint fifthDays) = Math.DivRem(quarterDays / 4 * 5 + 2, 153u);
        uint carry = month / 10;
        return ((int)(century * 100 + year + carry), (int)(month + 3 - 12 * carry), (int)(fifthDays / 5 + 1));
    }
}
