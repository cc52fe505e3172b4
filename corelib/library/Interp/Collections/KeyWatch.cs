namespace Interp;

/// <summary>Tells a slow search of a concurrent dictionary whether keys with its hash have changed, so that other changes do not hold it up.</summary>
internal sealed class KeyWatch : IDisposable
{
    private readonly List<KeyWatch> watches;

    internal KeyWatch(List<KeyWatch> watches, uint hash)
    {
        (this.watches, Hash) = (watches, hash);
        watches.Add(this);
    }

    internal uint Hash { get; }

    /// <summary>Whether such a key has been added or removed.</summary>
    internal bool SawKeyChange { get; set; }
    internal bool SawValueChange { get; set; }

    public void Dispose() => watches.Remove(this);
}
