// System.IO.Enumeration. The patterns are compared by a digest; an argument prints each match.
using System.IO.Enumeration;

static class Program
{
    sealed class Walker(string directory) : FileSystemEnumerator<string>(directory, new() { RecurseSubdirectories = true })
    {
        protected override string TransformEntry(ref FileSystemEntry entry) => entry.FileName.ToString();
        protected override void OnDirectoryFinished(ReadOnlySpan<char> path) => Console.WriteLine($"finished {Path.GetFileName(path)}");
        protected override void Dispose(bool disposing) => Console.WriteLine($"disposed {disposing}");

        protected override bool ContinueOnError(int error)
        {
            Console.WriteLine($"error {error}");
            return true;
        }
    }

    static void Main(string[] args)
    {
        uint digest = 0;
        string[] names = [.. Words("a.B*", 3)];
        foreach (string pattern in Words("ab.*?<>\"", args.Length > 0 ? 4 : 2).Concat([@"a\*", @"\*?", @"\a"]))
        {
            string simple = string.Join(" ", names.Where(name => FileSystemName.MatchesSimpleExpression(pattern, name)));
            string win32 = string.Join(" ", names.Where(name => FileSystemName.MatchesWin32Expression(pattern, name, ignoreCase: false)));
            string line = $"{pattern} is {FileSystemName.TranslateWin32Expression(pattern)}\n"
                + $"{pattern} simple {simple}\n{pattern} win32 {win32}";
            if (args.Length > 0) Console.WriteLine(line);
            foreach (char next in line) digest = (digest ^ next) * 16777619;
        }
        Console.WriteLine($"{digest:x8}");

        string home = Directory.CreateTempSubdirectory().FullName;
        Directory.SetCurrentDirectory(home);
        Directory.CreateDirectory("top/one/two");
        Directory.CreateDirectory("top/closed");
        foreach (string path in new[] { "top/.hidden", "top/a<b", "top/one/x.txt", "top/one/two/y", "top/closed/z" })
            File.WriteAllText(path, path);
        File.SetLastWriteTimeUtc("top/one/x.txt", new DateTime(2020, 1, 2, 0, 0, 0, DateTimeKind.Utc));
        File.CreateSymbolicLink("top/link", "one/x.txt");

        var options = new EnumerationOptions { RecurseSubdirectories = true, AttributesToSkip = 0 };
        var search = new FileSystemEnumerable<string>("./top/", Describe, options)
        {
            ShouldRecursePredicate = (ref FileSystemEntry entry) => entry.FileName is not "closed",
            ShouldIncludePredicate = (ref FileSystemEntry entry) => entry.FileName is not "two",
        };
        foreach (string line in search.Order(StringComparer.Ordinal)) Console.WriteLine(line.Replace(home, "~"));
        Console.WriteLine($"{search.Count()} {Directory.GetFiles("top", "a<*").Length} {Directory.GetFiles("top", "<").Length}");

        foreach (string path in new[] { "top/one", "nowhere" })
        {
            using var walker = new Walker(path);
            int count = 0;
            while (walker.MoveNext()) count++;
            Console.WriteLine(count);
        }
        try { _ = new FileSystemEnumerable<string>("nowhere", Describe); }
        catch (IOException e) { Console.WriteLine(e.GetType().Name); }
        Directory.Delete(home, recursive: true);
    }

    static string Describe(ref FileSystemEntry entry) =>
        $"{entry.ToSpecifiedFullPath()} {entry.ToFullPath()} in {entry.Directory} under {entry.RootDirectory} "
        + $"or {entry.OriginalRootDirectory}: "
        + $"{entry.Attributes} {entry.IsHidden} {(entry.IsDirectory ? -1 : entry.Length)} {entry.LastWriteTimeUtc.Year == 2020} "
        + entry.ToFileSystemInfo().GetType().Name;

    static IEnumerable<string> Words(string letters, int longest) =>
        longest == 0 ? [""] : Words(letters, longest - 1).SelectMany(word => letters.Select(letter => letter + word)).Prepend("");
}
