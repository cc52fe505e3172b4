using System.IO;

namespace System.Text;

// The built-in encodings, and those that a program provides.
public abstract partial class Encoding
{
    private static Encoding utf7, utf8, utf8WithoutMark, ascii, latin1, utf16, utf16BigEndian, utf32, utf32BigEndian;
    private static EncodingProvider[] providers;

    public static Encoding UTF7 => utf7 ??= new UTF7Encoding();
    public static Encoding UTF8 => utf8 ??= new UTF8Encoding(true);
    public static Encoding Default => utf8WithoutMark ??= new UTF8Encoding(false);
    public static Encoding ASCII => ascii ??= new ASCIIEncoding();
    public static Encoding Latin1 => latin1 ??= new Latin1Encoding();
    public static Encoding Unicode => utf16 ??= new UnicodeEncoding(false, true);
    public static Encoding BigEndianUnicode => utf16BigEndian ??= new UnicodeEncoding(true, true);
    public static Encoding UTF32 => utf32 ??= new UTF32Encoding(false, true);

    public static void RegisterProvider(EncodingProvider provider) =>
        providers = [.. providers ?? [], provider ?? throw new ArgumentNullException(nameof(provider))];

    public static Encoding GetEncoding(int codepage) => Provided(provider => provider.GetEncoding(codepage)) ?? codepage switch
    {
        0 => Default,
        65001 => UTF8,
        20127 => ASCII,
        28591 => Latin1,
        1200 => Unicode,
        1201 => BigEndianUnicode,
        12000 => UTF32,
        12001 => utf32BigEndian ??= new UTF32Encoding(true, true),
        < 0 or > 65535 => throw new ArgumentOutOfRangeException(nameof(codepage), "Valid values are between 0 and 65535, inclusive."),
        1 or 2 or 3 or 42 => throw new ArgumentException($"{codepage} is not a supported code page.", nameof(codepage)),
        CodePageInfo.Utf7 => throw new NotSupportedException(
            "Support for UTF-7 is disabled. See https://aka.ms/dotnet-warnings/SYSLIB0001 for more information."),
        _ => throw CodePageInfo.NoData(codepage),
    };

    public static Encoding GetEncoding(string name) =>
        Provided(provider => provider.GetEncoding(name)) ?? GetEncoding(CodePageInfo.NumberOf(name));
    public static Encoding GetEncoding(int codepage, EncoderFallback encoderFallback, DecoderFallback decoderFallback) =>
        Provided(provider => provider.GetEncoding(codepage, encoderFallback, decoderFallback))
        ?? GetEncoding(codepage).With(encoderFallback, decoderFallback);
    public static Encoding GetEncoding(string name, EncoderFallback encoderFallback, DecoderFallback decoderFallback) =>
        Provided(provider => provider.GetEncoding(name, encoderFallback, decoderFallback))
        ?? GetEncoding(CodePageInfo.NumberOf(name), encoderFallback, decoderFallback);

    public static EncodingInfo[] GetEncodings()
    {
        var byNumber = new Dictionary<int, EncodingInfo>();
        foreach (EncodingProvider provider in providers ?? [])
        {
            foreach (EncodingInfo info in provider.GetEncodings() ?? []) byNumber.TryAdd(info.CodePage, info);
        }
        foreach (CodePageInfo page in CodePageInfo.All) byNumber.TryAdd(page.Number, new EncodingInfo(page));
        byNumber.Remove(CodePageInfo.Utf7);
        return [.. byNumber.Values];
    }

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
        Convert(srcEncoding, dstEncoding, bytes, 0, Segment.Of(bytes).Length);

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(srcEncoding);
        ArgumentNullException.ThrowIfNull(dstEncoding);
        return dstEncoding.GetBytes(srcEncoding.GetChars(bytes, index, count));
    }

    public static Stream CreateTranscodingStream(
        Stream innerStream, Encoding innerStreamEncoding, Encoding outerStreamEncoding, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(innerStream);
        ArgumentNullException.ThrowIfNull(innerStreamEncoding);
        ArgumentNullException.ThrowIfNull(outerStreamEncoding);
        return new TranscodingStream(innerStream, innerStreamEncoding, outerStreamEncoding, leaveOpen);
    }

    private static Encoding Provided(Func<EncodingProvider, Encoding> ask)
    {
        foreach (EncodingProvider provider in providers ?? [])
        {
            if (ask(provider) is { } encoding) return encoding;
        }
        return null;
    }
}

public sealed class EncodingInfo
{
    private readonly EncodingProvider provider;

    public EncodingInfo(EncodingProvider provider, int codePage, string name, string displayName)
    {
        ArgumentNullException.ThrowIfNull(provider);
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(displayName);
        (this.provider, CodePage, Name, DisplayName) = (provider, codePage, name, displayName);
    }

    internal EncodingInfo(CodePageInfo page) => (CodePage, Name, DisplayName) = (page.Number, page.Name, page.EnglishName);

    public int CodePage { get; }
    public string Name { get; }
    public string DisplayName { get; }

    public Encoding GetEncoding() => provider?.GetEncoding(CodePage) ?? Encoding.GetEncoding(CodePage);
    public override bool Equals(object value) => value is EncodingInfo other && CodePage == other.CodePage;
    public override int GetHashCode() => CodePage;
}
