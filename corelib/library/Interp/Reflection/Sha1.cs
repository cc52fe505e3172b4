using System.Buffers.Binary;
using System.Numerics;

namespace Interp.Reflection;

/// <summary>SHA-1, as FIPS 180-4 gives it. It makes names here, and protects nothing.</summary>
internal static class Sha1
{
    private const int BlockSize = 64;

    internal static byte[] Of(ReadOnlySpan<byte> message)
    {
        var padded = new byte[(message.Length + 8) / BlockSize * BlockSize + BlockSize];
        message.CopyTo(padded);
        padded[message.Length] = 0x80;
        BinaryPrimitives.WriteInt64BigEndian(padded.AsSpan(^8), 8L * message.Length);
        uint[] state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0];
        for (int start = 0; start < padded.Length; start += BlockSize) Absorb(state, padded.AsSpan(start, BlockSize));
        var hash = new byte[4 * state.Length];
        for (int i = 0; i < state.Length; i++) BinaryPrimitives.WriteUInt32BigEndian(hash.AsSpan(4 * i), state[i]);
        return hash;
    }

    private static void Absorb(uint[] state, ReadOnlySpan<byte> block)
    {
        var words = new uint[80];
        (uint a, uint b, uint c, uint d, uint e) = (state[0], state[1], state[2], state[3], state[4]);
        for (int t = 0; t < words.Length; t++)
        {
            words[t] = t < 16 ? BinaryPrimitives.ReadUInt32BigEndian(block[(4 * t)..])
                : BitOperations.RotateLeft(words[t - 3] ^ words[t - 8] ^ words[t - 14] ^ words[t - 16], 1);
            uint mixed = (t / 20) switch
            {
                0 => ((b & c) | (~b & d)) + 0x5A827999,
                1 => (b ^ c ^ d) + 0x6ED9EBA1,
                2 => ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC,
                _ => (b ^ c ^ d) + 0xCA62C1D6,
            };
            (a, b, c, d, e) = (BitOperations.RotateLeft(a, 5) + mixed + e + words[t], a, BitOperations.RotateLeft(b, 30), c, d);
        }
        (state[0], state[1], state[2], state[3], state[4]) = (state[0] + a, state[1] + b, state[2] + c, state[3] + d, state[4] + e);
    }
}
