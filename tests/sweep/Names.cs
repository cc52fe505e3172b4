using System.Reflection;

namespace Sweep;

/// <summary>Names of types and members that are the same on both runtimes.</summary>
static class Names
{
    /// <summary>A type without its type arguments, such as System.Collections.Generic.List`1+Enumerator.</summary>
    public static string Definition(Type type) => (type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName;

    /// <summary>Without namespaces. A type's parameters are T0, T1 and so on, and a method's are M0, M1.</summary>
    public static string Short(Type type)
    {
        if (type.IsGenericParameter) return (type.IsGenericMethodParameter ? "M" : "T") + type.GenericParameterPosition;
        if (type.IsFunctionPointer) return "delegate*";
        if (type.IsByRef) return Short(type.GetElementType()) + "&";
        if (type.IsPointer) return Short(type.GetElementType()) + "*";
        if (type.IsArray) return $"{Short(type.GetElementType())}[{new string(',', type.GetArrayRank() - 1)}]";
        string name = type.IsNested ? $"{WithoutArity(type.DeclaringType)}.{WithoutArity(type)}" : WithoutArity(type);
        return name + Arguments(type.GetGenericArguments());
    }

    /// <summary>Tells any two closed types apart.</summary>
    public static string Unique(Type type) => $"{Definition(type.IsArray ? typeof(Array) : type)} {Short(type)}";

    public static string Arguments(Type[] types) => types.Length == 0 ? "" : $"<{string.Join(",", Array.ConvertAll(types, Short))}>";

    /// <summary>Tells a member from the others of its type.</summary>
    public static string Signature(MemberInfo member)
    {
        if (member is not MethodBase method) return member.Name;
        string generics = method.IsGenericMethod ? Arguments(method.GetGenericArguments()) : "";
        string parameters = string.Join(",", Array.ConvertAll(method.GetParameters(), parameter => Short(parameter.ParameterType)));
        bool converts = method.Name is "op_Implicit" or "op_Explicit" or "op_CheckedExplicit";
        return $"{method.Name}{generics}({parameters}){(converts ? ":" + Short(((MethodInfo)method).ReturnType) : "")}";
    }

    public static string Member(Type owner, MemberInfo member) => $"{Definition(owner)}::{Signature(member)}";

    static string WithoutArity(Type type) => type.Name.Split('`')[0];
}
