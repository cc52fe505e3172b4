using System.Text;

namespace Sweep;

// A parameter named "path" gets a path in the sandbox. Never make a file or folder object from anything else.
public static partial class Samples
{
    public static FileInfo FileAt(string path) => new(path);
    public static DirectoryInfo DirectoryAt(string path) => new(path);
    public static FileStream OpenFile(string path, FileAccess access) => new(path, FileMode.OpenOrCreate, access);

    public static Stream FixedStream(byte[] items, bool writable) => new MemoryStream(items, writable);
    public static Stream TextStream(string text) => GrowingStream(Encoding.UTF8.GetBytes(text), 0);
    public static MemoryStream FixedMemory(byte[] items, bool writable) => new(items, writable);

    public static MemoryStream GrowingStream(byte[] items, int position)
    {
        var stream = new MemoryStream();
        stream.Write(items);
        stream.Position = position;
        return stream;
    }

    public static TextReader Reader(string text) => new StringReader(text);
    public static TextWriter TextSink() => new StringWriter();
}
