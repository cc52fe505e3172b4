namespace System.Numerics;

public interface INumber<TSelf> : IComparable, IComparable<TSelf>, IComparisonOperators<TSelf, TSelf, bool>,
    IModulusOperators<TSelf, TSelf, TSelf>, INumberBase<TSelf> where TSelf : INumber<TSelf>
{
    static virtual TSelf Clamp(TSelf value, TSelf min, TSelf max) =>
        min > max ? throw Math.EmptyRange(min, max) : TSelf.Min(TSelf.Max(value, min), max);
    static virtual TSelf ClampNative(TSelf value, TSelf min, TSelf max) =>
        min > max ? throw Math.EmptyRange(min, max) : TSelf.MinNative(TSelf.MaxNative(value, min), max);
    static virtual TSelf CopySign(TSelf value, TSelf sign) => TSelf.IsNegative(value) == TSelf.IsNegative(sign) ? value : checked(-value);
    static virtual TSelf Max(TSelf x, TSelf y) => TSelf.IsNaN(x) || x > y || (x == y && TSelf.IsNegative(y)) ? x : y;
    static virtual TSelf MaxNative(TSelf x, TSelf y) => x > y ? x : y;
    static virtual TSelf MaxNumber(TSelf x, TSelf y) => TSelf.IsNaN(x) ? y : TSelf.IsNaN(y) ? x : TSelf.Max(x, y);
    static virtual TSelf Min(TSelf x, TSelf y) => TSelf.IsNaN(x) || x < y || (x == y && TSelf.IsNegative(x)) ? x : y;
    static virtual TSelf MinNative(TSelf x, TSelf y) => x < y ? x : y;
    static virtual TSelf MinNumber(TSelf x, TSelf y) => TSelf.IsNaN(x) ? y : TSelf.IsNaN(y) ? x : TSelf.Min(x, y);
    static virtual int Sign(TSelf value) => value == TSelf.Zero ? 0 : TSelf.IsNegative(value) ? -1 : 1;
}

public interface ISignedNumber<TSelf> : INumberBase<TSelf> where TSelf : ISignedNumber<TSelf>
{
    static abstract TSelf NegativeOne { get; }
}

public interface IUnsignedNumber<TSelf> : INumberBase<TSelf> where TSelf : IUnsignedNumber<TSelf>;

public interface IBinaryNumber<TSelf> : IBitwiseOperators<TSelf, TSelf, TSelf>, INumber<TSelf> where TSelf : IBinaryNumber<TSelf>
{
    static virtual TSelf AllBitsSet => ~TSelf.Zero;
    static abstract bool IsPow2(TSelf value);
    static abstract TSelf Log2(TSelf value);
}

public interface IBinaryInteger<TSelf> : IBinaryNumber<TSelf>, IShiftOperators<TSelf, int, TSelf> where TSelf : IBinaryInteger<TSelf>
{
    static virtual (TSelf Quotient, TSelf Remainder) DivRem(TSelf left, TSelf right) => (left / right, left % right);
    static virtual TSelf LeadingZeroCount(TSelf value) =>
        TSelf.IsNegative(value) ? TSelf.Zero : TSelf.CreateChecked(value.GetByteCount() * 8 - value.GetShortestBitLength());
    static abstract TSelf PopCount(TSelf value);
    static virtual TSelf ReadBigEndian(byte[] source, bool isUnsigned) => TSelf.ReadBigEndian(source.AsSpan(), isUnsigned);
    static virtual TSelf ReadBigEndian(byte[] source, int startIndex, bool isUnsigned) =>
        TSelf.ReadBigEndian(source.AsSpan(startIndex), isUnsigned);
    static virtual TSelf ReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned) =>
        TSelf.TryReadBigEndian(source, isUnsigned, out TSelf value) ? value : throw new OverflowException();
    static virtual TSelf ReadLittleEndian(byte[] source, bool isUnsigned) => TSelf.ReadLittleEndian(source.AsSpan(), isUnsigned);
    static virtual TSelf ReadLittleEndian(byte[] source, int startIndex, bool isUnsigned) =>
        TSelf.ReadLittleEndian(source.AsSpan(startIndex), isUnsigned);
    static virtual TSelf ReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned) =>
        TSelf.TryReadLittleEndian(source, isUnsigned, out TSelf value) ? value : throw new OverflowException();
    static virtual TSelf RotateLeft(TSelf value, int rotateAmount) =>
        value << rotateAmount | value >>> (value.GetByteCount() * 8 - rotateAmount);
    static virtual TSelf RotateRight(TSelf value, int rotateAmount) =>
        value >>> rotateAmount | value << (value.GetByteCount() * 8 - rotateAmount);
    static abstract TSelf TrailingZeroCount(TSelf value);
    static abstract bool TryReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned, out TSelf value);
    static abstract bool TryReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned, out TSelf value);
    int GetByteCount();
    int GetShortestBitLength();
    bool TryWriteBigEndian(Span<byte> destination, out int bytesWritten);
    bool TryWriteLittleEndian(Span<byte> destination, out int bytesWritten);
    int WriteBigEndian(byte[] destination) => WriteBigEndian(destination.AsSpan());
    int WriteBigEndian(byte[] destination, int startIndex) => WriteBigEndian(destination.AsSpan(startIndex));
    int WriteBigEndian(Span<byte> destination) =>
        TryWriteBigEndian(destination, out int written) ? written : throw new ArgumentException("Destination is too short.", "destination");
    int WriteLittleEndian(byte[] destination) => WriteLittleEndian(destination.AsSpan());
    int WriteLittleEndian(byte[] destination, int startIndex) => WriteLittleEndian(destination.AsSpan(startIndex));
    int WriteLittleEndian(Span<byte> destination) =>
        TryWriteLittleEndian(destination, out int written) ? written : throw new ArgumentException(
            "Destination is too short.", "destination");
}
