using System.IO;

namespace Interp;

[Flags]
internal enum EntryKinds { Files = 1, Directories = 2, Both = 3 }

/// <summary>Walks a tree breadth first. Each directory is read when the walk reaches it.</summary>
internal sealed class DirectorySearch
{
    private readonly string folder, fullFolder, pattern;
    private readonly EntryKinds kinds;
    private readonly EnumerationOptions options;

    /// <summary>The first directory is read at once, so that a bad path fails before the loop over the results.</summary>
    private string[] firstNames;

    internal DirectorySearch(string path, string searchPattern, EntryKinds kinds, EnumerationOptions options)
    {
        ArgumentNullException.ThrowIfNull(path);
        ArgumentNullException.ThrowIfNull(searchPattern);
        (this.kinds, this.options) = (kinds, options ?? throw new ArgumentNullException(nameof(options)));
        if (Path.IsPathRooted(searchPattern)) Fail.Argument("Second path fragment must not be a drive or UNC name.", "expression");
        if (searchPattern.Contains('\0')) Fail.Argument("Null character in path.", "expression");
        folder = Path.Join(path, Path.GetDirectoryName(searchPattern.AsSpan()));
        pattern = Path.GetFileName(searchPattern);
        if (options.MatchType == MatchType.Win32 && pattern is "" or "." or "*.*") pattern = "*";
        fullFolder = Path.TrimEndingDirectorySeparator(Path.GetFullPath(folder));
        firstNames = List(fullFolder, isFirst: true);
    }

    /// <summary>Each path starts as the caller spelled it.</summary>
    internal IEnumerable<string> Paths()
    {
        foreach (var (relative, _) in Walk()) yield return Path.Join(folder, relative);
    }

    internal IEnumerable<T> Infos<T>() where T : FileSystemInfo
    {
        foreach (var (_, entry) in Walk()) yield return (T)FileSystemInfo.Of(entry);
    }

    private IEnumerable<(string Relative, PathEntry Entry)> Walk()
    {
        var pending = new Queue<(string Relative, int Depth)>();
        pending.Enqueue(("", 0));
        while (pending.TryDequeue(out var current))
        {
            string[] names = firstNames ?? List(Path.Join(fullFolder, current.Relative), isFirst: current.Depth == 0);
            firstNames = null;
            bool descends = options.RecurseSubdirectories && current.Depth < options.MaxRecursionDepth;
            foreach (string name in options.ReturnSpecialDirectories ? [".", "..", .. names] : names)
            {
                bool isSpecial = name is "." or "..", isMatch = Matches(name);
                if (!isMatch && !descends) continue;
                string relative = Path.Join(current.Relative, name);
                var entry = PathEntry.At(Path.Join(fullFolder, relative));
                if (!isSpecial && entry.Own.Exists && (entry.Attributes & options.AttributesToSkip & ~FileAttributes.Normal) != 0) continue;
                if (descends && entry.IsDirectory && !isSpecial) pending.Enqueue((relative, current.Depth + 1));
                if (isMatch && (kinds & (entry.IsDirectory ? EntryKinds.Directories : EntryKinds.Files)) != 0)
                    yield return (relative, entry);
            }
        }
    }

    private bool Matches(string name) => pattern == "*"
        || Wildcards.Match(pattern, name, options.MatchType == MatchType.Win32, options.MatchCasing == MatchCasing.CaseInsensitive);

    private string[] List(string path, bool isFirst)
    {
        if (Natives.ListDirectory(path, out long error) is { } names) return names;
        bool hasGone = !isFirst && error is FileSystem.NotFound or FileSystem.NotDirectory;
        bool isPassedOver = options.IgnoreInaccessible && error is FileSystem.Denied or FileSystem.NotPermitted;
        return hasGone || isPassedOver ? [] : throw FileSystem.Failure(error, path, wantsDirectory: true);
    }
}
