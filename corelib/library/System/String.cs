using System.Collections;
using System.Text;
using System.Runtime.InteropServices;

namespace System;

/// <summary>A string's characters follow its length inline, and end with a zero that the length does not count.</summary>
[Serializable]
public sealed partial class String
    : IComparable, IComparable<string>, IEquatable<string>, IEnumerable<char>, ICloneable, ISpanParsable<string>, IConvertiblePrimitive
{
    private const MethodImplOptions Runtime = MethodImplOptions.InternalCall;

    private readonly int length;
    internal char firstChar;

    public static readonly string Empty = "";

    // The runtime turns each of these into a call of the Construct with the same parameters.
    [MethodImpl(Runtime)] public extern String(char[] value);
    [MethodImpl(Runtime)] public extern String(char[] value, int startIndex, int length);
    [MethodImpl(Runtime)] public extern String(char c, int count);
    [MethodImpl(Runtime)] public extern String(ReadOnlySpan<char> value);
    [MethodImpl(Runtime)] public extern unsafe String(char* value);
    [MethodImpl(Runtime)] public extern unsafe String(char* value, int startIndex, int length);
    [MethodImpl(Runtime)] public extern unsafe String(sbyte* value);
    [MethodImpl(Runtime)] public extern unsafe String(sbyte* value, int startIndex, int length);
    [MethodImpl(Runtime)] public extern unsafe String(sbyte* value, int startIndex, int length, Text.Encoding enc);

    public extern int Length { [MethodImpl(Runtime)] get; }

    [IndexerName("Chars")]
    public extern char this[int index] { [MethodImpl(Runtime)] get; }

    internal ReadOnlySpan<char> Readable => new(ref firstChar, length);

    /// <summary>Only for filling a string that nothing else has seen yet.</summary>
    internal Span<char> Writable => new(ref firstChar, length);

    public static implicit operator ReadOnlySpan<char>(string value) => value is null ? default : new(ref value.firstChar, value.length);

    public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;
    public static bool IsNullOrWhiteSpace(string value) => value.AsSpan().IsWhiteSpace();
    public static string Intern(string str) => Natives.Intern(str ?? throw new ArgumentNullException(nameof(str)), add: true);
    public static string IsInterned(string str) => Natives.Intern(str ?? throw new ArgumentNullException(nameof(str)), add: false);
    public static string Copy(string str) => From(Chars.Of(str));

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action) where TState : allows ref struct
    {
        ArgumentNullException.ThrowIfNull(action);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        if (length == 0) return "";
        string text = Natives.NewString(length);
        action(text.Writable, state);
        return text;
    }

    public static string Create(
        IFormatProvider provider, [InterpolatedStringHandlerArgument(nameof(provider))] ref DefaultInterpolatedStringHandler handler) =>
        handler.ToStringAndClear();

    public static string Create(
        IFormatProvider provider,
        Span<char> initialBuffer,
        [InterpolatedStringHandlerArgument(nameof(provider), nameof(initialBuffer))] ref DefaultInterpolatedStringHandler handler) =>
        handler.ToStringAndClear();

    public object Clone() => this;
    public override string ToString() => this;
    public string ToString(IFormatProvider provider) => this;
    public TypeCode GetTypeCode() => TypeCode.String;
    public ref readonly char GetPinnableReference() => ref firstChar;
    public char[] ToCharArray() => Readable.ToArray();

    public char[] ToCharArray(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((uint)startIndex, (uint)Length, nameof(startIndex));
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, Length - length);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return Readable.Slice(startIndex, length).ToArray();
    }

    public void CopyTo(Span<char> destination) => Readable.CopyTo(destination);
    public bool TryCopyTo(Span<char> destination) => Readable.TryCopyTo(destination);

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count)
    {
        ArgumentNullException.ThrowIfNull(destination);
        Readable.Slice(sourceIndex, count).CopyTo(destination.AsSpan(destinationIndex, count));
    }

    public CharEnumerator GetEnumerator() => new(this);
    public StringRuneEnumerator EnumerateRunes() => new(this);
    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    static string IParsable<string>.Parse(string s, IFormatProvider provider) => s ?? throw new ArgumentNullException(nameof(s));
    static bool IParsable<string>.TryParse(string s, IFormatProvider provider, out string result) => (result = s) is not null;
    static string ISpanParsable<string>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => From(s);
    static bool ISpanParsable<string>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out string result) =>
        (result = From(s)) is not null;

    internal static string From(ReadOnlySpan<char> text) => Copy(ref text.first, text.Length);

    private static string Copy(ref char first, int count)
    {
        if (count == 0) return "";
        string copy = Natives.NewString(count);
        Natives.MoveBytes(ref Unsafe.As<char, byte>(ref copy.firstChar), ref Unsafe.As<char, byte>(ref first), (nuint)count * 2);
        return copy;
    }

    private static string Construct(char[] value) => From(value);
    private static string Construct(ReadOnlySpan<char> value) => From(value);

    private static unsafe string Construct(char* value, int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        if (length != 0 && value == null) Fail.OutOfRange(nameof(value), "Pointer startIndex and length do not refer to a valid string.");
        return From(new ReadOnlySpan<char>(value + startIndex, length));
    }

    private static string Construct(char[] value, int startIndex, int length)
    {
        ArgumentNullException.ThrowIfNull(value);
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(startIndex, value.Length - length);
        return From(value.AsSpan(startIndex, length));
    }

    private static string Construct(char c, int count)
    {
        if (count < 0) ArgumentOutOfRangeException.ThrowIfNegative(count);
        if (count == 0) return "";
        string text = Natives.NewString(count);
        text.Writable.Fill(c);
        return text;
    }

    private static unsafe string Construct(char* value) => From(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(value));
    private static unsafe string Construct(sbyte* value) =>
        Text.Encoding.UTF8.GetString(MemoryMarshal.CreateReadOnlySpanFromNullTerminated((byte*)value));
    private static unsafe string Construct(sbyte* value, int startIndex, int length) => Construct(value, startIndex, length, null);

    private static unsafe string Construct(sbyte* value, int startIndex, int length, Text.Encoding enc)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        if (length != 0 && value == null) Fail.Null(nameof(value));
        return (enc ?? Text.Encoding.UTF8).GetString(new ReadOnlySpan<byte>(value + startIndex, length));
    }
}

public sealed class CharEnumerator : IEnumerator<char>, ICloneable
{
    private string text;
    private int index = -1;

    internal CharEnumerator(string text) => this.text = text;

    public char Current
    {
        get
        {
            if ((uint)index >= (uint)text.Length) Array.FailOutsideEnumeration(index);
            return text[index];
        }
    }

    object IEnumerator.Current => Current;

    public bool MoveNext() => index < text.Length && ++index < text.Length;
    public void Reset() => index = -1;
    public void Dispose() => text = null;
    public object Clone() => MemberwiseClone();
}
