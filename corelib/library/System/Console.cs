using System.IO;

namespace System;

/// <summary>The standard streams, treated as redirected: there is no window, cursor or colour to control.</summary>
public static partial class Console
{
    private const int UnknownColor = -1;

    // Until a program asks for the writer, output goes straight to the runtime and no writer class is loaded.
    private static TextWriter output, error;
    private static TextReader input;
    private static ConsoleColor? foreground, background;

    public static TextWriter Out => output ??= new ConsoleWriter(ConsoleWriter.Output);
    public static TextWriter Error => error ??= new ConsoleWriter(ConsoleWriter.Error);
    public static TextReader In => input ??= new ConsoleReader();
    public static bool IsInputRedirected => true;
    public static bool IsOutputRedirected => true;
    public static bool IsErrorRedirected => true;
    public static bool KeyAvailable => throw NoKeyboard();
    public static int WindowWidth { get => 80; set => throw WindowsOnly(); }
    public static int WindowHeight { get => 24; set => throw WindowsOnly(); }
    public static int BufferWidth { get => WindowWidth; set => throw WindowsOnly(); }
    public static int BufferHeight { get => WindowHeight; set => throw WindowsOnly(); }
    public static int WindowLeft { get => 0; set => throw WindowsOnly(); }
    public static int WindowTop { get => 0; set => throw WindowsOnly(); }
    public static int CursorSize { get => 100; set => throw WindowsOnly(); }
    public static bool CapsLock => throw WindowsOnly();
    public static bool NumberLock => throw WindowsOnly();
    public static bool TreatControlCAsInput { get => false; set { } }
    public static int LargestWindowWidth => WindowWidth;
    public static int LargestWindowHeight => WindowHeight;
    public static int CursorLeft { get; set; }
    public static int CursorTop { get; set; }
    public static bool CursorVisible { get; set; }
    public static string Title { get; set; }

    public static ConsoleColor ForegroundColor
    {
        get => foreground ?? (ConsoleColor)UnknownColor;
        set => foreground = value;
    }

    public static ConsoleColor BackgroundColor
    {
        get => background ?? (ConsoleColor)UnknownColor;
        set => background = value;
    }

    /// <summary>Never raised: an interrupt ends the process.</summary>
    public static event ConsoleCancelEventHandler CancelKeyPress { add { } remove { } }

    public static void SetOut(TextWriter newOut) => output = newOut ?? throw new ArgumentNullException(nameof(newOut));
    public static void SetError(TextWriter newError) => error = newError ?? throw new ArgumentNullException(nameof(newError));
    public static void SetIn(TextReader newIn) => input = newIn ?? throw new ArgumentNullException(nameof(newIn));
    public static void ResetColor() => foreground = background = null;
    public static void Clear() { }
    public static void Beep() { }
    public static void Beep(int frequency, int duration) => throw WindowsOnly();
    public static void SetBufferSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowPosition(int left, int top) => throw WindowsOnly();
    public static void SetCursorPosition(int left, int top) => (CursorLeft, CursorTop) = (left, top);
    public static (int Left, int Top) GetCursorPosition() => (CursorLeft, CursorTop);

    public static int Read() => In.Read();
    public static string ReadLine() => In.ReadLine();
    public static ConsoleKeyInfo ReadKey() => throw NoKeyboard();
    public static ConsoleKeyInfo ReadKey(bool intercept) => throw NoKeyboard();

    public static void Write(string value)
    {
        if (output is null) Natives.WriteConsole(ConsoleWriter.Output, value);
        else output.Write(value);
    }

    public static void WriteLine(string value)
    {
        if (output is null)
        {
            Natives.WriteConsole(ConsoleWriter.Output, value);
            Natives.WriteConsole(ConsoleWriter.Output, "\n");
        }
        else
        {
            output.WriteLine(value);
        }
    }

    public static void WriteLine() => WriteLine("");

    public static void Write(bool value) => Write(value.ToString());
    public static void Write(char value) => Write(value.ToString());
    public static void Write(int value) => Write(value.ToString());
    public static void Write(uint value) => Write(value.ToString());
    public static void Write(long value) => Write(value.ToString());
    public static void Write(ulong value) => Write(value.ToString());
    public static void Write(float value) => Write(value.ToString());
    public static void Write(double value) => Write(value.ToString());
    public static void Write(decimal value) => Write(value.ToString());
    public static void Write(ReadOnlySpan<char> value) => Write(value.ToString());
    public static void Write(object value) =>
        Write(value is IFormattable formattable ? formattable.ToString(null, null) : value?.ToString());
    public static void Write(char[] buffer) => Write(new string(buffer));
    public static void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));
    public static void Write(string format, object arg0) => Write(string.Format(format, arg0));
    public static void Write(string format, object arg0, object arg1) => Write(string.Format(format, arg0, arg1));
    public static void Write(string format, object arg0, object arg1, object arg2) => Write(string.Format(format, arg0, arg1, arg2));
    public static void Write(string format, params object[] arg) => Write(string.Format(format, arg ?? [null, null]));
    public static void Write(string format, params ReadOnlySpan<object> arg) => Write(string.Format(format, arg));

    public static void WriteLine(bool value) => WriteLine(value.ToString());
    public static void WriteLine(char value) => WriteLine(value.ToString());
    public static void WriteLine(int value) => WriteLine(value.ToString());
    public static void WriteLine(uint value) => WriteLine(value.ToString());
    public static void WriteLine(long value) => WriteLine(value.ToString());
    public static void WriteLine(ulong value) => WriteLine(value.ToString());
    public static void WriteLine(float value) => WriteLine(value.ToString());
    public static void WriteLine(double value) => WriteLine(value.ToString());
    public static void WriteLine(decimal value) => WriteLine(value.ToString());
    public static void WriteLine(ReadOnlySpan<char> value) => WriteLine(value.ToString());
    public static void WriteLine(object value) =>
        WriteLine(value is IFormattable formattable ? formattable.ToString(null, null) : value?.ToString());
    public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));
    public static void WriteLine(char[] buffer, int index, int count) => WriteLine(new string(buffer, index, count));
    public static void WriteLine(string format, object arg0) => WriteLine(string.Format(format, arg0));
    public static void WriteLine(string format, object arg0, object arg1) => WriteLine(string.Format(format, arg0, arg1));
    public static void WriteLine(string format, object arg0, object arg1, object arg2) =>
        WriteLine(string.Format(format, arg0, arg1, arg2));
    public static void WriteLine(string format, params object[] arg) => WriteLine(string.Format(format, arg ?? [null, null]));
    public static void WriteLine(string format, params ReadOnlySpan<object> arg) => WriteLine(string.Format(format, arg));

    /// <summary>These members exist so that a method which calls them only on Windows can run.</summary>
    private static PlatformNotSupportedException WindowsOnly() => new();

    private static InvalidOperationException NoKeyboard() =>
        new("Cannot read keys when either application does not have a console or when console input has been redirected. Try Console.Read.");
}
