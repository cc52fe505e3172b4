using System.Numerics;

namespace Interp;

/// <summary>The generic-math members of the primitive integers and <c>char</c>, written once over 64-bit arithmetic.</summary>
internal interface IPrimitiveInteger<T> : IPrimitiveNumber<T>, IBinaryInteger<T> where T : struct, IPrimitiveInteger<T>
{
    static abstract bool IsSigned { get; }

    /// <summary>Extends with the sign if the type is signed, else with zeros.</summary>
    static abstract long Widen(T value);

    /// <summary>Keeps the low bits.</summary>
    static abstract T Narrow(long bits);

    static T INumberBase<T>.One => T.Narrow(1);
    static T IMinMaxValue<T>.MinValue => T.Narrow(Whole<T>.Least);
    static T IMinMaxValue<T>.MaxValue => T.Narrow((long)Whole<T>.Greatest);

    static T IAdditionOperators<T, T, T>.operator +(T left, T right) => T.Narrow(T.Widen(left) + T.Widen(right));
    static T ISubtractionOperators<T, T, T>.operator -(T left, T right) => T.Narrow(T.Widen(left) - T.Widen(right));
    static T IMultiplyOperators<T, T, T>.operator *(T left, T right) => T.Narrow(T.Widen(left) * T.Widen(right));
    static T IAdditionOperators<T, T, T>.operator checked +(T left, T right) =>
        Whole<T>.Exactly(T.IsSigned ? checked(T.Widen(left) + T.Widen(right)) : (long)checked(Bits(left) + Bits(right)));
    static T ISubtractionOperators<T, T, T>.operator checked -(T left, T right) =>
        Whole<T>.Exactly(T.IsSigned ? checked(T.Widen(left) - T.Widen(right)) : (long)checked(Bits(left) - Bits(right)));
    static T IMultiplyOperators<T, T, T>.operator checked *(T left, T right) =>
        Whole<T>.Exactly(T.IsSigned ? checked(T.Widen(left) * T.Widen(right)) : (long)checked(Bits(left) * Bits(right)));
    static T IDivisionOperators<T, T, T>.operator /(T left, T right)
    {
        long quotient = T.IsSigned ? T.Widen(left) / T.Widen(right) : (long)(Bits(left) / Bits(right));

        // Types narrower than int divide as ints do, so their least value over -1 wraps.
        return Whole<T>.Width < 32 ? T.Narrow(quotient) : Whole<T>.Exactly(quotient);
    }

    static T IModulusOperators<T, T, T>.operator %(T left, T right) =>
        T.Narrow(T.IsSigned ? T.Widen(left) % T.Widen(right) : (long)(Bits(left) % Bits(right)));
    static T IUnaryNegationOperators<T, T>.operator -(T value) => T.Narrow(-T.Widen(value));
    static T IUnaryNegationOperators<T, T>.operator checked -(T value) => checked(default(T) - value);

    static T IBitwiseOperators<T, T, T>.operator &(T left, T right) => T.Narrow(T.Widen(left) & T.Widen(right));
    static T IBitwiseOperators<T, T, T>.operator |(T left, T right) => T.Narrow(T.Widen(left) | T.Widen(right));
    static T IBitwiseOperators<T, T, T>.operator ^(T left, T right) => T.Narrow(T.Widen(left) ^ T.Widen(right));
    static T IBitwiseOperators<T, T, T>.operator ~(T value) => T.Narrow(~T.Widen(value));
    static T IShiftOperators<T, int, T>.operator <<(T value, int shiftAmount) => T.Narrow(T.Widen(value) << Distance(shiftAmount));
    static T IShiftOperators<T, int, T>.operator >>(T value, int shiftAmount) =>
        T.IsSigned ? T.Narrow(T.Widen(value) >> Distance(shiftAmount)) : value >>> shiftAmount;
    static T IShiftOperators<T, int, T>.operator >>>(T value, int shiftAmount) => T.Narrow((long)(Bits(value) >> Distance(shiftAmount)));

    static bool IEqualityOperators<T, T, bool>.operator ==(T left, T right) => T.Widen(left) == T.Widen(right);
    static bool IEqualityOperators<T, T, bool>.operator !=(T left, T right) => T.Widen(left) != T.Widen(right);
    static bool IComparisonOperators<T, T, bool>.operator <(T left, T right) =>
        T.IsSigned ? T.Widen(left) < T.Widen(right) : Bits(left) < Bits(right);
    static bool IComparisonOperators<T, T, bool>.operator >(T left, T right) =>
        T.IsSigned ? T.Widen(left) > T.Widen(right) : Bits(left) > Bits(right);
    static bool IComparisonOperators<T, T, bool>.operator <=(T left, T right) =>
        T.IsSigned ? T.Widen(left) <= T.Widen(right) : Bits(left) <= Bits(right);
    static bool IComparisonOperators<T, T, bool>.operator >=(T left, T right) =>
        T.IsSigned ? T.Widen(left) >= T.Widen(right) : Bits(left) >= Bits(right);

    static bool INumberBase<T>.IsFinite(T value) => true;
    static bool INumberBase<T>.IsInteger(T value) => true;
    static bool INumberBase<T>.IsRealNumber(T value) => true;
    static bool INumberBase<T>.IsNaN(T value) => false;
    static bool INumberBase<T>.IsInfinity(T value) => false;
    static bool INumberBase<T>.IsNegativeInfinity(T value) => false;
    static bool INumberBase<T>.IsPositiveInfinity(T value) => false;
    static bool INumberBase<T>.IsSubnormal(T value) => false;
    static bool INumberBase<T>.IsNormal(T value) => T.Widen(value) != 0;
    static T INumberBase<T>.MaxMagnitudeNumber(T x, T y) => T.MaxMagnitude(x, y);
    static T INumberBase<T>.MinMagnitudeNumber(T x, T y) => T.MinMagnitude(x, y);

    // These suit the unsigned types; the signed ones have public members in their place.
    static bool INumberBase<T>.IsNegative(T value) => false;
    static bool INumberBase<T>.IsPositive(T value) => true;
    static T INumberBase<T>.Abs(T value) => value;
    static T INumberBase<T>.MaxMagnitude(T x, T y) => T.Max(x, y);
    static T INumberBase<T>.MinMagnitude(T x, T y) => T.Min(x, y);

    int IBinaryInteger<T>.GetByteCount() => Unsafe.SizeOf<T>();
    int IBinaryInteger<T>.GetShortestBitLength() => Whole<T>.ShortestBitLength((T)this);
    bool IBinaryInteger<T>.TryWriteBigEndian(Span<byte> destination, out int bytesWritten) =>
        Whole<T>.TryWrite((T)this, destination, bigEndian: true, out bytesWritten);
    bool IBinaryInteger<T>.TryWriteLittleEndian(Span<byte> destination, out int bytesWritten) =>
        Whole<T>.TryWrite((T)this, destination, bigEndian: false, out bytesWritten);
    static bool IBinaryInteger<T>.TryReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned, out T value) =>
        Whole<T>.TryRead(source, bigEndian: true, isUnsigned, out value);
    static bool IBinaryInteger<T>.TryReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned, out T value) =>
        Whole<T>.TryRead(source, bigEndian: false, isUnsigned, out value);

    private static ulong Bits(T value) => Whole<T>.Bits(value);
    private static int Distance(int shiftAmount) => shiftAmount & (Whole<T>.Width - 1);
}
