using System.IO;
using System.Text;

namespace System;

public static partial class Console
{
    // The standard streams are always UTF-8, whatever these are set to.
    public static Encoding InputEncoding { get => field ?? Encoding.Default; set; }
    public static Encoding OutputEncoding { get => field ?? Encoding.Default; set; }

    public static Stream OpenStandardInput() => new ConsoleStream(ConsoleStream.Input);
    public static Stream OpenStandardOutput() => new ConsoleStream(ConsoleWriter.Output);
    public static Stream OpenStandardError() => new ConsoleStream(ConsoleWriter.Error);
    public static Stream OpenStandardInput(int bufferSize) => OpenStandardInput();
    public static Stream OpenStandardOutput(int bufferSize) => OpenStandardOutput();
    public static Stream OpenStandardError(int bufferSize) => OpenStandardError();
}
