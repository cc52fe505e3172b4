namespace System.Collections.Generic;

[Serializable]
public readonly struct KeyValuePair<TKey, TValue>(TKey key, TValue value)
{
    private readonly TKey key = key;
    private readonly TValue value = value;

    public TKey Key => key;
    public TValue Value => value;

    public void Deconstruct(out TKey key, out TValue value) => (key, value) = (Key, Value);
    public override string ToString() => $"[{Key}, {Value}]";
}

public static class KeyValuePair
{
    public static KeyValuePair<TKey, TValue> Create<TKey, TValue>(TKey key, TValue value) => new(key, value);
}
