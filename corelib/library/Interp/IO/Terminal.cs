namespace Interp;

/// <summary>Controls the screen with the sequences of ECMA-48 and xterm. Where there is none, it writes nothing.</summary>
internal static class Terminal
{
    internal const string Control = "\e[";

    private const int ForegroundBase = 30, BackgroundBase = 40, BrightOffset = 60, DefaultColor = 9;

    private static bool? isScreen, showsColors;

    internal static int Width => Natives.TerminalSize() is not 0 and var size ? (ushort)size : 80;
    internal static int Height => Natives.TerminalSize() is not 0 and var size ? size >>> 16 : 24;

    internal static bool IsScreen =>
        isScreen ??= Natives.IsTerminal(ConsoleWriter.Output) && Environment.GetEnvironmentVariable("TERM") != "dumb";

    private static bool ShowsColors => showsColors ??= IsScreen ? Environment.GetEnvironmentVariable("NO_COLOR") is null
        : Environment.GetEnvironmentVariable("DOTNET_SYSTEM_CONSOLE_ALLOW_ANSI_COLOR_REDIRECTION")?.ToLowerInvariant() is "1" or "true";

    internal static void Send(string sequence)
    {
        if (IsScreen) Natives.WriteConsole(ConsoleWriter.Output, sequence);
    }

    /// <summary>A color that is not one of the sixteen stands for the terminal's own.</summary>
    internal static void SetColors(ConsoleColor foreground, ConsoleColor background)
    {
        if (ShowsColors)
            Natives.WriteConsole(ConsoleWriter.Output, $"{Control}{BackgroundBase + Code(background)};{ForegroundBase + Code(foreground)}m");
    }

    internal static (int Left, int Top) FindCursor() =>
        IsScreen && Natives.IsTerminal(ConsoleStream.Input) ? Keyboard.AskForCursor() : (0, 0);

    /// <summary>The terminal has the bits for red and blue the other way round.</summary>
    private static int Code(ConsoleColor color)
    {
        int bits = (int)color;
        return bits < 0 ? DefaultColor : (bits >> 2 & 1 | bits & 2 | (bits & 1) << 2) + (color >= ConsoleColor.DarkGray ? BrightOffset : 0);
    }
}
