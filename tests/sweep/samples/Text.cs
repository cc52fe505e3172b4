using System.Buffers;
using System.Globalization;
using System.Text;

namespace Sweep;

public static partial class Samples
{
    public static StringBuilder Builder(string text) => new(text);
    public static StringBuilder AppendedBuilder(string first, string second) => new StringBuilder(2).Append(first).Append(second);
    public static Rune AnyRune(Dice dice) =>
        new(dice.Pick(0, 'a', 'Z', '7', ' ', 0xdf, 0xe9, 0x130, 0x663, 0x2160, 0xfffd, 0x10400, 0x1f600));
    public static CompositeFormat Composite(Dice dice) => CompositeFormat.Parse(dice.Pick("{0}", "{1,4}|{0:X}", "plain {{}}", "{0}{1}{2}"));
    public static StringRuneEnumerator Runes(string text) => text.EnumerateRunes();
    public static CharEnumerator Characters(string text) => text.GetEnumerator();
    public static TextElementEnumerator Elements(string text) => StringInfo.GetTextElementEnumerator(text);

    public static Encoding Utf8() => Encoding.UTF8;
    public static Encoding StrictUtf8() => new UTF8Encoding(false, true);
    public static Encoding Utf16(bool bigEndian) => bigEndian ? Encoding.BigEndianUnicode : Encoding.Unicode;
    public static Encoding Utf32() => Encoding.UTF32;
    public static Encoding Ascii() => Encoding.ASCII;
    public static Encoding Latin1() => Encoding.Latin1;
    public static Encoding Utf7(bool allowOptionals) => new UTF7Encoding(allowOptionals);
    public static EncodingInfo KnownEncoding(Dice dice) => dice.Pick(Encoding.GetEncodings());
    public static EncoderFallback EncoderReplacement(Dice dice) => new EncoderReplacementFallback(dice.Pick("", "?", "<>"));
    public static DecoderFallback DecoderReplacement(Dice dice) => new DecoderReplacementFallback(dice.Pick("", "?", "<>"));
    public static EncoderFallback EncoderRefusal() => EncoderFallback.ExceptionFallback;
    public static DecoderFallback DecoderRefusal() => DecoderFallback.ExceptionFallback;
    public static EncoderFallbackBuffer EncoderBuffer(EncoderFallback fallback) => fallback.CreateFallbackBuffer();
    public static DecoderFallbackBuffer DecoderBuffer(DecoderFallback fallback) => fallback.CreateFallbackBuffer();
    public static Encoder EncoderOf(Encoding encoding) => encoding.GetEncoder();
    public static Decoder DecoderOf(Encoding encoding) => encoding.GetDecoder();

    public static CultureInfo InvariantCulture() => CultureInfo.InvariantCulture;
    public static CultureInfo WritableCulture() => (CultureInfo)CultureInfo.InvariantCulture.Clone();
    public static CompareInfo InvariantCompareInfo() => CultureInfo.InvariantCulture.CompareInfo;
    public static TextInfo InvariantTextInfo() => CultureInfo.InvariantCulture.TextInfo;
    public static SortKey Key(string text) => CultureInfo.InvariantCulture.CompareInfo.GetSortKey(text);
    public static Calendar Gregorian() => new GregorianCalendar();

    public static Memory<T> MemoryOf<T>(T[] items) => items;
    public static ReadOnlyMemory<T> ReadOnlyMemoryOf<T>(T[] items) => items;
    public static ArraySegment<T> Segment<T>(T[] items) => new(items, 1, items.Length - 1);
    public static Index AnyIndex(int index, bool fromEnd) => new(index, fromEnd);
    public static Range AnyRange(Index start, Index end) => start..end;
    public static IBufferWriter<T> Writer<T>() => new ArrayBufferWriter<T>();
    public static ArrayPool<T> Pool<T>() => ArrayPool<T>.Create();
    public static SearchValues<char> CharValues(string text) => SearchValues.Create(text);
    public static SearchValues<string> Words(Dice dice) =>
        SearchValues.Create(["ab", "World", dice.Pick("c", "")], dice.Pick(StringComparison.Ordinal, StringComparison.OrdinalIgnoreCase));
    public static SearchValues<byte> ByteValues(byte[] items) => SearchValues.Create(items);

    public static Array Integers(int[] items) => items;
    public static Array MoreIntegers(int[] items) => items;
    public static Array Longs(long[] items) => items;
    public static Array Bytes(byte[] items) => items;
    public static Array Strings(string[] items) => items;
    public static Array Objects(object[] items) => items;
    public static Array Grid() => new[,] { { 1, 2, 3 }, { 4, 5, 6 } };
}
