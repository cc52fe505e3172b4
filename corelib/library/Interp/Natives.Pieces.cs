namespace Interp;

// A native cannot be interrupted, so one that takes a buffer of any size is given a piece at a time.
internal static partial class Natives
{
    private const int PieceLength = 1 << 20;

    internal static void WriteConsole(int stream, ReadOnlySpan<char> text)
    {
        for (; text.Length > PieceLength; text = text[PieceLength..]) WriteConsolePiece(stream, text[..PieceLength]);
        WriteConsolePiece(stream, text);
    }

    internal static void WriteConsoleBytes(int stream, ReadOnlySpan<byte> bytes)
    {
        for (; bytes.Length > PieceLength; bytes = bytes[PieceLength..]) WriteConsoleBytesPiece(stream, bytes[..PieceLength]);
        WriteConsoleBytesPiece(stream, bytes);
    }

    internal static void FillSecureRandom(Span<byte> bytes)
    {
        for (; bytes.Length > PieceLength; bytes = bytes[PieceLength..]) FillSecureRandomPiece(bytes[..PieceLength]);
        FillSecureRandomPiece(bytes);
    }

    /// <summary>Reads on only after a full piece, so a file fills the buffer and a pipe gives what it has.</summary>
    internal static long ReadFile(int file, Span<byte> into)
    {
        for (int done = 0; ; done += PieceLength)
        {
            long count = ReadFilePiece(file, into.Slice(done, Math.Min(PieceLength, into.Length - done)));
            if (count < 0) return done > 0 ? done : count;
            if (count < PieceLength || done + count == into.Length) return done + count;
        }
    }

    internal static long WriteFile(int file, ReadOnlySpan<byte> bytes)
    {
        for (; bytes.Length > PieceLength; bytes = bytes[PieceLength..])
        {
            if (WriteFilePiece(file, bytes[..PieceLength]) is < 0 and var failure) return failure;
        }
        return WriteFilePiece(file, bytes);
    }
}
