using System.Runtime.InteropServices;
using System.Text;

namespace Interp;

[Flags]
internal enum Coding
{
    Whole = 0,
    OnlyCounts = 1,

    /// <summary>The start of a character at the end of the input is left, to be joined to what follows.</summary>
    MoreFollows = 2,
}

/// <summary>A built-in encoding. Subclasses convert one code point; this class runs them over text and applies the fallbacks.</summary>
internal abstract class Codec(int codePage, int unitSize, int mostBytesPerChar)
{
    /// <summary>What <see cref="Read"/> gives for bytes that encode nothing, and for bytes that end too soon.</summary>
    protected const int Invalid = -1, Incomplete = -2;

    /// <summary>The encoding that strings have in memory.</summary>
    private const int LittleEndianUtf16 = 1200;

    internal int CodePage => codePage;
    internal int UnitSize => unitSize;
    internal int MostBytesPerChar => mostBytesPerChar;

    /// <summary>Returns the number of bytes written, or zero if the code point has no encoding.</summary>
    internal abstract int Write(int codePoint, Span<byte> into);

    /// <summary>Returns the first code point, <see cref="Invalid"/> or <see cref="Incomplete"/>, and how many bytes that covers.</summary>
    protected abstract int Read(ReadOnlySpan<byte> bytes, out int length);

    /// <summary>Returns the size of the result. Unless it only counts, it stops at the first character that does not fit.</summary>
    internal int Encode(ReadOnlySpan<char> chars, Span<byte> into, EncoderFallback fallback, Coding mode, out int used, int origin = 0)
    {
        bool writes = (mode & Coding.OnlyCounts) == 0;
        Span<byte> encoded = stackalloc byte[4];
        EncoderFallbackBuffer buffer = null;
        int size = unitSize == 1 && !(writes && into.IsEmpty) ? NarrowAscii(chars, into) : 0, at = size;
        if (codePage == LittleEndianUtf16)
        {
            at = CountBeforeSurrogate(writes ? chars[..Math.Min(chars.Length, into.Length / 2)] : chars);
            size = checked(2 * at);
            if (writes) MemoryMarshal.AsBytes(chars[..at]).CopyTo(into);
        }
        for (int plainBelow = unitSize == 1 ? 0x80 : 0; at < chars.Length; at++)
        {
            int codePoint = chars[at];
            if (codePoint < plainBelow)
            {
                if (size < into.Length) into[size] = (byte)codePoint;
                else if (writes) break;
                size++;
                continue;
            }
            if (at + 1 == chars.Length && (mode & Coding.MoreFollows) != 0 && char.IsHighSurrogate(chars[at])) break;
            bool isPair = at + 1 < chars.Length && char.IsSurrogatePair(chars[at], chars[at + 1]);
            if (isPair) codePoint = char.ConvertToUtf32(chars[at], chars[at + 1]);
            int length = !isPair && char.IsSurrogate(chars[at]) ? 0 : Write(codePoint, encoded);
            scoped ReadOnlySpan<byte> bytes = length > 0 ? encoded[..length] : Substitute(codePoint, origin + at, fallback, ref buffer);
            if (writes && bytes.Length > into.Length - size) break;
            for (int i = 0; writes && i < bytes.Length; i++) into[size + i] = bytes[i];
            size = checked(size + bytes.Length);
            if (isPair) at++;
        }
        used = at;
        return size;
    }

    /// <summary>The reverse of <see cref="Encode"/>. In both, a fallback is told places that count from the origin.</summary>
    internal int Decode(ReadOnlySpan<byte> bytes, Span<char> into, DecoderFallback fallback, Coding mode, out int used, int origin = 0)
    {
        bool writes = (mode & Coding.OnlyCounts) == 0;
        DecoderFallbackBuffer buffer = null;
        int size = unitSize == 1 && !(writes && into.IsEmpty) ? WidenAscii(bytes, into) : 0, at = size;
        if (codePage == LittleEndianUtf16)
        {
            ReadOnlySpan<char> units = MemoryMarshal.Cast<byte, char>(bytes);
            size = CountBeforeSurrogate(writes ? units[..Math.Min(units.Length, into.Length)] : units);
            at = 2 * size;
            if (writes) units[..size].CopyTo(into);
        }
        for (int plainBelow = unitSize == 1 ? 0x80 : 0, length; at < bytes.Length; at += length)
        {
            int codePoint = bytes[at];
            length = 1;
            if (codePoint >= plainBelow) codePoint = Read(bytes[at..], out length);
            if ((uint)codePoint <= char.MaxValue)
            {
                if (size < into.Length) into[size] = (char)codePoint;
                else if (writes) break;
                size++;
            }
            else if (codePoint > 0)
            {
                if (size + 1 < into.Length) (into[size], into[size + 1]) = (Rune.HighSurrogate(codePoint), Rune.LowSurrogate(codePoint));
                else if (writes) break;
                size += 2;
            }
            else
            {
                if (codePoint == Incomplete && (mode & Coding.MoreFollows) != 0) break;
                string replacement = fallback.Replace(bytes.Slice(at, length), origin + at, ref buffer);
                if (writes && !replacement.TryCopyTo(into[size..])) break;
                size = checked(size + replacement.Length);
            }
        }
        used = at;
        return size;
    }

    /// <summary>Whether the bytes are only the start of a character.</summary>
    internal bool IsUnfinished(ReadOnlySpan<byte> bytes) => (unitSize > 1 || bytes[0] >= 0x80) && Read(bytes, out _) == Incomplete;

    private static int CountBeforeSurrogate(ReadOnlySpan<char> chars) =>
        chars.IndexOfAnyInRange('\uD800', '\uDFFF') is >= 0 and var count ? count : chars.Length;

