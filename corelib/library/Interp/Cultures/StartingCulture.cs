using System.Globalization;

namespace Interp;

/// <summary>The culture that the environment or the host has chosen.</summary>
internal static class StartingCulture
{
    private static readonly CultureInfo found;
    private static readonly string unknownName;

    /// <summary>Whether ICU's own default locale, which comes from the environment, is one that the program may learn of.</summary>
    internal static readonly bool IsFromEnvironment;

    static StartingCulture()
    {
        string name = Natives.CultureAtStart(out bool isFromHost);
        IsFromEnvironment = name is not null && !isFromHost;
        if (IsFromEnvironment) name = NameOfPosixLocale(name);
        if (string.IsNullOrEmpty(name) || !Icu.IsOpen) return;
        if (CultureData.Find(name) is { } data) found = CultureInfo.Cached(data);
        else if (isFromHost) unknownName = name;
    }

    /// <summary>Null for the invariant culture.</summary>
    internal static CultureInfo Value => unknownName is null ? found : throw CultureInfo.NotFound("name", unknownName);

    /// <summary>Such a locale has the form <c>language_COUNTRY.encoding@variant</c>.</summary>
    private static string NameOfPosixLocale(string locale)
    {
        int end = 0;
        while (end < locale.Length && locale[end] is not ('.' or '@')) end++;
        string name = locale[..end];
        if (name is "" or "C" or "POSIX" or "en_US_POSIX") return null;
        return locale.IndexOf('@') is >= 0 and var at ? $"{name.Replace('_', '-')}-{locale[(at + 1)..]}" : name.Replace('_', '-');
    }
}
