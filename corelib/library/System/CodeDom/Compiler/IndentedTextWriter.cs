using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.CodeDom.Compiler;

public class IndentedTextWriter : TextWriter
{
    public const string DefaultTabString = "    ";

    private readonly string tabString;
    private bool isAtLineStart = true;

    public IndentedTextWriter(TextWriter writer) : this(writer, DefaultTabString) { }

    public IndentedTextWriter(TextWriter writer, string tabString) : base(CultureInfo.InvariantCulture)
    {
        ArgumentNullException.ThrowIfNull(writer);
        (InnerWriter, this.tabString) = (writer, tabString);
    }

    public TextWriter InnerWriter { get; }
    public int Indent { get; set => field = Math.Max(value, 0); }
    public override Encoding Encoding => InnerWriter.Encoding;
    public override string NewLine { get => InnerWriter.NewLine; set => InnerWriter.NewLine = value; }

    public override void Close() => InnerWriter.Close();
    public override ValueTask DisposeAsync() => InnerWriter.DisposeAsync();
    public override void Flush() => InnerWriter.Flush();
    public override Task FlushAsync() => InnerWriter.FlushAsync();

    /// <summary>A derived class may have overridden only the overload that takes no token.</summary>
    public override Task FlushAsync(CancellationToken cancellationToken)
    {
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled(cancellationToken);
        return GetType() == typeof(IndentedTextWriter) ? InnerWriter.FlushAsync(cancellationToken) : FlushAsync();
    }

    public void WriteLineNoTabs(string s) => InnerWriter.WriteLine(s);
    public Task WriteLineNoTabsAsync(string s) => InnerWriter.WriteLineAsync(s);

    public override void Write(string s) => Indented().Write(s);
    public override void Write(bool value) => Indented().Write(value);
    public override void Write(char value) => Indented().Write(value);
    public override void Write(char[] buffer) => Indented().Write(buffer);
    public override void Write(char[] buffer, int index, int count) => Indented().Write(buffer, index, count);
    public override void Write(double value) => Indented().Write(value);
    public override void Write(float value) => Indented().Write(value);
    public override void Write(int value) => Indented().Write(value);
    public override void Write(long value) => Indented().Write(value);
    public override void Write(object value) => Indented().Write(value);
    public override void Write(string format, object arg0) => Indented().Write(format, arg0);
    public override void Write(string format, object arg0, object arg1) => Indented().Write(format, arg0, arg1);
    public override void Write(string format, params object[] arg) => Indented().Write(format, arg);
    public override void Write(string format, params ReadOnlySpan<object> arg) => Indented().Write(format, arg);

    public override void WriteLine() => WriteWholeLine(0, static (to, _) => to.WriteLine());
    public override void WriteLine(string s) => WriteWholeLine(s, static (to, it) => to.WriteLine(it));
    public override void WriteLine(bool value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(char value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(char[] buffer) => WriteWholeLine(buffer, static (to, it) => to.WriteLine(it));
    public override void WriteLine(char[] buffer, int index, int count) =>
        WriteWholeLine((buffer, index, count), static (to, it) => to.WriteLine(it.buffer, it.index, it.count));
    public override void WriteLine(double value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(float value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(int value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(long value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(object value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(string format, object arg0) =>
        WriteWholeLine((format, arg0), static (to, it) => to.WriteLine(it.format, it.arg0));
    public override void WriteLine(string format, object arg0, object arg1) =>
        WriteWholeLine((format, arg0, arg1), static (to, it) => to.WriteLine(it.format, it.arg0, it.arg1));
    public override void WriteLine(string format, params object[] arg) =>
        WriteWholeLine((format, arg), static (to, it) => to.WriteLine(it.format, it.arg));
    public override void WriteLine(uint value) => WriteWholeLine(value, static (to, it) => to.WriteLine(it));
    public override void WriteLine(string format, params ReadOnlySpan<object> arg) =>
        WriteWholeLine((format, arg: arg.ToArray()), static (to, it) => to.WriteLine(it.format, new ReadOnlySpan<object>(it.arg)));

    public override Task WriteAsync(char value) => AfterTabs(() => InnerWriter.WriteAsync(value), endsLine: false);
    public override Task WriteAsync(string value) => AfterTabs(() => InnerWriter.WriteAsync(value), endsLine: false);
    public override Task WriteAsync(char[] buffer, int index, int count) =>
        AfterTabs(() => InnerWriter.WriteAsync(buffer, index, count), endsLine: false);
    public override Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        AfterTabs(() => InnerWriter.WriteAsync(buffer, cancellationToken), endsLine: false);
    public override Task WriteAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        AfterTabs(() => InnerWriter.WriteAsync(value, cancellationToken), endsLine: false);

    public override Task WriteLineAsync() => AfterTabs(() => InnerWriter.WriteLineAsync(), endsLine: true);
    public override Task WriteLineAsync(char value) => AfterTabs(() => InnerWriter.WriteLineAsync(value), endsLine: true);
    public override Task WriteLineAsync(string value) => AfterTabs(() => InnerWriter.WriteLineAsync(value), endsLine: true);
    public override Task WriteLineAsync(char[] buffer, int index, int count) =>
        AfterTabs(() => InnerWriter.WriteLineAsync(buffer, index, count), endsLine: true);
    public override Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        AfterTabs(() => InnerWriter.WriteLineAsync(buffer, cancellationToken), endsLine: true);
    public override Task WriteLineAsync(StringBuilder value, CancellationToken cancellationToken = default) =>
        AfterTabs(() => InnerWriter.WriteLineAsync(value, cancellationToken), endsLine: true);

    protected virtual void OutputTabs()
    {
        for (int level = 0; isAtLineStart && level < Indent; level++) InnerWriter.Write(tabString);
        isAtLineStart = false;
    }

    protected virtual async Task OutputTabsAsync()
    {
        for (int level = 0; isAtLineStart && level < Indent; level++) await InnerWriter.WriteAsync(tabString).ConfigureAwait(false);
        isAtLineStart = false;
    }

    private TextWriter Indented()
    {
        OutputTabs();
        return InnerWriter;
    }

    private void WriteWholeLine<T>(T content, Action<TextWriter, T> write)
    {
        write(Indented(), content);
        isAtLineStart = true;
    }

    private async Task AfterTabs(Func<Task> write, bool endsLine)
    {
        await OutputTabsAsync().ConfigureAwait(false);
        await write().ConfigureAwait(false);
        if (endsLine) isAtLineStart = true;
    }
}
