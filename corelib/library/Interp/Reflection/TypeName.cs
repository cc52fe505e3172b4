using System.Text;

namespace Interp.Reflection;

/// <summary>The parts of a name such as <c>Shop.Box`1+Lid[[System.Int32, mscorlib]][], shop</c>.</summary>
internal sealed class TypeName
{
    /// <summary>The outermost class's name, then those of the nested ones, with their escapes.</summary>
    internal readonly List<string> path = [];
    internal readonly List<TypeName> arguments = [];
    /// <summary>Each is <c>*</c>, <c>&amp;</c>, <c>[]</c>, <c>[*]</c>, or brackets with commas.</summary>
    internal readonly List<string> suffixes = [];
    internal string assembly;

    /// <summary>Null if the text is not a type's name.</summary>
    internal static TypeName Parse(string text) => new Parser(text).Whole();

    internal static string Unescape(string name)
    {
        if (!name.Contains('\\')) return name;
        var plain = new StringBuilder();
        for (int i = 0; i < name.Length; i++) plain.Append(name[name[i] == '\\' && i + 1 < name.Length ? ++i : i]);
        return plain.ToString();
    }

    private sealed class Parser(string text)
    {
        private const int MaxDepth = 64;
        private const string Special = "[]&*+,\\";

        private int position;

        internal TypeName Whole() => Read(0, isQualified: true) is { } name && position == text.Length ? name : null;

        private TypeName Read(int depth, bool isQualified)
        {
            var name = new TypeName();
            SkipSpace();
            if (depth > MaxDepth || !ReadPath(name) || (StartsArguments() && !ReadArguments(name, depth)) || !ReadSuffixes(name)) return null;
            if (!isQualified || !Take(',')) return name;
            int start = position;
            while (position < text.Length && (depth == 0 || text[position] != ']')) position += text[position] == '\\' ? 2 : 1;
            position = Math.Min(position, text.Length);
            name.assembly = text[start..position];
            return name.assembly.Length > 0 ? name : null;
        }

        private bool ReadPath(TypeName name)
        {
            for (int start = position; ; start = ++position)
            {
                for (; position < text.Length && (text[position] == '\\' || !Special.Contains(text[position])); position++)
                {
                    if (text[position] == '\\' && (++position == text.Length || !Special.Contains(text[position]))) return false;
                }
                if (position == start) return false;
                name.path.Add(text[start..position]);
                if (position == text.Length || text[position] != '+') return true;
            }
        }

        private bool StartsArguments() => text.AsSpan(position) is ['[', .. var rest] && rest.TrimStart() is [not (']' or ',' or '*'), ..];

        private bool ReadArguments(TypeName name, int depth)
        {
            Take('[');
            do
            {
                bool isBracketed = Take('[');
                if (Read(depth + 1, isBracketed) is not { } argument || (isBracketed && !Take(']'))) return false;
                name.arguments.Add(argument);
            }
            while (Take(','));
            return Take(']');
        }

        private bool ReadSuffixes(TypeName name)
        {
            while (true)
            {
                if (Take('*')) name.suffixes.Add("*");
                else if (Take('&')) name.suffixes.Add("&");
                else if (!Take('[')) return true;
                else
                {
                    string inside = Take('*') ? "*" : "";
                    while (inside != "*" && Take(',')) inside += ",";
                    if (!Take(']')) return false;
                    name.suffixes.Add($"[{inside}]");
                }
            }
        }

        /// <summary>Passes the sign, if it comes next, and the space after it.</summary>
        private bool Take(char sign)
        {
            if (position == text.Length || text[position] != sign) return false;
            position++;
            SkipSpace();
            return true;
        }

        private void SkipSpace()
        {
            while (position < text.Length && char.IsWhiteSpace(text[position])) position++;
        }
    }
}
