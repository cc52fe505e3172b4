using System.Collections;
using System.IO;
using System.Text;

namespace Interp;

/// <summary>The file is opened at once, so that a failure comes early. The first enumerator gets that reader, and others their own.</summary>
internal sealed class FileLines(string path, Encoding encoding) : IEnumerable<string>
{
    private StreamReader unclaimed = new(path, encoding);

    public IEnumerator<string> GetEnumerator()
    {
        StreamReader reader = unclaimed ?? new(path, encoding);
        unclaimed = null;
        return new Enumerator(reader);
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private sealed class Enumerator(StreamReader reader) : IEnumerator<string>
    {
        public string Current { get; private set; }
        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            Current = reader?.ReadLine();
            if (Current is null) Dispose();
            return Current is not null;
        }

        public void Reset() => throw new NotSupportedException();

        public void Dispose()
        {
            reader?.Dispose();
            reader = null;
        }
    }
}
