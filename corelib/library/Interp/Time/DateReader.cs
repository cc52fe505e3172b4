using System.Globalization;

namespace Interp;

/// <summary>Reads a date and time in any of the usual layouts.</summary>
internal ref struct DateReader(ReadOnlySpan<char> input, DateTimeFormatInfo info, DateFields fields)
{
    private readonly ReadOnlySpan<char> input = input;
    private TextCursor text = new(input);

    /// <summary>The date's numbers of one or two digits, whose meaning depends on what else there is.</summary>
    private readonly List<int> numbers = [];
    private bool yearLeads, monthNameLeads, isIso;

    /// <summary>Whether part of the date came since the time, so that a dash separates rather than starts an offset.</summary>
    private bool inDate;

    internal static DateFields Read(ReadOnlySpan<char> input, IFormatProvider provider, DateTimeStyles styles)
    {
        var fields = new DateFields(input.ToString(), styles);
        var reader = new DateReader(input, DateTimeFormatInfo.GetInstance(provider), fields);
        fields.IsWellFormed = reader.TakeAll() && reader.PlaceNumbers() && (fields.HasTime || fields.Month is not null);
        return fields;
    }

    private bool TakeAll()
    {
        for (text.SkipSpaces(); !text.AtEnd; text.SkipSpaces())
        {
            bool taken = text.Next switch
            {
                >= '0' and <= '9' => TakeNumber(),
                '+' => fields.TakeZone(ref text),
                '-' when fields.HasTime && !inDate => fields.TakeZone(ref text),
                '-' or '/' or '.' or ',' => text.Take(text.Next),
                _ => char.IsLetter(text.Next) ? TakeWord() : info.DateSeparator != "" && text.Take(info.DateSeparator),
            };
            if (!taken) return false;
        }
        return true;
    }

    private bool TakeNumber()
    {
        int length = text.DigitsAhead;
        text.TakeNumber(length, length, out int value);
        text.SkipSpaces();
        inDate = text.Next != ':' && !HalfOfDayFollows();
        if (!inDate) return TakeTime(value);
        if (length <= 2)
        {
            numbers.Add(value);
            return true;
        }
        yearLeads = numbers.Count == 0;
        return SetOnce(ref fields.Year, value);
    }

    private readonly bool HalfOfDayFollows()
    {
        TextCursor ahead = text;
        return ahead.TakeName([info.AMDesignator, info.PMDesignator], out _) && !char.IsLetter(ahead.Next);
    }

    private bool TakeTime(int hour)
    {
        if (!SetOnce(ref fields.Hour, hour)) return false;
        int minute = 0, second = 0, fraction = 0;
        bool taken = !text.Take(':') || (text.TakeNumber(1, 2, out minute) && (!text.Take(':') || (text.TakeNumber(1, 2, out second)
            && (!(text.Take('.') || (isIso && text.Take(','))) || text.TakeFraction(1, int.MaxValue, out fraction)))));
        (fields.Minute, fields.Second, fields.Fraction) = (minute, second, fraction);
        return taken && text.DigitsAhead == 0;
    }

    private bool TakeWord()
    {
        int length = 0;
        while (length < text.Rest.Length && char.IsLetter(text.Rest[length])) length++;
        ReadOnlySpan<char> word = text.Rest[..length];
        if (Find(word, ["Z", "GMT"]) >= 0) return fields.TakeZone(ref text);
        int start = input.Length - text.Rest.Length;
        text.Take(word);
        if (fields.Month is null) monthNameLeads = numbers.Count == 0;
        if (Math.Max(Find(word, info.Months), Find(word, info.ShortMonths)) is >= 0 and var month)
            return SetOnce(ref fields.Month, month + 1);
        if (Math.Max(Find(word, info.Days), Find(word, info.ShortDays)) is >= 0 and var weekday)
            return SetOnce(ref fields.Weekday, weekday);
        if (Find(word, [info.AMDesignator, info.PMDesignator]) is >= 0 and var half)
            return (fields.IsAfternoon = half == 1) is not null && fields.HasTime;
        if (word is "T" or "t") return isIso = !fields.HasTime && text.DigitsAhead > 0;
        fields.Complaint =
            $"The string '{input}' was not recognized as a valid DateTime. There is an unknown word starting at index '{start}'.";
        return false;
    }

    private readonly bool PlaceNumbers()
    {
        bool dayLeads = !yearLeads && info.ShortDatePattern.StartsWith('d');
        string order = (fields.Year is not null, fields.Month is not null, numbers.Count) switch
        {
            (false, false, 0) or (true, true, 0) => "",
            (true, false, 1) => "M",
            (false, true, 1) when numbers[0] > 31 || !monthNameLeads => "y",
            (_, true, 1) => "d",
            (false, true, 2) => numbers[0] > 31 ? "yd" : "dy",
            (_, false, 2) => dayLeads ? "dM" : "Md",
            (false, false, 3) => dayLeads ? "dMy" : "Mdy",
            _ => null,
        };
        for (int i = 0; i < order?.Length; i++)
        {
            if (order[i] == 'y') fields.Year = Gregorian.FullYear(numbers[i]);
            else if (order[i] == 'M') fields.Month = numbers[i];
            else fields.Day = numbers[i];
        }
        return order is not null;
    }

    private static int Find(ReadOnlySpan<char> word, string[] names)
    {
        var cursor = new TextCursor(word);
        return cursor.TakeName(names, out int index) && cursor.AtEnd ? index : -1;
    }

    private static bool SetOnce(ref int? field, int value) => field is null && (field = value) is not null;
}
