using System.Text;

namespace System;

public static class StringNormalizationExtensions
{
    public static bool IsNormalized(this string strInput) => IsNormalized(strInput, NormalizationForm.FormC);
    public static string Normalize(this string strInput) => Normalize(strInput, NormalizationForm.FormC);

    public static bool IsNormalized(this string strInput, NormalizationForm normalizationForm) =>
        Normalize(strInput, normalizationForm) == strInput;

    public static string Normalize(this string strInput, NormalizationForm normalizationForm)
    {
        ArgumentNullException.ThrowIfNull(strInput);
        return strInput.Normalize(normalizationForm);
    }

    public static bool IsNormalized(this ReadOnlySpan<char> source, NormalizationForm normalizationForm = NormalizationForm.FormC) =>
        source.ToString().IsNormalized(normalizationForm);

    public static int GetNormalizedLength(this ReadOnlySpan<char> source, NormalizationForm normalizationForm = NormalizationForm.FormC) =>
        source.ToString().Normalize(normalizationForm).Length;

    public static bool TryNormalize(
        this ReadOnlySpan<char> source, Span<char> destination, out int charsWritten,
        NormalizationForm normalizationForm = NormalizationForm.FormC)
    {
        string normalized = source.ToString().Normalize(normalizationForm);
        if (source.Overlaps(destination)) Fail.Argument("The source and the destination overlap.", nameof(destination));
        return Chars.TryCopy(normalized, destination, out charsWritten);
    }
}
