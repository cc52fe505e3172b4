// Encoders and decoders that are fed in pieces, with too little room, and with fallbacks of the program's own.
using System.Text;

#pragma warning disable SYSLIB0001

sealed class Entities : EncoderFallback
{
    public override int MaxCharCount => 10;
    public override EncoderFallbackBuffer CreateFallbackBuffer() => new Buffer();

    sealed class Buffer : EncoderFallbackBuffer
    {
        Queue<char> rest = [];

        public override int Remaining => rest.Count;
        public override bool Fallback(char unknown, int index) => Start(unknown);
        public override bool Fallback(char high, char low, int index) => Start(char.ConvertToUtf32(high, low));
        public override char GetNextChar() => rest.TryDequeue(out char next) ? next : '\0';
        public override bool MovePrevious() => false;
        bool Start(int code) => (rest = new($"&#{code};")).Count > 0;
    }
}

sealed class Escapes : DecoderFallback
{
    public override int MaxCharCount => 10;
    public override DecoderFallbackBuffer CreateFallbackBuffer() => new Buffer();

    sealed class Buffer : DecoderFallbackBuffer
    {
        Queue<char> rest = [];

        public override int Remaining => rest.Count;
        public override bool Fallback(byte[] unknown, int index) => (rest = new($"<{Convert.ToHexString(unknown)}>")).Count > 0;
        public override char GetNextChar() => rest.TryDequeue(out char next) ? next : '\0';
        public override bool MovePrevious() => false;
    }
}

/// <summary>Overrides only what it must.</summary>
sealed class Shifted() : Encoding(0, new Entities(), null)
{
    public override int GetByteCount(char[] chars, int index, int count) => count;
    public override int GetCharCount(byte[] bytes, int index, int count) => count;
    public override int GetMaxByteCount(int charCount) => charCount;
    public override int GetMaxCharCount(int byteCount) => byteCount;

    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex)
    {
        for (int i = 0; i < charCount; i++) bytes[byteIndex + i] = (byte)(chars[charIndex + i] + 1);
        return charCount;
    }

    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex)
    {
        for (int i = 0; i < byteCount; i++) chars[charIndex + i] = (char)(bytes[byteIndex + i] - 1);
        return byteCount;
    }
}

static class Program
{
    const string Text = "a+é€ Ā“x😀\uD800-\uDC00z";
    static readonly byte[] Damaged = [0x61, 0xC3, 0xA9, 0xE2, 0x82, 0x2B, 0xF0, 0x9F, 0x98, 0x80, 0x00, 0xD8, 0xFF, 0x00, 0xE2];

    static string Shown(ReadOnlySpan<char> text) => string.Concat(text.ToArray().Select(c => c is >= ' ' and <= '~' ? $"{c}" : $"\\{(int)c:X}"));

    static void Show(string label, Func<object> probe)
    {
        try { Console.WriteLine($"  {label}: {probe()}"); }
        catch (EncoderFallbackException e) { Console.WriteLine($"  {label}: {e.Message} {e.IsUnknownSurrogate()} {(int)e.CharUnknownLow}"); }
        catch (Exception e) { Console.WriteLine($"  {label}: {e.GetType().Name}"); }
    }

    static string EncodeInPieces(Encoding encoding, int piece, int room)
    {
        (Encoder encoder, byte[] bytes, string steps) = (encoding.GetEncoder(), new byte[room], "");
        for (int at = 0, used; at < Text.Length; at += used)
        {
            int count = Math.Min(piece, Text.Length - at);
            encoder.Convert(Text.AsSpan(at, count), bytes, at + count == Text.Length, out used, out int written, out _);
            steps += $"{Convert.ToHexString(bytes, 0, written)} ";
        }
        return steps;
    }

    static string DecodeInPieces(Encoding encoding, int piece, int room)
    {
        (Decoder decoder, char[] chars, string text) = (encoding.GetDecoder(), new char[room], "");
        for (int at = 0, used; at < Damaged.Length; at += used)
        {
            int count = Math.Min(piece, Damaged.Length - at);
            decoder.Convert(Damaged.AsSpan(at, count), chars, at + count == Damaged.Length, out used, out int written, out _);
            text += Shown(chars.AsSpan(0, written));
        }
        return text;
    }

    static void Main()
    {
        foreach (Encoding usual in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.UTF32, Encoding.ASCII, Encoding.Latin1 })
        {
            Encoding own = Encoding.GetEncoding(usual.CodePage, new Entities(), new Escapes());
            Encoding strict = Encoding.GetEncoding(usual.WebName, EncoderFallback.ExceptionFallback, DecoderFallback.ExceptionFallback);
            Console.WriteLine($"{usual.WebName} {own.GetMaxByteCount(3)} {own.GetMaxCharCount(9)}");
            Show("own", () => Shown(own.GetString(own.GetBytes(Text))) + " " + Shown(own.GetString(Damaged)));
            Show("strict", () => strict.GetByteCount("😀\uDC00"));
            Show("recursive", () => Encoding.GetEncoding(usual.CodePage, new EncoderReplacementFallback("€"), new Escapes()).GetByteCount(Text));
            Show("one by one", () => EncodeInPieces(usual, 1, 16) + DecodeInPieces(own, 1, 32));
            Show("little room", () => EncodeInPieces(usual, 99, 8) + DecodeInPieces(usual, 99, 2));
            Show("no room", () => EncodeInPieces(usual, 99, 0));
        }

        Encoder changed = Encoding.ASCII.GetEncoder();
        changed.Fallback = new Entities();
        Show("changed fallback", () => changed.GetByteCount("é€", flush: true));
        foreach (Encoding other in new[] { new UTF7Encoding(), new UTF7Encoding(true), (Encoding)new Shifted() })
        {
            Show("whole", () => Shown(Encoding.Latin1.GetString(other.GetBytes("a+b é-€!😀"))) + " " + Shown(other.GetString(Damaged)));
            Show("one by one", () => EncodeInPieces(other, 1, 16));
        }

        var stored = new MemoryStream();
        using (Stream stream = Encoding.CreateTranscodingStream(stored, Encoding.BigEndianUnicode, Encoding.UTF8, leaveOpen: true))
            foreach (byte next in Damaged) stream.WriteByte(next);
        Show("transcoded", () => Convert.ToHexString(stored.ToArray()));
        stored.Position = 0;
        Stream back = Encoding.CreateTranscodingStream(stored, Encoding.BigEndianUnicode, Encoding.UTF32);
        Show("read back", () => Shown(new StreamReader(back, Encoding.UTF32).ReadToEndAsync().Result));
    }
}
