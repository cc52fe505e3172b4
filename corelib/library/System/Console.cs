using System.IO;

namespace System;

/// <summary>The standard streams, treated as redirected: there is no window, cursor or colour to control.</summary>
public static partial class Console
{
    private const int UnknownColor = -1;

    private static TextWriter output, error;
    private static TextReader input;
    private static ConsoleColor? foreground, background;

    public static TextWriter Out => output ??= new ConsoleWriter(ConsoleWriter.Output, OutputEncodingUnlessUtf8);
    public static TextWriter Error => error ??= new ConsoleWriter(ConsoleWriter.Error, OutputEncodingUnlessUtf8);
    public static TextReader In => input ??= new ConsoleReader();
    public static bool IsInputRedirected => true;
    public static bool IsOutputRedirected => true;
    public static bool IsErrorRedirected => true;
    public static bool KeyAvailable => throw new InvalidOperationException(
        "Cannot see if a key has been pressed when either application does not have a console or when console input has been "
        + "redirected from a file. Try Console.In.Peek.");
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
    public static int CursorLeft { get => 0; set => SetCursorPosition(value, 0); }
    public static int CursorTop { get => 0; set => SetCursorPosition(0, value); }
    public static bool CursorVisible { get => throw WindowsOnly(); set { } }
    public static string Title { get => throw WindowsOnly(); set => ArgumentNullException.ThrowIfNull(value); }

    public static ConsoleColor ForegroundColor
    {
        get => foreground ?? (ConsoleColor)UnknownColor;
        set => foreground = Valid(value);
    }

    public static ConsoleColor BackgroundColor
    {
        get => background ?? (ConsoleColor)UnknownColor;
        set => background = Valid(value);
    }

    public static void SetOut(TextWriter newOut) => output = TextWriter.Synchronized(CollectionErrors.NotNull(newOut));
    public static void SetError(TextWriter newError) => error = TextWriter.Synchronized(CollectionErrors.NotNull(newError));
    public static void SetIn(TextReader newIn) => input = TextReader.Synchronized(CollectionErrors.NotNull(newIn));
    public static void ResetColor() => foreground = background = null;
    public static void Clear() { }
    public static void Beep() { }
    public static void Beep(int frequency, int duration) => throw WindowsOnly();
    public static void SetBufferSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowPosition(int left, int top) => throw WindowsOnly();
    public static void MoveBufferArea(int sourceLeft, int sourceTop, int sourceWidth, int sourceHeight, int targetLeft, int targetTop) =>
        throw WindowsOnly();
    public static void MoveBufferArea(
        int sourceLeft, int sourceTop, int sourceWidth, int sourceHeight, int targetLeft, int targetTop, char sourceChar,
        ConsoleColor sourceForeColor, ConsoleColor sourceBackColor) => throw WindowsOnly();
    public static (int Left, int Top) GetCursorPosition() => (CursorLeft, CursorTop);

    public static int Read() => In.Read();
    public static string ReadLine() => In.ReadLine();
    public static ConsoleKeyInfo ReadKey() => throw NoKeyboard();
    public static ConsoleKeyInfo ReadKey(bool intercept) => throw NoKeyboard();

    public static void SetCursorPosition(int left, int top)
    {
        const string Outside = "The value must be greater than or equal to zero and less than the console's buffer size in that dimension.";
        if (left is < 0 or >= short.MaxValue) throw new ArgumentOutOfRangeException(nameof(left), left, Outside);
        if (top is < 0 or >= short.MaxValue) throw new ArgumentOutOfRangeException(nameof(top), top, Outside);
    }

    private static ConsoleColor Valid(ConsoleColor color) => (int)color is >= UnknownColor and <= (int)ConsoleColor.White ? color
        : throw new ArgumentException("The ConsoleColor enum value was not defined on that enum. Please use a defined color from the enum.");

    /// <summary>These members exist so that a method which calls them only on Windows can run.</summary>
    private static PlatformNotSupportedException WindowsOnly() => new();

    private static InvalidOperationException NoKeyboard() =>
        new("Cannot read keys when either application does not have a console or when console input has been redirected. Try Console.Read.");
}
