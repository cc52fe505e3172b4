using System.Globalization;

namespace Interp;

/// <summary>The system's ICU, which knows all that we say of cultures. Its locales are named as in <c>de_DE@calendar=gregorian</c>.</summary>
internal static class Icu
{
    /// <summary>Whether the program has cultures, provided that ICU is installed. Asking costs little.</summary>
    internal static bool IsWanted => Wanted.Value;

    /// <summary>Whether the program has cultures. The first to ask loads ICU, so ask only when the answer matters.</summary>
    internal static bool IsOpen => Opened.Value;

    /// <summary>Null if ICU has no answer. The questions are in <c>runtime/src/natives/cultures.rs</c>.</summary>
    internal static string[] Ask(string question, string locale, string detail = "") => Natives.IcuAsk(question, locale, detail);

    /// <summary>Empty if ICU has no answer.</summary>
    internal static string Text(string question, string locale, string detail = "") => Ask(question, locale, detail) is [var text, ..] ? text : "";

    /// <summary>For what ICU can say of every locale.</summary>
    internal static string[] Demand(string question, string locale, string detail = "") =>
        Ask(question, locale, detail) ?? throw new InvalidOperationException($"ICU has no {question} for the locale '{locale}'.");

    internal static int Number(string answer) => int.Parse(answer, NumberFormatInfo.InvariantInfo);

    private static class Wanted
    {
        internal static readonly bool Value = Natives.CulturesAreWanted();
    }

    private static class Opened
    {
        internal static readonly bool Value = Natives.IcuOpen();
    }
}
