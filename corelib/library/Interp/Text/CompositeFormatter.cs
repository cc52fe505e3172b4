using System.Globalization;
using System.Text;

namespace Interp;

/// <summary>Expands format strings with items of the form <c>{index,alignment:format}</c>.</summary>
internal ref struct CompositeFormatter(string format)
{
    private const int NumberLimit = 1_000_000;

    private int at;

    private readonly char Next => at < format.Length ? format[at] : throw Malformed("Format item ends prematurely.");

    internal static ICustomFormatter CustomFormatter(IFormatProvider provider) =>
        provider is null || provider.GetType() == typeof(CultureInfo) ? null : (ICustomFormatter)provider.GetFormat(typeof(ICustomFormatter));

    /// <summary>Expands a format for a string, or for the end of a builder that the program holds.</summary>
    internal static StringBuilder Append(
        StringBuilder text, IFormatProvider provider, string format, ReadOnlySpan<object> args, bool isForString)
    {
        if (format is null) Fail.Null(nameof(format));
        ICustomFormatter formatter = CustomFormatter(provider);
        var parser = new CompositeFormatter(format);
        while (parser.CopyLiteral(text))
        {
            (int index, int alignment, string itemFormat) = parser.ReadItem();
            if (index >= args.Length) throw TooFewArguments();
            object value = args[index];
            int start = text.Length;
            if (formatter?.Format(itemFormat, value, provider) is { } custom) text.Append(custom);
            else if (value is not IFormattable formattable) text.Append(value?.ToString());
            else if (alignment > 0 || !TryAppendWritten(text, value, itemFormat, provider, isForString))
                text.Append(formattable.ToString(itemFormat, provider));
            if (alignment != 0) text.Align(start, alignment);
        }
        return text;
    }

    /// <summary>The items of a parsed format are written as those of an interpolated string are, until the text is too long.</summary>
    internal static StringBuilder Append(
        StringBuilder text, IFormatProvider provider, CompositeFormat format, ReadOnlySpan<object> args, int room = int.MaxValue)
    {
        ArgumentNullException.ThrowIfNull(format);
        if (args.Length < format.MinimumArgumentCount) throw TooFewArguments();
        var parser = new CompositeFormatter(format.Format);
        while (parser.CopyLiteral(text) && text.Length <= room)
        {
            (int index, int alignment, string itemFormat) = parser.ReadItem();
            text.AppendAligned(args[index], alignment, itemFormat, provider);
        }
        return text;
    }

    /// <summary>Checks a format string, and returns how many arguments it needs.</summary>
    internal static int CountArguments(string format)
    {
        var parser = new CompositeFormatter(format);
        var literals = new StringBuilder();
        int count = 0;
        while (parser.CopyLiteral(literals)) count = Math.Max(count, parser.ReadItem().Index + 1);
        return count;
    }

    private static FormatException TooFewArguments() =>
        new("Index (zero based) must be greater than or equal to zero and less than the size of the argument list.");

    /// <summary>A program's <c>TryFormat</c> gets one try, with the room that is to spare. The library's would only call ToString.</summary>
    private static bool TryAppendWritten(StringBuilder text, object value, string format, IFormatProvider provider, bool isForString)
    {
        const int StringRoom = 256;
        if (value is not ISpanFormattable formattable || value is Enum || Natives.IsOfLibraryClass(value)) return false;
        Span<char> room = stackalloc char[StringRoom];
        int spare = (isForString && text.Length < StringRoom ? StringRoom : text.Capacity) - text.Length;
        room = spare <= room.Length ? room[..spare] : new char[spare];
        if (!formattable.TryFormat(room, out int written, format, provider)) return false;
        text.Append(room[..written]);
        return true;
    }

    /// <summary>Copies text up to and past the brace that opens the next item, and returns whether there is one.</summary>
    private bool CopyLiteral(StringBuilder text)
    {
        while (at < format.Length)
        {
            char next = format[at++];
            if (next is '{' or '}')
            {
                if (Next == next) at++;
                else if (next == '{') return true;
                else throw Malformed("Unexpected closing brace without a corresponding opening brace.");
            }
            text.Append(next);
        }
        return false;
    }

    private (int Index, int Alignment, string Format) ReadItem()
    {
        int index = ReadNumber(), alignment = 0;
        if (Take(','))
        {
            SkipSpaces();
            alignment = Take('-') ? -ReadNumber() : ReadNumber();
        }
        string itemFormat = null;
        if (Take(':'))
        {
            int start = at;
            while (Next is not ('{' or '}')) at++;
            if (at > start) itemFormat = format[start..at];
        }
        return Take('}') ? (index, alignment, itemFormat) : throw Malformed("Format item ends prematurely.");
    }

    private int ReadNumber()
    {
        if (!char.IsAsciiDigit(Next)) throw Malformed("Expected an ASCII digit.");
        int number = 0;
        while (char.IsAsciiDigit(Next) && number < NumberLimit) number = number * 10 + (format[at++] - '0');
        SkipSpaces();
        return number;
    }

    private void SkipSpaces()
    {
        while (Next == ' ') at++;
    }

    private bool Take(char expected)
    {
        if (Next != expected) return false;
        at++;
        return true;
    }

    private readonly FormatException Malformed(string reason) =>
        new($"Input string was not in a correct format. Failure to parse near offset {at}. {reason}");
}
