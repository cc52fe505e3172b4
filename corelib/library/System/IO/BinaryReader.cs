using System.Runtime.InteropServices;
using System.Text;

namespace System.IO;

public class BinaryReader : IDisposable
{
    private readonly Stream stream;
    private readonly Encoding encoding;
    private readonly bool leavesOpen;
    private Decoder decoder;
    private bool closed;

    public BinaryReader(Stream input) : this(input, Encoding.UTF8, false) { }
    public BinaryReader(Stream input, Encoding encoding) : this(input, encoding, false) { }

    public BinaryReader(Stream input, Encoding encoding, bool leaveOpen)
    {
        ArgumentNullException.ThrowIfNull(input);
        ArgumentNullException.ThrowIfNull(encoding);
        if (!input.CanRead) Fail.Argument("Stream was not readable.");
        (stream, this.encoding, leavesOpen) = (input, encoding, leaveOpen);
    }

    public virtual Stream BaseStream => stream;

    private Stream Open => closed ? throw new ObjectDisposedException(null, "Cannot access a closed file.") : stream;

    public virtual void Close() => Dispose(true);
    public void Dispose() => Dispose(true);

    public virtual byte ReadByte() => Open.ReadByte() is >= 0 and var next ? (byte)next : throw EndOfStreamException.Reached();
    public virtual bool ReadBoolean() => ReadValue<byte>() != 0;
    public virtual sbyte ReadSByte() => ReadValue<sbyte>();
    public virtual short ReadInt16() => ReadValue<short>();
    public virtual ushort ReadUInt16() => ReadValue<ushort>();
    public virtual int ReadInt32() => ReadValue<int>();
    public virtual uint ReadUInt32() => ReadValue<uint>();
    public virtual long ReadInt64() => ReadValue<long>();
    public virtual ulong ReadUInt64() => ReadValue<ulong>();
    public virtual Half ReadHalf() => ReadValue<Half>();
    public virtual float ReadSingle() => ReadValue<float>();
    public virtual double ReadDouble() => ReadValue<double>();
    public virtual char ReadChar() => Read() is >= 0 and var next ? (char)next : throw EndOfStreamException.Reached();
    public virtual int Read(byte[] buffer, int index, int count) => Open.Read(buffer, index, Segment.Indexed(buffer, index, count).Length);
    public virtual int Read(Span<byte> buffer) => Open.Read(buffer);
    public virtual int Read(char[] buffer, int index, int count) => Read(Segment.Indexed(buffer, index, count));
    public virtual void ReadExactly(Span<byte> buffer) => Open.ReadExactly(buffer);
    public int Read7BitEncodedInt() => (int)ReadGroups(32);
    public long Read7BitEncodedInt64() => (long)ReadGroups(64);

    public virtual decimal ReadDecimal()
    {
        Span<int> bits = [ReadValue<int>(), ReadValue<int>(), ReadValue<int>(), ReadValue<int>()];
        try
        {
            return new(bits);
        }
        catch (ArgumentException failure)
        {
            throw new IOException("Decimal constructor requires an array or span of four valid decimal bytes.", failure);
        }
    }

    public virtual int Read()
    {
        Span<char> one = ['\0'];
        return Read(one) == 0 ? -1 : one[0];
    }

    public virtual int Read(Span<char> buffer)
    {
        _ = Open;
        decoder ??= encoding.GetDecoder();
        int filled = 0;
        while (filled < buffer.Length
            && Open.ReadByte() is >= 0 and var next) filled += decoder.GetChars([(byte)next], buffer[filled..], flush: false);
        return filled;
    }

    public virtual int PeekChar()
    {
        if (!Open.CanSeek) return -1;
        long position = stream.Position;
        int next = Read();
        stream.Position = position;
        return next;
    }

    public virtual byte[] ReadBytes(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        var bytes = new byte[count];
        Array.Resize(ref bytes, Open.ReadAtLeast(bytes, count, throwOnEndOfStream: false));
        return bytes;
    }

    public virtual char[] ReadChars(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        var chars = new char[count];
        Array.Resize(ref chars, Read(chars.AsSpan()));
        return chars;
    }

    public virtual string ReadString()
    {
        int length = Read7BitEncodedInt();
        if (length < 0) throw new IOException($"BinaryReader encountered an invalid string length of {length} characters.");

        // The buffer grows only as bytes arrive, since the length may be corrupt.
        byte[] bytes = [];
        for (int filled = 0; filled < length; filled = bytes.Length)
        {
            Array.Resize(ref bytes, (int)Math.Min(length, 2L * filled + 4096));
            int arrived = filled + stream.ReadAtLeast(bytes.AsSpan(filled), bytes.Length - filled, throwOnEndOfStream: false);
            if (arrived == bytes.Length) continue;

            // Bytes that the encoding refuses came before the end did.
            encoding.GetDecoder().GetCharCount(bytes, 0, arrived, flush: false);
            throw EndOfStreamException.Reached();
        }
        return encoding.GetString(bytes);
    }

    protected virtual void Dispose(bool disposing)
    {
        if (disposing && !closed && !leavesOpen) stream.Close();
        closed = true;
    }

    /// <summary>Passes over the bytes, since nothing reads what it would have kept.</summary>
    protected virtual void FillBuffer(int numBytes)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(numBytes);
        Open.ReadExactly(new byte[numBytes]);
    }

    private T ReadValue<T>() where T : struct
    {
        T value = default;
        Open.ReadExactly(MemoryMarshal.CreateSpan(ref Unsafe.As<T, byte>(ref value), Unsafe.SizeOf<T>()));
        return value;
    }

    /// <summary>Reads seven bits from each byte, lowest first, until one has its top bit clear.</summary>
    private ulong ReadGroups(int width)
    {
        ulong value = 0;
        for (int shift = 0; ; shift += 7)
        {
            ulong next = ReadByte();
            if (width - shift < 7 && next >> (width - shift) != 0)
                throw new FormatException("Too many bytes in what should have been a 7-bit encoded integer.");
            value |= (next & 0x7F) << shift;
            if (next < 0x80) return value;
        }
    }
}
