// Tells words from numbers by catching an exception, far up the stack.
static class Program
{
    static int Parse(string text, int depth) => depth == 0 ? int.Parse(text) : Parse(text, depth - 1) + 1;

    static void Main()
    {
        int words = 0;
        for (int i = 0; i < 20_000; i++)
        {
            try { Parse("word", 30); }
            catch (FormatException) { words++; }
        }
        Console.WriteLine(words);
    }
}
