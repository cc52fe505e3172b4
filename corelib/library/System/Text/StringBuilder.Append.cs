using System.Globalization;

namespace System.Text;

// Appending text, values and formatted items.
public sealed partial class StringBuilder
{
    public StringBuilder Append(char value)
    {
        if (length == chars.Length) Grow(1);
        chars[length++] = value;
        return this;
    }

    public StringBuilder Append(string value) => value is null ? this : Append(ref value.firstChar, value.Length);
    public StringBuilder Append(ReadOnlySpan<char> value) => Append(ref value.first, value.Length);
    public StringBuilder Append(ReadOnlyMemory<char> value) => Append(value.Span);
    public StringBuilder Append(char[] value) => Append(value.AsSpan());
    public StringBuilder Append(StringBuilder value) => value is null ? this : Append(value.Content);
    public StringBuilder Append(object value) => Append(value?.ToString());
    public StringBuilder Append(string value, int startIndex, int count) => AppendPart(value, startIndex, count);
    public StringBuilder Append(char[] value, int startIndex, int charCount) => Append(Part(value, startIndex, charCount));
    public StringBuilder Append(StringBuilder value, int startIndex, int count) =>
        AppendPart(value is null ? default : value.Content, startIndex, count);
    public unsafe StringBuilder Append(char* value, int valueCount) =>
        value is null && valueCount > 0 ? throw new NullReferenceException() : Append(new ReadOnlySpan<char>(value, valueCount));

    public StringBuilder Append(char value, int repeatCount)
    {
        if (repeatCount < 0) ArgumentOutOfRangeException.ThrowIfNegative(repeatCount);
        new Span<char>(ref Extend(repeatCount), repeatCount).Fill(value);
        return this;
    }

    public StringBuilder Append(ulong value) => AppendDigits(value, IntegerText.CountDigits(value));

    internal StringBuilder AppendDigits(ulong value, int count)
    {
        IntegerText.WriteDigits(value, new Span<char>(ref Extend(count), count));
        return this;
    }

    public StringBuilder Append(long value) =>
        value >= 0 ? Append((ulong)value) : Append(NumberFormatInfo.CurrentInfo.NegativeSign).Append((ulong)-value);
    public StringBuilder Append(sbyte value) => Append((long)value);
    public StringBuilder Append(byte value) => Append((long)value);
    public StringBuilder Append(short value) => Append((long)value);
    public StringBuilder Append(ushort value) => Append((long)value);
    public StringBuilder Append(int value) => Append((long)value);
    public StringBuilder Append(uint value) => Append((long)value);
    public StringBuilder Append(bool value) => Append(value.ToString());
    public StringBuilder Append(float value) => Append(value.ToString());
    public StringBuilder Append(double value) => Append(value.ToString());
    public StringBuilder Append(decimal value) => Append(value.ToString());

    public StringBuilder AppendLine() => Append('\n');
    public StringBuilder AppendLine(string value) => Append(value).Append('\n');

    // The compiler has already appended an interpolated string through its handler.
    public StringBuilder Append([InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder AppendLine([InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) => AppendLine();
    public StringBuilder Append(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", nameof(provider))] ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder AppendLine(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", nameof(provider))] ref AppendInterpolatedStringHandler handler) => AppendLine();

    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
    {
        ArgumentNullException.ThrowIfNull(values);
        string before = null;
        foreach (T value in values)
        {
            Append(before).Append(value?.ToString());
            before = separator;
        }
        return this;
    }

    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<object> values)
    {
        for (int i = 0; i < values.Length; i++) Append(i == 0 ? null : separator).Append(values[i]);
        return this;
    }

