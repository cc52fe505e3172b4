// FileShare.None excludes every other opening of a file, and any other sharing excludes only that.
string root = Directory.CreateTempSubdirectory().FullName;
Directory.SetCurrentDirectory(root);
File.WriteAllText("data", "kept");
File.WriteAllText("other", "other");
FileShare[] shares = [FileShare.None, FileShare.Read, FileShare.Write, FileShare.ReadWrite | FileShare.Delete];
foreach (FileShare first in shares)
{
    using var held = new FileStream("data", FileMode.Open, FileAccess.Read, first);
    foreach (FileShare second in shares)
        Try($"{first} then {second}", () => File.Open("data", FileMode.Open, FileAccess.Write, second).Dispose());
}

Func<IDisposable>[] openers =
[
    () => File.Open("data", FileMode.Open), () => File.OpenWrite("data"), () => File.OpenRead("data"), () => File.AppendText("data"),
    () => new FileStream("data", FileMode.Open), () => new FileInfo("data").Open(FileMode.Open), () => File.Create("other"),
];
foreach (Func<IDisposable> open in openers)
{
    using (open()) Show("read while open", () => File.ReadAllText("data") + File.ReadAllBytes("other").Length);
}

using (File.Open("data", FileMode.Open))
{
    Try("write", () => File.WriteAllText("data", ""));
    Try("copy from", () => File.Copy("data", "copy"));
    Try("copy onto", () => File.Copy("other", "data", overwrite: true));
    try { File.OpenRead("data"); }
    catch (IOException e) { Console.WriteLine(e.Message.Replace(root, "~")); }
}
Try("copy onto itself", () => File.Copy("data", "./data", overwrite: true));
Show("content", () => File.ReadAllText("data"));

using (var log = new FileStream("data", FileMode.Append))
{
    Try("seek back", () => log.Seek(0, SeekOrigin.Begin));
    Try("cut", () => log.SetLength(1));
    Try("lock a range", () => { log.Lock(0, 2); log.Unlock(0, 2); });
}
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
