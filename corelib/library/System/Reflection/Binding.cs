namespace System.Reflection;

/// <summary>Programs pass null for one, as there are no custom binders.</summary>
public abstract class Binder
{
    private Binder() { }
}

/// <summary>Only COM gives it a meaning.</summary>
public readonly struct ParameterModifier;

public sealed class Missing
{
    public static readonly Missing Value = new();

    private Missing() { }
}

public struct InterfaceMapping
{
    public Type InterfaceType;
    public Type TargetType;
    public MethodInfo[] InterfaceMethods;
    public MethodInfo[] TargetMethods;
}

public delegate bool TypeFilter(Type m, object filterCriteria);

public delegate bool MemberFilter(MemberInfo m, object filterCriteria);
