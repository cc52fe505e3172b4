namespace Sweep;

/// <summary>Compares the two runtimes' outcomes, and prints the differences.</summary>
sealed class Report(Rules knownDifferences, int callsToShow)
{
    public const string Crash = "CRASH", Hang = "HANG";
    const int Width = 260;

    readonly HashSet<string> called = [], neverMade = [];
    readonly Dictionary<string, int> differing = [], known = [];
    int calls;

    public bool HasCalls => calls > 0;
    public IEnumerable<string> DifferingMembers => differing.Keys;

    public void Compare(string expectedFile, string actualFile)
    {
        foreach (var (expected, actual) in Read(expectedFile).Zip(Read(actualFile)))
        {
            string[] heading = expected[0][Worker.Heading.Length..].Split('\t');
            (string member, string instantiation) = (heading[0], heading[1]);
            // A crash ends a member's calls early, and is itself a difference.
            foreach (var (theirs, ours) in expected.Zip(actual).Skip(1)) CompareCall(member, instantiation, theirs, ours);
        }
        neverMade.ExceptWith(called);
    }

    public void Summarize(IEnumerable<string> reasonsNotCalled)
    {
        foreach (string member in neverMade) Console.WriteLine($"no arguments could be made for {member}");
        Console.WriteLine($"\n{called.Count} members called, {calls} times. {reasonsNotCalled.Count() + neverMade.Count} not called:");
        foreach (var (reason, count) in reasonsNotCalled.CountBy(reason => reason)) Console.WriteLine($"{count,7}  {reason}");
        if (neverMade.Count > 0) Console.WriteLine($"{neverMade.Count,7}  No arguments could be made");
        Console.WriteLine($"{known.Values.Sum()} calls differ in a known way:");
        foreach (var (reason, count) in known) Console.WriteLine($"{count,7}  {reason}");
        Console.WriteLine($"{differing.Values.Sum()} calls of {differing.Count} members differ:");
        foreach (var (type, count) in differing.Keys.CountBy(member => member.Split("::")[0])) Console.WriteLine($"{count,7}  {type}");
    }

    void CompareCall(string member, string instantiation, string theirs, string ours)
    {
        var ((inputs, expected), (ourInputs, actual)) = (Split(theirs), Split(ours));
        if (theirs == ours && expected == Worker.NoArguments)
        {
            neverMade.Add(member);
            return;
        }
        called.Add(member);
        calls++;
        bool hasFailed = actual.StartsWith(Hang) || actual.StartsWith(Crash);
        if (theirs == ours && !hasFailed) return;
        string mark = inputs == ourInputs ? Rounding.MarkFor(expected, actual) : "";
        string difference = $"{member} {instantiation}({inputs}) .NET: {expected} interp: {actual}{mark}";
        if (!hasFailed && knownDifferences.ReasonFor(difference) is { } reason)
        {
            known[reason] = known.GetValueOrDefault(reason) + 1;
            return;
        }
        int count = differing[member] = differing.GetValueOrDefault(member) + 1;
        if (count > callsToShow) return;
        if (count == 1) Console.WriteLine(member);
        Console.WriteLine($"  {instantiation}({Excerpt(inputs, 0)})");
        if (inputs != ourInputs) (expected, actual) = ($"inputs {inputs}", $"inputs {ourInputs}");
        int common = expected.AsSpan().CommonPrefixLength(actual);
        Console.WriteLine($"    .NET: {Excerpt(expected, common)}\n    ours: {Excerpt(actual, common)}");
    }

    static string Excerpt(string text, int focus)
    {
        if (focus > Width / 2) text = "..." + text[(focus - Width / 4)..];
        return text.Length > Width ? text[..Width] + "..." : text;
    }

    static (string Inputs, string Outcome) Split(string line) =>
        line.Split(Worker.Arrow, 2) is [var inputs, var outcome] ? (inputs, outcome) : (line, "");

    /// <summary>Each member's heading, followed by a line for each call.</summary>
    static IEnumerable<List<string>> Read(string file)
    {
        List<string> lines = [];
        foreach (string line in File.ReadLines(file))
        {
            if (line.StartsWith(Worker.Heading) && lines.Count > 0)
            {
                yield return lines;
                lines = [];
            }
            lines.Add(line);
        }
        if (lines.Count > 0) yield return lines;
    }
}
