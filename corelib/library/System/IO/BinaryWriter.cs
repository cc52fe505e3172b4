using System.Runtime.InteropServices;
using System.Text;

namespace System.IO;

public class BinaryWriter : IDisposable, IAsyncDisposable
{
    public static readonly BinaryWriter Null = new();

    protected Stream OutStream;

    private readonly Encoding encoding;
    private readonly bool leavesOpen;

    protected BinaryWriter() : this(Stream.Null) { }
    public BinaryWriter(Stream output) : this(output, Encoding.UTF8, false) { }
    public BinaryWriter(Stream output, Encoding encoding) : this(output, encoding, false) { }

    public BinaryWriter(Stream output, Encoding encoding, bool leaveOpen)
    {
        ArgumentNullException.ThrowIfNull(output);
        ArgumentNullException.ThrowIfNull(encoding);
        if (!output.CanWrite) Fail.Argument("Stream was not writable.");
        (OutStream, this.encoding, leavesOpen) = (output, encoding, leaveOpen);
    }

    public virtual Stream BaseStream
    {
        get
        {
            Flush();
            return OutStream;
        }
    }

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);
    public virtual Threading.Tasks.ValueTask DisposeAsync() => new(AtOnce.Run(Dispose));
    public virtual void Flush() => OutStream.Flush();
    public virtual long Seek(int offset, SeekOrigin origin) => OutStream.Seek(offset, origin);

    public virtual void Write(byte value) => OutStream.WriteByte(value);
    public virtual void Write(bool value) => WriteValue(value);
    public virtual void Write(sbyte value) => WriteValue(value);
    public virtual void Write(short value) => WriteValue(value);
    public virtual void Write(ushort value) => WriteValue(value);
    public virtual void Write(int value) => WriteValue(value);
    public virtual void Write(uint value) => WriteValue(value);
    public virtual void Write(long value) => WriteValue(value);
    public virtual void Write(ulong value) => WriteValue(value);
    public virtual void Write(Half value) => WriteValue(value);
    public virtual void Write(float value) => WriteValue(value);
    public virtual void Write(double value) => WriteValue(value);
    public virtual void Write(byte[] buffer) => OutStream.Write(buffer, 0, Segment.Of(buffer).Length);
    public virtual void Write(byte[] buffer, int index, int count) => OutStream.Write(buffer, index, count);
    public virtual void Write(ReadOnlySpan<byte> buffer) => OutStream.Write(buffer);
    public virtual void Write(char[] chars) => Put(encoding.GetBytes(chars));
    public virtual void Write(char[] chars, int index, int count) => Put(encoding.GetBytes(chars, index, count));
    public virtual void Write(ReadOnlySpan<char> chars) => Put(encoding.GetBytes(chars.ToArray()));

    public virtual void Write(char ch)
    {
        const string Unpaired = "Unicode surrogate characters must be written out as pairs together in the same call, not individually. "
            + "Consider passing in a character array instead.";
        Put(char.IsSurrogate(ch) ? throw new ArgumentException(Unpaired) : encoding.GetBytes([ch]));
    }

    public virtual void Write(decimal value)
    {
        foreach (int part in decimal.GetBits(value)) WriteValue(part);
    }

    public virtual void Write(string value)
    {
        ArgumentNullException.ThrowIfNull(value);
        byte[] bytes = encoding.GetBytes(value);
        Write7BitEncodedInt(bytes.Length);
        OutStream.Write(bytes, 0, bytes.Length);
    }

    public void Write7BitEncodedInt(int value) => Write7BitEncodedInt64((uint)value);

    public void Write7BitEncodedInt64(long value)
    {
        for (; (ulong)value >= 0x80; value >>>= 7) Write((byte)(value | 0x80));
        Write((byte)value);
    }

    protected virtual void Dispose(bool disposing)
    {
        if (disposing && leavesOpen) OutStream.Flush();
        else if (disposing) OutStream.Close();
    }

    private void Put(byte[] bytes) => OutStream.Write(bytes, 0, bytes.Length);

    private void WriteValue<T>(T value) where T : struct =>
        OutStream.Write(MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref value), Unsafe.SizeOf<T>()));
}
