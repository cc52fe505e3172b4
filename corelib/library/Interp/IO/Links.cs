using System.IO;

namespace Interp;

/// <summary>Symbolic links.</summary>
internal static class Links
{
    /// <summary>As many as Linux follows.</summary>
    private const int MaxFollowed = 40;

    internal static void Create(string path, string pathToTarget)
    {
        string full = Path.GetFullPath(path);
        ArgumentException.ThrowIfNullOrEmpty(pathToTarget);
        if (pathToTarget.Contains('\0')) Fail.Argument("Null character in path.", nameof(pathToTarget));
        FileSystem.Check(Natives.MakeLinkPath(full, pathToTarget), path, wantsDirectory: true);
    }

    /// <summary>Null for an entry that is no link.</summary>
    internal static FileSystemInfo Resolve(string linkPath, bool returnFinalTarget, bool isDirectory)
    {
        string path = FileSystem.Full(linkPath), target = Natives.ReadLinkPath(path, out long error);
        if (target is null) return error == FileSystem.Invalid ? null : throw FileSystem.Failure(error, linkPath, isDirectory);
        for (int followed = 1; target is not null; followed++)
        {
            if (followed > MaxFollowed) throw new IOException($"Too many levels of symbolic links in '{linkPath}'.");
            path = Path.Combine(Path.GetDirectoryName(path), target);
            target = returnFinalTarget ? Natives.ReadLinkPath(path, out _) : null;
        }
        return isDirectory ? new DirectoryInfo(path) : new FileInfo(path);
    }
}
