using System.IO;

namespace Interp;

/// <summary>It is its own lock. The asynchronous forms read at once.</summary>
internal sealed class SynchronizedReader(TextReader inner) : TextReader
{
    private protected override bool WorksInMemory => true;

    public override void Close() { lock (this) inner.Close(); }
    public override int Peek() { lock (this) return inner.Peek(); }
    public override int Read() { lock (this) return inner.Read(); }
    public override int Read(char[] buffer, int index, int count) { lock (this) return inner.Read(buffer, index, count); }
    public override int ReadBlock(char[] buffer, int index, int count) { lock (this) return inner.ReadBlock(buffer, index, count); }
    public override int Read(Span<char> buffer) { lock (this) return inner.Read(buffer); }
    public override int ReadBlock(Span<char> buffer) { lock (this) return inner.ReadBlock(buffer); }
    public override string ReadLine() { lock (this) return inner.ReadLine(); }
    public override string ReadToEnd() { lock (this) return inner.ReadToEnd(); }

    protected override void Dispose(bool disposing)
    {
        if (!disposing) return;
        lock (this) inner.Dispose();
    }
}
