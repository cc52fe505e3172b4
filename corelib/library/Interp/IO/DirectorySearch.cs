using System.IO;
using System.IO.Enumeration;

namespace Interp;

[Flags]
internal enum EntryKinds { Files = 1, Directories = 2, Both = 3 }

/// <summary>Finds the entries that match a search pattern, for <see cref="Directory"/> and <see cref="DirectoryInfo"/>.</summary>
internal sealed class DirectorySearch
{
    private readonly string folder, pattern;
    private readonly EntryKinds kinds;
    private readonly EnumerationOptions options;

    internal DirectorySearch(string path, string searchPattern, EntryKinds kinds, EnumerationOptions options)
    {
        ArgumentNullException.ThrowIfNull(path);
        ArgumentNullException.ThrowIfNull(searchPattern);
        (this.kinds, this.options) = (kinds, options ?? throw new ArgumentNullException(nameof(options)));
        if (Path.IsPathRooted(searchPattern)) Fail.Argument("Second path fragment must not be a drive or UNC name.", "expression");
        if (searchPattern.Contains('\0')) Fail.Argument("Null character in path.", "expression");
        folder = Path.Join(path, Path.GetDirectoryName(searchPattern.AsSpan()));
        pattern = Path.GetFileName(searchPattern);
        if (options.MatchType == MatchType.Win32) pattern = pattern == "." ? "*" : FileSystemName.TranslateWin32Expression(Escape(pattern));
    }

    /// <summary>Each path starts as the caller spelled it.</summary>
    internal IEnumerable<string> Paths() => Find((ref entry) => entry.ToSpecifiedFullPath());

    internal IEnumerable<T> Infos<T>() where T : FileSystemInfo => Find((ref entry) => (T)entry.ToFileSystemInfo());

    /// <summary>These are ordinary characters in a name on Unix.</summary>
    private static string Escape(string pattern) =>
        pattern.Replace("\\", "\\\\").Replace("\"", "\\\"").Replace("<", "\\<").Replace(">", "\\>");

    private FileSystemEnumerable<T> Find<T>(FileSystemEnumerable<T>.FindTransform transform) =>
        new(folder, transform, options) { ShouldIncludePredicate = Includes };

    private bool Includes(ref FileSystemEntry entry) =>
        Matches(entry.FileName) && (kinds == EntryKinds.Both || entry.IsDirectory == (kinds == EntryKinds.Directories));

    private bool Matches(ReadOnlySpan<char> name)
    {
        if (pattern == "*") return true;
        bool ignoresCase = options.MatchCasing == MatchCasing.CaseInsensitive;
        return options.MatchType == MatchType.Win32
            ? FileSystemName.MatchesWin32Expression(pattern, name, ignoresCase)
            : FileSystemName.MatchesSimpleExpression(pattern, name, ignoresCase);
    }
}
