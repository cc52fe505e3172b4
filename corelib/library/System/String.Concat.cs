using System.Text;

namespace System;

// Strings made from several values.
public sealed partial class String
{
    public static string Concat(string str0, string str1)
    {
        if (str0 is null || str0.length == 0) return str1 ?? "";
        if (str1 is null || str1.length == 0) return str0;
        string joined = Allocate((long)str0.length + str1.length);
        joined.Put(joined.Put(0, str0), str1);
        return joined;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, null);

    public static string Concat(string str0, string str1, string str2, string str3)
    {
        string joined = Allocate((long)(str0?.length ?? 0) + (str1?.length ?? 0) + (str2?.length ?? 0) + (str3?.length ?? 0));
        joined.Put(joined.Put(joined.Put(joined.Put(0, str0), str1), str2), str3);
        return joined;
    }

    public static string Concat(params ReadOnlySpan<string> values)
    {
        long total = 0;
        foreach (string value in values) total += value?.length ?? 0;
        string joined = Allocate(total);
        int at = 0;
        foreach (string value in values) at = joined.Put(at, value);
        return joined;
    }

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) =>
        Concat(str0, str1, default, default(ReadOnlySpan<char>));
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) =>
        Concat(str0, str1, str2, default);

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2, ReadOnlySpan<char> str3)
    {
        string joined = Allocate((long)str0.Length + str1.Length + str2.Length + str3.Length);
        joined.Put(joined.Put(joined.Put(joined.Put(0, str0), str1), str2), str3);
        return joined;
    }

    public static string Concat(params string[] values) => Concat(Items(values));
    public static string Concat(IEnumerable<string> values) => Join(null, values);
    public static string Concat<T>(IEnumerable<T> values) => Join(null, values);
    public static string Concat(object arg0) => arg0?.ToString() ?? "";
    public static string Concat(object arg0, object arg1) => Concat(arg0?.ToString(), arg1?.ToString());
    public static string Concat(object arg0, object arg1, object arg2) => Concat(arg0?.ToString(), arg1?.ToString(), arg2?.ToString());
    public static string Concat(params object[] args) => Join(null, Items(args));
    public static string Concat(params ReadOnlySpan<object> args) => Join(null, args);

    public static string Join(string separator, params ReadOnlySpan<string> value) =>
        StringBuilder.Rent().AppendJoin(separator, value).Release();
    public static string Join(string separator, params ReadOnlySpan<object> values) =>
        StringBuilder.Rent().AppendJoin(separator, values).Release();
    public static string Join<T>(string separator, IEnumerable<T> values) => StringBuilder.Rent().AppendJoin(separator, values).Release();
    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);
    public static string Join(string separator, params string[] value) => Join(separator, Items(value));
    public static string Join(string separator, params object[] values) => Join(separator, Items(values));
    public static string Join(string separator, string[] value, int startIndex, int count) =>
        Join(separator, Items(value).Slice(startIndex, count));
    public static string Join(char separator, params ReadOnlySpan<string> value) => Join(separator.ToString(), value);
    public static string Join(char separator, params ReadOnlySpan<object> values) => Join(separator.ToString(), values);
    public static string Join<T>(char separator, IEnumerable<T> values) => Join(separator.ToString(), values);
    public static string Join(char separator, params string[] value) => Join(separator.ToString(), value);
    public static string Join(char separator, params object[] values) => Join(separator.ToString(), values);
    public static string Join(char separator, string[] value, int startIndex, int count) =>
        Join(separator.ToString(), value, startIndex, count);

    public static string Format(IFormatProvider provider, string format, params ReadOnlySpan<object> args) =>
        CompositeFormatter.Append(StringBuilder.Rent(), provider, format, args, isForString: true).Release();
    public static string Format(IFormatProvider provider, string format, params object[] args) => Format(provider, format, Items(args));
    public static string Format(IFormatProvider provider, string format, object arg0) => Format(provider, format, [arg0]);
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1) =>
        Format(provider, format, [arg0, arg1]);
    public static string Format(IFormatProvider provider, string format, object arg0, object arg1, object arg2) =>
        Format(provider, format, [arg0, arg1, arg2]);
    public static string Format(IFormatProvider provider, CompositeFormat format, params ReadOnlySpan<object> args) =>
        // .NET returns a format that has no items as it is, even its doubled braces.
        format?.MinimumArgumentCount == 0 ? format.Format
        : CompositeFormatter.Append(StringBuilder.Rent(), provider, format, args).Release();
    public static string Format(IFormatProvider provider, CompositeFormat format, params object[] args) =>
        Format(provider, format, Items(args));
    public static string Format<TArg0>(IFormatProvider provider, CompositeFormat format, TArg0 arg0) =>
        Format(provider, format, [arg0]);
    public static string Format<TArg0, TArg1>(IFormatProvider provider, CompositeFormat format, TArg0 arg0, TArg1 arg1) =>
        Format(provider, format, [arg0, arg1]);
    public static string Format<TArg0, TArg1, TArg2>(
        IFormatProvider provider, CompositeFormat format, TArg0 arg0, TArg1 arg1, TArg2 arg2) =>
        Format(provider, format, [arg0, arg1, arg2]);
    public static string Format(string format, params ReadOnlySpan<object> args) => Format(provider: null, format, args);
    public static string Format(string format, params object[] args) => Format(provider: null, format, args);
    public static string Format(string format, object arg0) => Format(provider: null, format, arg0);
    public static string Format(string format, object arg0, object arg1) => Format(provider: null, format, arg0, arg1);
    public static string Format(string format, object arg0, object arg1, object arg2) => Format(provider: null, format, arg0, arg1, arg2);

    /// <summary>The elements of an argument that must not be null.</summary>
    internal static ReadOnlySpan<T> Items<T>(T[] array, [CallerArgumentExpression(nameof(array))] string name = null) =>
        array ?? throw new ArgumentNullException(name);

    private static string Allocate(long length) =>
        length == 0 ? "" : length <= int.MaxValue ? Natives.NewString((int)length) : throw new OutOfMemoryException();

    // These copy into a new string that has room, and return where the copy ends.
    private int Put(int at, string text) => text is null ? at : Put(at, ref text.firstChar, text.length);
    private int Put(int at, ReadOnlySpan<char> text) => Put(at, ref text.first, text.Length);

    private int Put(int at, ref char first, int count)
    {
        ref char to = ref Unsafe.Add(ref firstChar, at);
        if (count == 1) to = first;
        else if (count > 1) Natives.MoveBytes(ref Unsafe.As<char, byte>(ref to), ref Unsafe.As<char, byte>(ref first), (nuint)count * 2);
        return at + count;
    }
}
