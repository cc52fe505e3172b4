using System.Buffers.Binary;
using System.Security;

namespace Interp.Reflection;

internal static class PublicKeyToken
{
    internal const int Size = 8;
    private const int HeaderSize = 12;

    /// <summary>The last eight bytes of the key's hash, backwards.</summary>
    internal static byte[] Of(byte[] key)
    {
        if (key.Length == 0) return [];
        if (key.Length <= HeaderSize || BinaryPrimitives.ReadInt32LittleEndian(key.AsSpan(HeaderSize - 4)) != key.Length - HeaderSize)
            throw new SecurityException("Invalid assembly public key.");
        byte[] token = Sha1.Of(key)[^Size..];
        Array.Reverse(token);
        return token;
    }
}
