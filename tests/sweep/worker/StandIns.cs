using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Unicode;

namespace Sweep;

/// <summary>Converts between ref structs or pointers and their stand-ins. A generic method has its ref struct's type parameters.</summary>
public static unsafe class StandIns
{
    public static Span<T> OpenSpan<T>(T[] items) => items;
    public static ReadOnlySpan<T> OpenReadOnlySpan<T>(Items<T> items) => items.Array;
    public static Span<T>.Enumerator OpenEnumerator<T>(T[] items) => new Span<T>(items).GetEnumerator();
    public static ReadOnlySpan<T>.Enumerator OpenReadOnlyEnumerator<T>(T[] items) => new ReadOnlySpan<T>(items).GetEnumerator();
    public static SpanLineEnumerator OpenLines(string text) => text.AsSpan().EnumerateLines();
    public static SpanRuneEnumerator OpenRunes(string text) => text.AsSpan().EnumerateRunes();

    public static MemoryExtensions.SpanSplitEnumerator<T> OpenSplit<T>(T[] items) where T : IEquatable<T> =>
        new ReadOnlySpan<T>(items).Split(items is [_, var second, ..] ? second : default);

    public static DefaultInterpolatedStringHandler OpenHandler(string text) => $"{text}";
    public static MemoryExtensions.TryWriteInterpolatedStringHandler OpenWriter(char[] buffer) => new(0, 0, buffer, out _);
    public static Utf8.TryWriteInterpolatedStringHandler OpenUtf8Writer(byte[] buffer) => new(0, 0, buffer, out _);

    public static char* OpenChars(Unmanaged<char> block) => block is null ? null : block.Start;
    public static byte* OpenBytes(Unmanaged<byte> block) => block is null ? null : block.Start;
    public static sbyte* OpenSignedBytes(Unmanaged<byte> block) => (sbyte*)OpenBytes(block);
    public static float* OpenFloats(Unmanaged<float> block) => block is null ? null : block.Start;

    public static string Capture(DefaultInterpolatedStringHandler handler) => handler.ToString();
    public static int Capture(MemoryExtensions.TryWriteInterpolatedStringHandler handler) =>
        MemoryExtensions.TryWrite(default, ref handler, out int written) ? written : -1;
    public static int Capture(Utf8.TryWriteInterpolatedStringHandler handler) =>
        Utf8.TryWrite(default, ref handler, out int written) ? written : -1;

    public static T[] Capture<T>(Span<T> span) => span.ToArray();
    public static Items<T> Capture<T>(ReadOnlySpan<T> span) => new(span.ToArray());

    public static List<T> Capture<T>(Span<T>.Enumerator items)
    {
        List<T> rest = [];
        while (items.MoveNext()) rest.Add(items.Current);
        return rest;
    }

    public static List<T> Capture<T>(ReadOnlySpan<T>.Enumerator items)
    {
        List<T> rest = [];
        while (items.MoveNext()) rest.Add(items.Current);
        return rest;
    }

    public static List<Range> Capture<T>(MemoryExtensions.SpanSplitEnumerator<T> pieces) where T : IEquatable<T> => [.. pieces];
    public static List<Rune> Capture(SpanRuneEnumerator runes) => [.. runes];

    public static List<string> Capture(SpanLineEnumerator lines)
    {
        List<string> rest = [];
        foreach (ReadOnlySpan<char> line in lines) rest.Add(line.ToString());
        return rest;
    }
}

public interface IItems
{
    Array Untyped { get; }
}

/// <summary>Stands in for a read-only span, which is an input, where an array or a span may be a place for output.</summary>
public readonly struct Items<T>(T[] array) : IItems
{
    public T[] Array => array;
    public Array Untyped => array;
}

/// <summary>Stands in for a pointer. No count that goes with one is larger than <see cref="Scalars.Modest"/>.</summary>
public sealed unsafe class Unmanaged<T> : IItems where T : unmanaged
{
    /// <summary>Room for an offset and a count, and for a zero after them.</summary>
    const int Length = 2 * Scalars.Modest + 1;

    public Unmanaged(ReadOnlySpan<T> items) => items.CopyTo(new Span<T>(Start, Length));

    public T* Start { get; } = (T*)NativeMemory.AllocZeroed(Length, (nuint)sizeof(T));
    public Array Untyped => new Span<T>(Start, 64).ToArray();
}
