namespace System;

public sealed partial class String
{
    private readonly int length;
    private char firstChar;

    public static readonly string Empty = "";

    public extern int Length { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    [IndexerName("Chars")]
    public extern char this[int index] { [MethodImpl(MethodImplOptions.InternalCall)] get; }

    internal Span<char> Chars_ => new(ref firstChar, length);

    public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;
    public static bool IsNullOrWhiteSpace(string value) => IsNullOrEmpty(value);
    public static bool operator ==(string a, string b) => Equals(a, b);
    public static bool operator !=(string a, string b) => !Equals(a, b);
    public static bool Equals(string a, string b) => (object)a == b || (a is not null && b is not null && a.length == b.length && Elements.SameBytes(ref a.firstChar, ref b.firstChar, a.length));
    public override bool Equals(object obj) => Equals(this, obj as string);
    public override int GetHashCode() => length;
    public static string Concat(string str0, string str1) => throw new NotImplementedException();
    public static string Concat(string str0, string str1, string str2) => Concat(Concat(str0, str1), str2);
    public static string Concat(string str0, string str1, string str2, string str3) => Concat(Concat(str0, str1, str2), str3);
    public static string Concat(params string[] values) => throw new NotImplementedException();
    public static string Format(string format, params object[] args) => throw new NotImplementedException();

    internal static string From(ReadOnlySpan<char> text)
    {
        string copy = Natives.NewString(text.Length);
        text.CopyTo(copy.Chars_);
        return copy;
    }
}
