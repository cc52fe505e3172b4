namespace System;

/// <summary>Mixes hash codes with one multiplication and rotation each. As on .NET, the results differ from run to run.</summary>
public struct HashCode
{
    private ulong state;

    public static int Combine<T1>(T1 value1) =>
        Finish(Mix(0, value1));
    public static int Combine<T1, T2>(T1 value1, T2 value2) =>
        Finish(Mix(Mix(0, value1), value2));
    public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) =>
        Finish(Mix(Mix(Mix(0, value1), value2), value3));
    public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
        Finish(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4));
    public static int Combine<T1, T2, T3, T4, T5>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5) =>
        Finish(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5));
    public static int Combine<T1, T2, T3, T4, T5, T6>(
        T1 value1, T2 value2, T3 value3, T4 value4, T5 value5, T6 value6) =>
        Finish(Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6));
    public static int Combine<T1, T2, T3, T4, T5, T6, T7>(
        T1 value1, T2 value2, T3 value3, T4 value4, T5 value5, T6 value6, T7 value7) =>
        Finish(Mix(Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6), value7));
    public static int Combine<T1, T2, T3, T4, T5, T6, T7, T8>(
        T1 value1, T2 value2, T3 value3, T4 value4, T5 value5, T6 value6, T7 value7, T8 value8) =>
        Finish(Mix(Mix(Mix(Mix(Mix(Mix(Mix(Mix(0, value1), value2), value3), value4), value5), value6), value7), value8));

    public void Add<T>(T value) => state = Mix(state, value);
    public void Add<T>(T value, IEqualityComparer<T> comparer) =>
        Add(value is null ? 0 : comparer?.GetHashCode(value) ?? value.GetHashCode());

    public void AddBytes(ReadOnlySpan<byte> value)
    {
        foreach (byte next in value) Add(next);
    }

    public int ToHashCode() => Finish(state);

    public override int GetHashCode() => throw new NotSupportedException(
        "HashCode is a mutable struct and should not be compared with other HashCodes. Use ToHashCode to retrieve the computed hash code.");

    public override bool Equals(object obj) =>
        throw new NotSupportedException("HashCode is a mutable struct and should not be compared with other HashCodes.");

    private static ulong Mix<T>(ulong state, T value) => KeyedHash.Combine(state, DefaultEquality<T>.Hash(value));
    private static int Finish(ulong state) => KeyedHash.Finish(state);
}
