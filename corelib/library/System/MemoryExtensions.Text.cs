using System.Buffers;
using System.Globalization;
using System.Text;

namespace System;

// Operations on spans of characters.
public static partial class MemoryExtensions
{
    public static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        Compared.Equal(span, other, comparisonType);
    public static int CompareTo(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        Compared.Order(span, other, comparisonType);
    public static bool Contains(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        span.IndexOf(value, comparisonType) >= 0;
    public static int IndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Compared.IndexOf(span, value, comparisonType);
    public static int LastIndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Compared.LastIndexOf(span, value, comparisonType);
    public static bool StartsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Compared.StartsWith(span, value, ignoreCase: Chars.IgnoresCase(comparisonType), culture: Compared.CultureOf(comparisonType));
    public static bool EndsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Compared.EndsWith(span, value, ignoreCase: Chars.IgnoresCase(comparisonType), culture: Compared.CultureOf(comparisonType));
    public static int IndexOfAny(this ReadOnlySpan<char> span, SearchValues<string> values) =>
        ((StringSearchValues)values ?? throw new ArgumentNullException(nameof(values))).IndexIn(span);
    public static int IndexOfAny(this Span<char> span, SearchValues<string> values) => IndexOfAny((ReadOnlySpan<char>)span, values);
    public static bool ContainsAny(this ReadOnlySpan<char> span, SearchValues<string> values) => span.IndexOfAny(values) >= 0;
    public static bool ContainsAny(this Span<char> span, SearchValues<string> values) => span.IndexOfAny(values) >= 0;
    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;

    public static int ToUpperInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        ChangeCase(source, destination, upper: true);
    public static int ToLowerInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        ChangeCase(source, destination, upper: false);
    public static int ToUpper(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        ChangeCase(source, destination, upper: true, TextInfo.CasingOf(culture));
    public static int ToLower(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
        ChangeCase(source, destination, upper: false, TextInfo.CasingOf(culture));

    public static SpanLineEnumerator EnumerateLines(this ReadOnlySpan<char> span) => new(span);
    public static SpanRuneEnumerator EnumerateRunes(this ReadOnlySpan<char> span) => new(span);

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span)
    {
        int start = 0;
        while (start < span.Length && char.IsWhiteSpace(span[start])) start++;
        return span[start..];
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span)
    {
        int end = span.Length;
        while (end > 0 && char.IsWhiteSpace(span[end - 1])) end--;
        return span[..end];
    }

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => span.TrimStart().TrimEnd();
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) => span.Trim<char>(trimChar);
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar) => span.TrimStart<char>(trimChar);
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar) => span.TrimEnd<char>(trimChar);
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        span.TrimStart(trimChars).TrimEnd(trimChars);
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        trimChars.IsEmpty ? span.TrimStart() : span.TrimStart<char>(trimChars);
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
        trimChars.IsEmpty ? span.TrimEnd() : span.TrimEnd<char>(trimChars);

    public static Span<char> Trim(this Span<char> span) => Writable(Trim((ReadOnlySpan<char>)span));
    public static Span<char> TrimStart(this Span<char> span) => Writable(TrimStart((ReadOnlySpan<char>)span));
    public static Span<char> TrimEnd(this Span<char> span) => Writable(TrimEnd((ReadOnlySpan<char>)span));
    public static ReadOnlyMemory<char> Trim(this ReadOnlyMemory<char> memory) => memory.TrimStart().TrimEnd();
    public static ReadOnlyMemory<char> TrimStart(this ReadOnlyMemory<char> memory) => memory[^memory.Span.TrimStart().Length..];
    public static ReadOnlyMemory<char> TrimEnd(this ReadOnlyMemory<char> memory) => memory[..memory.Span.TrimEnd().Length];

    public static int Split(
        this ReadOnlySpan<char> source, Span<Range> destination, char separator, StringSplitOptions options = default) =>
        SplitInto(destination, new Splitter(source, [separator], default, options));
    public static int Split(
        this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<char> separator, StringSplitOptions options = default) =>
        SplitInto(destination, new Splitter(source, default, [separator.ToString()], options));
    public static int SplitAny(
        this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<char> separators, StringSplitOptions options = default) =>
        SplitInto(destination, new Splitter(source, separators, default, options));
    public static int SplitAny(
        this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<string> separators, StringSplitOptions options = default) =>
        SplitInto(destination, new Splitter(source, default, separators, options));

