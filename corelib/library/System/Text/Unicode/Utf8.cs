using System.Buffers;

namespace System.Text.Unicode;

public static class Utf8
{
    public static bool IsValid(ReadOnlySpan<byte> value)
    {
        for (int at = Runs.LeadingAscii(value), length; at < value.Length; at += length)
        {
            length = 1;
            if (value[at] >= 0x80 && Rune.DecodeFromUtf8(value[at..], out _, out length) != OperationStatus.Done) return false;
        }
        return true;
    }

    public static OperationStatus FromUtf16(
        ReadOnlySpan<char> source, Span<byte> destination, out int charsRead, out int bytesWritten, bool replaceInvalidSequences = true,
        bool isFinalBlock = true)
    {
        for (charsRead = bytesWritten = Runs.CopyAscii(source, destination); charsRead < source.Length;)
        {
            OperationStatus status = Rune.DecodeFromUtf16(source[charsRead..], out Rune next, out int read);
            if (Stops(ref status, replaceInvalidSequences, isFinalBlock)) return status;
            if (!next.TryEncodeToUtf8(destination[bytesWritten..], out int written)) return OperationStatus.DestinationTooSmall;
            (charsRead, bytesWritten) = (charsRead + read, bytesWritten + written);
        }
        return OperationStatus.Done;
    }

    public static OperationStatus ToUtf16(
        ReadOnlySpan<byte> source, Span<char> destination, out int bytesRead, out int charsWritten, bool replaceInvalidSequences = true,
        bool isFinalBlock = true)
    {
        for (bytesRead = charsWritten = Runs.CopyAscii(source, destination); bytesRead < source.Length;)
        {
            OperationStatus status = Rune.DecodeFromUtf8(source[bytesRead..], out Rune next, out int read);
            if (Stops(ref status, replaceInvalidSequences, isFinalBlock)) return status;
            if (!next.TryEncodeToUtf16(destination[charsWritten..], out int written)) return OperationStatus.DestinationTooSmall;
            (bytesRead, charsWritten) = (bytesRead + read, charsWritten + written);
        }
        return OperationStatus.Done;
    }

    public static bool TryWrite(
        Span<byte> destination, [InterpolatedStringHandlerArgument(nameof(destination))] ref TryWriteInterpolatedStringHandler handler,
        out int bytesWritten) => handler.Finish(out bytesWritten);

    public static bool TryWrite(
        Span<byte> destination, IFormatProvider provider,
        [InterpolatedStringHandlerArgument(nameof(destination), nameof(provider))] ref TryWriteInterpolatedStringHandler handler,
        out int bytesWritten) => handler.Finish(out bytesWritten);

    private static bool Stops(ref OperationStatus status, bool replaces, bool isFinal)
    {
        if (status == OperationStatus.NeedMoreData && isFinal) status = OperationStatus.InvalidData;
        return status == OperationStatus.NeedMoreData || (status == OperationStatus.InvalidData && !replaces);
    }

    /// <summary>Each append returns whether the text still fits. Alignment counts bytes.</summary>
    [InterpolatedStringHandler]
    public ref struct TryWriteInterpolatedStringHandler
    {
        private readonly Span<byte> destination;
        private readonly IFormatProvider provider;
        private int length;
        private bool fits;

        public TryWriteInterpolatedStringHandler(int literalLength, int formattedCount, Span<byte> destination, out bool shouldAppend)
            : this(literalLength, formattedCount, destination, null, out shouldAppend) { }

        public TryWriteInterpolatedStringHandler(
            int literalLength, int formattedCount, Span<byte> destination, IFormatProvider provider, out bool shouldAppend)
        {
            this.destination = destination;
            this.provider = provider;
            fits = shouldAppend = destination.Length >= literalLength;
        }

        public bool AppendLiteral(string value) => AppendFormatted(value.AsSpan());
        public bool AppendFormatted(string value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted<T>(T value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted<T>(T value, string format) => AppendFormatted(value, 0, format);
        public bool AppendFormatted<T>(T value, int alignment) => AppendFormatted(value, alignment, null);
        public bool AppendFormatted(string value, int alignment = 0, string format = null) =>
            AppendFormatted<string>(value, alignment, format);
        public bool AppendFormatted(object value, int alignment = 0, string format = null) =>
            AppendFormatted<object>(value, alignment, format);
        public bool AppendFormatted(scoped ReadOnlySpan<char> value) => AppendFormatted(value, 0, null);
        public bool AppendFormatted(scoped ReadOnlySpan<byte> utf8Value) => AppendFormatted(utf8Value, 0, null);
        public bool AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            Advance(Encoding.UTF8.TryGetBytes(value, destination[length..], out int written), written, alignment);
        public bool AppendFormatted(scoped ReadOnlySpan<byte> utf8Value, int alignment = 0, string format = null) =>
            Advance(utf8Value.TryCopyTo(destination[length..]), utf8Value.Length, alignment);

        public bool AppendFormatted<T>(T value, int alignment, string format)
        {
            if (value is IUtf8SpanFormattable formattable && CompositeFormatter.CustomFormatter(provider) is null)
                return Advance(formattable.TryFormat(destination[length..], out int written, format, provider), written, alignment);
            StringBuilder text = StringBuilder.Rent();
            text.AppendItem(value, format, provider);
            return AppendFormatted(text.Release().AsSpan(), alignment);
        }

        internal readonly bool Finish(out int written)
        {
            written = fits ? length : 0;
            return fits;
        }

        private bool Advance(bool wasWritten, int written, int alignment) =>
            (wasWritten && Units.TryAlign(destination, ref length, written, alignment)) || (fits = false);
    }
}
