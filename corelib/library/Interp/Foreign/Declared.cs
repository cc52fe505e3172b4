using System.Reflection;
using System.Runtime.InteropServices;
using Interp.Reflection;

namespace Interp.Foreign;

/// <summary>What a declaration says about the native form of one value.</summary>
/// <param name="Converts">False where runtime marshalling is disabled, so that all is passed as it lies.</param>
internal readonly record struct Declared(RuntimeType Type, MarshalAsAttribute As, bool IsUnicode, bool Converts)
{
    internal UnmanagedType Kind => As?.Value ?? 0;

    /// <summary>That of an array's elements.</summary>
    internal Declared Element => this with
    {
        Type = Type.Record.inner, As = As is { ArraySubType: > 0 and <= UnmanagedType.LPUTF8Str } ? new(As.ArraySubType) : null,
    };

    internal MarshalDirectiveException Refusal(string why = null) =>
        new($"A value of type '{Type}' cannot be passed to or from native code{(As is null ? "" : $" as {Kind}")}{why}.");

    /// <summary>Reads attributes that reflection may not show, such as those on the base library's private members.</summary>
    internal static T Attribute<T>(AttributeRecord[] records, RuntimeAssembly home) where T : Attribute
    {
        foreach (AttributeRecord record in records ?? [])
        {
            if (Callable.Of(record.constructor).Member is RuntimeConstructorInfo constructor && constructor.DeclaringType == typeof(T))
                return (T)new RuntimeCustomAttributeData(constructor, record.arguments, home).Instantiate();
        }
        return null;
    }

    internal static MarshalAsAttribute MarshalAs(AttributeRecord[] records, RuntimeAssembly home)
    {
        MarshalAsAttribute found = Attribute<MarshalAsAttribute>(records, home);
        if (found is null) return null;
        found.home = home;
        // Zero is a parameter's index too, so only the attribute's bytes tell whether one was named.
        found.hasSizeParameter = Array.Exists(records, record =>
            Callable.Of(record.constructor).Owner == typeof(MarshalAsAttribute)
                && record.arguments.AsSpan().IndexOf("SizeParamIndex"u8) >= 0);
        return found;
    }
}
