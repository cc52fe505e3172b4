namespace Interp;

/// <summary>Owns one of the collector's pairs. The value is kept while this object and the key are both reachable without it.</summary>
internal sealed class Ephemeron
{
    private readonly nint number;

    internal Ephemeron(object key, object value)
    {
        number = Natives.NewEphemeron(this);
        Set(key, value);
    }

    /// <summary>Null once it has died. Hold it while reading the value, which dies with it.</summary>
    internal object Key => Natives.EphemeronKey(this, number);

    internal object Value => Natives.EphemeronValue(this, number);

    internal void Set(object key, object value) => Natives.SetEphemeron(this, number, key, value);
    internal void Clear() => Set(null, null);
}
