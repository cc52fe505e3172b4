using System.Numerics;

namespace Interp;

/// <summary>The generic-math members that are the same for every primitive number.</summary>
internal interface IPrimitiveNumber<T> : IBinaryNumber<T>, IMinMaxValue<T> where T : struct, IPrimitiveNumber<T>
{
    static int INumberBase<T>.Radix => 2;
    static T INumberBase<T>.Zero => default;
    static T IAdditiveIdentity<T, T>.AdditiveIdentity => default;
    static T IMultiplicativeIdentity<T, T>.MultiplicativeIdentity => T.One;

    static T IUnaryPlusOperators<T, T>.operator +(T value) => value;
    static T IIncrementOperators<T>.operator ++(T value) => value + T.One;
    static T IIncrementOperators<T>.operator checked ++(T value) => checked(value + T.One);
    static T IDecrementOperators<T>.operator --(T value) => value - T.One;
    static T IDecrementOperators<T>.operator checked --(T value) => checked(value - T.One);

    static bool INumberBase<T>.IsZero(T value) => value == default(T);
    static bool INumberBase<T>.IsCanonical(T value) => true;
    static bool INumberBase<T>.IsComplexNumber(T value) => false;
    static bool INumberBase<T>.IsImaginaryNumber(T value) => false;

    static bool INumberBase<T>.TryConvertFromChecked<TOther>(TOther value, out T result) =>
        Primitives.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<T>.TryConvertFromSaturating<TOther>(TOther value, out T result) =>
        Primitives.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<T>.TryConvertFromTruncating<TOther>(TOther value, out T result) =>
        Primitives.TryConvert(value, Narrowing.Truncating, out result);
    static bool INumberBase<T>.TryConvertToChecked<TOther>(T value, out TOther result) =>
        Primitives.TryConvert(value, Narrowing.Checked, out result);
    static bool INumberBase<T>.TryConvertToSaturating<TOther>(T value, out TOther result) =>
        Primitives.TryConvert(value, Narrowing.Saturating, out result);
    static bool INumberBase<T>.TryConvertToTruncating<TOther>(T value, out TOther result) =>
        Primitives.TryConvert(value, Narrowing.Truncating, out result);
}