    public static bool TryWrite(
        this Span<char> destination,
        [InterpolatedStringHandlerArgument(nameof(destination))] ref TryWriteInterpolatedStringHandler handler,
        out int charsWritten) => handler.Finish(out charsWritten);

    public static bool TryWrite(
        this Span<char> destination,
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument(nameof(destination), nameof(provider))] ref TryWriteInterpolatedStringHandler handler,
        out int charsWritten) => handler.Finish(out charsWritten);

    public static bool TryWrite(
        this Span<char> destination, IFormatProvider provider, CompositeFormat format, out int charsWritten,
        params ReadOnlySpan<object> args)
    {
        StringBuilder text = CompositeFormatter.Append(StringBuilder.Rent(), provider, format, args, destination.Length);
        return Chars.TryCopy(text.Release(), destination, out charsWritten);
    }

    public static bool TryWrite(
        this Span<char> destination, IFormatProvider provider, CompositeFormat format, out int charsWritten, params object[] args) =>
        destination.TryWrite(provider, format, out charsWritten, string.Items(args));
    public static bool TryWrite<TArg0>(
        this Span<char> destination, IFormatProvider provider, CompositeFormat format, out int charsWritten, TArg0 arg0) =>
        destination.TryWrite(provider, format, out charsWritten, [arg0]);
    public static bool TryWrite<TArg0, TArg1>(
        this Span<char> destination, IFormatProvider provider, CompositeFormat format, out int charsWritten, TArg0 arg0, TArg1 arg1) =>
        destination.TryWrite(provider, format, out charsWritten, [arg0, arg1]);
    public static bool TryWrite<TArg0, TArg1, TArg2>(
        this Span<char> destination, IFormatProvider provider, CompositeFormat format, out int charsWritten, TArg0 arg0, TArg1 arg1,
        TArg2 arg2) =>
        destination.TryWrite(provider, format, out charsWritten, [arg0, arg1, arg2]);

    private static int SplitInto(Span<Range> ranges, scoped Splitter splitter)
    {
        int found = 0;
        while (found < ranges.Length && splitter.TryTake(isLast: found == ranges.Length - 1, out int start, out int length))
            ranges[found++] = start..(start + length);
        return found;
    }

    private static int ChangeCase(ReadOnlySpan<char> source, Span<char> destination, bool upper, CultureData culture = null)
    {
        Elements.RequireApart(source, destination);
        if (destination.Length < source.Length) return -1;
        if (culture is null) Chars.ChangeCase(source, destination, upper);
        else Casing.Change(source, destination, upper, culture);
        return source.Length;
    }

    /// <summary>Each append returns whether the text still fits.</summary>
    [InterpolatedStringHandler]
    public ref struct TryWriteInterpolatedStringHandler
    {
        private readonly Span<char> destination;
        private readonly IFormatProvider provider;
        private int length;
        private bool fits;

        public TryWriteInterpolatedStringHandler(int literalLength, int formattedCount, Span<char> destination, out bool shouldAppend)
            : this(literalLength, formattedCount, destination, null, out shouldAppend) { }

        public TryWriteInterpolatedStringHandler(
            int literalLength, int formattedCount, Span<char> destination, IFormatProvider provider, out bool shouldAppend)
        {
            this.destination = destination;
            this.provider = provider;
            fits = shouldAppend = destination.Length >= literalLength;
        }

        public bool AppendLiteral(string value) => AppendFormatted(value.Readable);
        public bool AppendFormatted(scoped ReadOnlySpan<char> value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            (value.TryCopyTo(destination[length..]) && Units.TryAlign(destination, ref length, value.Length, alignment)) || (fits = false);
        public bool AppendFormatted(string value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted<T>(T value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted<T>(T value, string format) => AppendFormatted(value, 0, format);
        public bool AppendFormatted<T>(T value, int alignment) => AppendFormatted(value, alignment, null);
        public bool AppendFormatted(string value, int alignment = 0, string format = null) =>
            AppendFormatted<string>(value, alignment, format);
        public bool AppendFormatted(object value, int alignment = 0, string format = null) =>
            AppendFormatted<object>(value, alignment, format);

        public bool AppendFormatted<T>(T value, int alignment, string format)
        {
            StringBuilder text = StringBuilder.Rent();
            text.AppendItem(value, format, provider);
            bool fitted = AppendFormatted((ReadOnlySpan<char>)text.Content, alignment);
            text.Clear().Release();
            return fitted;
        }

        internal readonly bool Finish(out int written)
        {
            written = fits ? length : 0;
            return fits;
        }
    }
}
