using System.Text;

namespace System.Runtime.CompilerServices;

/// <summary>Builds an interpolated string in a pooled builder, so it has no use for the compiler's size hints.</summary>
[InterpolatedStringHandler]
public ref struct DefaultInterpolatedStringHandler
{
    private readonly IFormatProvider provider;
    private StringBuilder rented;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount) { }
    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider) => this.provider = provider;
    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider, Span<char> initialBuffer) =>
        this.provider = provider;

    public ReadOnlySpan<char> Text => rented is null ? default : rented.Content;

    private StringBuilder Builder => rented ??= StringBuilder.Rent();

    public void AppendLiteral(string value) => Builder.Append(value.Readable);
    public void AppendFormatted<T>(T value) => Builder.AppendItem(value, null, provider);
    public void AppendFormatted<T>(T value, string format) => Builder.AppendItem(value, format, provider);
    public void AppendFormatted<T>(T value, int alignment) => Builder.AppendAligned(value, alignment, null, provider);
    public void AppendFormatted<T>(T value, int alignment, string format) => Builder.AppendAligned(value, alignment, format, provider);
    public void AppendFormatted(string value) => Builder.AppendItem(value, null, provider);
    public void AppendFormatted(string value, int alignment = 0, string format = null) => AppendFormatted<string>(value, alignment, format);
    public void AppendFormatted(object value, int alignment = 0, string format = null) => AppendFormatted<object>(value, alignment, format);
    public void AppendFormatted(scoped ReadOnlySpan<char> value) => Builder.Append(value);
    public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
        Builder.AppendAligned(value.ToString(), alignment, null, null);

    public override string ToString() => Text.ToString();
    public void Clear() => ToStringAndClear();

    public string ToStringAndClear()
    {
        string text = Builder.Release();
        rented = null;
        return text;
    }
}
