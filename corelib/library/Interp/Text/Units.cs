namespace Interp;

/// <summary>Lets one method serve text in bytes and text in characters. T is one of those two types.</summary>
internal static class Units
{
    internal static int ValueOf<T>(T unit) => Intrinsics.Is<T, byte>() ? Unsafe.As<T, byte>(ref unit) : Unsafe.As<T, char>(ref unit);

    internal static T From<T>(int value)
    {
        (byte narrow, char wide) = ((byte)value, (char)value);
        return Intrinsics.Is<T, byte>() ? Unsafe.As<byte, T>(ref narrow) : Unsafe.As<char, T>(ref wide);
    }

    /// <summary>Pads the item that was just written after the text's length, and makes it part of the text if it still fits.</summary>
    internal static bool TryAlign<T>(Span<T> text, ref int length, int written, int alignment)
    {
        int width = Math.Max(alignment < 0 ? -alignment : alignment, written);
        if (width > text.Length - length) return false;
        Span<T> item = text.Slice(length, width);
        if (alignment > 0) item[..written].CopyTo(item[^written..]);
        (alignment > 0 ? item[..^written] : item[written..]).Fill(From<T>(' '));
        length += item.Length;
        return true;
    }
}
