namespace System.Collections.Generic;

[Serializable]
public abstract class Comparer<T> : IComparer<T>, IComparer
{
    public static Comparer<T> Default => DefaultOrder<T>.Instance;

    public static Comparer<T> Create(Comparison<T> comparison) =>
        new FromDelegate(comparison ?? throw new ArgumentNullException(nameof(comparison)));

    public abstract int Compare(T x, T y);

    int IComparer.Compare(object x, object y) => x is null ? (y is null ? 0 : -1) : y is null ? 1 : Compare(Cast(x), Cast(y));

    internal static T Cast(object value) =>
        value is T typed ? typed : throw new ArgumentException("Type of argument is not compatible with the generic comparer.");

    private sealed class FromDelegate(Comparison<T> comparison) : Comparer<T>
    {
        public override int Compare(T x, T y) => comparison(x, y);
    }
}

/// <summary>The default order of T. The tests on T fold away in each instantiation.</summary>
internal sealed class DefaultOrder<T> : Comparer<T>
{
    internal static readonly DefaultOrder<T> Instance = new();

    /// <summary>The same as <c>Default.Compare</c>, without the comparer object.</summary>
    internal static int Of(T x, T y)
    {
        if (x is null) return y is null ? 0 : -1;
        if (y is null) return 1;
        return Intrinsics.Is<T, IComparable<T>>() ? Intrinsics.CallCompareTo(ref x, y) : OfBoxed(x, y);
    }

    public override int Compare(T x, T y) => Of(x, y);

    private static int OfBoxed(object x, object y)
    {
        if (x == y) return 0;
        if (x is IComparable left) return left.CompareTo(y);
        if (y is IComparable right) return -right.CompareTo(x);
        throw new ArgumentException("At least one object must implement IComparable.");
    }
}
