// Readers and writers use a stream's asynchronous members, which may be the only ones that work.
using System.Text;
using System.Threading;
using System.Threading.Tasks;

var stream = new Trickle();
await using (var writer = new StreamWriter(stream, Encoding.Unicode, 128, leaveOpen: true))
{
    await writer.WriteLineAsync("first é");
    await writer.WriteAsync("second\r\n".AsMemory());
    await writer.FlushAsync();
    await writer.WriteLineAsync(new string('x', 300));
    await writer.WriteAsync("😀");
}

stream.Content.Position = 0;
using var reader = new StreamReader(stream);
Console.WriteLine($"{await reader.ReadLineAsync()}|{await reader.ReadLineAsync()}|{reader.CurrentEncoding.WebName}");
Console.WriteLine(await reader.ReadBlockAsync(new char[298], 0, 298));
Console.WriteLine(await reader.ReadToEndAsync());
Console.WriteLine(await reader.ReadLineAsync() is null);

var (left, right) = (new StringWriter { NewLine = "|" }, new StringWriter());
await TextWriter.CreateBroadcasting(left, right).WriteLineAsync("both");
Console.Write($"{left}{right}");

class Trickle : Stream
{
    public MemoryStream Content { get; } = new();
    public override bool CanRead => true;
    public override bool CanWrite => true;
    public override bool CanSeek => false;
    public override long Length => throw new NotSupportedException();
    public override long Position { get => Length; set => throw new NotSupportedException(); }

    public override void Flush() => throw new NotSupportedException();
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long value) => throw new NotSupportedException();
    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();
    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();
    public override Task FlushAsync(CancellationToken token) => Task.CompletedTask;

    public override async Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken token)
    {
        await Task.Yield();
        return Content.Read(buffer, offset, Math.Min(count, 7));
    }

    public override async Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken token)
    {
        await Task.Yield();
        Content.Write(buffer, offset, count);
    }
}
