namespace System;

public readonly struct DateTime
{
    public static DateTime Parse(string s, IFormatProvider provider) => throw new NotImplementedException();
}
