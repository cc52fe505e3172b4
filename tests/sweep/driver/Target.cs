using System.Reflection;
using System.Text.RegularExpressions;

namespace Sweep;

/// <summary>A member with all its type arguments, and the type on which it is called, which may inherit or implement it.</summary>
sealed record Target(Type Owner, MemberInfo Member)
{
    static readonly Regex FileType = new(@"^System\.IO\.(File|Directory|Path|FileStream|\w+Info|Stream(Reader|Writer))$");
    static readonly Regex NotAPath = new("^(contents|value|format|buffer|searchPattern|extension)$");
    static readonly Regex PathName = new("path|(?<!pro)file|dir(?!ect)|directory|folder", RegexOptions.IgnoreCase);

    public bool HasReceiver => Member is MethodInfo { IsStatic: false } or FieldInfo { IsStatic: false };

    public Type Result => Member switch
    {
        MethodInfo method => method.ReturnType,
        FieldInfo stored => stored.IsLiteral ? typeof(object) : stored.FieldType,
        _ => Owner,
    };

    /// <summary>With the receiver first, by reference if it is a struct.</summary>
    public List<(Type Type, string Name, bool IsOut)> Parameters => field ??= ListParameters();

    public string Instantiation => Names.Arguments(
    [
        .. Owner.GenericTypeArguments,
        .. Member.DeclaringType.IsInterface ? Member.DeclaringType.GenericTypeArguments : [],
        .. (Member as MethodInfo)?.GetGenericArguments() ?? [],
    ]);

    List<(Type, string, bool)> ListParameters()
    {
        List<(Type, string, bool)> parameters = [];
        if (HasReceiver) parameters.Add((Owner.IsValueType ? Owner.MakeByRefType() : Owner, Source.Receiver, false));
        foreach (ParameterInfo parameter in (Member as MethodBase)?.GetParameters() ?? [])
        {
            string name = IsPath(parameter) ? Source.Path : parameter.Name;
            parameters.Add((parameter.ParameterType, name, parameter.IsOut && parameter.ParameterType.IsByRef));
        }
        return parameters;
    }

    /// <summary>In a type that deals with files, all text is taken for a path unless it is known to be something else.</summary>
    bool IsPath(ParameterInfo parameter)
    {
        Type type = parameter.ParameterType;
        bool isText = type == typeof(string) || type == typeof(string[])
            || type == typeof(ReadOnlySpan<char>) || type == typeof(ReadOnlySpan<string>);
        string name = Member.Name.StartsWith("set_") ? Member.Name : parameter.Name;
        return isText && (FileType.IsMatch(Names.Definition(Owner)) ? !NotAPath.IsMatch(name) : PathName.IsMatch(name));
    }
}
