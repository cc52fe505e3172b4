using System.Globalization;
using System.Reflection;
using System.Text;

namespace Interp.Reflection;

/// <summary>Reads and writes a name such as <c>shop, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null</c>.</summary>
internal static class AssemblyNameText
{
    private const string Escaped = "\\,='\"\t\r\n", Escapes = "\\,='\"trn";

    internal static string Format(AssemblyName name)
    {
        var text = new StringBuilder(Quoted(name.Name));
        if (name.Version is { } version && (ushort)version.Major != ushort.MaxValue)
        {
            text.Append(", Version=").Append((ushort)version.Major);
            foreach (int part in (ReadOnlySpan<int>)[version.Minor, version.Build, version.Revision])
            {
                if ((ushort)part == ushort.MaxValue) break;
                text.Append('.').Append((ushort)part);
            }
        }
        if (name.CultureName is { } culture) text.Append(", Culture=").Append(culture == "" ? "neutral" : Quoted(culture));
        if (name.GetPublicKeyToken() is { } token)
        {
            if (token.Length > PublicKeyToken.Size) Fail.Argument("The public key token is too long.");
            text.Append(", PublicKeyToken=").Append(token.Length == 0 ? "null" : Convert.ToHexStringLower(token));
        }
        if ((name.Flags & AssemblyNameFlags.Retargetable) != 0) text.Append(", Retargetable=Yes");
        if (name.ContentType == AssemblyContentType.WindowsRuntime) text.Append(", ContentType=WindowsRuntime");
        return text.ToString();
    }

    internal static bool TryParse(string text, AssemblyName name)
    {
        int position = 0;
        if (text.Contains('\0') || (name.Name = ReadWord(text, ref position)) is null or "") return false;
        var seen = new List<string>();
        while (position < text.Length)
        {
            if (text[position++] != ',' || ReadWord(text, ref position) is not { Length: > 0 } key) return false;
            if (position == text.Length || text[position++] != '=' || ReadWord(text, ref position) is not { } value) return false;
            key = key.ToLowerInvariant();
            string subject = key == "publickeytoken" ? "publickey" : key;
            bool isKnown = subject is "version" or "culture" or "publickey" or "processorarchitecture" or "retargetable" or "contenttype";
            if ((isKnown && seen.Contains(subject)) || !TrySet(name, key, value)) return false;
            seen.Add(subject);
        }
        return true;
    }

    private static string Quoted(string word)
    {
        var text = new StringBuilder();
        foreach (char letter in word)
        {
            if (Escaped.IndexOf(letter) is >= 0 and var index) text.Append('\\').Append(Escapes[index]);
            else text.Append(letter);
        }
        return word != word.Trim() || word.AsSpan().ContainsAny('"', '\'') ? $"\"{text}\"" : text.ToString();
    }

    /// <summary>Reads up to the next comma or equals sign. Null if there is no word, or if its quotes or escapes are wrong.</summary>
    private static string ReadWord(string text, ref int position)
    {
        SkipSpace(text, ref position);
        char quote = position < text.Length && text[position] is '"' or '\'' ? text[position++] : '\0';
        var word = new StringBuilder();
        for (; position < text.Length && (quote == '\0' ? text[position] is not (',' or '=') : text[position] != quote); position++)
        {
            char letter = text[position];
            if (quote == '\0' && letter is '"' or '\'') return null;
            if (letter != '\\') word.Append(letter);
            else if (++position < text.Length && Escapes.IndexOf(text[position]) is >= 0 and var index) word.Append(Escaped[index]);
            else return null;
        }
        if (quote == '\0') return word.Length == 0 ? null : word.ToString().TrimEnd(' ', '\t', '\r', '\n');
        if (position++ == text.Length) return null;
        SkipSpace(text, ref position);
        return word.ToString();
    }

    private static void SkipSpace(string text, ref int position)
    {
        while (position < text.Length && text[position] is ' ' or '\t' or '\r' or '\n') position++;
    }

    private static bool TrySet(AssemblyName name, string key, string value)
    {
        switch (key, value.ToLowerInvariant())
        {
            case ("version", _): return (name.Version = ParseVersion(value)) is not null;
            case ("culture", var culture): name.cultureName = culture == "neutral" ? "" : value; return true;
            case ("publickey" or "publickeytoken", var digits):
                if (digits == "null") digits = "";
                if (digits.Length % 2 != 0 || digits.AsSpan().ContainsAnyExcept("0123456789abcdef")) return false;
                if (key == "publickey") name.SetPublicKey(Convert.FromHexString(digits));
                else name.SetPublicKeyToken(Convert.FromHexString(digits));
                return key == "publickey" || digits.Length is 0 or 2 * PublicKeyToken.Size;
            case ("processorarchitecture", var processor):
                name.ProcessorArchitecture = (ProcessorArchitecture)(Array.IndexOf(["msil", "x86", "ia64", "amd64", "arm"], processor) + 1);
                return name.ProcessorArchitecture != ProcessorArchitecture.None;
            case ("retargetable", "yes"): name.Flags |= AssemblyNameFlags.Retargetable; return true;
            case ("retargetable", var answer): return answer == "no";
            case ("contenttype", var content): name.ContentType = AssemblyContentType.WindowsRuntime; return content == "windowsruntime";
            default: return true;
        }
    }

    /// <summary>The largest number stands for a part that is left out.</summary>
    private static Version ParseVersion(string text)
    {
        string[] parts = text.Split('.');
        int[] numbers = Array.ConvertAll(parts, part => ushort.TryParse(part, NumberStyles.None, null, out ushort number) ? number : -1);
        if (parts.Length > 4 || Array.IndexOf(numbers, -1) >= 0) return null;
        return (Array.IndexOf(numbers, ushort.MaxValue) is >= 0 and var end ? numbers[..end] : numbers) switch
        {
            [var major, var minor] => new(major, minor),
            [var major, var minor, var build] => new(major, minor, build),
            [var major, var minor, var build, var revision] => new(major, minor, build, revision),
            _ => null,
        };
    }
}
