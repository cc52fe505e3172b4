using System.Collections;

namespace System.IO.Enumeration;

public class FileSystemEnumerable<TResult> : IEnumerable<TResult>
{
    private readonly string directory;
    private readonly FindTransform transform;
    private readonly EnumerationOptions options;

    /// <summary>Made at once, so that a bad path fails early, and kept for the first loop.</summary>
    private Walk first;

    public FileSystemEnumerable(string directory, FindTransform transform, EnumerationOptions options = null)
    {
        ArgumentNullException.ThrowIfNull(directory);
        ArgumentNullException.ThrowIfNull(transform);
        (this.directory, this.transform, this.options) = (directory, transform, options);
        first = new Walk(this);
    }

    public delegate bool FindPredicate(ref FileSystemEntry entry);
    public delegate TResult FindTransform(ref FileSystemEntry entry);

    public FindPredicate ShouldIncludePredicate { get; set; }
    public FindPredicate ShouldRecursePredicate { get; set; }

    public IEnumerator<TResult> GetEnumerator()
    {
        Walk walk = first ?? new Walk(this);
        first = null;
        return walk;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private sealed class Walk(FileSystemEnumerable<TResult> search) : FileSystemEnumerator<TResult>(search.directory, search.options)
    {
        protected override TResult TransformEntry(ref FileSystemEntry entry) => search.transform(ref entry);
        protected override bool ShouldIncludeEntry(ref FileSystemEntry entry) => search.ShouldIncludePredicate?.Invoke(ref entry) ?? true;
        protected override bool ShouldRecurseIntoEntry(ref FileSystemEntry entry) =>
            search.ShouldRecursePredicate?.Invoke(ref entry) ?? true;
    }
}
