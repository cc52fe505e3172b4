using System.Text;

namespace Sweep;

/// <summary>Converts between ref structs and their stand-ins. A generic method here has the ref struct's type parameters.</summary>
public static class RefStructs
{
    public static Span<T> OpenSpan<T>(T[] items) => items;
    public static ReadOnlySpan<T> OpenReadOnlySpan<T>(Items<T> items) => items.Array;
    public static Span<T>.Enumerator OpenEnumerator<T>(T[] items) => new Span<T>(items).GetEnumerator();
    public static ReadOnlySpan<T>.Enumerator OpenReadOnlyEnumerator<T>(T[] items) => new ReadOnlySpan<T>(items).GetEnumerator();
    public static SpanLineEnumerator OpenLines(string text) => text.AsSpan().EnumerateLines();
    public static SpanRuneEnumerator OpenRunes(string text) => text.AsSpan().EnumerateRunes();

    public static MemoryExtensions.SpanSplitEnumerator<T> OpenSplit<T>(T[] items) where T : IEquatable<T> =>
        new ReadOnlySpan<T>(items).Split(items is [_, var second, ..] ? second : default);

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
