using System.Text;

namespace Interp;

internal static class Normalization
{
    /// <summary>Without cultures, .NET takes all text to be normalized already.</summary>
    internal static string Of(string strInput, NormalizationForm normalizationForm)
    {
        if (normalizationForm is not (NormalizationForm.FormC or NormalizationForm.FormD or NormalizationForm.FormKC or NormalizationForm.FormKD))
            Fail.Argument("Invalid or unsupported normalization form.", nameof(normalizationForm));
        if (!Icu.IsWanted || Ascii.IsValid(strInput) || !Icu.IsOpen) return strInput;
        for (int at = 0; at < strInput.Length; at++)
        {
            if (char.IsSurrogatePair(strInput, at)) at++;
            else if (char.IsSurrogate(strInput[at]) || strInput[at] == '\uFFFE')
                Fail.Argument($"The text is not valid Unicode at index {at}.", nameof(strInput));
        }
        bool isComposed = normalizationForm is NormalizationForm.FormC or NormalizationForm.FormKC;
        string normalized = Natives.IcuNormalize(strInput, isComposed, normalizationForm is NormalizationForm.FormKC or NormalizationForm.FormKD);
        return normalized == strInput ? strInput : normalized;
    }
}
