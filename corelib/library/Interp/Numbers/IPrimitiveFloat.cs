using System.Numerics;

namespace Interp;

/// <summary>
/// The generic-math members of <c>float</c> and <c>double</c>. Arithmetic goes through <c>double</c>, which has enough
/// extra digits that rounding twice gives a <c>float</c> the same result as rounding once.
/// </summary>
internal interface IPrimitiveFloat<T> : IPrimitiveNumber<T>, IBinaryFloatingPointIeee754<T>, IFloatParts<T>
    where T : struct, IPrimitiveFloat<T>
{
    static abstract double Widen(T value);
    static abstract T Narrow(double value);
    static abstract long ToBits(T value);
    static abstract T FromBits(long bits);

    static int IFloatParts<T>.SignificandBits => Intrinsics.Is<T, double>() ? 53 : Intrinsics.Is<T, float>() ? 24 : 11;

    static (int, UInt128) IFloatParts<T>.Split(T value)
    {
        int fractionBits = T.SignificandBits - 1, greatestExponent = (1 << (Unsafe.SizeOf<T>() * 8 - T.SignificandBits)) - 1;
        long bits = T.ToBits(value), leadingOne = 1L << fractionBits;
        int biased = (int)(bits >> fractionBits) & greatestExponent;
        return (biased - greatestExponent / 2, (ulong)(bits & (leadingOne - 1) | (biased == 0 ? 0 : leadingOne)));
    }

    static T INumberBase<T>.One => T.Narrow(1);
    static T ISignedNumber<T>.NegativeOne => T.Narrow(-1);
    static T IFloatingPointConstants<T>.E => T.Narrow(double.E);
    static T IFloatingPointConstants<T>.Pi => T.Narrow(double.Pi);
    static T IFloatingPointConstants<T>.Tau => T.Narrow(double.Tau);
    static T IFloatingPointIeee754<T>.NaN => T.Narrow(double.NaN);
    static T IFloatingPointIeee754<T>.NegativeZero => T.Narrow(double.NegativeZero);
    static T IFloatingPointIeee754<T>.NegativeInfinity => T.Narrow(double.NegativeInfinity);
    static T IFloatingPointIeee754<T>.PositiveInfinity => T.Narrow(double.PositiveInfinity);

    static T IAdditionOperators<T, T, T>.operator +(T left, T right) => T.Narrow(T.Widen(left) + T.Widen(right));
    static T ISubtractionOperators<T, T, T>.operator -(T left, T right) => T.Narrow(T.Widen(left) - T.Widen(right));
    static T IMultiplyOperators<T, T, T>.operator *(T left, T right) => T.Narrow(T.Widen(left) * T.Widen(right));
    static T IDivisionOperators<T, T, T>.operator /(T left, T right) => T.Narrow(T.Widen(left) / T.Widen(right));
    static T IModulusOperators<T, T, T>.operator %(T left, T right) => T.Narrow(T.Widen(left) % T.Widen(right));
    static T IUnaryNegationOperators<T, T>.operator -(T value) => T.Narrow(-T.Widen(value));
    static T IBitwiseOperators<T, T, T>.operator &(T left, T right) => T.FromBits(T.ToBits(left) & T.ToBits(right));
    static T IBitwiseOperators<T, T, T>.operator |(T left, T right) => T.FromBits(T.ToBits(left) | T.ToBits(right));
    static T IBitwiseOperators<T, T, T>.operator ^(T left, T right) => T.FromBits(T.ToBits(left) ^ T.ToBits(right));
    static T IBitwiseOperators<T, T, T>.operator ~(T value) => T.FromBits(~T.ToBits(value));
}
