using System.Numerics;

namespace Interp;

/// <summary>The members of <see cref="IFloatingPoint{T}"/> that give a number's exponent and significand as bytes.</summary>
internal interface IFloatParts<T> : IFloatingPoint<T> where T : struct, IFloatParts<T>
{
    static abstract int SignificandBits { get; }
    static abstract (int Exponent, UInt128 Significand) Split(T value);

    private int Exponent => T.Split((T)this).Exponent;
    private UInt128 Significand => T.Split((T)this).Significand;

    int IFloatingPoint<T>.GetExponentByteCount() => Intrinsics.Is<T, double>() ? 2 : 1;
    int IFloatingPoint<T>.GetExponentShortestBitLength() => ((IBinaryInteger<int>)Exponent).GetShortestBitLength();
    int IFloatingPoint<T>.GetSignificandBitLength() => T.SignificandBits;
    int IFloatingPoint<T>.GetSignificandByteCount() => Intrinsics.Is<T, decimal>() ? 12 : Unsafe.SizeOf<T>();
    bool IFloatingPoint<T>.TryWriteExponentBigEndian(Span<byte> destination, out int bytesWritten) =>
        ((BigInteger)Exponent).TryWriteExactly(GetExponentByteCount(), destination, isBigEndian: true, out bytesWritten);
    bool IFloatingPoint<T>.TryWriteExponentLittleEndian(Span<byte> destination, out int bytesWritten) =>
        ((BigInteger)Exponent).TryWriteExactly(GetExponentByteCount(), destination, isBigEndian: false, out bytesWritten);
    bool IFloatingPoint<T>.TryWriteSignificandBigEndian(Span<byte> destination, out int bytesWritten) =>
        ((BigInteger)Significand).TryWriteExactly(GetSignificandByteCount(), destination, isBigEndian: true, out bytesWritten);
    bool IFloatingPoint<T>.TryWriteSignificandLittleEndian(Span<byte> destination, out int bytesWritten) =>
        ((BigInteger)Significand).TryWriteExactly(GetSignificandByteCount(), destination, isBigEndian: false, out bytesWritten);
}
