namespace System;

public readonly struct Decimal
{
    public Decimal(long value) => throw new NotImplementedException();
    public Decimal(ulong value) => throw new NotImplementedException();
    public Decimal(float value) => throw new NotImplementedException();
    public Decimal(double value) => throw new NotImplementedException();

    public static decimal Parse(string s, IFormatProvider provider) => throw new NotImplementedException();
    public override string ToString() => throw new NotImplementedException();
}
