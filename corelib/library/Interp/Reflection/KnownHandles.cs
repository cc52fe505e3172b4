namespace Interp.Reflection;

/// <summary>The handles that a program has seen as numbers. No other number leads back to anything.</summary>
internal static class KnownHandles
{
    private static readonly Dictionary<nint, object> meanings = [];

    internal static nint Add(nint value, object meaning)
    {
        meanings[value] = meaning;
        return value;
    }

    internal static T Find<T>(nint value) where T : class => value == 0 ? null
        : meanings.TryGetValue(value, out object meaning) && meaning is T found ? found
        : throw new ArgumentException("The number is not the value of such a handle.", nameof(value));
}
