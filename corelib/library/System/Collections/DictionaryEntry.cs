namespace System.Collections;

[Serializable]
public struct DictionaryEntry(object key, object value)
{
    private object _key = key;
    private object _value = value;

    public object Key { readonly get => _key; set => _key = value; }
    public object Value { readonly get => _value; set => _value = value; }

    public void Deconstruct(out object key, out object value) => (key, value) = (Key, Value);
    public override readonly string ToString() => $"[{Key}, {Value}]";
}
