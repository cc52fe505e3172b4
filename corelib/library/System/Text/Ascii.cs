using System.Buffers;
using System.Runtime.InteropServices;

namespace System.Text;

public static class Ascii
{
    private const char NoLetter = '\x80';

    public static bool IsValid(byte value) => value < 0x80;
    public static bool IsValid(ReadOnlySpan<byte> value) => AllValid(value);
    public static bool IsValid(char value) => value < 0x80;
    public static bool IsValid(ReadOnlySpan<char> value) => AllValid(value);

    public static bool Equals(ReadOnlySpan<byte> left, ReadOnlySpan<byte> right) => Same(left, right, ignoreCase: false);
    public static bool Equals(ReadOnlySpan<byte> left, ReadOnlySpan<char> right) => Same(left, right, ignoreCase: false);
    public static bool Equals(ReadOnlySpan<char> left, ReadOnlySpan<byte> right) => Same(left, right, ignoreCase: false);
    public static bool Equals(ReadOnlySpan<char> left, ReadOnlySpan<char> right) => Same(left, right, ignoreCase: false);
    public static bool EqualsIgnoreCase(ReadOnlySpan<byte> left, ReadOnlySpan<byte> right) => Same(left, right, ignoreCase: true);
    public static bool EqualsIgnoreCase(ReadOnlySpan<byte> left, ReadOnlySpan<char> right) => Same(left, right, ignoreCase: true);
    public static bool EqualsIgnoreCase(ReadOnlySpan<char> left, ReadOnlySpan<byte> right) => Same(left, right, ignoreCase: true);
    public static bool EqualsIgnoreCase(ReadOnlySpan<char> left, ReadOnlySpan<char> right) => Same(left, right, ignoreCase: true);

    public static OperationStatus ToUpper(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        ChangeCase(source, destination, 'a', out bytesWritten);
    public static OperationStatus ToUpper(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        ChangeCase(source, destination, 'a', out charsWritten);
    public static OperationStatus ToUpper(ReadOnlySpan<char> source, Span<byte> destination, out int bytesWritten) =>
        ChangeCase(source, destination, 'a', out bytesWritten);
    public static OperationStatus ToUpper(ReadOnlySpan<char> source, Span<char> destination, out int charsWritten) =>
        ChangeCase(source, destination, 'a', out charsWritten);
    public static OperationStatus ToUpperInPlace(Span<byte> value, out int bytesWritten) => Copy<byte, byte>(value, value, 'a', out bytesWritten);
    public static OperationStatus ToUpperInPlace(Span<char> value, out int charsWritten) => Copy<char, char>(value, value, 'a', out charsWritten);

    public static OperationStatus ToLower(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        ChangeCase(source, destination, 'A', out bytesWritten);
    public static OperationStatus ToLower(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        ChangeCase(source, destination, 'A', out charsWritten);
    public static OperationStatus ToLower(ReadOnlySpan<char> source, Span<byte> destination, out int bytesWritten) =>
        ChangeCase(source, destination, 'A', out bytesWritten);
    public static OperationStatus ToLower(ReadOnlySpan<char> source, Span<char> destination, out int charsWritten) =>
        ChangeCase(source, destination, 'A', out charsWritten);
    public static OperationStatus ToLowerInPlace(Span<byte> value, out int bytesWritten) => Copy<byte, byte>(value, value, 'A', out bytesWritten);
    public static OperationStatus ToLowerInPlace(Span<char> value, out int charsWritten) => Copy<char, char>(value, value, 'A', out charsWritten);

    public static OperationStatus ToUtf16(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        Copy(source, destination, NoLetter, out charsWritten);
    public static OperationStatus FromUtf16(ReadOnlySpan<char> source, Span<byte> destination, out int bytesWritten) =>
        Copy(source, destination, NoLetter, out bytesWritten);

    public static Range Trim(ReadOnlySpan<byte> value) => Trimmed(value, atStart: true, atEnd: true);
    public static Range Trim(ReadOnlySpan<char> value) => Trimmed(value, atStart: true, atEnd: true);
    public static Range TrimStart(ReadOnlySpan<byte> value) => Trimmed(value, atStart: true, atEnd: false);
    public static Range TrimStart(ReadOnlySpan<char> value) => Trimmed(value, atStart: true, atEnd: false);
    public static Range TrimEnd(ReadOnlySpan<byte> value) => Trimmed(value, atStart: false, atEnd: true);
    public static Range TrimEnd(ReadOnlySpan<char> value) => Trimmed(value, atStart: false, atEnd: true);

    private static bool AllValid<T>(ReadOnlySpan<T> text)
    {
        foreach (T unit in text[Runs.LeadingAscii(text)..])
        {
            if (Units.ValueOf(unit) >= 0x80) return false;
        }
        return true;
    }

    private static bool Same<TLeft, TRight>(ReadOnlySpan<TLeft> left, ReadOnlySpan<TRight> right, bool ignoreCase)
    {
        if (left.Length != right.Length) return false;
        for (int i = 0; i < left.Length; i++)
        {
            (char a, char b) = ((char)Units.ValueOf(left[i]), (char)Units.ValueOf(right[i]));
            if (a >= 0x80 || (ignoreCase ? Chars.AsciiUpper(a) != Chars.AsciiUpper(b) : a != b)) return false;
        }
        return true;
    }

    private static OperationStatus ChangeCase<TFrom, TTo>(ReadOnlySpan<TFrom> source, Span<TTo> destination, char first, out int written)
        where TFrom : struct where TTo : struct
    {
        Elements.RequireApart(MemoryMarshal.AsBytes(source), MemoryMarshal.AsBytes(destination));
        return Copy(source, destination, first, out written);
    }

    /// <summary>The 26 letters from <paramref name="first"/> on change their case.</summary>
    private static OperationStatus Copy<TFrom, TTo>(ReadOnlySpan<TFrom> source, Span<TTo> destination, char first, out int written)
    {
        for (written = first == NoLetter ? Runs.CopyAscii(source, destination) : 0; written < source.Length; written++)
        {
            if (written == destination.Length) return OperationStatus.DestinationTooSmall;
            int unit = Units.ValueOf(source[written]);
            if (unit >= 0x80) return OperationStatus.InvalidData;
            destination[written] = Units.From<TTo>((uint)(unit - first) < 26 ? unit ^ 0x20 : unit);
        }
        return OperationStatus.Done;
    }

    private static Range Trimmed<T>(ReadOnlySpan<T> text, bool atStart, bool atEnd)
    {
        int start = 0, end = text.Length;
        while (atStart && start < end && IsSpace(text[start])) start++;
        while (atEnd && start < end && IsSpace(text[end - 1])) end--;
        return start..end;

        static bool IsSpace(T unit) => Units.ValueOf(unit) is ' ' or (>= '\t' and <= '\r');
    }
}
