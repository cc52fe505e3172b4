namespace System.Collections.Generic;

[Serializable]
public abstract class EqualityComparer<T> : IEqualityComparer<T>, IEqualityComparer
{
    public static EqualityComparer<T> Default => DefaultEquality<T>.Instance;

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) =>
        new FromDelegates(equals ?? throw new ArgumentNullException(nameof(equals)), getHashCode);

    public abstract bool Equals(T x, T y);
    public abstract int GetHashCode(T obj);

    bool IEqualityComparer.Equals(object x, object y) => x == y || (x != null && y != null && Equals(Comparer<T>.Cast(x), Comparer<T>.Cast(y)));
    int IEqualityComparer.GetHashCode(object obj) => obj is null ? 0 : GetHashCode(Comparer<T>.Cast(obj));

    private sealed class FromDelegates(Func<T, T, bool> equals, Func<T, int> getHashCode) : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => equals(x, y);
        public override int GetHashCode(T obj) => getHashCode is null ? throw new NotSupportedException() : getHashCode(obj);
    }
}

/// <summary>The default equality of T. The tests on T fold away in each instantiation.</summary>
internal sealed class DefaultEquality<T> : EqualityComparer<T>
{
    internal static readonly DefaultEquality<T> Instance = new();

    /// <summary>The same as <c>Default.Equals</c>, without the comparer object.</summary>
    internal static bool Same(T x, T y)
    {
        if (Intrinsics.IsEnum<T>()) return EnumBits.Of(x) == EnumBits.Of(y);
        if (x is null) return y is null;
        if (y is null) return false;
        return Intrinsics.Is<T, IEquatable<T>>() ? Intrinsics.CallEquals(ref x, y) : x.Equals(y);
    }

    /// <summary>The same as <c>Default.GetHashCode</c>, without the comparer object.</summary>
    internal static int Hash(T value)
    {
        if (Intrinsics.IsEnum<T>() && Unsafe.SizeOf<T>() == sizeof(int)) return Unsafe.As<T, int>(ref value);
        return value is null ? 0 : value.GetHashCode();
    }

    public override bool Equals(T x, T y) => Same(x, y);
    public override int GetHashCode(T obj) => Hash(obj);
}

internal static class EnumBits
{
    /// <summary>The bits of an enum value, zero-extended.</summary>
    internal static ulong Of<T>(T value) => Unsafe.SizeOf<T>() switch
    {
        1 => Unsafe.As<T, byte>(ref value),
        2 => Unsafe.As<T, ushort>(ref value),
        4 => Unsafe.As<T, uint>(ref value),
        _ => Unsafe.As<T, ulong>(ref value),
    };
}
