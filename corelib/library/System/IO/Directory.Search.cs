namespace System.IO;

public static partial class Directory
{
    public static string[] GetFiles(string path) => [.. EnumerateFiles(path)];
    public static string[] GetFiles(string path, string searchPattern) => [.. EnumerateFiles(path, searchPattern)];
    public static string[] GetFiles(string path, string searchPattern, SearchOption searchOption) =>
        [.. EnumerateFiles(path, searchPattern, searchOption)];
    public static string[] GetFiles(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateFiles(path, searchPattern, enumerationOptions)];
    public static IEnumerable<string> EnumerateFiles(string path) => EnumerateFiles(path, "*");
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern) =>
        EnumerateFiles(path, searchPattern, SearchOption.TopDirectoryOnly);
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern, SearchOption searchOption) =>
        EnumerateFiles(path, searchPattern, EnumerationOptions.For(searchOption));
    public static IEnumerable<string> EnumerateFiles(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(path, searchPattern, EntryKinds.Files, enumerationOptions).Paths();

    public static string[] GetDirectories(string path) => [.. EnumerateDirectories(path)];
    public static string[] GetDirectories(string path, string searchPattern) => [.. EnumerateDirectories(path, searchPattern)];
    public static string[] GetDirectories(string path, string searchPattern, SearchOption searchOption) =>
        [.. EnumerateDirectories(path, searchPattern, searchOption)];
    public static string[] GetDirectories(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateDirectories(path, searchPattern, enumerationOptions)];
    public static IEnumerable<string> EnumerateDirectories(string path) => EnumerateDirectories(path, "*");
    public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern) =>
        EnumerateDirectories(path, searchPattern, SearchOption.TopDirectoryOnly);
    public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern, SearchOption searchOption) =>
        EnumerateDirectories(path, searchPattern, EnumerationOptions.For(searchOption));
    public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(path, searchPattern, EntryKinds.Directories, enumerationOptions).Paths();

    public static string[] GetFileSystemEntries(string path) => [.. EnumerateFileSystemEntries(path)];
    public static string[] GetFileSystemEntries(string path, string searchPattern) => [.. EnumerateFileSystemEntries(path, searchPattern)];
    public static string[] GetFileSystemEntries(string path, string searchPattern, SearchOption searchOption) =>
        [.. EnumerateFileSystemEntries(path, searchPattern, searchOption)];
    public static string[] GetFileSystemEntries(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        [.. EnumerateFileSystemEntries(path, searchPattern, enumerationOptions)];
    public static IEnumerable<string> EnumerateFileSystemEntries(string path) => EnumerateFileSystemEntries(path, "*");
    public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern) =>
        EnumerateFileSystemEntries(path, searchPattern, SearchOption.TopDirectoryOnly);
    public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern, SearchOption searchOption) =>
        EnumerateFileSystemEntries(path, searchPattern, EnumerationOptions.For(searchOption));
    public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern, EnumerationOptions enumerationOptions) =>
        new DirectorySearch(path, searchPattern, EntryKinds.Both, enumerationOptions).Paths();
}
