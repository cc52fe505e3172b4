using System.Text;

namespace Interp;

/// <summary>Turns the bytes that a terminal sends into keys.</summary>
internal static class Keyboard
{
    /// <summary>How long the rest of a key's bytes may take. An escape with none after it is the key itself.</summary>
    private const int SequenceMilliseconds = 25;
    private const int AnswerMilliseconds = 1000, Forever = -1;
    private const char Escape = '\e', EndOfInput = '\x04';

    /// <summary>Those that came while something else was waited for.</summary>
    private static readonly Queue<ConsoleKeyInfo> pending = [];
    private static (int Left, int Top)? cursor;
    private static bool isAsking;

    internal static bool TakesControlC { get; set; }
    internal static bool HasKey => pending.Count > 0 || Natives.AwaitKey(0, TakesControlC);

    internal static ConsoleKeyInfo Read()
    {
        while (pending.Count == 0) ReadNext(Forever);
        return pending.Dequeue();
    }

    internal static (int Left, int Top) AskForCursor()
    {
        // The answer must not be shown, so the mode changes before the question goes out.
        Natives.AwaitKey(0, TakesControlC);
        (cursor, isAsking) = (null, true);
        Terminal.Send(Terminal.Control + "6n");
        while (cursor is null && ReadNext(AnswerMilliseconds)) { }
        isAsking = false;
        return cursor ?? (0, 0);
    }

    private static int NextByte(int milliseconds = SequenceMilliseconds) =>
        Natives.AwaitKey(milliseconds, TakesControlC) ? Natives.ReadKeyByte() : -1;

    /// <summary>False if nothing came in time.</summary>
    private static bool ReadNext(int milliseconds)
    {
        int first = NextByte(milliseconds);
        if (first < 0 && milliseconds != Forever) return false;
        int second = first == Escape ? NextByte() : -1;
        if (second is '[' or 'O') ReadSequence((char)second);
        else ReadCharacter(second >= 0 ? second : first < 0 ? EndOfInput : first, alt: second >= 0);
        return true;
    }

    private static void ReadCharacter(int first, bool alt)
    {
        List<byte> bytes = [(byte)first];
        int length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1;
        while (bytes.Count < length && NextByte() is >= 0 and var next) bytes.Add((byte)next);
        foreach (char character in Encoding.UTF8.GetString([.. bytes])) pending.Enqueue(KeyOf(character, alt));
    }

    private static ConsoleKeyInfo KeyOf(char character, bool alt)
    {
        ConsoleKey key = character switch
        {
            '\r' or '\n' => ConsoleKey.Enter,
            '\b' or '\x7f' => ConsoleKey.Backspace,
            '\t' or Escape or ' ' or (>= '0' and <= '9') or (>= 'A' and <= 'Z') => (ConsoleKey)character,
            >= 'a' and <= 'z' => ConsoleKey.A + (character - 'a'),
            >= '\x01' and <= '\x1a' => ConsoleKey.A + (character - 1),
            '*' => ConsoleKey.Multiply,
            '+' => ConsoleKey.Add,
            '-' => ConsoleKey.Subtract,
            '/' => ConsoleKey.Divide,
            ',' => ConsoleKey.OemComma,
            '.' => ConsoleKey.OemPeriod,
            _ => ConsoleKey.None,
        };
        return new(character, key, char.IsAsciiLetterUpper(character), alt, control: character < ' '
            && character is not ('\r' or '\n' or '\t' or Escape));
    }

    /// <summary>Up to two numbers, then a letter or a tilde. The second number is one more than the bits of the modifiers.</summary>
    private static void ReadSequence(char introducer)
    {
        (int first, int second, bool isPastFirst, int last) = (0, 0, false, NextByte());
        if (last < 0)
        {
            pending.Enqueue(KeyOf(introducer, alt: true));
            return;
        }
        for (; last is (>= '0' and <= '9') or ';'; last = NextByte())
        {
            if (last == ';') isPastFirst = true;
            else if (isPastFirst) second = 10 * second + last - '0';
            else first = 10 * first + last - '0';
        }
        if (last == 'R' && isPastFirst && isAsking)
        {
            cursor = (second - 1, first - 1);
            return;
        }
        int modifiers = last == 'Z' ? 1 : Math.Max(second - 1, 0);
        ConsoleKey key = last == '~' ? NumberedKey(first) : LetteredKey(last);
        if (key != ConsoleKey.None) pending.Enqueue(new('\0', key, (modifiers & 1) != 0, (modifiers & 2) != 0, (modifiers & 4) != 0));
    }

    private static ConsoleKey LetteredKey(int letter) => letter switch
    {
        'A' => ConsoleKey.UpArrow,
        'B' => ConsoleKey.DownArrow,
        'C' => ConsoleKey.RightArrow,
        'D' => ConsoleKey.LeftArrow,
        'F' => ConsoleKey.End,
        'H' => ConsoleKey.Home,
        >= 'P' and <= 'S' => ConsoleKey.F1 + (letter - 'P'),
        'Z' => ConsoleKey.Tab,
        _ => ConsoleKey.None,
    };

    private static ConsoleKey NumberedKey(int number) => number switch
    {
        1 or 7 => ConsoleKey.Home,
        2 => ConsoleKey.Insert,
        3 => ConsoleKey.Delete,
        4 or 8 => ConsoleKey.End,
        5 => ConsoleKey.PageUp,
        6 => ConsoleKey.PageDown,
        >= 11 and <= 15 => ConsoleKey.F1 + (number - 11),
        >= 17 and <= 21 => ConsoleKey.F6 + (number - 17),
        23 or 24 => ConsoleKey.F11 + (number - 23),
        _ => ConsoleKey.None,
    };
}
