using System.Text;

namespace System.IO;

public abstract partial class TextReader : MarshalByRefObject, IDisposable
{
    public static readonly TextReader Null = StreamReader.Null;

    public static TextReader Synchronized(TextReader reader) =>
        CollectionErrors.NotNull(reader) is SynchronizedReader or ConsoleReader ? reader : new SynchronizedReader(reader);

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    public virtual int Peek() => -1;
    public virtual int Read() => -1;

    public virtual int Read(char[] buffer, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        Fail.UnlessInside(buffer.Length, index, count);
        int filled = 0;
        while (filled < count && Read() is >= 0 and var next) buffer[index + filled++] = (char)next;
        return filled;
    }

    public virtual int ReadBlock(char[] buffer, int index, int count)
    {
        int filled = 0;
        while (Read(buffer, index + filled, count - filled) is > 0 and var read && (filled += read) < count) { }
        return filled;
    }

    public virtual int Read(Span<char> buffer) => ReadThroughArray(buffer, Read);
    public virtual int ReadBlock(Span<char> buffer) => ReadThroughArray(buffer, ReadBlock);

    public virtual string ReadLine()
    {
        int next = Read();
        if (next < 0) return null;
        StringBuilder line = StringBuilder.Rent();
        for (; next is not (< 0 or '\r' or '\n'); next = Read()) line.Append((char)next);
        if (next == '\r' && Peek() == '\n') Read();
        return line.Release();
    }

    public virtual string ReadToEnd()
    {
        var text = new StringBuilder();
        var block = new char[1024];
        while (Read(block, 0, block.Length) is > 0 and var count) text.Append(block, 0, count);
        return text.ToString();
    }

    protected virtual void Dispose(bool disposing) { }

    private static int ReadThroughArray(Span<char> buffer, Func<char[], int, int, int> read)
    {
        var block = new char[buffer.Length];
        int count = read(block, 0, block.Length);
        block.AsSpan(0, count).CopyTo(buffer);
        return count;
    }
}
