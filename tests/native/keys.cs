// Reads keys from a terminal, and then waits for one more. What that is says how to end.
Console.ForegroundColor = ConsoleColor.DarkRed;
Console.Write($"{Console.WindowWidth}x{Console.WindowHeight} {Console.IsOutputRedirected} {Console.KeyAvailable}.");
for (int i = 0; i < 3; i++)
{
    ConsoleKeyInfo key = Console.ReadKey(intercept: true);
    Console.Write($"{key.Key} {(int)key.KeyChar} {key.Modifiers};");
}
Console.Write(".");
if (Console.ReadKey(intercept: true).KeyChar == 't') throw new FormatException();
