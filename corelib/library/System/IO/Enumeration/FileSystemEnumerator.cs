using System.Collections;

namespace System.IO.Enumeration;

/// <summary>Walks a tree breadth first. Each directory is read when the walk reaches it.</summary>
public abstract class FileSystemEnumerator<TResult> : IEnumerator<TResult>
{
    private readonly string originalRoot, root;
    private readonly EnumerationOptions options;
    private readonly Queue<(string Path, int Depth)> pending = new();

    /// <summary>The directory that is being gone through. Its names are null once the walk has ended.</summary>
    private (string Path, int Depth) directory;
    private string[] names;
    private int position;

    /// <summary>The first directory is read at once, so that a bad path fails before the loop over the results.</summary>
    public FileSystemEnumerator(string directory, EnumerationOptions options = null)
    {
        ArgumentNullException.ThrowIfNull(directory);
        (originalRoot, root) = (directory, Path.TrimEndingDirectorySeparator(Path.GetFullPath(directory)));
        this.options = options ?? new EnumerationOptions();
        pending.Enqueue((root, 0));
        EnterNextDirectory();
    }

    public TResult Current { get; private set; }
    object IEnumerator.Current => Current;

    public void Reset() => throw new NotSupportedException();

    public bool MoveNext()
    {
        while (names is not null)
        {
            if (position == names.Length)
            {
                OnDirectoryFinished(directory.Path);
                EnterNextDirectory();
            }
            else if (Visit(names[position++]))
            {
                return true;
            }
        }
        return false;
    }

    public void Dispose()
    {
        names = null;
        pending.Clear();
        Dispose(true);
    }

    protected abstract TResult TransformEntry(ref FileSystemEntry entry);
    protected virtual bool ShouldIncludeEntry(ref FileSystemEntry entry) => true;
    protected virtual bool ShouldRecurseIntoEntry(ref FileSystemEntry entry) => true;
    protected virtual bool ContinueOnError(int error) => false;
    protected virtual void OnDirectoryFinished(ReadOnlySpan<char> directory) { }
    protected virtual void Dispose(bool disposing) { }

    /// <summary>Returns true if the entry has become the current one.</summary>
    private bool Visit(string name)
    {
        var entry = new FileSystemEntry(originalRoot, root, directory.Path, name);
        if (name is not ("." or ".."))
        {
            FileAttributes skipped = options.AttributesToSkip & ~FileAttributes.Normal;
            if (skipped != 0 && (entry.Attributes & skipped) != 0) return false;
            bool descends = options.RecurseSubdirectories && directory.Depth < options.MaxRecursionDepth;
            if (descends && entry.IsDirectory && ShouldRecurseIntoEntry(ref entry))
                pending.Enqueue((entry.ToFullPath(), directory.Depth + 1));
        }
        if (!ShouldIncludeEntry(ref entry)) return false;
        Current = TransformEntry(ref entry);
        return true;
    }

    private void EnterNextDirectory()
    {
        (names, position) = (null, 0);
        while (names is null && pending.TryDequeue(out directory))
        {
            names = Natives.ListDirectory(directory.Path, out long error);
            if (names is null && !MayPassOver(error)) throw FileSystem.Failure(error, directory.Path, wantsDirectory: true);
        }
        if (names is not null && options.ReturnSpecialDirectories) names = [".", "..", .. names];
    }

    private bool MayPassOver(long error)
    {
        bool hasGone = directory.Depth > 0 && error is FileSystem.NotFound or FileSystem.NotDirectory;
        bool isClosed = error is FileSystem.Denied or FileSystem.NotPermitted;
        return hasGone || (isClosed && options.IgnoreInaccessible) || ContinueOnError((int)-error);
    }
}
