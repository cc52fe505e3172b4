using System.IO;
using System.Text;

namespace Interp;

/// <summary>Gives each call to several writers, so that each formats and ends lines in its own way.</summary>
internal sealed class BroadcastingWriter(TextWriter[] writers) : TextWriter
{
    public override Encoding Encoding => writers[0].Encoding;
    public override IFormatProvider FormatProvider => writers[0].FormatProvider;

    public override string NewLine
    {
        set
        {
            base.NewLine = value;
            Each(writer => writer.NewLine = value);
        }
    }

    public override void Flush() => Each(writer => writer.Flush());
    public override void WriteLine() => Each(writer => writer.WriteLine());
    public override void Write(char value) => Each(writer => writer.Write(value));
    public override void Write(string value) => Each(writer => writer.Write(value));
    public override void Write(bool value) => Each(writer => writer.Write(value));
    public override void Write(int value) => Each(writer => writer.Write(value));
    public override void Write(uint value) => Each(writer => writer.Write(value));
    public override void Write(long value) => Each(writer => writer.Write(value));
    public override void Write(ulong value) => Each(writer => writer.Write(value));
    public override void Write(float value) => Each(writer => writer.Write(value));
    public override void Write(double value) => Each(writer => writer.Write(value));
    public override void Write(decimal value) => Each(writer => writer.Write(value));
    public override void Write(object value) => Each(writer => writer.Write(value));
    public override void Write(char[] buffer, int index, int count) => Each(writer => writer.Write(buffer, index, count));
    public override void WriteLine(char value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(string value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(bool value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(int value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(uint value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(long value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(ulong value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(float value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(double value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(decimal value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(object value) => Each(writer => writer.WriteLine(value));
    public override void WriteLine(char[] buffer, int index, int count) => Each(writer => writer.WriteLine(buffer, index, count));

    protected override void Dispose(bool disposing)
    {
        if (disposing) Each(writer => writer.Dispose());
    }

    private void Each(Action<TextWriter> action) => Array.ForEach(writers, action);
}
