namespace System.IO;

/// <summary>Paths follow Unix rules.</summary>
public static class Path
{
    public static readonly char DirectorySeparatorChar = '/';
    public static readonly char AltDirectorySeparatorChar = '/';
    public static readonly char VolumeSeparatorChar = '/';
    public static readonly char PathSeparator = ':';
    public static readonly char[] InvalidPathChars = GetInvalidPathChars();

    public static char[] GetInvalidFileNameChars() => ['\0', '/'];
    public static char[] GetInvalidPathChars() => ['\0'];
    public static bool Exists(string path) => PathEntry.Find(path).Own.Exists;

    public static bool IsPathRooted(ReadOnlySpan<char> path) => path is ['/', ..];
    public static bool IsPathFullyQualified(ReadOnlySpan<char> path) => IsPathRooted(path);
    public static bool EndsInDirectorySeparator(ReadOnlySpan<char> path) => path is [.., '/'];
    public static bool HasExtension(ReadOnlySpan<char> path) => !GetExtension(path).IsEmpty;
    public static bool IsPathRooted(string path) => IsPathRooted(path.AsSpan());
    public static bool IsPathFullyQualified(string path) => IsPathFullyQualified(Chars.Of(path));
    public static bool EndsInDirectorySeparator(string path) => EndsInDirectorySeparator(path.AsSpan());
    public static bool HasExtension(string path) => HasExtension(path.AsSpan());

    public static ReadOnlySpan<char> GetFileName(ReadOnlySpan<char> path) => path[(path.LastIndexOf('/') + 1)..];
    public static ReadOnlySpan<char> GetFileNameWithoutExtension(ReadOnlySpan<char> path) => GetFileName(path[..ExtensionStart(path)]);
    public static ReadOnlySpan<char> GetExtension(ReadOnlySpan<char> path) => path is [.., '.'] ? default : path[ExtensionStart(path)..];
    public static ReadOnlySpan<char> GetPathRoot(ReadOnlySpan<char> path) => IsPathRooted(path) ? "/" : "";
    public static ReadOnlySpan<char> TrimEndingDirectorySeparator(ReadOnlySpan<char> path) => path is [_, .., '/'] ? path[..^1] : path;
    public static string GetFileName(string path) => path is null ? null : GetFileName(path.AsSpan()).ToString();
    public static string GetFileNameWithoutExtension(string path) =>
        path is null ? null : GetFileNameWithoutExtension(path.AsSpan()).ToString();
    public static string GetExtension(string path) => path is null ? null : GetExtension(path.AsSpan()).ToString();
    public static string TrimEndingDirectorySeparator(string path) =>
        path is null ? null : TrimEndingDirectorySeparator(path.AsSpan()).ToString();
    public static string GetPathRoot(string path) => string.IsNullOrEmpty(path) ? null : GetPathRoot(path.AsSpan()).ToString();

    public static ReadOnlySpan<char> GetDirectoryName(ReadOnlySpan<char> path) =>
        path is "/" ? default : path[..(path.LastIndexOf('/') + 1)].TrimEnd('/') is [_, ..] parent ? parent : GetPathRoot(path);

    public static string GetDirectoryName(string path)
    {
        if (path is null or "" or "/") return null;
        string parent = GetDirectoryName(path.AsSpan()).ToString();
        while (parent.Contains("//")) parent = parent.Replace("//", "/");
        return parent;
    }

    public static string ChangeExtension(string path, string extension) => string.IsNullOrEmpty(path) ? path
        : path[..ExtensionStart(path)] + (extension is null or ['.', ..] ? extension : "." + extension);

    public static string Combine(string path1, string path2) => Append(Chars.Of(path1), Chars.Of(path2));
    public static string Combine(string path1, string path2, string path3) => Append(Combine(path1, path2), Chars.Of(path3));
    public static string Combine(string path1, string path2, string path3, string path4) =>
        Append(Combine(path1, path2, path3), Chars.Of(path4));
    public static string Combine(params string[] paths) => Combine(Segment.Of(paths));

    public static string Combine(params ReadOnlySpan<string> paths)
    {
        string combined = "";
        foreach (string path in paths) combined = Append(combined, Chars.Of(path, nameof(paths)));
        return combined;
    }

