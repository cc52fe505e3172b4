// Streams, readers, writers, paths and files, in a temporary folder.
using System.Runtime.CompilerServices;
using System.Text;

foreach (string path in new[] { null, "", "/", "a", "/a", "a/b.txt", "/a//b/c.tar.gz", "a.d/", ".rc", "a.", "../x" })
{
    Console.WriteLine($"{path}: "
        + string.Join("|", Path.GetDirectoryName(path) ?? "null", Path.GetFileName(path), Path.GetFileNameWithoutExtension(path),
        Path.GetExtension(path), Path.GetPathRoot(path) ?? "null", Path.ChangeExtension(path, "md"), Path.HasExtension(path),
        Path.TrimEndingDirectorySeparator(path)));
}
Show(() => (Path.Combine("a", "b/", "c"), Path.Combine("a", "/b"), Path.Combine("", "b"), Path.Join("a", "/b"), Path.Join("a", null, "c")));
Show(() => Path.Combine("a", null));
Show(() => (Path.GetFullPath("/a/./b/../../../c/"), Path.GetFullPath("../x", "/a/b"), Path.GetRelativePath("/a/b/c", "/a/d"),
    Path.GetRelativePath("/a", "/a/")));
Show(() => Path.GetFullPath(""));

var memory = new MemoryStream();
using (var writer = new BinaryWriter(memory, Encoding.UTF8, leaveOpen: true))
{
    writer.Write(true);
    writer.Write((short)-2);
    writer.Write(1.5);
    writer.Write(-12.50m);
    writer.Write('é');
    writer.Write("naïve");
    writer.Write7BitEncodedInt(-1);
}
Show(() => (Convert.ToHexString(memory.ToArray()), memory.Capacity, memory.Seek(0, SeekOrigin.Begin)));
var binary = new BinaryReader(memory);
Show(() => (binary.ReadBoolean(), binary.ReadInt16(), binary.ReadDouble(), binary.ReadDecimal(), binary.PeekChar(), binary.ReadChar(),
    binary.ReadString()));
Show(() => (binary.Read7BitEncodedInt(), binary.Read(), binary.ReadBytes(4).Length));
Show(() => binary.ReadInt32());
Show(() => memory.Seek(-1, SeekOrigin.Begin));
memory.SetLength(2);
memory.Position = 4;
memory.WriteByte(9);
memory.Dispose();
Show(() => (Convert.ToHexString(memory.ToArray()), memory.CanRead));
Show(() => memory.Length);
Show(() => Done(() => new MemoryStream(new byte[1]).Write([1, 2])));
Show(() => Done(() => new MemoryStream([1], writable: false).WriteByte(1)));
Show(() => new MemoryStream([1, 2, 3], 1, 2).ReadByte());
Show(() => new MemoryStream([1]).GetBuffer());
Show(() => new MemoryStream().Read(new byte[1], 1, 1));
Show(() => new MemoryStream().Read(new byte[1], -1, 1));

string text = string.Concat(Enumerable.Range(0, 400).Select(i => $"line {i} €😀" + (i % 3 == 0 ? "\r\n" : i % 3 == 1 ? "\r" : "\n")));
foreach (Encoding encoding in new[] { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode, Encoding.UTF32 })
{
    var stream = new MemoryStream();
    using (var writer = new StreamWriter(stream, encoding, 131)) writer.Write(text);
    using var reader = new StreamReader(new MemoryStream(stream.ToArray()), null, true, 129);
    Console.WriteLine($"{stream.ToArray().Length} {Lines(reader).SequenceEqual(Lines(new StringReader(text)))}"
        + $" {reader.CurrentEncoding.WebName} {reader.EndOfStream}");
}
var builder = new StringWriter { NewLine = "|" };
builder.WriteLine("{0}-{1}", 1, 2.5);
await builder.WriteLineAsync("async");
Show(() => builder);
Show(() => Lines(new StringReader("a\n\nb\r")).ToArray());

DirectoryInfo root = Directory.CreateTempSubdirectory("streams");
Environment.CurrentDirectory = root.FullName;
string here = Environment.CurrentDirectory;
Directory.CreateDirectory("a/b");
File.WriteAllLines("a/one.txt", ["first", "second"]);
File.AppendAllText("a/one.txt", "third", Encoding.UTF8);
File.WriteAllText("a/b/marked.txt", "é", Encoding.UTF8);
await File.WriteAllBytesAsync("a/data.bin", [1, 2, 3]);
File.Copy("a/one.txt", "a/b/copy.log");
File.Move("a/data.bin", "data.bin");
Show(() => File.ReadAllLines("a/b/copy.log"));
Show(() => File.ReadAllBytes("a/b/marked.txt"));
Show(() => File.ReadAllTextAsync("a/b/marked.txt").Result);
Show(() => File.ReadLines("a/one.txt").Last());
Show(() => Directory.GetFiles(".", "*.t?t", SearchOption.AllDirectories).Order().ToArray());
Show(() => Directory.GetFileSystemEntries("a").Order().ToArray());
Show(() => root.GetDirectories().Single().GetFiles().Select(file => (file.Name, file.Length, file.Extension,
    file.Directory.Name)).ToArray());
