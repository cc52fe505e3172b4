using System.Numerics;

namespace Interp;

/// <summary>The generic-math members shared by the built-in numbers that are not primitives.</summary>
internal interface IWideNumber<T> : INumberBase<T> where T : struct, IWideNumber<T>
{
    static int INumberBase<T>.Radix => typeof(T) == typeof(decimal) ? 10 : 2;
    static T INumberBase<T>.Zero => default;
    static T IAdditiveIdentity<T, T>.AdditiveIdentity => default;
    static T IMultiplicativeIdentity<T, T>.MultiplicativeIdentity => T.One;
    static bool INumberBase<T>.IsZero(T value) => value == default(T);
    static bool INumberBase<T>.IsCanonical(T value) => true;

    static bool INumberBase<T>.TryConvertFromChecked<TOther>(TOther value, out T result) =>
        WideNumbers.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<T>.TryConvertFromSaturating<TOther>(TOther value, out T result) =>
        WideNumbers.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<T>.TryConvertFromTruncating<TOther>(TOther value, out T result) =>
        WideNumbers.TryConvert(value, Narrowing.Truncating, out result);
    static bool INumberBase<T>.TryConvertToChecked<TOther>(T value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<T>.TryConvertToSaturating<TOther>(T value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<T>.TryConvertToTruncating<TOther>(T value, out TOther result) =>
        WideNumbers.TryConvert(value, Narrowing.Truncating, out result);
}

/// <summary>A wide number that is always real and finite.</summary>
internal interface IExactNumber<T> : IWideNumber<T>, INumber<T> where T : struct, IExactNumber<T>
{
    static bool INumberBase<T>.IsFinite(T value) => true;
    static bool INumberBase<T>.IsInteger(T value) => true;
    static bool INumberBase<T>.IsRealNumber(T value) => true;
    static bool INumberBase<T>.IsComplexNumber(T value) => false;
    static bool INumberBase<T>.IsImaginaryNumber(T value) => false;
    static bool INumberBase<T>.IsNaN(T value) => false;
    static bool INumberBase<T>.IsInfinity(T value) => false;
    static bool INumberBase<T>.IsNegativeInfinity(T value) => false;
    static bool INumberBase<T>.IsPositiveInfinity(T value) => false;
    static bool INumberBase<T>.IsSubnormal(T value) => false;
    static bool INumberBase<T>.IsNormal(T value) => !T.IsZero(value);
    static T INumberBase<T>.MaxMagnitudeNumber(T x, T y) => T.MaxMagnitude(x, y);
    static T INumberBase<T>.MinMagnitudeNumber(T x, T y) => T.MinMagnitude(x, y);
}

/// <summary>A wide integer, which reads and writes its bytes by way of <see cref="BigInteger"/>.</summary>
internal interface IWideInteger<T> : IExactNumber<T>, IBinaryInteger<T> where T : struct, IWideInteger<T>
{
    private BigInteger Value => BigInteger.CreateChecked((T)this);

    int IBinaryInteger<T>.GetByteCount() => Unsafe.SizeOf<T>();
    int IBinaryInteger<T>.GetShortestBitLength() => (int)Value.GetBitLength() + (Value.Sign < 0 ? 1 : 0);
    bool IBinaryInteger<T>.TryWriteBigEndian(Span<byte> destination, out int bytesWritten) =>
        Value.TryWriteExactly(GetByteCount(), destination, isBigEndian: true, out bytesWritten);
    bool IBinaryInteger<T>.TryWriteLittleEndian(Span<byte> destination, out int bytesWritten) =>
        Value.TryWriteExactly(GetByteCount(), destination, isBigEndian: false, out bytesWritten);
    static bool IBinaryInteger<T>.TryReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned, out T value) =>
        WideNumbers.TryFit(new BigInteger(source, isUnsigned, isBigEndian: true), out value);
    static bool IBinaryInteger<T>.TryReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned, out T value) =>
        WideNumbers.TryFit(new BigInteger(source, isUnsigned), out value);
}
