using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public sealed class FieldInfo : MemberInfo
{
    private readonly FieldRecord record;

    internal FieldInfo(Type owner, FieldRecord record) => (DeclaringType, this.record) = (owner, record);

    public override string Name => record.name;
    public override Type DeclaringType { get; }
    public override MemberTypes MemberType => MemberTypes.Field;
    public override int MetadataToken => 0x04000001 + record.index;
    public Type FieldType => record.type;
    public RuntimeFieldHandle FieldHandle => new(this);
    public FieldAttributes Attributes => record.flags;

    public bool IsPublic => Access == FieldAttributes.Public;
    public bool IsPrivate => Access == FieldAttributes.Private;
    public bool IsFamily => Access == FieldAttributes.Family;
    public bool IsAssembly => Access == FieldAttributes.Assembly;
    public bool IsFamilyAndAssembly => Access == FieldAttributes.FamANDAssem;
    public bool IsFamilyOrAssembly => Access == FieldAttributes.FamORAssem;
    public bool IsStatic => (Attributes & FieldAttributes.Static) != 0;
    public bool IsInitOnly => (Attributes & FieldAttributes.InitOnly) != 0;
    public bool IsLiteral => (Attributes & FieldAttributes.Literal) != 0;
    public bool IsNotSerialized => (Attributes & FieldAttributes.NotSerialized) != 0;
    public bool IsSpecialName => (Attributes & FieldAttributes.SpecialName) != 0;

    internal nint Handle => record.handle;
    internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
    internal override bool IsInherited => !IsPrivate;
    private protected override AttributeRecord[] AttributeRecords => record.attributes;
    private FieldAttributes Access => Attributes & FieldAttributes.FieldAccessMask;

    public static bool operator ==(FieldInfo left, FieldInfo right) => (object)left == right;
    public static bool operator !=(FieldInfo left, FieldInfo right) => (object)left != right;

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle) =>
        handle.field ?? throw new ArgumentException("The handle is invalid.");

    public object GetRawConstantValue() => IsLiteral ? record.constant : throw new InvalidOperationException();

    public object GetValue(object obj)
    {
        if (IsLiteral) return FieldType.IsEnum ? Enum.ToObject(FieldType, record.constant) : record.constant;
        CheckTarget(obj);
        return Natives.GetField(Handle, obj);
    }

    public void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture) => SetValue(obj, value);

    public void SetValue(object obj, object value)
    {
        if (IsLiteral) throw new FieldAccessException("Cannot set a constant field.");
        CheckTarget(obj);
        if (Natives.SetField(Handle, obj, Coercion.To(FieldType, value))) return;
        throw new FieldAccessException(IsStatic ? $"Cannot set initonly static field '{Name}' after type '{DeclaringType}' is initialized."
            : $"Cannot set initonly field '{Name}' of the base library's type '{DeclaringType}'.");
    }

    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
    public override string ToString() => $"{FieldType.SignatureName} {Name}";

    private void CheckTarget(object target)
    {
        if (DeclaringType.ContainsGenericParameters)
        {
            Fail.InvalidOperation("Late bound operations cannot be performed on fields with types for which "
                + "Type.ContainsGenericParameters is true.");
        }
        if (IsStatic || DeclaringType.IsInstanceOfType(target)) return;
        if (target is null) throw new TargetException("Non-static field requires a target.");
        Fail.Argument($"Field '{Name}' defined on type '{DeclaringType}' is not a field on the target object "
            + $"which is of type '{target.GetType()}'.");
    }
}
