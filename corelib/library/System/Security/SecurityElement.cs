using System.Collections;
using System.Text;

namespace System.Security;

/// <summary>A small XML element. It is given escaped text, and gives it back unescaped.</summary>
public sealed class SecurityElement
{
    private static readonly (char Character, string Entity)[] Entities =
        [('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;"), ('&', "&amp;")];

    private string tag, text;
    private OrderedDictionary<string, string> attributes;
    private ArrayList children;

    public SecurityElement(string tag) => this.tag = Valid(tag, IsValidTag, "tag");

    public SecurityElement(string tag, string text) : this(tag) => Text = text;

    public string Tag { get => tag; set => tag = Valid(value, IsValidTag, "tag", nameof(Tag)); }
    public string Text { get => Unescape(text); set => text = value is null ? null : Valid(value, IsValidText, "text"); }

    public Hashtable Attributes
    {
        get => attributes is null ? null : new Hashtable(attributes);
        set
        {
            var given = new OrderedDictionary<string, string>();
            foreach (DictionaryEntry entry in value ?? [])
            {
                (string name, string content) = ((string)entry.Key, (string)entry.Value);
                if (!IsValidAttributeName(name)) throw Invalid("name", name);
                if (!IsValidAttributeValue(content)) throw Invalid("value", content);
                given.Add(name, content);
            }
            attributes = given.Count == 0 ? null : given;
        }
    }

    public ArrayList Children
    {
        get => children;
        set => children = value?.Contains(null) == true ? throw new ArgumentException("Cannot have a null child.") : value;
    }

    public static bool IsValidTag(string tag) => tag is not null && !tag.AsSpan().ContainsAny(" <>");
    public static bool IsValidText(string text) => text is not null && !text.AsSpan().ContainsAny("<>");
    public static bool IsValidAttributeName(string name) => IsValidTag(name);
    public static bool IsValidAttributeValue(string value) => value is not null && !value.AsSpan().ContainsAny("<>\"");

    /// <summary>As on .NET, no XML is parsed.</summary>
    public static SecurityElement FromString(string xml)
    {
        ArgumentNullException.ThrowIfNull(xml);
        return null;
    }

    public static string Escape(string str)
    {
        // The ampersand goes first, since the other entities contain one.
        for (int i = Entities.Length - 1; i >= 0; i--) str = str?.Replace(Entities[i].Character.ToString(), Entities[i].Entity);
        return str;
    }

    public void AddAttribute(string name, string value)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentNullException.ThrowIfNull(value);
        if (!IsValidAttributeName(name)) throw Invalid("name", name);
        if (!IsValidAttributeValue(value)) throw Invalid("value", value);
        if (!(attributes ??= []).TryAdd(name, value)) Fail.Argument("Attribute names must be unique.");
    }

    public void AddChild(SecurityElement child)
    {
        ArgumentNullException.ThrowIfNull(child);
        (children ??= []).Add(child);
    }

    public string Attribute(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        return Unescape(attributes?.GetValueOrDefault(name));
    }

    public SecurityElement Copy() => new(tag, text)
    {
        attributes = attributes is null ? null : new(attributes),
        children = children is null ? null : new(children),
    };

    public bool Equal(SecurityElement other)
    {
        if (other is null || tag != other.tag || text != other.text) return false;
        if (attributes?.Count != other.attributes?.Count || children?.Count != other.children?.Count) return false;
        for (int i = 0; i < attributes?.Count; i++)
        {
            if (!attributes.GetAt(i).Equals(other.attributes.GetAt(i))) return false;
        }
        for (int i = 0; i < children?.Count; i++)
        {
            if (!((SecurityElement)children[i]).Equal((SecurityElement)other.children[i])) return false;
        }
        return true;
    }

    public SecurityElement SearchForChildByTag(string tag)
    {
        ArgumentNullException.ThrowIfNull(tag);
        foreach (SecurityElement child in children ?? [])
        {
            if (child?.tag == tag) return child;
        }
        return null;
    }

    public string SearchForTextOfTag(string tag)
    {
        ArgumentNullException.ThrowIfNull(tag);
        if (this.tag == tag) return Text;
        foreach (SecurityElement child in children ?? [])
        {
            if (child?.SearchForTextOfTag(tag) is { } found) return found;
        }
        return null;
    }

    public override string ToString() => AppendTo(new StringBuilder()).ToString();

    private static string Valid(
        string value, Func<string, bool> isValid, string part, [CallerArgumentExpression(nameof(value))] string name = null)
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return isValid(value) ? value : throw Invalid(part, value);
    }

    private static ArgumentException Invalid(string part, string value) => new($"Invalid element {part} '{value}'.");

    private static string Unescape(string escaped)
    {
        foreach (var (character, entity) in Entities) escaped = escaped?.Replace(entity, character.ToString());
        return escaped;
    }

    private StringBuilder AppendTo(StringBuilder xml)
    {
        xml.Append('<').Append(tag);
        for (int i = 0; i < attributes?.Count; i++)
        {
            (string name, string value) = attributes.GetAt(i);
            xml.Append(i == 0 ? ' ' : '\n').Append($"{name}=\"{value}\"");
        }
        if (text is null && children is not { Count: > 0 }) return xml.Append("/>\n");
        xml.Append('>').Append(text);
        if (children is not null) xml.Append('\n');
        foreach (SecurityElement child in children ?? []) child.AppendTo(xml);
        return xml.Append($"</{tag}>\n");
    }
}
