using System.Text;

namespace System.IO;

public class StringReader(string s) : TextReader
{
    private string text = s ?? throw new ArgumentNullException(nameof(s));
    private int at;

    private ReadOnlySpan<char> Rest =>
        (text ?? throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.")).AsSpan(at);

    public override int Peek() => Rest.IsEmpty ? -1 : text[at];
    public override int Read() => Rest.IsEmpty ? -1 : text[at++];
    public override string ReadToEnd() => new(Take(Rest.Length));

    public override int Read(char[] buffer, int index, int count)
    {
        Span<char> into = Segment.Indexed(buffer, index, count);
        count = Math.Min(count, Rest.Length);
        Take(count).CopyTo(into);
        return count;
    }

    public override string ReadLine()
    {
        if (Rest.IsEmpty) return null;
        string line = new(Take(Rest.IndexOfAny('\r', '\n') is >= 0 and var length ? length : Rest.Length));
        Take(Rest is ['\r', '\n', ..] ? 2 : Math.Min(Rest.Length, 1));
        return line;
    }

    protected override void Dispose(bool disposing) => text = null;

    private protected override bool WorksInMemory => true;

    private ReadOnlySpan<char> Take(int count) => text.AsSpan((at += count) - count, count);
}

public class StringWriter(StringBuilder sb, IFormatProvider formatProvider) : TextWriter(formatProvider)
{
    private readonly StringBuilder text = sb ?? throw new ArgumentNullException(nameof(sb));
    private bool closed;

    public StringWriter() : this(new StringBuilder(), null) { }
    public StringWriter(IFormatProvider formatProvider) : this(new StringBuilder(), formatProvider) { }
    public StringWriter(StringBuilder sb) : this(sb, null) { }

    public override Encoding Encoding => field ??= new UnicodeEncoding(false, false);

    private StringBuilder Open => closed ? throw new ObjectDisposedException(null, "Cannot write to a closed TextWriter.") : text;

    public virtual StringBuilder GetStringBuilder() => text;
    public override string ToString() => text.ToString();
    public override void Write(char value) => Open.Append(value);
    public override void Write(string value) => Open.Append(value);
    public override void Write(char[] buffer, int index, int count) => Append(Segment.Indexed(buffer, index, count));

    /// <summary>A subclass may have overridden only the method that takes an array.</summary>
    public override void Write(ReadOnlySpan<char> buffer)
    {
        if (GetType() == typeof(StringWriter)) Append(buffer);
        else base.Write(buffer);
    }

    public override void Write(StringBuilder value)
    {
        _ = Open;
        base.Write(value);
    }

    protected override void Dispose(bool disposing) => closed = true;

    private protected override bool WorksInMemory => true;

    private void Append(ReadOnlySpan<char> more) => Open.Append(more);
}
