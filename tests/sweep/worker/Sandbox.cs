namespace Sweep;

/// <summary>
/// The working folder, and the only paths that a call is given. None leads out of it, and it is made anew after each call
/// that could have changed it.
/// </summary>
sealed class Sandbox
{
    static readonly string[] Usual = ["a.txt", "a.txt", "b.bin", "sub", "sub", "sub/c.txt", "empty", "new", "new.txt", "sub/new"];

    static readonly string[] Odd =
    [
        null, "", " ", ".", "./a.txt", "a.txt/", "a.txt/x", "sub/", "sub//c.txt", "sub/./c.txt", "sub/../a.txt", "missing/x", "missing/x/y/",
        "a\0b", "A.TXT", ".hidden", "x.tar.gz", "name.", "é中.txt", "a\\b", "*.txt", "c:d", new string('n', 300),
    ];

    readonly string root, folder;
    bool isFilled;

    public Sandbox(string root)
    {
        this.root = root;
        folder = root + "/outer/work";
        Renew();
    }

    public string NextPath(Dice dice, bool isEdge)
    {
        Fill();
        string path = dice.Pick(isEdge ? Odd : Usual);
        return path is not null && dice.OneIn(5) ? $"{folder}/{path}" : path;
    }

    public string Anonymize(string text) => text.Replace(root, "{sandbox}").Replace(root[1..], "{sandbox}");

    /// <summary>If a path was given out, closes the call's files and tells what the folder holds, unless that is as it was.</summary>
    public string Reset(IEnumerable<object> values)
    {
        if (!isFilled) return "";
        foreach (IDisposable open in values.OfType<IDisposable>()) Close(open);
        string contents = Directory.Exists(folder) ? Contents(folder) : "gone";
        Renew();
        return $"; files = {contents}";
    }

    static void Close(IDisposable open)
    {
        try
        {
            open.Dispose();
        }
        catch (Exception thrown) when (thrown is IOException or InvalidOperationException or ArgumentException or NotSupportedException)
        {
            // The call may have closed what this one writes to, or left it something that it cannot write.
        }
    }

    static string Contents(string directory)
    {
        var entries = Directory.GetFileSystemEntries(directory).Order(StringComparer.Ordinal);
        return string.Join(" ", entries.Select(entry => Describer.Escape(Path.GetFileName(entry)) + Entry(entry)));
    }

    static string Entry(string path)
    {
        try
        {
            if (File.GetAttributes(path).HasFlag(FileAttributes.ReparsePoint)) return "@";
            if (Directory.Exists(path)) return $"/({Contents(path)})";
            long length = new FileInfo(path).Length;
            return length > 1 << 20 ? $":{length}" : $":{length}#{new Dice(Convert.ToHexString(File.ReadAllBytes(path))).Below(1000)}";
        }
        catch (Exception thrown) when (thrown is IOException or UnauthorizedAccessException)
        {
            return " unreadable";
        }
    }

    void Fill()
    {
        if (isFilled) return;
        isFilled = true;
        Directory.CreateDirectory(folder + "/sub");
        Directory.CreateDirectory(folder + "/empty");
        File.WriteAllText(folder + "/a.txt", "one\ntwo é\r\nthree");
        File.WriteAllBytes(folder + "/b.bin", [0xff, 0xfe, 0x41, 0, 0, 0xd8, 7]);
        File.WriteAllText(folder + "/sub/c.txt", "");
    }

    void Renew()
    {
        Directory.SetCurrentDirectory(root);
        if (Directory.Exists(root + "/outer")) Directory.Delete(root + "/outer", recursive: true);
        Directory.CreateDirectory(folder);
        Directory.SetCurrentDirectory(folder);
        isFilled = false;
    }
}
