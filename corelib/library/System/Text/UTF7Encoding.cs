namespace System.Text;

/// <summary>RFC 2152: plain ASCII, with runs of other characters in base 64 between a plus and a minus.</summary>
public class UTF7Encoding : Encoding
{
    private readonly bool allowOptionals;

    public UTF7Encoding() : this(false) { }
    public UTF7Encoding(bool allowOptionals) : base(CodePageInfo.Utf7, new EncoderReplacementFallback(""), new ByteAsChar()) =>
        this.allowOptionals = allowOptionals;

    public override Encoder GetEncoder() => new Writer(this);
    public override Decoder GetDecoder() => new Reader(this);
    public override int GetMaxByteCount(int charCount) => Bounded(charCount, 3L * charCount + 2);
    public override int GetMaxCharCount(int byteCount) => Bounded(byteCount, Math.Max(byteCount, 1));
    public override int GetByteCount(char[] chars, int index, int count) => new Writer(this).GetByteCount(chars, index, count, true);
    public override int GetCharCount(byte[] bytes, int index, int count) => new Reader(this).GetCharCount(bytes, index, count, true);
    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        new Writer(this).GetBytes(chars, charIndex, charCount, bytes, byteIndex, true);
    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        new Reader(this).GetChars(bytes, byteIndex, byteCount, chars, charIndex, true);
    public override bool Equals(object value) => value is UTF7Encoding other && allowOptionals == other.allowOptionals && base.Equals(other);
    public override int GetHashCode() => CodePage;

    private bool IsDirect(char next) => char.IsAsciiLetterOrDigit(next) || "\t\n\r '(),-./:?".Contains(next)
        || (allowOptionals && "!\"#$%&*;<=>@[]^_`{|}".Contains(next));

    /// <summary>The bits of a run that have not yet made a whole digit or character.</summary>
    private struct Run
    {
        internal bool IsOpen, IsEmpty;
        internal int Bits, Count;

        internal void Add(int bits, int count) => (Bits, Count, IsEmpty) = (Bits << count | bits, Count + count, false);
        internal int Take(int count) => Bits >> (Count -= count) & (1 << count) - 1;
    }

    /// <summary>A byte that is not ASCII stands for the character with its value.</summary>
    private sealed class ByteAsChar : DecoderFallback
    {
        public override int MaxCharCount => 1;

        public override DecoderFallbackBuffer CreateFallbackBuffer() => new Buffer();
        public override bool Equals(object value) => value is ByteAsChar;
        public override int GetHashCode() => MaxCharCount;

        private sealed class Buffer : DecoderFallbackBuffer
        {
            private Replay replay;

            public override int Remaining => replay.Remaining;

            public override bool Fallback(byte[] bytesUnknown, int index) => replay.Start(((char)bytesUnknown[0]).ToString());
            public override char GetNextChar() => replay.Next();
            public override bool MovePrevious() => replay.StepBack();
        }
    }

    private sealed class Writer : SpanEncoder
    {
        private readonly UTF7Encoding encoding;
        private Run run;

        internal Writer(UTF7Encoding encoding) => (this.encoding, Fallback) = (encoding, encoding.EncoderFallback);

        public override void Reset() => run = default;
        public override int GetByteCount(ReadOnlySpan<char> chars, bool flush) => Encode(chars, flush, out _).Length;

        public override int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
        {
            if (!ASCII.TryGetBytes(Encode(chars, flush, out Run after), bytes, out int written)) throw encoding.TooFewBytes();
            run = after;
            return written;
        }

        private static void Close(StringBuilder text, ref Run run)
        {
            if (run.Count > 0) text.Append(Base64Digits.Usual[run.Bits << 6 - run.Count & 63]);
            if (run.IsOpen) text.Append('-');
            run = default;
        }

        private string Encode(ReadOnlySpan<char> chars, bool flush, out Run after)
        {
            var text = new StringBuilder();
            after = run;
            foreach (char next in chars)
            {
                if (encoding.IsDirect(next) || (next == '+' && !after.IsOpen))
                {
                    Close(text, ref after);
                    text.Append(next).Append(next == '+' ? "-" : "");
                    continue;
                }
                if (!after.IsOpen) text.Append('+');
                after.IsOpen = true;
                after.Add(next, 16);
                while (after.Count >= 6) text.Append(Base64Digits.Usual[after.Take(6)]);
            }
            if (flush) Close(text, ref after);
            return text.ToString();
        }
    }

    private sealed class Reader : SpanDecoder
    {
        private readonly UTF7Encoding encoding;
        private Run run;

        internal Reader(UTF7Encoding encoding) => (this.encoding, Fallback) = (encoding, encoding.DecoderFallback);

        public override void Reset() => run = default;
        public override int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) => Decode(bytes, out _).Length;

        public override int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
        {
            if (!Chars.TryCopy(Decode(bytes, out Run after), chars, out int written)) throw encoding.TooFewChars();
            run = flush ? default : after;
            return written;
        }

        private string Decode(ReadOnlySpan<byte> bytes, out Run after)
        {
            var text = new StringBuilder();
            DecoderFallbackBuffer buffer = null;
            after = run;
            foreach (char next in bytes)
            {
                if (after.IsOpen && Base64Digits.ValueOf(next, Base64Digits.Usual) is >= 0 and var digit)
                {
                    after.Add(digit, 6);
                    if (after.Count >= 16) text.Append((char)after.Take(16));
                    continue;
                }
                if (after.IsOpen && next == '-') text.Append(after.IsEmpty ? "+" : "");
                else if (next >= 0x80) text.Append(Fallback.Replace([(byte)next], text.Length, ref buffer));
                else if (next != '+' && !(after.IsOpen && next == '\0')) text.Append(next);
                after = new Run { IsOpen = next == '+', IsEmpty = true };
            }
            return text.ToString();
        }
    }
}
