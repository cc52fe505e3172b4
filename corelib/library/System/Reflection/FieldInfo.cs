using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public abstract class FieldInfo : MemberInfo
{
    protected FieldInfo() { }

    public override MemberTypes MemberType => MemberTypes.Field;
    public abstract Type FieldType { get; }
    public abstract RuntimeFieldHandle FieldHandle { get; }
    public abstract FieldAttributes Attributes { get; }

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
    public bool IsPinvokeImpl => (Attributes & FieldAttributes.PinvokeImpl) != 0;
    public virtual bool IsSecurityCritical => true;
    public virtual bool IsSecuritySafeCritical => false;
    public virtual bool IsSecurityTransparent => false;

    private FieldAttributes Access => Attributes & FieldAttributes.FieldAccessMask;

    public static bool operator ==(FieldInfo left, FieldInfo right) => (MemberInfo)left == right;
    public static bool operator !=(FieldInfo left, FieldInfo right) => (MemberInfo)left != right;

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle)
    {
        FieldInfo field = GetFieldFromHandle(handle, default);
        if (field.DeclaringType is { IsGenericType: true } owner)
        {
            Fail.Argument($"Cannot resolve field {field.Name} because the declaring type of the field handle "
                + $"{owner.GetGenericTypeDefinition()} is generic. Explicitly provide the declaring type to GetFieldFromHandle.");
        }
        return field;
    }

    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle declaringType)
    {
        FieldInfo field = handle.field ?? throw new ArgumentException("The handle is invalid.", nameof(handle));
        return declaringType.type is null ? field : (FieldInfo)declaringType.type.OwnCopyOf(field);
    }

    public abstract object GetValue(object obj);
    public void SetValue(object obj, object value) => SetValue(obj, value, BindingFlags.Default, Type.DefaultBinder, null);
    public abstract void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture);
    public virtual object GetValueDirect(TypedReference obj) => throw Unanswered.LeftToSubclass();
    public virtual void SetValueDirect(TypedReference obj, object value) => throw Unanswered.LeftToSubclass();
    public virtual object GetRawConstantValue() => throw Unanswered.LeftToSubclass();
    public virtual Type GetModifiedFieldType() => throw new NotSupportedException();
    public virtual Type[] GetOptionalCustomModifiers() => throw Unanswered.NotImplemented();
    public virtual Type[] GetRequiredCustomModifiers() => throw Unanswered.NotImplemented();
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();
}