    public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2) =>
        string.Concat(path1, path1 is [] or [.., '/'] || path2 is [] or ['/', ..] ? "" : "/", path2);
    public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2, ReadOnlySpan<char> path3) =>
        Join(Join(path1, path2).AsSpan(), path3);
    public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2, ReadOnlySpan<char> path3, ReadOnlySpan<char> path4) =>
        Join(Join(path1, path2, path3).AsSpan(), path4);
    public static bool TryJoin(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2, Span<char> destination, out int charsWritten) =>
        TryJoin(path1, path2, default, destination, out charsWritten);
    public static string Join(string path1, string path2) => Join(path1.AsSpan(), path2.AsSpan());
    public static string Join(string path1, string path2, string path3) => Join(Join(path1, path2), path3);
    public static string Join(string path1, string path2, string path3, string path4) => Join(Join(path1, path2, path3), path4);
    public static string Join(params string[] paths) => Join(Segment.Of(paths));

    public static string Join(params ReadOnlySpan<string> paths)
    {
        string joined = "";
        foreach (string path in paths) joined = Join(joined, path);
        return joined;
    }

    public static bool TryJoin(
        ReadOnlySpan<char> path1, ReadOnlySpan<char> path2, ReadOnlySpan<char> path3, Span<char> destination, out int charsWritten)
    {
        string joined = Join(path1, path2, path3);
        bool fits = joined.TryCopyTo(destination);
        charsWritten = fits ? joined.Length : 0;
        return fits;
    }

    public static string GetFullPath(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        return GetFullPath(path, IsPathRooted(path) ? "/" : Directory.GetCurrentDirectory());
    }

    public static string GetFullPath(string path, string basePath)
    {
        ArgumentNullException.ThrowIfNull(path);
        if (!IsPathRooted(Chars.Of(basePath))) Fail.Argument("Basepath argument is not fully qualified.", nameof(basePath));
        if (path.Contains('\0') || basePath.Contains('\0')) Fail.Argument("Null character in path.", nameof(path));
        path = Combine(basePath, path);
        if (!path.Contains("//") && !path.Contains("/.")) return path;
        string full = "/" + string.Join('/', Steps(path));
        return path.EndsWith('/') && full != "/" ? full + "/" : full;
    }

    public static string GetRelativePath(string relativeTo, string path)
    {
        ArgumentNullException.ThrowIfNull(relativeTo);
        ArgumentNullException.ThrowIfNull(path);
        if (relativeTo == "" || path == "") Fail.Argument("The path is empty.", relativeTo == "" ? nameof(relativeTo) : nameof(path));
        List<string> from = Steps(GetFullPath(relativeTo)), to = Steps(GetFullPath(path));
        int shared = 0;
        while (shared < from.Count && shared < to.Count && from[shared] == to[shared]) shared++;
        string relative = "";
        for (int i = shared; i < from.Count; i++) relative = Join(relative, "..");
        for (int i = shared; i < to.Count; i++) relative = Join(relative, to[i]);
        return relative == "" ? "." : shared < to.Count && path.EndsWith('/') ? relative + "/" : relative;
    }

    public static string GetTempPath() =>
        Environment.GetEnvironmentVariable("TMPDIR") is [_, ..] chosen ? Join(chosen, chosen.EndsWith('/') ? "" : "/") : "/tmp/";
    public static string GetRandomFileName() => RandomName(11).Insert(8, ".");

    public static string GetTempFileName() => FileSystem.CreateTemporary("tmp", ".tmp", path =>
    {
        long file = Natives.OpenPath(path, FileMode.CreateNew, FileAccess.Write, FileSystem.PrivateFile, writesThrough: false);
        if (file >= 0) Natives.CloseFile((int)file);
        return file;
    });

    internal static string RandomName(int length) => Random.Shared.GetString("abcdefghijklmnopqrstuvwxyz012345", length);

    private static string Append(ReadOnlySpan<char> path, ReadOnlySpan<char> next) =>
        IsPathRooted(next) ? next.ToString() : Join(path, next);

    private static int ExtensionStart(ReadOnlySpan<char> path) =>
        path.LastIndexOf('.') is var dot && dot > path.LastIndexOf('/') ? dot : path.Length;

    /// <summary>The names that lead from the root to a path, without any "." or "..".</summary>
    private static List<string> Steps(string path)
    {
        var steps = new List<string>();
        foreach (string step in path.Split('/'))
        {
            if (step == ".." && steps.Count > 0) steps.RemoveAt(steps.Count - 1);
            else if (step is not ("" or "." or "..")) steps.Add(step);
        }
        return steps;
    }
}
