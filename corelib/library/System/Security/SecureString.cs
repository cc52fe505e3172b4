namespace System.Security;

/// <summary>As on .NET outside Windows, the text is not encrypted.</summary>
public sealed class SecureString : IDisposable
{
    private const int MostCharacters = 65536;

    /// <summary>Null once disposed of.</summary>
    private List<char> characters = [];
    private bool isReadOnly;

    public SecureString() { }

    public unsafe SecureString(char* value, int length)
    {
        ArgumentNullException.ThrowIfNull(value);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(length, MostCharacters);
        characters.AddRange(new ReadOnlySpan<char>(value, length));
    }

    public int Length => Characters.Count;

    internal List<char> Characters => characters ?? throw new ObjectDisposedException(typeof(SecureString).FullName);

    public void AppendChar(char c) => InsertAt(Length, c);
    public SecureString Copy() => new() { characters = [.. Characters] };
    public bool IsReadOnly() => Characters is not null && isReadOnly;
    public void MakeReadOnly() => isReadOnly = Characters is not null;

    public void Clear()
    {
        RequireWritable();
        Wipe();
    }

    public void InsertAt(int index, char c)
    {
        if ((uint)index > (uint)Length) Fail.OutOfRange(nameof(index), Fail.IndexAboveCount);
        RequireWritable();
        if (Length == MostCharacters) Fail.OutOfRange("capacity", "Capacity exceeds maximum capacity.");
        characters.Insert(index, c);
    }

    public void RemoveAt(int index)
    {
        if ((uint)index >= (uint)Length) Fail.Index();
        RequireWritable();
        characters.RemoveAt(index);
    }

    public void SetAt(int index, char c)
    {
        if ((uint)index >= (uint)Length) Fail.Index();
        RequireWritable();
        characters[index] = c;
    }

    public void Dispose()
    {
        if (characters is not null) Wipe();
        characters = null;
    }

    private void RequireWritable()
    {
        if (IsReadOnly()) Fail.InvalidOperation("Instance is read-only.");
    }

    private void Wipe()
    {
        Runtime.InteropServices.CollectionsMarshal.AsSpan(characters).Clear();
        characters.Clear();
    }
}
