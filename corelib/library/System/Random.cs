using System.Numerics;
using System.Runtime.InteropServices;

namespace System;

public class Random
{
    private static Random shared;

    // Exactly one of these is set. Subclasses get the subtractive one, whose results go through Sample.
    private readonly SubtractiveGenerator seeded;
    private readonly XoshiroGenerator unseeded;

    public Random()
    {
        if (GetType() == typeof(Random)) unseeded = new XoshiroGenerator();
        else seeded = new SubtractiveGenerator(Shared.Next());
    }

    public Random(int Seed) => seeded = new SubtractiveGenerator(Seed);

    public static Random Shared => shared ??= new Random();

    public virtual int Next() => seeded?.Next() ?? (int)unseeded.Below(int.MaxValue);

    public virtual int Next(int maxValue)
    {
        if (maxValue < 0) ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return seeded is null ? (int)unseeded.Below((ulong)maxValue) : (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        if (minValue > maxValue) RejectRange();
        long range = (long)maxValue - minValue;
        if (seeded is null) return minValue + (int)unseeded.Below((ulong)range);
        return minValue + (int)(long)((range <= int.MaxValue ? Sample() : WideSample()) * range);
    }

    public virtual long NextInt64() => NextInt64(0, long.MaxValue);

    public virtual long NextInt64(long maxValue)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return NextInt64(0, maxValue);
    }

    public virtual long NextInt64(long minValue, long maxValue)
    {
        if (minValue > maxValue) RejectRange();
        ulong range = (ulong)(maxValue - minValue);
        if (seeded is null) return minValue + (long)unseeded.Below(range);
        while (range > 1)
        {
            ulong bits = (ulong)(uint)Next(1 << 22) | (ulong)Next(1 << 22) << 22 | (ulong)Next(1 << 20) << 44;
            bits >>= BitOperations.LeadingZeroCount(range - 1);
            if (bits < range) return minValue + (long)bits;
        }
        return minValue;
    }

    public virtual double NextDouble() => Sample();

    public virtual float NextSingle()
    {
        float value;
        do value = (float)Sample();
        while (value == 1);
        return value;
    }

    public virtual void NextBytes(byte[] buffer)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        if (seeded is null) unseeded.Fill(buffer);
        else foreach (ref byte next in buffer.AsSpan()) next = (byte)seeded.Next();
    }

    public virtual void NextBytes(Span<byte> buffer)
    {
        if (seeded is null) unseeded.Fill(buffer);
        else foreach (ref byte next in buffer) next = (byte)Next();
    }

    public void Shuffle<T>(T[] values)
    {
        ArgumentNullException.ThrowIfNull(values);
        Shuffle(MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(values), values.Length));
    }

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
        {
            int other = Next(i, values.Length);
            (values[i], values[other]) = (values[other], values[i]);
        }
    }

    public T[] GetItems<T>(T[] choices, int length)
    {
        ArgumentNullException.ThrowIfNull(choices);
        return GetItems(new ReadOnlySpan<T>(choices), length);
    }

    public T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        var items = new T[length];
        GetItems(choices, items.AsSpan());
        return items;
    }

    public void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
    {
        if (choices.IsEmpty) Fail.Argument("Span may not be empty.", nameof(choices));
        foreach (ref T item in destination) item = choices[Next(choices.Length)];
    }

    public string GetString(ReadOnlySpan<char> choices, int length) =>
        choices.IsEmpty ? throw new ArgumentException("Span may not be empty.", nameof(choices)) : new(GetItems(choices, length));
    public string GetHexString(int stringLength, bool lowercase = false) => GetString(Convert.HexDigits(lowercase), stringLength);
    public void GetHexString(Span<char> destination, bool lowercase = false) => GetItems(Convert.HexDigits(lowercase), destination);

    protected virtual double Sample() => seeded?.NextDouble() ?? unseeded.NextDouble();

    /// <summary>A sample with 32 bits of resolution: one draw gives the size and the next the sign.</summary>
    private double WideSample()
    {
        double size = seeded.Next();
        return ((seeded.Next() % 2 == 0 ? -size : size) + (int.MaxValue - 1)) / (2.0 * int.MaxValue - 1);
    }

    private static void RejectRange() => Fail.OutOfRange("minValue", "'minValue' cannot be greater than maxValue.");
}
