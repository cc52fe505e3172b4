namespace System.IO;

public static class Directory
{
    public static bool Exists(string path) => PathStatus.Of(path).IsDirectory;
    public static string GetCurrentDirectory() => Natives.CurrentDirectory() ?? throw new FileNotFoundException();
    public static void SetCurrentDirectory(string path) => FileSystem.ChangeDirectory(PathChange.Enter, path);
    public static string GetDirectoryRoot(string path) => Path.GetPathRoot(Path.GetFullPath(path));
    public static DirectoryInfo GetParent(string path) => new FileInfo(path).Directory;
    public static DateTime GetCreationTime(string path) => File.GetCreationTime(path);
    public static DateTime GetCreationTimeUtc(string path) => File.GetCreationTimeUtc(path);
    public static DateTime GetLastWriteTime(string path) => File.GetLastWriteTime(path);
    public static DateTime GetLastWriteTimeUtc(string path) => File.GetLastWriteTimeUtc(path);
    public static DirectoryInfo CreateTempSubdirectory(string prefix = null) =>
        new(FileSystem.CreateTemporary(PathChange.CreatePrivateDirectory, prefix, ""));
    public static void Delete(string path) => Delete(path, false);
    public static void Delete(string path, bool recursive) =>
        FileSystem.ChangeDirectory(recursive ? PathChange.RemoveTree : PathChange.RemoveDirectory, path);

    public static DirectoryInfo CreateDirectory(string path)
    {
        FileSystem.ChangeDirectory(PathChange.CreateDirectories, path);
        return new DirectoryInfo(path);
    }

    public static void Move(string sourceDirName, string destDirName)
    {
        string source = Path.GetFullPath(sourceDirName), destination = Path.GetFullPath(destDirName);
        if (Path.Exists(destination))
            throw new IOException($"Cannot create '{destination}' because a file or directory with the same name already exists.");
        FileSystem.Check(Natives.ChangePath(PathChange.Rename, source, destination), source, wantsDirectory: true);
    }

    public static string[] GetFiles(string path) => GetFiles(path, "*");
    public static string[] GetFiles(string path, string searchPattern) => GetFiles(path, searchPattern, default);
    public static IEnumerable<string> EnumerateFiles(string path) => GetFiles(path);
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern) => GetFiles(path, searchPattern);
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern, SearchOption searchOption) =>
        GetFiles(path, searchPattern, searchOption);
    public static string[] GetDirectories(string path) => GetDirectories(path, "*");
    public static string[] GetDirectories(string path, string searchPattern) => GetDirectories(path, searchPattern, default);
    public static IEnumerable<string> EnumerateDirectories(string path) => GetDirectories(path);
    public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern) => GetDirectories(path, searchPattern);
    public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern, SearchOption searchOption) =>
        GetDirectories(path, searchPattern, searchOption);
    public static string[] GetFileSystemEntries(string path) => GetFileSystemEntries(path, "*");
    public static string[] GetFileSystemEntries(string path, string searchPattern) => GetFileSystemEntries(path, searchPattern, default);
    public static IEnumerable<string> EnumerateFileSystemEntries(string path) => GetFileSystemEntries(path);
    public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern) =>
        GetFileSystemEntries(path, searchPattern);
    public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern, SearchOption searchOption) =>
        GetFileSystemEntries(path, searchPattern, searchOption);
    public static string[] GetFiles(string path, string searchPattern, SearchOption searchOption) =>
        Array.FindAll(GetFileSystemEntries(path, searchPattern, searchOption), entry => !Exists(entry));
    public static string[] GetDirectories(string path, string searchPattern, SearchOption searchOption) =>
        Array.FindAll(GetFileSystemEntries(path, searchPattern, searchOption), Exists);

    public static string[] GetFileSystemEntries(string path, string searchPattern, SearchOption searchOption)
    {
        ArgumentNullException.ThrowIfNull(path);
        ReadOnlySpan<char> pattern = Path.GetFileName(Chars.Of(searchPattern));
        if (pattern is "" or "." or "*.*") pattern = "*";
        List<string> found = [], folders = [Path.Join(path, Path.GetDirectoryName(searchPattern))];
        for (int i = 0; i < folders.Count; i++)
        {
            string full = Path.GetFullPath(folders[i]);
            foreach (string name in Natives.ListDirectory(full, out long error)
                ?? throw FileSystem.Failure(error, full, wantsDirectory: true))
            {
                string entry = Path.Join(folders[i], name);
                if (Matches(name, pattern)) found.Add(entry);
                if (searchOption == SearchOption.AllDirectories && Exists(entry)) folders.Add(entry);
            }
        }
        return found.ToArray();
    }

    /// <summary>Matches the wildcards * and ?. On a mismatch only the last star takes more, which keeps this quadratic at worst.</summary>
    private static bool Matches(string name, ReadOnlySpan<char> pattern)
    {
        int next = 0, afterStar = -1, starEnd = 0;
        for (int at = 0; at < name.Length;)
        {
            char wanted = next < pattern.Length ? pattern[next] : '\0';
            if (wanted == '*') (afterStar, starEnd) = (++next, at);
            else if (wanted == '?' || wanted == name[at]) (next, at) = (next + 1, at + 1);
            else if (afterStar >= 0) (next, at) = (afterStar, ++starEnd);
            else return false;
        }
        return pattern[next..].TrimStart('*').IsEmpty;
    }
}
