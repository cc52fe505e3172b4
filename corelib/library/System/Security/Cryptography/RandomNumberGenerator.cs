using System.Numerics;
using System.Runtime.InteropServices;

namespace System.Security.Cryptography;

/// <summary>Every byte comes from the operating system's secure source.</summary>
public abstract class RandomNumberGenerator : IDisposable
{
    protected RandomNumberGenerator() { }

    public static RandomNumberGenerator Create() => new SystemSource();
    public static RandomNumberGenerator Create(string rngName) =>
        (rngName ?? throw new ArgumentNullException(nameof(rngName))).ToLowerInvariant()
            is "randomnumbergenerator" or "system.security.cryptography.randomnumbergenerator" ? Create() : null;
    public static void Fill(Span<byte> data) => Natives.FillSecureRandom(data);

    public static byte[] GetBytes(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        var bytes = new byte[count];
        Fill(bytes);
        return bytes;
    }

    public static int GetInt32(int toExclusive)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(toExclusive);
        return GetInt32(0, toExclusive);
    }

    public static int GetInt32(int fromInclusive, int toExclusive)
    {
        if (fromInclusive >= toExclusive) Fail.Argument("Range of random number does not contain at least one possibility.");
        // Drawing just enough bits, and again if they are out of range, favours no value.
        uint size = (uint)(toExclusive - fromInclusive), drawn = 0;
        do
        {
            Fill(MemoryMarshal.AsBytes(new Span<uint>(ref drawn)));
            drawn >>= BitOperations.LeadingZeroCount(size);
        }
        while (drawn >= size);
        return fromInclusive + (int)drawn;
    }

    public static void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
    {
        if (choices.IsEmpty) Fail.Argument("Span may not be empty.", nameof(choices));
        foreach (ref T item in destination) item = choices[GetInt32(choices.Length)];
    }

    public static T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        if (choices.IsEmpty) Fail.Argument("Span may not be empty.", nameof(choices));
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        var items = new T[length];
        GetItems(choices, items);
        return items;
    }

    public static string GetString(ReadOnlySpan<char> choices, int length) => new(GetItems(choices, length));
    public static string GetHexString(int stringLength, bool lowercase = false) => GetString(HexDigits(lowercase), stringLength);
    public static void GetHexString(Span<char> destination, bool lowercase = false) => GetItems(HexDigits(lowercase), destination);

    public static void Shuffle<T>(Span<T> values)
    {
        for (int last = values.Length - 1; last > 0; last--)
        {
            int chosen = GetInt32(last + 1);
            (values[last], values[chosen]) = (values[chosen], values[last]);
        }
    }

    public abstract void GetBytes(byte[] data);

    public virtual void GetBytes(byte[] data, int offset, int count)
    {
        if (offset >= 0 && count > Segment.Of(data).Length - offset && count >= 0) Fail.Argument(Fail.RangeOutsideArray);
        GetBytes(Segment.Of(data, offset, count));
    }

    public virtual void GetBytes(Span<byte> data) => ThroughArray(GetBytes, data);
    public virtual void GetNonZeroBytes(byte[] data) => throw new NotImplementedException();
    public virtual void GetNonZeroBytes(Span<byte> data) => ThroughArray(GetNonZeroBytes, data);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    private static ReadOnlySpan<char> HexDigits(bool lowercase) => lowercase ? "0123456789abcdef" : "0123456789ABCDEF";

    private static void ThroughArray(Action<byte[]> fill, Span<byte> data)
    {
        var block = new byte[data.Length];
        fill(block);
        block.AsSpan().CopyTo(data);
    }

    private sealed class SystemSource : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) => Fill(Segment.Of(data));
        public override void GetBytes(Span<byte> data) => Fill(data);

        public override void GetNonZeroBytes(byte[] data)
        {
            foreach (ref byte next in Segment.Of(data)) next = (byte)GetInt32(1, 256);
        }
    }
}
