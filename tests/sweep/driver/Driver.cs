using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Sweep;

/// <summary>Plans the calls, has both runtimes make them, and reports.</summary>
static class Driver
{
    /// <summary>How often a member is tried again, if timing can change its outcome.</summary>
    const int Retries = 2;

    public static int Run(Options options)
    {
        string scratch = Directory.CreateTempSubdirectory("sweep-").FullName;
        try
        {
            if (Compare(options, scratch, options.Keep ?? Path.Combine(scratch, "results")) is not { } differing) return 1;

            // .NET's own outcome varies for these, as with a timer that is due at once. A fault of ours shows every time.
            for (int retry = 0; retry < Retries && differing.Count > 0 && differing.All(Background.MayServe); retry++)
            {
                string owners = string.Join('|', differing.Select(member => Regex.Escape(member.Split("::")[0])).Distinct());
                Console.WriteLine($"Timing may be the cause, so these types are tried again: {owners}");
                if (Compare(options.WithFilter($"^({owners})::"), scratch, Path.Combine(scratch, $"retry{retry}")) is not { } again) return 1;
                differing.IntersectWith(again);
            }
            return differing.Count == 0 ? 0 : 1;
        }
        finally
        {
            Directory.Delete(scratch, recursive: true);
        }
    }

    /// <summary>The members that differ, or null if the run itself is at fault.</summary>
    static HashSet<string> Compare(Options options, string scratch, string folder)
    {
        string results = Directory.CreateDirectory(folder).FullName;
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
        return report.HasCalls && idle is [] ? [.. report.DifferingMembers] : null;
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
