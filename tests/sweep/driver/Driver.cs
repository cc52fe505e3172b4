using System.Security.Cryptography;
using System.Text;
using System.Threading.Tasks;

namespace Sweep;

/// <summary>Plans the calls, has both runtimes make them, and reports.</summary>
static class Driver
{
    public static int Run(Options options)
    {
        string scratch = Directory.CreateTempSubdirectory("sweep-").FullName;
        try
        {
            return Compare(options, scratch, Directory.CreateDirectory(options.Keep ?? Path.Combine(scratch, "results")).FullName);
        }
        finally
        {
            Directory.Delete(scratch, recursive: true);
        }
    }

    static int Compare(Options options, string scratch, string results)
    {
        var dotnet = Runtime.Dotnet(Path.Combine(scratch, "dotnet"));
        var interp = Runtime.Interp(Path.Combine(scratch, "interp"), options.Interp);
        string catalog = Path.Combine(results, "catalog.txt"), plan = Path.Combine(results, "plan.txt");
        interp.WriteCatalog(catalog);
        var planner = new Planner(new Catalog(catalog), options);
        planner.Write(plan);
        File.WriteAllLines(Path.Combine(results, "not_called.txt"), planner.NotCalled.Select(pair => $"{pair.Key}\t{pair.Value}"));

        string expected = Path.Combine(results, "dotnet.txt"), actual = Path.Combine(results, "interp.txt");
        Task oracle = Task.Run(() => RunUnlessKept(dotnet, plan, expected, options));
        interp.MakeCalls(plan, actual, options);
        oracle.Wait();

        var report = new Report(new Rules(options.Rules, "known_differences.txt"), options.Show);
        report.Compare(expected, actual);
        report.Summarize(planner.NotCalled.Values);
        string[] idle = [.. planner.IdleRules];
        foreach (string pattern in idle) Console.WriteLine($"this line of not_called.txt matches nothing: {pattern}");
        return report.IsClean && idle is [] ? 0 : 1;
    }

    static void RunUnlessKept(Runtime dotnet, string plan, string results, Options options)
    {
        string inputs = $"{typeof(Driver).Module.ModuleVersionId} {options.Rounds} {options.Seed} {File.ReadAllText(plan)}";
        string stamp = Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(inputs))), stampFile = results + ".stamp";
        if (File.Exists(stampFile) && File.ReadAllText(stampFile) == stamp) return;
        File.Delete(stampFile);
        dotnet.MakeCalls(plan, results, options);
        File.WriteAllText(stampFile, stamp);
    }
}
