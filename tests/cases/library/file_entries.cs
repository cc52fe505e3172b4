// Links, modes, times and searches.
string root = Directory.CreateTempSubdirectory().FullName;
Directory.SetCurrentDirectory(root);
Directory.CreateDirectory("tree/inner");
foreach (string name in "a.txt b.TXT c.txt.bak plain .hidden ab.c inner/d.txt".Split(' ')) File.WriteAllText("tree/" + name, name);
File.CreateSymbolicLink("to_file", "tree/a.txt");
File.CreateSymbolicLink("to_link", "to_file");
File.CreateSymbolicLink("broken", "nothing");
Directory.CreateSymbolicLink("to_tree", "tree");

foreach (string path in new[] { "to_file", "to_link", "to_tree", "broken", "tree/plain/", "tree/.hidden", "nothing", "nothing/more" })
{
    Show(path, () => (File.Exists(path), Directory.Exists(path), Path.Exists(path), new FileInfo(path).LinkTarget));
    Show("  attributes", () => File.GetAttributes(path));
    Show("  target", () => File.ResolveLinkTarget(Path.GetFullPath(path), returnFinalTarget: true)?.FullName);
    Show("  content", () => File.ReadAllText(path));
}

foreach (string pattern in new[] { "*.txt", "*.*", "*.", "?.*", "a?.?", "a??.txt", "plain.*", "*t*t*", "inner/*", "", @"a\.txt" })
{
    Show($"'{pattern}'", () => Directory.GetFiles("tree", pattern));
    Show("  simple", () => Directory.GetFiles("tree", pattern, new EnumerationOptions { MatchCasing = MatchCasing.CaseInsensitive }));
}
Show("deep", () => Directory.EnumerateFiles(".", "d.*", SearchOption.AllDirectories));
Show("one deep", () => Directory.GetDirectories(".", "*", new EnumerationOptions { RecurseSubdirectories = true, MaxRecursionDepth = 0 }));
Show("infos", () => new DirectoryInfo(".").GetFileSystemInfos().Select(info => $"{info.Name}:{info.GetType().Name}"));

var moment = new DateTime(1960, 2, 3, 4, 5, 6, 7, DateTimeKind.Utc);
File.SetLastWriteTimeUtc("tree/plain", moment);
File.SetLastAccessTimeUtc("tree/plain", moment.AddYears(60));
File.SetUnixFileMode("tree/plain", UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.GroupExecute);
Show("times", () => $"{File.GetCreationTimeUtc("tree/plain"):o} {File.GetLastAccessTimeUtc("tree/plain"):o}");
var copy = new FileInfo("tree/plain").CopyTo("copy");
Show("copy", () => (copy.LastWriteTimeUtc == moment, copy.UnixFileMode));
copy.IsReadOnly = true;
Show("read only", () => (copy.Attributes, copy.UnixFileMode));
new FileStream("secret", new FileStreamOptions { Mode = FileMode.CreateNew, Access = FileAccess.Write,
    UnixCreateMode = UnixFileMode.UserRead }).Dispose();
Show("made with a mode", () => (File.GetUnixFileMode("secret"), Directory.CreateDirectory("own", (UnixFileMode)0b111_000_000).UnixFileMode));

Try("replace", () => File.Replace("tree/ab.c", "tree/plain", "backup"));
Show("replaced", () => File.ReadAllText("tree/plain") + " " + File.ReadAllText("backup"));
Try("delete a link to a tree", () => Directory.Delete("to_tree", recursive: true));
Show("the tree stays", () => File.Exists("tree/a.txt"));
Try("escape", () => new DirectoryInfo("tree").CreateSubdirectory("../tree2"));
Directory.SetCurrentDirectory("/");
Directory.Delete(root, recursive: true);

void Show(string title, Func<object> query)
{
    string answer;
    try { answer = query() is var value && value is IEnumerable<string> items
        ? string.Join(" ", items.Order(StringComparer.Ordinal)) : $"{value}"; }
    catch (Exception e) { answer = e.GetType().Name; }
    Console.WriteLine($"{title}: {answer}".Replace(root, "~"));
}

void Try(string title, Action action) => Show(title, () => { action(); return "done"; });
