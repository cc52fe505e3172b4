namespace Interp;

/// <summary>Asks the runtime's Unicode tables, and remembers the latest answers, since a text uses few characters many times.</summary>
internal static class UnicodeAnswers
{
    private const int Places = 512;

    /// <summary>A code point's last bits give its place, which holds the code point above one more than its answer.</summary>
    private static long[] categories, uppers, lowers;

    internal static int Category(int codePoint) =>
        Recall(categories, codePoint) is > 0 and var known ? known - 1 : Keep(ref categories, codePoint, Natives.UnicodeCategoryOf(codePoint));

    internal static int Upper(int codePoint) =>
        Recall(uppers, codePoint) is > 0 and var known ? known - 1 : Keep(ref uppers, codePoint, Natives.ToUpper(codePoint));

    internal static int Lower(int codePoint) =>
        Recall(lowers, codePoint) is > 0 and var known ? known - 1 : Keep(ref lowers, codePoint, Natives.ToLower(codePoint));

    /// <summary>One more than the answer, or zero if there is none.</summary>
    private static int Recall(long[] answers, int codePoint)
    {
        long entry = answers is null ? 0 : answers[codePoint & (Places - 1)];
        return entry >> 32 == codePoint ? (int)entry : 0;
    }

    private static int Keep(ref long[] answers, int codePoint, int answer)
    {
        (answers ??= new long[Places])[codePoint & (Places - 1)] = (long)codePoint << 32 | (uint)(answer + 1);
        return answer;
    }
}
