using System.Text;

namespace System.Diagnostics;

// These build a message only if it will be used.
public static partial class Debug
{
    [InterpolatedStringHandler]
    public struct AssertInterpolatedStringHandler
    {
        private readonly StringBuilder text;
        private StringBuilder.AppendInterpolatedStringHandler inner;

        public AssertInterpolatedStringHandler(int literalLength, int formattedCount, bool condition, out bool shouldAppend)
        {
            shouldAppend = !condition;
            if (shouldAppend) inner = new(literalLength, formattedCount, text = new StringBuilder());
        }

        public void AppendLiteral(string value) => inner.AppendLiteral(value);
        public void AppendFormatted<T>(T value) => inner.AppendFormatted(value);
        public void AppendFormatted<T>(T value, string format) => inner.AppendFormatted(value, format);
        public void AppendFormatted<T>(T value, int alignment) => inner.AppendFormatted(value, alignment);
        public void AppendFormatted<T>(T value, int alignment, string format) => inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(string value) => inner.AppendFormatted(value);
        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(scoped ReadOnlySpan<char> value) => inner.AppendFormatted(value);
        public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);

        internal string Message => text?.ToString();
    }

    [InterpolatedStringHandler]
    public struct WriteIfInterpolatedStringHandler
    {
        private readonly StringBuilder text;
        private StringBuilder.AppendInterpolatedStringHandler inner;

        public WriteIfInterpolatedStringHandler(int literalLength, int formattedCount, bool condition, out bool shouldAppend)
        {
            shouldAppend = condition;
            if (shouldAppend) inner = new(literalLength, formattedCount, text = new StringBuilder());
        }

        public void AppendLiteral(string value) => inner.AppendLiteral(value);
        public void AppendFormatted<T>(T value) => inner.AppendFormatted(value);
        public void AppendFormatted<T>(T value, string format) => inner.AppendFormatted(value, format);
        public void AppendFormatted<T>(T value, int alignment) => inner.AppendFormatted(value, alignment);
        public void AppendFormatted<T>(T value, int alignment, string format) => inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(string value) => inner.AppendFormatted(value);
        public void AppendFormatted(string value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(object value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);
        public void AppendFormatted(scoped ReadOnlySpan<char> value) => inner.AppendFormatted(value);
        public void AppendFormatted(scoped ReadOnlySpan<char> value, int alignment = 0, string format = null) =>
            inner.AppendFormatted(value, alignment, format);

        internal string Message => text?.ToString();
    }
}
