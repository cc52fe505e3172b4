namespace Interp;

/// <summary>The replacement text that a fallback buffer hands out, a character at a time.</summary>
internal struct Replay
{
    private string text;

    /// <summary>Passes the length once the end has been asked for, after which there is no stepping back.</summary>
    private int taken;

    internal readonly int Remaining => Math.Max((text?.Length ?? 0) - taken, 0);

    internal bool Start(string replacement)
    {
        if (Remaining > 0) Fail.Argument("Recursive fallback not allowed.", "chars");
        (text, taken) = (replacement, 0);
        return text.Length > 0;
    }

    internal char Next() => text is not null && ++taken <= text.Length ? text[taken - 1] : '\0';
    internal bool StepBack() => taken > 0 && taken <= text.Length && --taken >= 0;

    internal static string Checked(string replacement)
    {
        for (int at = 0; at < Chars.Of(replacement).Length; at++)
        {
            if (char.IsSurrogatePair(replacement, at)) at++;
            else if (char.IsSurrogate(replacement[at])) Fail.Argument("String contains invalid Unicode code points.", nameof(replacement));
        }
        return replacement;
    }
}
