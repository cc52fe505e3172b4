namespace System;

// Trimming memory, by what trimming its span leaves.
public static partial class MemoryExtensions
{
    public static Memory<char> Trim(this Memory<char> memory) => memory.TrimStart().TrimEnd();
    public static Memory<char> TrimStart(this Memory<char> memory) => memory[^memory.Span.TrimStart().Length..];
    public static Memory<char> TrimEnd(this Memory<char> memory) => memory[..memory.Span.TrimEnd().Length];

    public static Memory<T> Trim<T>(this Memory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory.TrimStart(trimElement).TrimEnd(trimElement);
    public static Memory<T> TrimStart<T>(this Memory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory[^memory.Span.TrimStart(trimElement).Length..];
    public static Memory<T> TrimEnd<T>(this Memory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory[..memory.Span.TrimEnd(trimElement).Length];
    public static Memory<T> Trim<T>(this Memory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory.TrimStart(trimElements).TrimEnd(trimElements);
    public static Memory<T> TrimStart<T>(this Memory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory[^memory.Span.TrimStart(trimElements).Length..];
    public static Memory<T> TrimEnd<T>(this Memory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory[..memory.Span.TrimEnd(trimElements).Length];

    public static ReadOnlyMemory<T> Trim<T>(this ReadOnlyMemory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory.TrimStart(trimElement).TrimEnd(trimElement);
    public static ReadOnlyMemory<T> TrimStart<T>(this ReadOnlyMemory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory[^memory.Span.TrimStart(trimElement).Length..];
    public static ReadOnlyMemory<T> TrimEnd<T>(this ReadOnlyMemory<T> memory, T trimElement) where T : IEquatable<T> =>
        memory[..memory.Span.TrimEnd(trimElement).Length];
    public static ReadOnlyMemory<T> Trim<T>(this ReadOnlyMemory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory.TrimStart(trimElements).TrimEnd(trimElements);
    public static ReadOnlyMemory<T> TrimStart<T>(this ReadOnlyMemory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory[^memory.Span.TrimStart(trimElements).Length..];
    public static ReadOnlyMemory<T> TrimEnd<T>(this ReadOnlyMemory<T> memory, ReadOnlySpan<T> trimElements) where T : IEquatable<T> =>
        memory[..memory.Span.TrimEnd(trimElements).Length];
}
