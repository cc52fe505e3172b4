using System.IO;
using System.Reflection;

namespace Interp.Reflection;

/// <summary>Finds a type from a name such as <c>Shop.Box`1[[System.Int32, mscorlib]][], shop</c>.</summary>
internal sealed class TypeNameParser(Assembly home, bool ignoreCase)
{
    private const int MaxDepth = 64;

    /// <summary>A name with no assembly is looked for in <paramref name="home"/>, then in the base library.</summary>
    internal static Type Find(string typeName, Assembly home, bool throwOnError, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(typeName);
        try
        {
            return new TypeNameParser(home, ignoreCase).Qualified(typeName, 0);
        }
        catch (Exception error) when (!throwOnError && error is TypeLoadException or FileNotFoundException)
        {
            return null;
        }
    }

    internal static Type FindWithin(string name, Assembly assembly, bool throwOnError, bool ignoreCase) =>
        Find($"{name}, ", assembly, throwOnError, ignoreCase);

    /// <summary>The index of the first <paramref name="wanted"/> that is not inside brackets, or the length.</summary>
    private static int IndexOutside(string text, char wanted)
    {
        for (int i = 0, depth = 0; i < text.Length; i++)
        {
            if (depth == 0 && text[i] == wanted) return i;
            depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
        }
        return text.Length;
    }

    private static TypeLoadException Malformed(string text) => new($"'{text}' is not a valid type name.");

    /// <summary>An empty assembly name after the comma stands for the home assembly alone.</summary>
    private Type Qualified(string text, int depth)
    {
        if (depth > MaxDepth) throw Malformed(text);
        int comma = IndexOutside(text, ',');
        string name = text[..comma].Trim(), assemblyName = comma < text.Length ? text[(comma + 1)..].Trim() : null;
        Assembly assembly = string.IsNullOrEmpty(assemblyName) ? home : Assembly.Load(assemblyName);
        int end = name.AsSpan().IndexOfAny('[', '*', '&');
        string plain = end < 0 ? name : name[..end];
        Type type = assembly.FindDefinition(plain, ignoreCase)
            ?? (assemblyName is null ? typeof(object).Assembly.FindDefinition(plain, ignoreCase) : null)
            ?? throw new TypeLoadException($"Could not resolve type '{plain}' in assembly '{assembly.FullName}'.");
        for (string rest = name[plain.Length..]; rest.Length > 0;)
        {
            int length = rest[0] == '[' ? IndexOutside(rest[1..], ']') + 2 : 1;
            if (length > rest.Length) throw Malformed(text);
            (type, rest) = (WithSuffix(type, rest[..length], depth), rest[length..]);
        }
        return type;
    }

    private Type WithSuffix(Type type, string suffix, int depth) => suffix switch
    {
        "*" => type.MakePointerType(),
        "&" => type.MakeByRefType(),
        "[]" => type.MakeArrayType(),
        "[*]" => type.MakeArrayType(1),
        ['[', .. var commas, ']'] when commas.Trim(',') == "" => type.MakeArrayType(commas.Length + 1),
        ['[', .. var list, ']'] when type.IsGenericTypeDefinition => type.MakeGenericType(Arguments(list, depth + 1)),
        _ => throw Malformed(suffix),
    };

    private Type[] Arguments(string list, int depth)
    {
        var arguments = new List<Type>();
        while (true)
        {
            int comma = IndexOutside(list, ',');
            string argument = list[..comma].Trim();
            arguments.Add(Qualified(argument is ['[', .. var bracketed, ']'] ? bracketed : argument, depth));
            if (comma == list.Length) return arguments.ToArray();
            list = list[(comma + 1)..];
        }
    }
}
