using System.IO;
using System.Text;

namespace System;

public static partial class Console
{
    private const int Utf8CodePage = 65001;

    private static Encoding outputEncoding;

    /// <summary>Setting this drops the reader, with what it has read ahead.</summary>
    public static Encoding InputEncoding
    {
        get => field ?? Encoding.Default;
        set
        {
            field = value ?? throw new ArgumentNullException(nameof(value));
            input = value.CodePage == Utf8CodePage ? null : new SynchronizedReader(new StreamReader(OpenStandardInput(), value, false));
        }
    }

    /// <summary>Setting this leaves a writer that the program has set as it is.</summary>
    public static Encoding OutputEncoding
    {
        get => outputEncoding ?? Encoding.Default;
        set
        {
            outputEncoding = value ?? throw new ArgumentNullException(nameof(value));
            if (error is ConsoleWriter) error = null;
            if (output is not (null or ConsoleWriter)) return;
            output = OutputEncodingUnlessUtf8 is null ? null : new ConsoleWriter(ConsoleWriter.Output, value);
        }
    }

    private static Encoding OutputEncodingUnlessUtf8 => outputEncoding is null or { CodePage: Utf8CodePage } ? null : outputEncoding;

    public static Stream OpenStandardInput() => new ConsoleStream(ConsoleStream.Input);
    public static Stream OpenStandardOutput() => new ConsoleStream(ConsoleWriter.Output);
    public static Stream OpenStandardError() => new ConsoleStream(ConsoleWriter.Error);
    public static Stream OpenStandardInput(int bufferSize) => Open(ConsoleStream.Input, bufferSize);
    public static Stream OpenStandardOutput(int bufferSize) => Open(ConsoleWriter.Output, bufferSize);
    public static Stream OpenStandardError(int bufferSize) => Open(ConsoleWriter.Error, bufferSize);

    private static ConsoleStream Open(int number, int bufferSize)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(bufferSize);
        return new ConsoleStream(number);
    }
}
