using System.IO;
using System.Text;

namespace System.Diagnostics;

/// <summary>There is never a debugger, so messages go only to the log file, if there is one. A failed assertion ends the process.</summary>
public class DefaultTraceListener() : TraceListener("Default")
{
    public bool AssertUiEnabled { get; set; } = true;
    public string LogFileName { get; set; } = "";

    public override void Fail(string message) => Fail(message, null);
    public override void Write(string message) => Log(message);

    public override void WriteLine(string message)
    {
        Log(message + "\n");
        NeedIndent = true;
    }

    [StackTraceHidden]
    public override void Fail(string message, string detailMessage)
    {
        string place = new StackTrace(fNeedFileInfo: true).ToString();
        WriteLine($"---- DEBUG ASSERTION FAILED ----\n---- Assert Short Message ----\n{message}\n"
            + $"---- Assert Long Message ----\n{detailMessage}\n{place}");
        if (AssertUiEnabled) DebugProvider.FailCore(place, message, detailMessage, DebugProvider.AssertionFailed);
    }

    private void Log(string text)
    {
        if (NeedIndent) WriteIndent();
        if (!string.IsNullOrEmpty(LogFileName)) TextWriterTraceListener.Attempt(() => File.AppendAllText(LogFileName, text));
    }
}

public class TextWriterTraceListener : TraceListener
{
    /// <summary>The file to open at the first write.</summary>
    private string path;
    private TextWriter writer;

    public TextWriterTraceListener() { }
    public TextWriterTraceListener(Stream stream) : this(stream, "") { }
    public TextWriterTraceListener(Stream stream, string name) : this(new StreamWriter(stream), name) { }
    public TextWriterTraceListener(TextWriter writer) : this(writer, "") { }
    public TextWriterTraceListener(TextWriter writer, string name) : base(name) =>
        Writer = writer ?? throw new ArgumentNullException(nameof(writer));
    public TextWriterTraceListener(string fileName) => path = fileName;
    public TextWriterTraceListener(string fileName, string name) : base(name) => path = fileName;

    public TextWriter Writer
    {
        get
        {
            if (writer is null && path is not null) Attempt(() => writer = new StreamWriter(path, append: true, Lenient()));
            if (writer is null) path = null;
            return writer;
        }
        set => writer = value;
    }

    public override void Flush() => Attempt(() => Writer?.Flush());

    public override void Close()
    {
        path = null;
        Attempt(() => Writer?.Close());
        Writer = null;
    }

    public override void Write(string message)
    {
        if (Writer is null) return;
        if (NeedIndent) WriteIndent();
        Attempt(() => Writer.Write(message));
    }

    public override void WriteLine(string message)
    {
        if (Writer is null) return;
        if (NeedIndent) WriteIndent();
        Attempt(() => Writer.WriteLine(message));
        NeedIndent = true;
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing) writer?.Dispose();
    }

    private static Encoding Lenient()
    {
        var encoding = (Encoding)new UTF8Encoding(false).Clone();
        (encoding.EncoderFallback, encoding.DecoderFallback) = (EncoderFallback.ReplacementFallback, DecoderFallback.ReplacementFallback);
        return encoding;
    }

    /// <summary>A log that is closed or cannot be written is no reason to stop the program.</summary>
    internal static void Attempt(Action write)
    {
        try
        {
            write();
        }
        catch (Exception failure) when (failure is ObjectDisposedException or IOException or UnauthorizedAccessException)
        {
        }
    }
}

public class ConsoleTraceListener(bool useErrorStream) : TextWriterTraceListener(useErrorStream ? Console.Error : Console.Out)
{
    public ConsoleTraceListener() : this(false) { }

    /// <summary>The console stays open.</summary>
    public override void Close() { }
}
