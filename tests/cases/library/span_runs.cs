// The routines over spans that use vectors, at lengths and places on both sides of each block's edge, for each size of element.
using System.Buffers;
using System.Numerics;
using System.Text;
using System.Text.Unicode;

static class Program
{
    static readonly int[] Lengths = [0, 3, 4, 15, 16, 31, 32, 33, 65, 129, 160, 161, 290, 700];
    static long hash;

    static void Mix(params ReadOnlySpan<long> numbers)
    {
        foreach (long number in numbers) hash = hash * 1_000_003 + number;
    }

    static void Print(string name)
    {
        Console.WriteLine($"{name} {hash}");
        hash = 0;
    }

    static IEnumerable<(int Length, int Place)> Places() =>
        Lengths.SelectMany(length => new[] { -1, 0, length / 2, length - 1 }.Where(place => place < length), (length, place) => (length, place));

    static void Integers<T>() where T : struct, IBinaryInteger<T>, IMinMaxValue<T>
    {
        T N(int number) => T.CreateTruncating(number);
        foreach ((int length, int place) in Places())
        {
            T[] array = [.. Enumerable.Range(0, length).Select(i => N(40 + i * 7 % 11))], copy = [.. array];
            if (place >= 0) array[place] = N(place % 2 == 0 ? -3 : 100);
            ReadOnlySpan<T> span = array, few = [N(1), N(100), N(-3), N(2)], usual = [.. Enumerable.Range(40, 11).Select(N)];
            Mix(span.IndexOf(N(-3)), span.LastIndexOf(N(100)), span.IndexOfAny(N(100), N(-3)), span.LastIndexOfAny(few), span.Count(N(40)));
            Mix(span.IndexOfAnyExcept(usual), span.LastIndexOfAnyExcept(usual), span.IndexOfAny([.. few, N(3), N(4)]), span.IndexOfAny([]));
            Mix(span.IndexOfAnyInRange(N(51), N(101)), span.LastIndexOfAnyExceptInRange(N(40), N(50)), span.IndexOfAnyInRange(T.MinValue, N(39)));
            Mix(span.CommonPrefixLength(copy), Math.Sign(span.SequenceCompareTo(copy)), span.IndexOfAnyExcept(N(40)));
            ReadOnlySpan<T> part = span[Math.Max(place, 0)..Math.Min(Math.Max(place, 0) + 3, length)];
            Mix(span.IndexOf(part), span.LastIndexOf(part), span.Count(part));
            if (length > 0) Mix(long.CreateTruncating(array.Min()), long.CreateTruncating(array.Max()));
            array.AsSpan().Replace(N(47), N(-1));
            array.AsSpan(length / 9).Reverse();
            foreach (T element in array) Mix(long.CreateTruncating(element));
        }
        Print(typeof(T).Name);
    }

    static void Text()
    {
        SearchValues<char> letters = SearchValues.Create("abcdefgh"), marks = SearchValues.Create("\0<>&\"'é\u0161");
        SearchValues<byte> letterBytes = SearchValues.Create("abcdefgh"u8);
        foreach (char odd in "<é\u0161\u0261\0")
        {
            foreach ((int length, int place) in Places())
            {
                string text = new([.. Enumerable.Range(0, length).Select(i => i == place ? odd : (char)('a' + i % 8))]);
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                Mix(text.AsSpan().IndexOfAnyExcept(letters), text.AsSpan().LastIndexOfAny(marks), text.AsSpan().IndexOfAny(marks));
                Mix(bytes.AsSpan().LastIndexOfAnyExcept(letterBytes), text.LastIndexOf($"{odd}b", StringComparison.Ordinal), bytes.Length);
                Mix(Ascii.IsValid(text) ? 1 : 0, Utf8.IsValid(bytes) ? 1 : 0, Encoding.UTF8.GetString(bytes) == text ? 1 : 0);
                var (chars, narrow) = (new char[length * 3 / 4], new byte[length]);
                Mix((int)Utf8.ToUtf16(bytes, chars, out int read, out int written), read, written, text.StartsWith(new string(chars, 0, written), StringComparison.Ordinal) ? 1 : 0);
                Mix((int)Ascii.FromUtf16(text, narrow, out written), written, narrow.AsSpan(0, written).CommonPrefixLength(bytes));
                Mix(Math.Sign(string.CompareOrdinal(text, text.Replace(odd, 'c'))));
            }
        }
        Print("text");
    }

    static void Sums()
    {
        foreach (int length in Lengths.Skip(1))
        {
            int[] small = [.. Enumerable.Range(0, length).Select(i => i * 37 - 900)], large = [.. small.Select((_, i) => i % 2 == 0 ? 1 << 22 : -5)];
            Mix(small.Sum(), large.Sum(), (long)(small.Average() * 64), (long)large.Select(_ => int.MaxValue).ToList().Average());
            Mix(small.Select(n => n * 1_000_000_007L).ToArray().Sum(), (long)small.Select(n => (long)n).ToArray().Average());
            try { Mix(Enumerable.Repeat(int.MaxValue / (length - 1), length).ToArray().Sum()); }
            catch (OverflowException) { Mix(-1); }
        }
        Print("sums");
    }

    static void Main()
    {
        Integers<byte>();
        Integers<sbyte>();
        Integers<char>();
        Integers<short>();
        Integers<int>();
        Integers<ulong>();
        Text();
        Sums();
        ReplaceOverlapping();
    }

    static void ReplaceOverlapping()
    {
        int[] numbers = new int[40];
        foreach (var (from, length, to, room) in new[] { (0, 10, 1, 10), (0, 3, 1, 3), (0, 10, 0, 12), (12, 4, 0, 20), (10, 10, 0, 10) })
        {
            try
            {
                ((ReadOnlySpan<int>)numbers.AsSpan(from, length)).Replace(numbers.AsSpan(to, room), 0, 1);
                Console.WriteLine("replaced");
            }
            catch (ArgumentException)
            {
                Console.WriteLine("overlaps");
            }
        }
    }
}
