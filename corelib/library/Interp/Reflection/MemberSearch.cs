using System.Reflection;

namespace Interp.Reflection;

/// <summary>How a name is compared, as the runtime is told of it.</summary>
[Flags]
internal enum NameSearch { Exact = 0, IgnoresCase = 1, IsPrefix = 2 }

/// <summary>Which members a program asks for. A null name matches every member.</summary>
internal readonly struct MemberSearch(BindingFlags flags, string name = null, bool isPrefix = false)
{
    internal readonly BindingFlags flags = flags;
    internal readonly string name = name;
    internal readonly NameSearch how = ((flags & BindingFlags.IgnoreCase) != 0 ? NameSearch.IgnoresCase : 0) | (isPrefix ? NameSearch.IsPrefix : 0);

    /// <summary>A pattern that ends in a star matches every name that starts with the rest.</summary>
    internal static MemberSearch ForPattern(BindingFlags flags, string pattern) =>
        pattern is [.. var prefix, '*'] ? new(flags, prefix, isPrefix: true) : new(flags, pattern);

    internal bool Fits(string candidate)
    {
        if (name is null) return true;
        if (how == NameSearch.Exact) return name == candidate;
        StringComparison comparison = (how & NameSearch.IgnoresCase) != 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        return (how & NameSearch.IsPrefix) != 0 ? candidate.StartsWith(name, comparison) : candidate.Equals(name, comparison);
    }
}
