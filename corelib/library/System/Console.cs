using System.IO;

namespace System;

/// <summary>The standard streams, and the terminal that they may be.</summary>
public static partial class Console
{
    private const int UnknownColor = -1;

    private static TextWriter output, error;
    private static TextReader input;
    private static ConsoleColor? foreground, background;

    public static TextWriter Out => output ??= new ConsoleWriter(ConsoleWriter.Output, OutputEncodingUnlessUtf8);
    public static TextWriter Error => error ??= new ConsoleWriter(ConsoleWriter.Error, OutputEncodingUnlessUtf8);
    public static TextReader In => input ??= new ConsoleReader();
    public static bool IsInputRedirected => !Natives.IsTerminal(ConsoleStream.Input);
    public static bool IsOutputRedirected => !Natives.IsTerminal(ConsoleWriter.Output);
    public static bool IsErrorRedirected => !Natives.IsTerminal(ConsoleWriter.Error);
    public static bool KeyAvailable => !IsInputRedirected ? Keyboard.HasKey : throw new InvalidOperationException(
        "Cannot see if a key has been pressed when either application does not have a console or when console input has been "
        + "redirected from a file. Try Console.In.Peek.");
    public static int WindowWidth { get => Terminal.Width; set => throw WindowsOnly(); }
    public static int WindowHeight { get => Terminal.Height; set => throw WindowsOnly(); }
    public static int BufferWidth { get => WindowWidth; set => throw WindowsOnly(); }
    public static int BufferHeight { get => WindowHeight; set => throw WindowsOnly(); }
    public static int WindowLeft { get => 0; set => throw WindowsOnly(); }
    public static int WindowTop { get => 0; set => throw WindowsOnly(); }
    public static int CursorSize { get => 100; set => throw WindowsOnly(); }
    public static bool CapsLock => throw WindowsOnly();
    public static bool NumberLock => throw WindowsOnly();
    public static bool TreatControlCAsInput { get => Keyboard.TakesControlC; set => Keyboard.TakesControlC = value && !IsInputRedirected; }
    public static int LargestWindowWidth => WindowWidth;
    public static int LargestWindowHeight => WindowHeight;
    public static int CursorLeft { get => GetCursorPosition().Left; set => SetCursorPosition(value, CursorTop); }
    public static int CursorTop { get => GetCursorPosition().Top; set => SetCursorPosition(CursorLeft, value); }
    public static bool CursorVisible { get => throw WindowsOnly(); set => Terminal.Send(Terminal.Control + (value ? "?25h" : "?25l")); }
    public static string Title { get => throw WindowsOnly(); set => Terminal.Send($"\e]0;{CollectionErrors.NotNull(value)}\a"); }

    public static ConsoleColor ForegroundColor
    {
        get => foreground ?? (ConsoleColor)UnknownColor;
        set => SetColors(Valid(value), BackgroundColor);
    }

    public static ConsoleColor BackgroundColor
    {
        get => background ?? (ConsoleColor)UnknownColor;
        set => SetColors(ForegroundColor, Valid(value));
    }

    public static void SetOut(TextWriter newOut) => output = TextWriter.Synchronized(CollectionErrors.NotNull(newOut));
    public static void SetError(TextWriter newError) => error = TextWriter.Synchronized(CollectionErrors.NotNull(newError));
    public static void SetIn(TextReader newIn) => input = TextReader.Synchronized(CollectionErrors.NotNull(newIn));
    public static void ResetColor() => SetColors((ConsoleColor)UnknownColor, (ConsoleColor)UnknownColor);
    public static void Clear() => Terminal.Send($"{Terminal.Control}H{Terminal.Control}2J{Terminal.Control}3J");
    public static void Beep() => Terminal.Send("\a");
    public static void Beep(int frequency, int duration) => throw WindowsOnly();
    public static void SetBufferSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowSize(int width, int height) => throw WindowsOnly();
    public static void SetWindowPosition(int left, int top) => throw WindowsOnly();
    public static void MoveBufferArea(int sourceLeft, int sourceTop, int sourceWidth, int sourceHeight, int targetLeft, int targetTop) =>
        throw WindowsOnly();
    public static void MoveBufferArea(
        int sourceLeft, int sourceTop, int sourceWidth, int sourceHeight, int targetLeft, int targetTop, char sourceChar,
        ConsoleColor sourceForeColor, ConsoleColor sourceBackColor) => throw WindowsOnly();
    public static (int Left, int Top) GetCursorPosition() => Terminal.FindCursor();

    public static int Read() => In.Read();
    public static string ReadLine() => In.ReadLine();
    public static ConsoleKeyInfo ReadKey() => ReadKey(intercept: false);

    public static ConsoleKeyInfo ReadKey(bool intercept)
    {
        ConsoleKeyInfo key = IsInputRedirected ? throw NoKeyboard() : Keyboard.Read();
        if (!intercept && key.KeyChar != '\0') Write(key.KeyChar);
        return key;
    }

    public static void SetCursorPosition(int left, int top)
    {
        const string Outside = "The value must be greater than or equal to zero and less than the console's buffer size in that dimension.";
        if (left is < 0 or >= short.MaxValue) throw new ArgumentOutOfRangeException(nameof(left), left, Outside);
        if (top is < 0 or >= short.MaxValue) throw new ArgumentOutOfRangeException(nameof(top), top, Outside);
        Terminal.Send($"{Terminal.Control}{top + 1};{left + 1}H");
    }

    private static void SetColors(ConsoleColor text, ConsoleColor behind)
    {
        (foreground, background) = (text, behind);
        Terminal.SetColors(text, behind);
    }

    private static ConsoleColor Valid(ConsoleColor color) => (int)color is >= UnknownColor and <= (int)ConsoleColor.White ? color
        : throw new ArgumentException("The ConsoleColor enum value was not defined on that enum. Please use a defined color from the enum.");

    /// <summary>These members exist so that a method which calls them only on Windows can run.</summary>
    private static PlatformNotSupportedException WindowsOnly() => new();

    private static InvalidOperationException NoKeyboard() =>
        new("Cannot read keys when either application does not have a console or when console input has been redirected. Try Console.Read.");
}
