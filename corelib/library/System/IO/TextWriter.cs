using System.Globalization;
using System.Text;

namespace System.IO;

public abstract partial class TextWriter : MarshalByRefObject, IDisposable
{
    public static readonly TextWriter Null = new NullTextWriter();

    protected char[] CoreNewLine = ['\n'];

    private readonly IFormatProvider provider;

    protected TextWriter() { }
    protected TextWriter(IFormatProvider formatProvider) => provider = formatProvider;

    public abstract Encoding Encoding { get; }
    public virtual IFormatProvider FormatProvider => provider ?? CultureInfo.CurrentCulture;

    public virtual string NewLine
    {
        get => new(CoreNewLine);
        set => CoreNewLine = (value ?? "\n").ToCharArray();
    }

    public static TextWriter Synchronized(TextWriter writer) =>
        CollectionErrors.NotNull(writer) is SynchronizedWriter or ConsoleWriter ? writer : new SynchronizedWriter(writer);

    public static TextWriter CreateBroadcasting(params TextWriter[] writers)
    {
        ArgumentNullException.ThrowIfNull(writers);
        foreach (TextWriter writer in writers) ArgumentNullException.ThrowIfNull(writer, nameof(writers));
        return writers is [] ? Null : new BroadcastingWriter([.. writers]);
    }

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    public virtual void Flush() { }

    public virtual void Write(char value) { }

    public virtual void Write(char[] buffer, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        Fail.UnlessInside(buffer.Length, index, count);
        for (int i = 0; i < count; i++) Write(buffer[index + i]);
    }

    public virtual void Write(char[] buffer)
    {
        if (buffer != null) Write(buffer, 0, buffer.Length);
    }

    public virtual void Write(string value)
    {
        if (value != null) Write(value.ToCharArray());
    }

    public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
    public virtual void Write(bool value) => Write(value.ToString());

    public virtual void Write(StringBuilder value)
    {
        if (value != null) Write(value.ToString().AsSpan());
    }

    public virtual void Write(object value)
    {
        if (value != null) Write(TextOf(value));
    }

    public virtual void Write(int value) => Write(TextOf(value));
    public virtual void Write(uint value) => Write(TextOf(value));
    public virtual void Write(long value) => Write(TextOf(value));
    public virtual void Write(ulong value) => Write(TextOf(value));
    public virtual void Write(float value) => Write(TextOf(value));
    public virtual void Write(double value) => Write(TextOf(value));
    public virtual void Write(decimal value) => Write(TextOf(value));
    public virtual void Write(string format, object arg0) => Write(Format(format, arg0));
    public virtual void Write(string format, object arg0, object arg1) => Write(Format(format, arg0, arg1));
    public virtual void Write(string format, object arg0, object arg1, object arg2) => Write(Format(format, arg0, arg1, arg2));
    public virtual void Write(string format, params object[] arg) => Write(Format(format, arg));
    public virtual void Write(string format, params ReadOnlySpan<object> arg) => Write(string.Format(FormatProvider, format, arg));

    public virtual void WriteLine() => Write(CoreNewLine);

    public virtual void WriteLine(string value)
    {
        if (value is not null) Write(value);
        Write(new string(CoreNewLine));
    }

    public virtual void WriteLine(char value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(char[] buffer)
    {
        Write(buffer);
        WriteLine();
    }

    public virtual void WriteLine(char[] buffer, int index, int count)
    {
        Write(buffer, index, count);
        WriteLine();
    }

    public virtual void WriteLine(ReadOnlySpan<char> buffer) => WriteLine(buffer.ToArray(), 0, buffer.Length);

    public virtual void WriteLine(object value)
    {
        if (value is null) WriteLine();
        else WriteLine(TextOf(value));
    }

    public virtual void WriteLine(StringBuilder value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(bool value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(int value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(uint value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(long value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(ulong value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(float value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(double value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(decimal value)
    {
        Write(value);
        WriteLine();
    }

    public virtual void WriteLine(string format, object arg0) => WriteLine(Format(format, arg0));
    public virtual void WriteLine(string format, object arg0, object arg1) => WriteLine(Format(format, arg0, arg1));
    public virtual void WriteLine(string format, object arg0, object arg1, object arg2) => WriteLine(Format(format, arg0, arg1, arg2));
    public virtual void WriteLine(string format, params object[] arg) => WriteLine(Format(format, arg));
    public virtual void WriteLine(string format, params ReadOnlySpan<object> arg) => WriteLine(string.Format(FormatProvider, format, arg));

    protected virtual void Dispose(bool disposing) { }

    /// <summary>If so, nothing is even formatted.</summary>
    private protected virtual bool Discards => false;

    private string Format(string format, object[] args) => Discards ? "" : string.Format(FormatProvider, format, args);
    private string Format(string format, params ReadOnlySpan<object> args) => Discards ? "" : string.Format(FormatProvider, format, args);
    private string TextOf(object value) =>
        value is IFormattable formattable ? formattable.ToString(null, FormatProvider) : value?.ToString();

    private sealed class NullTextWriter : TextWriter
    {
        public override Encoding Encoding => Encoding.Unicode;
        public override IFormatProvider FormatProvider => CultureInfo.InvariantCulture;
        public override string NewLine { get => "\n"; set { } }
        private protected override bool Discards => true;

        public override void Write(char[] buffer, int index, int count) { }
    }
}
