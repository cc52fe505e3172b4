// Files that are dropped, replaced or deleted while they are open.
using System.Runtime.CompilerServices;

string root = Directory.CreateTempSubdirectory().FullName;
Directory.SetCurrentDirectory(root);

// A stale word on the stack may keep the odd stream alive, so there are many.
string[] names = [.. Enumerable.Range(0, 20).Select(number => $"dropped{number}")];
Array.ForEach(names, Drop);
using (FileStream kept = File.Create("kept"))
{
    GC.Collect();
    GC.WaitForPendingFinalizers();
    Show("flushed", () => names.Count(name => new FileInfo(name).Length == 3) > 15);
    Show("unlocked", () => names.Count(CanWrite) > 15);
    Show("a live stream", () => (CanWrite("kept"), kept.CanWrite));
}

// .NET's finalizers run on another thread, which takes a moment.
Array.ForEach(names = [.. names.Select(name => name + "b")], Drop);
GC.Collect();
Show("unlocked without a wait", () => System.Threading.SpinWait.SpinUntil(() => names.Count(CanWrite) > 15, 10_000));

File.WriteAllText("source", "new");
File.WriteAllText("target", "old");
File.WriteAllText("backup", "older");
using (File.Open("target", FileMode.Open)) File.Replace("source", "target", "backup");
Show("replaced", () => (File.Exists("source"), File.ReadAllText("target"), File.ReadAllText("backup")));

File.WriteAllText("lines", "1\n2\n");
IEnumerable<string> lines = File.ReadLines("lines");
Show("twice", () => (lines.Count(), lines.Count()));
File.ReadLines("lines").GetEnumerator().Dispose();
Show("closed unread", () => CanWrite("lines"));
lines = File.ReadLines("lines");
File.Delete("lines");
Show("deleted", () => string.Join(" ", lines));
Show("deleted, again", () => lines.Count());

File.WriteAllText("shared", "abc");
using (var reader = new FileStream("shared", FileMode.Open, FileAccess.Read, FileShare.ReadWrite))
{
    reader.ReadByte();
    File.WriteAllText("shared", "xyz");
    reader.Position = 0;
    Show("a move within the buffer", () => (char)reader.ReadByte());
}

StreamWriter writer;
using (FileStream file = File.Create("text"))
{
    (writer = new StreamWriter(file, leaveOpen: true)).Dispose();
    writer.Write("late");
    writer.Dispose();
}
Show("written after Dispose", () => File.ReadAllText("text"));
Show("disposed after its stream", () => { writer.Dispose(); return "done"; });

Directory.SetCurrentDirectory("/");
Directory.Delete(root, recursive: true);

[MethodImpl(MethodImplOptions.NoInlining)]
static void Drop(string name) => File.Create(name).Write([1, 2, 3]);

static bool CanWrite(string name)
{
    try { File.Open(name, FileMode.Open).Dispose(); }
    catch (IOException) { return false; }
    return true;
}

static void Show(string title, Func<object> query)
{
    try { Console.WriteLine($"{title}: {query()}"); }
    catch (Exception e) { Console.WriteLine($"{title}: {e.GetType().Name}"); }
}