    private byte[] Substitute(int codePoint, int index, EncoderFallback fallback, ref EncoderFallbackBuffer buffer)
    {
        if (fallback is null) Fail.Argument($@"Recursive fallback not allowed for character \\u{codePoint:X4}.", "chars");
        string replacement = fallback.Replace(codePoint, index, ref buffer);
        var bytes = new byte[Encode(replacement, default, null, Coding.OnlyCounts, out _)];
        Encode(replacement, bytes, null, Coding.Whole, out _);
        return bytes;
    }

    /// <summary>Converts most of the leading ASCII, or only counts it if there is no room. Returns how much that was.</summary>
    private static int NarrowAscii(ReadOnlySpan<char> chars, Span<byte> into)
    {
        int at = !Runs.Suit<char>(chars.Length / 2) ? 0 : into.IsEmpty ? Runs.LeadingAscii(chars) : Runs.CopyAscii(chars, into);
        for (int end = into.IsEmpty ? chars.Length : Math.Min(chars.Length, into.Length); at <= end - 4; at += 4)
        {
            ulong four = Unsafe.As<char, ulong>(ref Unsafe.Add(ref chars.first, at));
            if ((four & 0xFF80_FF80_FF80_FF80) != 0) break;
            four = (four | four >> 8) & 0x0000_FFFF_0000_FFFF;
            if (!into.IsEmpty) Unsafe.As<byte, uint>(ref Unsafe.Add(ref into.first, at)) = (uint)(four | four >> 16);
        }
        return at;
    }

    /// <summary>The reverse of <see cref="NarrowAscii"/>.</summary>
    private static int WidenAscii(ReadOnlySpan<byte> bytes, Span<char> into)
    {
        int at = !Runs.Suit<byte>(bytes.Length) ? 0 : into.IsEmpty ? Runs.LeadingAscii(bytes) : Runs.CopyAscii(bytes, into);
        for (int end = into.IsEmpty ? bytes.Length : Math.Min(bytes.Length, into.Length); at <= end - 4; at += 4)
        {
            ulong four = Unsafe.As<byte, uint>(ref Unsafe.Add(ref bytes.first, at));
            if ((four & 0x8080_8080) != 0) break;
            four = (four | four << 16) & 0x0000_FFFF_0000_FFFF;
            if (!into.IsEmpty) Unsafe.As<char, ulong>(ref Unsafe.Add(ref into.first, at)) = (four | four << 8) & 0x00FF_00FF_00FF_00FF;
        }
        return at;
    }
}

/// <summary>ASCII and Latin-1, where each byte up to a limit is its own code point.</summary>
internal sealed class SingleByteCodec(int codePage, int greatest) : Codec(codePage, 1, 1)
{
    internal override int Write(int codePoint, Span<byte> into)
    {
        into[0] = (byte)codePoint;
        return codePoint <= greatest ? 1 : 0;
    }

    protected override int Read(ReadOnlySpan<byte> bytes, out int length)
    {
        length = 1;
        return bytes[0] <= greatest ? bytes[0] : Invalid;
    }
}

internal sealed class Utf8Codec() : Codec(65001, 1, 3)
{
    internal override int Write(int codePoint, Span<byte> into)
    {
        int length = codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        for (int i = length - 1; i > 0; i--, codePoint >>= 6) into[i] = (byte)(0x80 | codePoint & 0x3F);
        into[0] = (byte)(length == 1 ? codePoint : 0xFF00 >> length | codePoint);
        return length;
    }

    protected override int Read(ReadOnlySpan<byte> bytes, out int length)
    {
        int lead = bytes[0], needed = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4, codePoint = lead & 0x7F >> needed;
        length = 1;
        if (lead is < 0xC2 or > 0xF4) return Invalid;

        // The second byte's range rules out overlong forms, surrogates and code points past the last.
        int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80, high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        for (; length < needed; length++, low = 0x80, high = 0xBF)
        {
            if (length == bytes.Length) return Incomplete;
            if (bytes[length] < low || bytes[length] > high) return Invalid;
            codePoint = codePoint << 6 | bytes[length] & 0x3F;
        }
        return codePoint;
    }
}

/// <summary>UTF-16 and UTF-32, in either byte order.</summary>
internal sealed class WideCodec(int unitSize, bool bigEndian)
    : Codec((unitSize == 2 ? 1200 : 12000) + (bigEndian ? 1 : 0), unitSize, unitSize)
{
    internal override int Write(int codePoint, Span<byte> into)
    {
        if (UnitSize == 2 && codePoint > char.MaxValue)
            return Write(Rune.HighSurrogate(codePoint), into) + Write(Rune.LowSurrogate(codePoint), into[2..]);
        for (int i = 0; i < UnitSize; i++) into[bigEndian ? UnitSize - 1 - i : i] = (byte)(codePoint >> 8 * i);
        return UnitSize;
    }

    protected override int Read(ReadOnlySpan<byte> bytes, out int length)
    {
        length = Math.Min(UnitSize, bytes.Length);
        if (length < UnitSize) return Incomplete;
        int unit = Unit(bytes);
        if (unit is (>= 0 and < 0xD800) or (>= 0xE000 and <= 0x10FFFF)) return unit;
        if (UnitSize == 4 || unit >= 0xDC00) return Invalid;
        if (bytes.Length < 4) return Incomplete;
        char second = (char)Unit(bytes[2..]);
        if (!char.IsLowSurrogate(second)) return Invalid;
        length = 4;
        return char.ConvertToUtf32((char)unit, second);
    }

    private int Unit(ReadOnlySpan<byte> bytes)
    {
        int unit = 0;
        for (int i = 0; i < UnitSize; i++) unit = unit << 8 | bytes[bigEndian ? i : UnitSize - 1 - i];
        return unit;
    }
}
