using System.Globalization;

namespace Interp;

/// <summary>Reads a date and a time, in either order, and in any of the usual layouts. Commas and stops count as spaces.</summary>
internal ref struct DateReader(ReadOnlySpan<char> input, DateTimeFormatInfo info, DateFields fields)
{
    private const int MostDigits = 8;
    private const char RightToLeftMark = '\u200F';

    private readonly ReadOnlySpan<char> input = input;
    private TextCursor text = new(input);

    /// <summary>The parts of the date so far: 'y' for a year of over two digits, 'M' for a month's name, 'n' for another number.</summary>
    private string shape = "";
    private int first, second, third, numbers;

    /// <summary>Whether nothing can be added to the date, as when it was written with Japanese suffixes.</summary>
    private bool isDateDone;

    /// <summary>Whether a dash or a slash promises another part of the date.</summary>
    private bool expectsPart;
    private bool hasSeparator;

    internal static DateFields Read(ReadOnlySpan<char> input, IFormatProvider provider, DateTimeStyles styles)
    {
        var fields = new DateFields(input.ToString(), styles);
        ReadOnlySpan<char> content = input.TrimEnd('\0');
        if (content.Trim() is ['#', .. var inner, '#']) content = inner;
        var info = DateTimeFormatInfo.GetInstance(provider);
        fields.Calendar = info.OtherCalendar;
        var reader = new DateReader(content, info, fields);
        fields.IsWellFormed = reader.TakeAll() && reader.PlaceNumbers() && (fields.HasTime || reader.isDateDone || reader.shape != "");
        return fields;
    }

    private bool TakeAll()
    {
        for (SkipPunctuation(); !text.AtEnd; SkipPunctuation())
        {
            bool taken = text.Next switch
            {
                >= '0' and <= '9' => TakeNumber(),
                '+' or '-' => TakeOffset(),
                _ => TakeWord(),
            };
            if (!taken) return false;
        }
        return !expectsPart;
    }

    private void SkipPunctuation()
    {
        while (char.IsWhiteSpace(text.Next) || text.Next is ',' or '.') text.Take(text.Next);
    }

    private bool TakeNumber()
    {
        int length = text.DigitsAhead;
        if (length > MostDigits) return false;
        if (info.Data.HasNumberedMonths && TakeMonthName(info, out int month)) return AddMonth(month + 1);
        bool isDottedTime = info.TimeSeparator == info.DateSeparator && TimeComesNext();
        if (isDottedTime && fields.HasTime) return false;
        text.TakeNumber(length, length, out int value);
        text.SkipSpaces();
        if (SuffixAhead(info.Data.DateSuffixes) is >= 0 and var place) return TakeSuffixedDate(value, length, place);
        if (length > 2) return AddYear(value);

        bool mayStartTime = shape.Length is 0 or 3 && !fields.HasTime;
        if (SuffixAhead(info.Data.TimeSuffixes) >= 0) return mayStartTime && TakeSuffixedTime(value);
        if (HalfOfDayFollows() && (mayStartTime || (shape == "nn" && hasSeparator)))
        {
            isDateDone = shape != "";
            return SetOnce(ref fields.Hour, value);
        }
        if (TakeTimeSeparator(isDottedTime && mayStartTime)) return mayStartTime && TakeTime(value);
        if (HalfOfDayFollows() && shape is "n" or "nn" or "y" or "M") return false;
        return AddNumber(value);
    }

    /// <summary>Where dates and times have one separator, two or three short numbers are a time.</summary>
    private readonly bool TimeComesNext()
    {
        TextCursor ahead = text;
        int count = 0;
        while (ahead.DigitsAhead is 1 or 2 && ahead.TakeNumber(1, 2, out _) && ++count < 3 && ahead.Take(info.TimeSeparator)) { }
        return count >= 2 && ahead.DigitsAhead == 0;
    }

    private readonly int SuffixAhead(string[] suffixes)
    {
        for (int place = 0; place < suffixes.Length && char.IsLetter(text.Next); place++)
        {
            TextCursor ahead = text;
            if (!ahead.Rest.StartsWith(suffixes[place]) || !ahead.Take(suffixes[place])) continue;

            // A suffix in Latin letters must be a whole word.
            if (!char.IsAsciiLetter(text.Next) || !char.IsLetter(ahead.Next)) return place;
        }
        return -1;
    }

    private bool AddMonth(int month)
    {
        fields.HasMonthName = true;
        return AddPart('M') && SetOnce(ref fields.Month, month) && EndPart();
    }

    private bool AddYear(int year) => AddPart('y') && SetOnce(ref fields.Year, year) && EndPart();

    private bool AddNumber(int value)
    {
        if (numbers == 0) first = value;
        else if (numbers == 1) second = value;
        else third = value;
        numbers++;
        return AddPart('n') && EndPart();
    }

    private bool AddPart(char kind)
    {
        shape += kind;
        return shape.Length <= 3 && !isDateDone;
    }

    /// <summary>Takes what follows a part of the date. After the last part, a dash starts an offset instead.</summary>
    private bool EndPart()
    {
        text.SkipSpaces();
        while (info.DateSeparator.Contains(RightToLeftMark) && text.Take(RightToLeftMark)) { }
        expectsPart = shape.Length < 3 && (text.Take('-') || text.Take('/') || TakeCustom(info.DateSeparator));
        hasSeparator |= expectsPart;
        return shape != "ynn" || fields.HasTime || !(text.Next is 'T' or 't') || char.IsLetter(text.After) || TakeIsoTime();
    }

    private bool TakeCustom(string separator) => separator is not ("" or "." or ",") && text.Take(separator);

    private bool TakeTimeSeparator(bool isInTime)
    {
        text.SkipSpaces();
        bool isDistinct = isInTime || info.TimeSeparator != info.DateSeparator;
        return text.Take(':') || (info.TimeSeparator != "" && isDistinct && text.Take(info.TimeSeparator));
    }

    private readonly bool HalfOfDayFollows()
    {
        TextCursor ahead = text;
        return ahead.TakeName([info.AMDesignator, info.PMDesignator, "AM", "PM"], out _) && !char.IsLetterOrDigit(ahead.Next);
    }

    private bool TakeTime(int hour)
    {
        fields.Hour = hour;
        if (!TakeTimeField(ref fields.Minute)) return false;
        if (!TakeTimeSeparator(isInTime: true)) return true;
        return TakeTimeField(ref fields.Second) && TakeFraction();
    }

    private bool TakeTimeField(ref int? field)
    {
        SkipPunctuation();
        return text.TakeNumber(1, 2, out int value) && text.DigitsAhead == 0 && SetOnce(ref field, value);
    }

    private bool TakeFraction()
    {
        if (text.Next is not ('.' or ',') || !char.IsAsciiDigit(text.After)) return true;
        return text.Take(text.Next) && text.TakeFraction(1, int.MaxValue, out int ticks) && SetOnce(ref fields.Fraction, ticks);
    }

    /// <summary>After a "T" the rules are strict, and the text must end.</summary>
    private bool TakeIsoTime()
    {
        (fields.IsIso, fields.Calendar) = (text.Take("T"), null);
        if (fields.Offset is not null || !TakeIsoField(ref fields.Hour) || !text.Take(':') || !TakeIsoField(ref fields.Minute)) return false;
        if (text.Take(':') && !(TakeIsoField(ref fields.Second) && TakeFraction())) return false;
        text.SkipSpaces();
        if (text.Take("Z")) fields.SetUtc();
        else if (text.Next is '+' or '-' && !TakeOffset()) return false;
        text.SkipSpaces();
        return text.AtEnd;
    }

    private bool TakeIsoField(ref int? field)
    {
        text.SkipSpaces();
        if (!text.TakeNumber(2, 2, out int value)) return false;
        text.SkipSpaces();
        return SetOnce(ref field, value);
    }

    private bool TakeOffset()
    {
        bool isBehind = !text.Take('+') && text.Take('-');
        int length = text.DigitsAhead, minutes = 0;
        if (fields.Offset is not null || length > 4 || !text.TakeNumber(1, length > 2 ? length - 2 : 2, out int hours)) return false;
        if ((length > 2 || text.Take(':')) && !(text.TakeNumber(1, 2, out minutes) && text.DigitsAhead == 0)) return false;
        return fields.SetOffset(isBehind, hours, minutes);
    }

    private bool TakeSuffixedDate(int value, int length, int place)
    {
        if (shape != "" || isDateDone) return false;
        isDateDone = true;
        for (string[] suffixes = info.Data.DateSuffixes; text.Take(suffixes[place]); place++)
        {
            if (place == 0) fields.Year = length > 2 ? value : info.Calendar.ToFourDigitYear(value);
            else if (place == 1) fields.Month = value;
            else fields.Day = value;
            if (place == 2 || !TryTakeSuffixed(suffixes[place + 1], out value)) break;
        }
        return !char.IsLetter(text.Next);
    }

    private bool TakeSuffixedTime(int hour)
    {
        string[] suffixes = info.Data.TimeSuffixes;
        fields.Hour = hour;
        if (!text.Take(suffixes[0])) return false;
        if (TryTakeSuffixed(suffixes[1], out int minute) && text.Take(suffixes[1])) fields.Minute = minute;
        else if (info.Data.HasWordsInTimes) TakeTimeField(ref fields.Minute);
        if (TryTakeSuffixed(suffixes[2], out int seconds) && text.Take(suffixes[2])) fields.Second = seconds;
        return !char.IsLetter(text.Next);
    }

    /// <summary>Takes a number only if it has the suffix, which it leaves.</summary>
    private bool TryTakeSuffixed(string suffix, out int value)
    {
        TextCursor ahead = text;
        ahead.SkipSpaces();
        if (!ahead.TakeNumber(1, 2, out value)) return false;
        ahead.SkipSpaces();
        if (!ahead.Rest.StartsWith(suffix)) return false;
        text = ahead;
        return true;
    }

    private bool TakeMonthName(DateTimeFormatInfo names, out int month)
    {
        TextCursor ahead = text;
        return ahead.TakeName([names.LeapYearMonths, names.Months, names.ShortMonths, names.GenitiveMonths, names.ShortGenitiveMonths], out month)
            && EndWord(ahead);
    }

    private bool TakeWord()
    {
        // A month's name may start with a word like "am".
        TextCursor start = text;
        if (TakeMonthName(info, out int month))
        {
            if (start.Rest[..^text.Rest.Length].Contains(' ') || !(this with { text = start }).HalfOfDayFollows()) return AddMonth(month + 1);
            text = start;
        }
        if (TakeName([info.AMDesignator, info.PMDesignator, "AM", "PM"], out int half))
        {
            if (fields.IsAfternoon is not null) return false;
            fields.IsAfternoon = half % 2 == 1;
            return true;
        }

        // English will do in every culture.
        DateTimeFormatInfo english = DateTimeFormatInfo.InvariantInfo;
        if (TakeDayName(info, out int weekday)) return SetOnce(ref fields.Weekday, weekday);
        if (info != english && TakeMonthName(english, out month)) return AddMonth(month + 1);
        if (info != english && TakeDayName(english, out weekday)) return SetOnce(ref fields.Weekday, weekday);
        if (TakeName(["Z", "GMT"], out _)) return fields.Offset is null && (shape.Length != 2 || isDateDone) && fields.SetUtc();
        if (fields.Calendar is HebrewCalendar && HebrewNumerals.Take(ref text, out int number))
            return number < 100 ? AddNumber(number) : AddYear(number + HebrewNumerals.OmittedYears);
        TextCursor ahead = text;
        if (info.TakeEra(ref ahead, out int era) && !char.IsLetter(ahead.Next))
        {
            text = ahead;
            fields.Era = era;
            return true;
        }
        if (TakeName(info.Data.FillerWords, out _)) return true;
        if (char.IsLetter(text.Next))
        {
            fields.Complaint = $"The string '{input}' was not recognized as a valid DateTime. "
                + $"There is an unknown word starting at index '{input.Length - text.Rest.Length}'.";
        }
        return false;
    }

    private bool TakeDayName(DateTimeFormatInfo names, out int weekday)
    {
        TextCursor ahead = text;
        return ahead.TakeName([names.Days, names.ShortDays], out weekday) && EndWord(ahead);
    }

    private bool TakeName(string[] names, out int index)
    {
        TextCursor ahead = text;
        return ahead.TakeName(names, out index) && EndWord(ahead);
    }

    /// <summary>Moves on to there if a word ends there, or has only one of the culture's endings left.</summary>
    private bool EndWord(TextCursor ahead)
    {
        if (char.IsLetter(ahead.Next)) ahead.TakeName(info.Data.MonthEndings, out _);
        if (char.IsLetter(ahead.Next)) return false;
        text = ahead;
        return true;
    }

    private readonly bool PlaceNumbers()
    {
        if (shape == "ynn" && fields.IsIso) return Place("Md");
        string usual = Order(info.ShortDatePattern);
        return shape switch
        {
            "" or "yM" or "My" => true,
            "nn" => Place(Order(info.MonthDayPattern)),
            "nnn" => Place(usual),
            "ny" or "yn" => Place("M"),
            "ynn" => Place(usual == "ydM" ? "dM" : "Md"),
            "nyn" => Place("Md"),
            "nny" => Place(usual.Replace("y", "")),
            "Mn" => Place(Order(info.MonthDayPattern) == "dM" && Order(info.YearMonthPattern) == "My" ? "y" : "d"),
            "nM" => Place(Order(info.MonthDayPattern) == "Md" && Order(info.YearMonthPattern) == "yM" ? "y" : "d"),
            "Mnn" or "nMn" or "nnM" => usual[0] == 'y' ? Place("yd") || Place("dy") : Place("dy") || Place("yd"),
            _ => shape.Length == 3 && Place("d"),
        };
    }

    /// <summary>Gives each number the meaning of its letter, and returns whether that makes a date.</summary>
    private readonly bool Place(string order)
    {
        if (order.Length != numbers) return false;
        for (int i = 0; i < order.Length; i++)
        {
            int number = i == 0 ? first : i == 1 ? second : third;
            if (order[i] == 'y') fields.Year = info.Calendar.ToFourDigitYear(number);
            else if (order[i] == 'M') fields.Month = number;
            else fields.Day = number;
        }
        const int AnyLeapYear = 2000;
        return fields.TryMakeDate(fields.Year ?? fields.Calendar?.GetYear(DateTime.Today) ?? AnyLeapYear, out _);
    }

    /// <summary>The letters for year, month and day, as a format orders them.</summary>
    private static string Order(string format)
    {
        string order = "";
        for (var pattern = new TimePattern(format); pattern.MoveNext();)
        {
            if (pattern.Letter is 'y' or 'M' || (pattern.Letter == 'd' && pattern.Count <= 2)) order += pattern.Letter;
        }
        return order;
    }

    private static bool SetOnce(ref int? field, int value) => field is null && (field = value) is not null;
}
