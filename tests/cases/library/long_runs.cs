// Searching, filling and encoding at every length and position around the sizes that are handled in blocks.
using System.Text;

enum Suit : short { Clubs = -1, Hearts = 255 }

static class Program
{
    /// <summary>The filler shares bytes with the value, so that a match across two elements would show.</summary>
    static void Search<T>(T filler, T value)
    {
        long digest = 0;
        for (int length = 0; length < 70; length++)
        {
            for (int at = -1; at < length; at++)
            {
                var items = new T[length + 2];
                Array.Fill(items, filler);
                items[0] = items[^1] = items[at + 1] = value;
                digest = digest * 31 + Array.IndexOf(items, value, 1, length) + items[1..^1].ToList().IndexOf(value);
            }
        }
        Console.WriteLine($"{typeof(T).Name} {digest}");
    }

    static void Main()
    {
        Search<byte>(1, 255);
        Search('\u4100', 'A');
        Search<short>(-256, 255);
        Search(Suit.Clubs, Suit.Hearts);
        Search(0x0100_0000, 1);
        Search(-1, int.MaxValue);
        Search(1L << 32, 1L);
        Search(ulong.MaxValue, ulong.MaxValue >> 1);
        Search(1.0, double.NaN);
        Search("a", "b");

        long digest = 0;
        foreach (string wanted in (string[])["b", "ab", "aab", "abaab", "aaaaaaaaaaaaaaaaaaaab", "b\u0100"])
        {
            for (int before = 0; before < 40; before++)
            {
                string text = new string('a', before) + "acaab" + new string('a', before % 19) + wanted;
                digest = digest * 31 + text.IndexOf(wanted, StringComparison.Ordinal) + text.IndexOf('c', before / 2);
                digest = digest * 31 + text.IndexOf(wanted, 0, text.Length - 1, StringComparison.Ordinal);
            }
        }
        Console.WriteLine(digest);

        foreach (int length in (int[])[0, 31, 127, 128, 129, 256, 1000])
        {
            var items = new (int, short)[length + 2];
            Array.Fill(items, (7, (short)-1), 1, length);
            Console.WriteLine($"{items.Count(item => item == (7, -1))} {items[0]} {items[^1]}");
        }

        byte[] large = [.. Enumerable.Range(0, (2 << 20) + 5).Select(index => (byte)(index % 251))];
        File.WriteAllBytes("large.bin", large);
        using (var file = new FileStream("large.bin", FileMode.Open, FileAccess.Read, FileShare.Read, bufferSize: 0))
        {
            var read = new byte[large.Length + 9];
            Console.WriteLine($"{file.Read(read)} {read.AsSpan(0, large.Length).SequenceEqual(large)} {file.Read(read)}");
        }

        for (int plain = 0; plain < 14; plain++)
        {
            string text = "The quick brown"[..plain] + (plain % 2 == 0 ? "\u0080" : "\u0141") + "fox\u007F!";
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            bool fits = Encoding.UTF8.TryGetBytes(text, new byte[9], out _);
            Console.WriteLine($"{Convert.ToBase64String(bytes)} {Encoding.UTF8.GetString(bytes) == text} {fits}");
        }
    }
}
