using System.Globalization;

namespace Interp;

/// <summary>A calendar that a culture can have. Some have one name for their era in every culture.</summary>
internal sealed class CalendarKind(string icuName, Func<Calendar> make, Predicate<Calendar> includes, string era = null, string shortEra = null)
{
    private const string HijriEra = "بعد الهجرة", ShortHijriEra = "هـ";

    internal static readonly CalendarKind Gregorian =
        new("gregorian", () => new GregorianCalendar(), it => it is GregorianCalendar { CalendarType: GregorianCalendarTypes.Localized });

    internal string IcuName => icuName;
    internal string Era => era;
    internal string ShortEra => shortEra ?? era;

    /// <summary>Null if .NET offers no such calendar.</summary>
    internal static CalendarKind OfIcuName(string name) => name switch
    {
        "gregorian" => Gregorian,
        "japanese" => new(name, () => new JapaneseCalendar(), it => it is JapaneseCalendar),
        "buddhist" => new(name, () => new ThaiBuddhistCalendar(), it => it is ThaiBuddhistCalendar, "พ.ศ."),
        "hebrew" => new(name, () => new HebrewCalendar(), it => it is HebrewCalendar, "C.E."),
        "dangi" => new(name, () => new KoreanCalendar(), it => it is KoreanCalendar, "단기"),
        "persian" => new(name, () => new PersianCalendar(), it => it is PersianCalendar),
        "islamic" => new(name, () => new HijriCalendar(), it => it is HijriCalendar, HijriEra, ShortHijriEra),
        "islamic-umalqura" => new(name, () => new UmAlQuraCalendar(), it => it is UmAlQuraCalendar, HijriEra, ShortHijriEra),
        "roc" => new(name, () => new TaiwanCalendar(), it => it is TaiwanCalendar, "中華民國", "民國"),
        _ => null,
    };

    internal Calendar Make() => make();
    internal bool Includes(Calendar calendar) => includes(calendar);
}