    public StringBuilder AppendJoin(string separator, params ReadOnlySpan<string> values) =>
        AppendJoin(separator, ReadOnlySpan<object>.CastUp(values));
    public StringBuilder AppendJoin(string separator, params object[] values) => AppendJoin(separator, string.Items(values));
    public StringBuilder AppendJoin(string separator, params string[] values) => AppendJoin(separator, string.Items(values));
    public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<object> values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params ReadOnlySpan<string> values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params object[] values) => AppendJoin(separator.ToString(), values);
    public StringBuilder AppendJoin(char separator, params string[] values) => AppendJoin(separator.ToString(), values);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, params ReadOnlySpan<object> args) =>
        CompositeFormatter.Append(this, provider, format, args, isForString: false);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args) =>
        AppendFormat(provider, format, string.Items(args));
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) => AppendFormat(provider, format, [arg0]);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1) =>
        AppendFormat(provider, format, [arg0, arg1]);
    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        AppendFormat(provider, format, [arg0, arg1, arg2]);
    public StringBuilder AppendFormat(string format, params ReadOnlySpan<object> args) => AppendFormat(provider: null, format, args);
    public StringBuilder AppendFormat(string format, params object[] args) => AppendFormat(provider: null, format, args);
    public StringBuilder AppendFormat(string format, object arg0) => AppendFormat(provider: null, format, arg0);
    public StringBuilder AppendFormat(string format, object arg0, object arg1) => AppendFormat(provider: null, format, arg0, arg1);
    public StringBuilder AppendFormat(string format, object arg0, object arg1, object arg2) =>
        AppendFormat(provider: null, format, arg0, arg1, arg2);

    public StringBuilder AppendFormat(IFormatProvider provider, CompositeFormat format, params ReadOnlySpan<object> args) =>
        CompositeFormatter.Append(this, provider, format, args);
    public StringBuilder AppendFormat(IFormatProvider provider, CompositeFormat format, params object[] args) =>
        AppendFormat(provider, format, string.Items(args));
    public StringBuilder AppendFormat<TArg0>(IFormatProvider provider, CompositeFormat format, TArg0 arg0) =>
        AppendFormat(provider, format, [arg0]);
    public StringBuilder AppendFormat<TArg0, TArg1>(IFormatProvider provider, CompositeFormat format, TArg0 arg0, TArg1 arg1) =>
        AppendFormat(provider, format, [arg0, arg1]);
    public StringBuilder AppendFormat<TArg0, TArg1, TArg2>(
        IFormatProvider provider, CompositeFormat format, TArg0 arg0, TArg1 arg1, TArg2 arg2) =>
        AppendFormat(provider, format, [arg0, arg1, arg2]);

    /// <summary>Appends one item of an interpolated string.</summary>
    internal void AppendItem<T>(T value, string format, IFormatProvider provider)
    {
        if (provider != null && CompositeFormatter.CustomFormatter(provider) is { } custom) Append(custom.Format(format, value, provider));
        else if (Intrinsics.Is<T, int>() && format is null && provider is null) Append(Unsafe.As<T, int>(ref value));
        else if (Intrinsics.Is<T, long>() && format is null && provider is null) Append(Unsafe.As<T, long>(ref value));
        else if (Intrinsics.Is<T, string>()) Append(Unsafe.As<T, string>(ref value));
        else if (Intrinsics.Is<T, char>()) Append(Unsafe.As<T, char>(ref value));
        else if (value is ISpanFormattable and not Enum && !Natives.IsOfLibraryClass(value)) AppendWritten(value, format, provider);
        else if (value is IFormattable) Append(((IFormattable)value).ToString(format, provider));
        else Append(value?.ToString());
    }

    internal void AppendAligned<T>(T value, int alignment, string format, IFormatProvider provider)
    {
        int start = length;
        AppendItem(value, format, provider);
        Align(start, alignment);
    }

    /// <summary>Pads the text from a place on to a width: on the left, or on the right if the width is negative.</summary>
    internal void Align(int start, int alignment)
    {
        int missing = (alignment < 0 ? -alignment : alignment) - (length - start);
        if (missing <= 0) return;
        Append(' ', missing);
        if (alignment < 0) return;
        Content[start..^missing].CopyTo(Content[(start + missing)..]);
        Content.Slice(start, missing).Fill(' ');
    }

    /// <summary>A program's <c>ToString</c> may interpolate itself, and so rest on this. In the library it is the reverse.</summary>
    private void AppendWritten<T>(T value, string format, IFormatProvider provider)
    {
        Span<char> room = stackalloc char[256];
        int written;
        while (!((ISpanFormattable)value).TryFormat(room, out written, format, provider)) room = new char[checked(2 * room.Length)];
        Append(room[..written]);
    }

    private StringBuilder Append(ref char first, int count)
    {
        if (count == 1) return Append(first);
        Natives.MoveBytes(ref Unsafe.As<char, byte>(ref Extend(count)), ref Unsafe.As<char, byte>(ref first), (nuint)count * 2);
        return this;
    }

    private StringBuilder AppendPart(ReadOnlySpan<char> value, int startIndex, int count)
    {
        if ((ulong)(uint)startIndex + (uint)count <= (uint)value.Length) return Append(ref Unsafe.Add(ref value.first, startIndex), count);
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        if (Unsafe.IsNullRef(ref value.first)) Fail.Null(nameof(value));
        return count == 0 ? this : throw new ArgumentOutOfRangeException(nameof(startIndex), Fail.IndexAboveCount);
    }

    private static ReadOnlySpan<char> Part(char[] value, int startIndex, int charCount)
    {
        if (value is null && startIndex >= 0 && charCount >= 0 && (startIndex | charCount) != 0) Fail.Null(nameof(value));
        return value.AsSpan(startIndex, charCount);
    }

    [InterpolatedStringHandler]
    public struct AppendInterpolatedStringHandler
    {
        private readonly StringBuilder text;
        private readonly IFormatProvider provider;

        public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder) => text = stringBuilder;
        public AppendInterpolatedStringHandler(
            int literalLength, int formattedCount, StringBuilder stringBuilder, IFormatProvider provider) =>
            (text, this.provider) = (stringBuilder, provider);

        public void AppendLiteral(string value) => text.Append(value);
        public void AppendFormatted<T>(T value) => text.AppendItem(value, null, provider);
        public void AppendFormatted<T>(T value, string format) => text.AppendItem(value, format, provider);
        public void AppendFormatted<T>(T value, int alignment) => text.AppendAligned(value, alignment, null, provider);
        public void AppendFormatted<T>(T value, int alignment, string format) => text.AppendAligned(value, alignment, format, provider);
        public void AppendFormatted(string value) => text.AppendItem(value, null, provider);
        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            AppendFormatted<string>(value, alignment, format);
        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            AppendFormatted<object>(value, alignment, format);
        public void AppendFormatted(scoped ReadOnlySpan<char> value) => text.Append(value);
        public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            text.AppendAligned(value.ToString(), alignment, null, null);
    }
}
