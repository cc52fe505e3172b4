namespace Interp;

/// <summary>Lets one method serve text in bytes and text in characters. T is one of those two types.</summary>
internal static class Units
{
    internal static int ValueOf<T>(T unit) => Intrinsics.Is<T, byte>() ? Unsafe.As<T, byte>(ref unit) : Unsafe.As<T, char>(ref unit);

    internal static T From<T>(int value)
    {
        (byte narrow, char wide) = ((byte)value, (char)value);
        return Intrinsics.Is<T, byte>() ? Unsafe.As<byte, T>(ref narrow) : Unsafe.As<char, T>(ref wide);
    }
}
