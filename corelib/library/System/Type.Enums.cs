using System.Reflection;
using Interp.Reflection;

namespace System;

// How a program's own subclass answers about an enum: from its fields.
public abstract partial class Type
{
    public virtual Array GetEnumValues()
    {
        RequireEnum();
        throw Unanswered.NotImplemented();
    }

    public virtual Array GetEnumValuesAsUnderlyingType() => throw Unanswered.LeftToSubclass();
    public virtual string[] GetEnumNames() => Array.ConvertAll(EnumFields(), field => field.Name);

    public virtual Type GetEnumUnderlyingType()
    {
        RequireEnum();
        return GetFields(PublicInstance | BindingFlags.NonPublic) is [var only] ? only.FieldType
            : throw new ArgumentException("The Enum type should contain one and only one instance field.", "enumType");
    }

    public virtual string GetEnumName(object value)
    {
        ulong wanted = Enum.Widen(value);
        return Array.Find(EnumFields(), field => BitsOf(field) == wanted)?.Name;
    }

    public virtual bool IsEnumDefined(object value)
    {
        ArgumentNullException.ThrowIfNull(value);
        RequireEnum();
        if (value is string name) return Array.IndexOf(GetEnumNames(), name) >= 0;
        if (!Enum.IsInteger(value)) Fail.InvalidOperation("Unknown enum type.");
        if (value is Enum ? !value.GetType().IsEquivalentTo(this) : GetTypeCode(value.GetType()) != GetTypeCode(GetEnumUnderlyingType()))
            Fail.Argument($"A value of type '{value.GetType()}' is not one of the enum '{this}'.");
        return GetEnumName(value) is not null;
    }

    private static ulong BitsOf(FieldInfo member) => Enum.Widen(member.GetRawConstantValue());

    private void RequireEnum()
    {
        if (!IsEnum) Fail.Argument("Type provided must be an Enum.", "enumType");
    }

    private FieldInfo[] EnumFields()
    {
        RequireEnum();
        FieldInfo[] fields = [.. GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static)];
        Array.Sort(Array.ConvertAll(fields, BitsOf), fields);
        return fields;
    }
}
