namespace System.Numerics;

/// <summary>From least to greatest: negative NaNs, the numbers with -0 before +0, and positive NaNs.</summary>
public readonly struct TotalOrderIeee754Comparer<T> : IComparer<T>, IEqualityComparer<T>, IEquatable<TotalOrderIeee754Comparer<T>>
    where T : IFloatingPointIeee754<T>
{
    public int Compare(T x, T y)
    {
        if (x is null || y is null) return (x is not null).CompareTo(y is not null);
        if (T.IsNegative(x) != T.IsNegative(y)) return T.IsNegative(x) ? -1 : 1;
        if (!T.IsNaN(x) && !T.IsNaN(y)) return x < y ? -1 : x > y ? 1 : 0;
        int outward = T.IsNaN(x) && T.IsNaN(y) ? Payload(x).CompareTo(Payload(y)) : T.IsNaN(x).CompareTo(T.IsNaN(y));
        return T.IsNegative(x) ? -outward : outward;
    }

    public bool Equals(T x, T y) => Compare(x, y) == 0;
    public bool Equals(TotalOrderIeee754Comparer<T> other) => true;
    public override bool Equals(object obj) => obj is TotalOrderIeee754Comparer<T>;
    public override int GetHashCode() => EqualityComparer<T>.Default.GetHashCode();

    public int GetHashCode(T obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        return obj.GetHashCode();
    }

    private static BigInteger Payload(T nan)
    {
        var bytes = new byte[nan.GetSignificandByteCount()];
        nan.WriteSignificandLittleEndian(bytes);
        return new BigInteger(bytes, isUnsigned: true);
    }
}
