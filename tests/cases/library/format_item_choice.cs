// Which of a value's methods each way of formatting calls, and what a custom formatter's null means.
using System.Globalization;
using System.Text;

readonly struct Item(int length) : ISpanFormattable
{
    public string ToString(string format, IFormatProvider provider) => "ToString";
    public bool TryFormat(Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        destination.TryWrite($"{"TryFormat".PadRight(length)}", out written);
}

sealed class OnlyNumbers() : CultureInfo(""), ICustomFormatter
{
    public override object GetFormat(Type type) => type == typeof(ICustomFormatter) ? this : base.GetFormat(type);
    public string Format(string format, object value, IFormatProvider provider) => value is int ? "number" : null;
}

static class Program
{
    static void Main()
    {
        foreach (Item item in new Item[] { new(9), new(100), new(300) })
        {
            foreach (string format in new[] { "{0}", "{0,12}", "{0,-12}" })
            {
                string[] texts =
                [
                    string.Format(format, item), string.Format(null, CompositeFormat.Parse(format), item),
                    new StringBuilder().AppendFormat(format, item).ToString(), new StringBuilder(500).AppendFormat(format, item).ToString(),
                    $"{item,12}", new StringBuilder().Append($"{item,12}").ToString(),
                ];
                Console.WriteLine(string.Join(" ", texts.Select(text => text.Trim())));
            }
        }
        var room = new char[8];
        Console.WriteLine($"{room.AsSpan().TryWrite($"{1,3}|{'a',-3}|", out int count)} {count} {new string(room)}");
        Console.WriteLine($"{room.AsSpan().TryWrite($"{1,9}", out count)} {count}");
        var provider = new OnlyNumbers();
        Console.WriteLine(string.Format(provider, "{0} [{1,4}]", 1, "a"));
        Console.WriteLine(string.Create(provider, $"{1} [{"a",4}]"));
        Console.WriteLine(string.Format(provider, CompositeFormat.Parse("{0} [{1,4}]"), 1, "a"));
    }
}
