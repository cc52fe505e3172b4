using System.Diagnostics;

namespace Sweep;

/// <summary>Runs this program on one runtime. A crash or a hang becomes the outcome, and the next member follows.</summary>
sealed class Runtime(string sandbox, string[] command)
{
    /// <summary>With this, a huge size fails at once.</summary>
    const int HeapBytes = 192 << 20;

    /// <summary>A call hangs when it has used the processor for this long, or when the clock has gone on for the second limit.</summary>
    static readonly TimeSpan BusyLimit = TimeSpan.FromSeconds(8), WaitLimit = TimeSpan.FromSeconds(40);

    static string Self => typeof(Runtime).Assembly.Location;

    public static Runtime Dotnet(string sandbox) => new(sandbox, [Environment.ProcessPath, Self]);

    public static Runtime Interp(string sandbox, string path) =>
        new(sandbox, [path, "run", "--framework", "/nowhere", "--allow-unsafe", "--max-heap", $"{HeapBytes >> 20}M", Self, "--"]);

    public void WriteCatalog(string file)
    {
        if (Run(["catalog", file], file) is { } failure) throw new InvalidOperationException($"cannot list the library: {failure}");
    }

    public void MakeCalls(string plan, string results, Options options)
    {
        File.WriteAllText(results, "");
        int planned = File.ReadLines(plan).Count(line => line.StartsWith("call\t"));
        for (int first = 0; first < planned;)
        {
            string failure = Run(["call", plan, results, sandbox, $"{first}", $"{options.Rounds}", options.Seed], results);
            int started = File.ReadLines(results).Count(line => line.StartsWith(Worker.Heading));
            if (started == first) throw new InvalidOperationException($"{command[0]} cannot start the calls: {failure}");
            if (started < planned) failure ??= $"{Report.Crash}: the process ended";
            if (failure is not null) File.AppendAllText(results, $"{Worker.Arrow}{failure}\n");
            first = started;
        }
    }

    /// <summary>Gives null, or how the process failed. It makes progress as long as its output file grows.</summary>
    string Run(string[] arguments, string output)
    {
        Directory.CreateDirectory(sandbox);
        var start = new ProcessStartInfo(command[0], [.. command[1..], .. arguments])
        {
            WorkingDirectory = sandbox,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        start.Environment["TMPDIR"] = sandbox;
        start.Environment["TZ"] = "America/New_York";
        start.Environment["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1";
        start.Environment["DOTNET_GCHeapHardLimit"] = HeapBytes.ToString("X");
        start.Environment["DOTNET_TieredPGO"] = "0";
        start.Environment["DOTNET_EnableDiagnostics"] = "0";
        using Process process = Process.Start(start);
        process.StandardInput.Close();
        process.BeginOutputReadLine();
        var errors = process.StandardError.ReadToEndAsync();
        if (!EndsInTime(process, output))
        {
            process.Kill();
            process.WaitForExit();
            return Report.Hang;
        }
        // Calls write to standard error too, so the reason is sought from the end.
        string[] lines = errors.Result.TrimEnd().Split('\n');
        string message = lines.LastOrDefault(line => line.Contains("Unhandled") || line.Contains("panicked")) ?? lines[^1];
        return process.ExitCode == 0 ? null : $"{Report.Crash} with code {process.ExitCode}: {message}";
    }

    static bool EndsInTime(Process process, string output)
    {
        var waited = Stopwatch.StartNew();
        (long size, TimeSpan busyAtProgress) = (-1, TimeSpan.Zero);
        while (!process.WaitForExit(200))
        {
            long newSize = File.Exists(output) ? new FileInfo(output).Length : 0;
            TimeSpan busy = ProcessorTime(process);
            if (newSize != size)
            {
                (size, busyAtProgress) = (newSize, busy);
                waited.Restart();
            }
            if (busy - busyAtProgress > BusyLimit || waited.Elapsed > WaitLimit) return false;
        }
        return true;
    }

    static TimeSpan ProcessorTime(Process process)
    {
        try
        {
            return process.TotalProcessorTime;
        }
        catch (Exception) when (process.WaitForExit(1000))
        {
            return TimeSpan.Zero;
        }
    }
}
