// Types whose ToString interpolates themselves, which ends only if interpolation calls their TryFormat.

using System.Text;

readonly record struct Point(int X, int Y) : ISpanFormattable
{
    public override string ToString() => $"{this}";
    public string ToString(string format, IFormatProvider provider) => string.Create(provider, $"{this}");

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        destination.TryWrite(provider, $"({X}, {Y}){format}", out charsWritten);
}

class Rule(int width) : ISpanFormattable
{
    public string ToString(string format, IFormatProvider provider) => $"{this}";

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        charsWritten = destination.Length < width ? 0 : width;
        destination[..charsWritten].Fill('-');
        return charsWritten == width;
    }
}

static class Program
{
    static void Main()
    {
        Point point = new(1, 2);
        Point? some = point, none = null;
        object boxed = point;
        Console.WriteLine($"{point} {point:m} [{point,8}] [{point,-8:m}] {some} [{none}] {boxed} {DayOfWeek.Monday} {1.5:F2}");
        Console.WriteLine(point);
        Console.WriteLine("{0} {0:m} [{0,8}]", point);
        Console.WriteLine(new StringBuilder("at ").Append($"{point:m}").Append(point));
        Console.WriteLine($"{new Rule(3)} {$"<{new Rule(5000)}>".Length} {string.Format("{0}", new Rule(700)).Length}");
    }
}
