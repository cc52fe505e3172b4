namespace Sweep;

/// <summary>
/// Calls the base library's public members on .NET and on interp, and compares the outcomes. docs/contributing.md explains it.
/// `compare` runs on .NET, and starts the other two commands.
/// </summary>
static class Program
{
    static int Main(string[] args)
    {
        switch (args)
        {
            case ["compare", .. var options]:
                return Driver.Run(Options.Parse(options));
            case ["catalog", var file]:
                Catalog.Write(file);
                return 0;
            case ["call", var plan, var results, var sandbox, var first, var rounds, var seed]:
                new Worker(plan, results, sandbox, int.Parse(rounds), seed).Run(int.Parse(first));
                // A call may have left a thread or a timer behind, or set the exit code.
                Environment.Exit(0);
                return 0;
            default:
                Console.Error.WriteLine($"usage: dotnet sweep.dll compare {Options.Usage}");
                return 2;
        }
    }
}
