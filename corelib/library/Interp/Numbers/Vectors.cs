using System.Globalization;
using System.Text;

namespace Interp;

/// <summary>What the vectors and matrices share, each being a struct of nothing but floats.</summary>
internal static class Vectors
{
    internal static ref float Part<T>(ref T vector, int index) where T : struct
    {
        if ((uint)index >= Unsafe.SizeOf<T>() / sizeof(float)) Fail.OutOfRange(nameof(index));
        return ref Unsafe.Add(ref Unsafe.As<T, float>(ref Elements.NotNull(ref vector)), index);
    }

    /// <summary>The rest of an array, which may not be empty.</summary>
    internal static Span<float> From(float[] array, int index)
    {
        if ((uint)index >= array.Length) Fail.OutOfRange(nameof(index));
        return array.AsSpan(index);
    }

    internal static string Format(ReadOnlySpan<float> parts, string format, IFormatProvider provider)
    {
        string separator = NumberFormatInfo.GetInstance(provider).NumberGroupSeparator + " ";
        var text = new StringBuilder();
        foreach (float part in parts) text.Append(text.Length == 0 ? "<" : separator).Append(part.ToString(format, provider));
        return text.Append('>').ToString();
    }
}
