static class App
{
    static void Fail(string what) => throw new InvalidOperationException("out of " + what);

    // The first argument says what to do.
    static int Main(string[] args)
    {
        switch (args[0])
        {
            case "echo":
                Console.WriteLine($"[{string.Join('|', args[1..])}]");
                break;
            case "shout":
                while (Console.ReadLine() is { } line) Console.WriteLine(line.ToUpperInvariant());
                break;
            case "return":
                return int.Parse(args[1]);
            case "exit":
                Console.Write("no newline");
                Environment.Exit(int.Parse(args[1]));
                break;
            case "throw":
                Console.WriteLine("before");
                Fail("cheese");
                break;
            case "clean-up":
                try { Fail("cheese"); }
                finally { Console.Error.WriteLine("cleaning up"); Fail("soap"); }
                break;
            case "hoard":
                try { for (var kept = new LinkedList<int>(); ;) kept.AddLast(0); }
                finally { Console.WriteLine("cleaning up"); }
            case "descend":
                Descend();
                break;
        }
        return 0;
    }

    static int Descend()
    {
        System.Runtime.CompilerServices.RuntimeHelpers.EnsureSufficientExecutionStack();
        return Descend() + 1;
    }
}
