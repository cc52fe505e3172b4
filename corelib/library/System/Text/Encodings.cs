namespace System.Text;

public class UTF8Encoding : Encoding
{
    public UTF8Encoding() : this(false, false) { }
    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) : this(encoderShouldEmitUTF8Identifier, false) { }
    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier, bool throwOnInvalidBytes)
        : base(new Utf8Codec(), encoderShouldEmitUTF8Identifier, throwOnInvalidBytes) { }
}

public class UnicodeEncoding : Encoding
{
    public const int CharSize = 2;

    public UnicodeEncoding() : this(false, true, false) { }
    public UnicodeEncoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
    public UnicodeEncoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidBytes)
        : base(new WideCodec(CharSize, bigEndian), byteOrderMark, throwOnInvalidBytes) { }
}

public sealed class UTF32Encoding : Encoding
{
    public UTF32Encoding() : this(false, true, false) { }
    public UTF32Encoding(bool bigEndian, bool byteOrderMark) : this(bigEndian, byteOrderMark, false) { }
    public UTF32Encoding(bool bigEndian, bool byteOrderMark, bool throwOnInvalidCharacters)
        : base(new WideCodec(4, bigEndian), byteOrderMark, throwOnInvalidCharacters) { }
}

public class ASCIIEncoding() : Encoding(new SingleByteCodec(20127, 0x7F));

internal sealed class Latin1Encoding() : Encoding(new SingleByteCodec(28591, 0xFF), new BestFitFallback());