Show(() => (File.Exists("a"), Directory.Exists("a"), File.Exists(null), File.Exists("a\0"), new FileInfo("none").Exists,
    File.GetAttributes("a")));
Show(() => (DateTime.UtcNow - File.GetLastWriteTimeUtc("data.bin")).TotalHours < 1);
Show(() => File.GetLastWriteTimeUtc("none"));

using (var file = new FileStream("data.bin", FileMode.Open, FileAccess.ReadWrite, FileShare.None, 16))
{
    // The same random steps on a file and in memory must agree, whatever the file has buffered.
    var (model, random, agree) = (new MemoryStream(), new Random(5), true);
    model.Write([1, 2, 3]);
    model.Position = 0;
    for (int step = 0; step < 500; step++)
    {
        var (block, kind, place) = (new byte[random.Next(1, 40)], random.Next(6), random.Next(200));
        random.NextBytes(block);
        agree &= Step(file, kind, [.. block], place) == Step(model, kind, [.. block], place);
    }
    file.Flush(flushToDisk: true);
    Console.WriteLine($"{agree} {file.Length} {file.Position}");
}

Action[] failures =
[
    () =>
        File.ReadAllText("none"), () => File.ReadLines("no/ne"), () => File.OpenRead("a"), () => File.Open("data.bin", FileMode.CreateNew),
    () => File.Copy("data.bin", "a/one.txt"), () => File.Move("none", "other"), () => File.Delete("none"), () => File.Delete("no/ne"),
    () =>
        Directory.Delete("a"), () =>
            Directory.Delete("none"), () => Directory.GetFiles("none"), () => Directory.CreateDirectory("data.bin"),
    () => Directory.Move("a", "data.bin"), () => _ = new FileInfo("none").Length, () => File.OpenRead("data.bin").WriteByte(1),
    () => File.Open("data.bin", FileMode.Append, FileAccess.Read), () => File.WriteAllText("", "x"),
];
foreach (Action failure in failures) Console.WriteLine(Try(() => Done(failure)).Replace(here, "."));
Console.WriteLine($"{Try(() => Done(() => File.Copy("a/one.txt", "a/b/../one.txt", true)), false)} {new FileInfo("a/one.txt").Length}");
File.Move(Path.GetTempFileName(), "empty");
Show(() => File.ReadAllText("empty").Length);
Environment.CurrentDirectory = "/";
root.Delete(recursive: true);

Environment.SetEnvironmentVariable("STREAMS_CASE", "set");
Show(() => (root.Exists, Environment.ExpandEnvironmentVariables("%STREAMS_CASE%/%STREAMS_UNSET%"),
    Environment.GetEnvironmentVariable("STREAMS_UNSET")));
Show(() => Directory.Exists(AppContext.BaseDirectory) && AppContext.BaseDirectory.EndsWith('/'));
using (var output = new StreamWriter(Console.OpenStandardOutput())) output.WriteLine("through the stream");

static string Step(Stream stream, int kind, byte[] block, int place) => kind switch
{
    0 => Convert.ToHexString(block, 0, stream.Read(block)),
    1 => Done(() => stream.Write(block)),
    2 => $"{stream.Seek(place, SeekOrigin.Begin)}",
    3 => $"{stream.ReadByte()} {stream.Position}",
    4 => Done(() => stream.WriteByte(block[0])),
    _ => place < 180 ? $"{stream.Length}" : Done(() => stream.SetLength(place)),
};

static string Done(Action action)
{
    action();
    return "done";
}

static IEnumerable<string> Lines(TextReader reader)
{
    while (reader.ReadLine() is { } line) yield return line;
}

static void Show(Func<object> compute, [CallerArgumentExpression(nameof(compute))] string code = "") =>
    Console.WriteLine($"{code[6..].Replace("\n    ", " ")} = {Try(compute)}");

static string Try(Func<object> compute, bool explain = true)
{
    try { return compute() is var value && value is Array items ? $"[{string.Join(", ", items.Cast<object>())}]" : $"{value ?? "null"}"; }
    catch (Exception e) { return e.GetType().Name + (explain ? ": " + e.Message.ReplaceLineEndings(" ") : ""); }
}
