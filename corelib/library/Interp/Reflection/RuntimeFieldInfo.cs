using System.Globalization;
using System.Reflection;

namespace Interp.Reflection;

internal sealed class RuntimeFieldInfo(RuntimeType owner, FieldRecord record, RuntimeType reflected) : FieldInfo, IRuntimeMember
{
    private FieldAccess reader, writer;
    private int reads, writes;

    public override string Name => record.name;
    public override Type DeclaringType => owner.UnlessGlobal;
    public override Type ReflectedType => reflected.UnlessGlobal;
    public override Module Module => owner.Module;
    public override int MetadataToken => Tokens.Field + record.index + 1;
    public override Type FieldType => record.type;
    public override FieldAttributes Attributes => record.flags;
    public override bool IsCollectible => false;
    public override RuntimeFieldHandle FieldHandle => IsLiteral ? throw new NotSupportedException()
        : new((object)reflected == owner ? this : Array.Find(owner.Declared.Fields, declared => declared.Handle == Handle));

    internal nint Handle => record.handle;

    AttributeRecord[] IAttributed.Records => PseudoAttributes.Of(record);
    IAttributed IAttributed.Parent => null;
    RuntimeAssembly IAttributed.Home => owner.Home;
    BindingFlags IRuntimeMember.Binding => VisibleMembers.BindingOf(IsPublic, IsStatic);
    bool IRuntimeMember.IsInherited => !IsPrivate;
    bool IRuntimeMember.CanHide => false;

    public override object GetRawConstantValue() => IsLiteral ? record.constant : throw new InvalidOperationException();
    public override Type GetModifiedFieldType() => IsLiteral ? throw new NotSupportedException() : new ModifiedType(record.type, record.modifiers);
    public override Type[] GetOptionalCustomModifiers() => ModifierRecord.Select(record.modifiers, isRequired: false);
    public override Type[] GetRequiredCustomModifiers() => ModifierRecord.Select(record.modifiers, isRequired: true);

    public override object GetValue(object obj) => reader is not null && reader.TryGet(obj, out object value) ? value : Read(obj);

    public override void SetValue(object obj, object value, BindingFlags invokeAttr, Binder binder, CultureInfo culture)
    {
        if (writer is null || !writer.TrySet(obj, value)) Write(obj, value, new CallOptions(invokeAttr, binder, culture));
    }

    public override object GetValueDirect(TypedReference obj) => GetValue(Referent(obj));

    public override void SetValueDirect(TypedReference obj, object value)
    {
        object target = Referent(obj);
        SetValue(target, value);
        if (target is not null && !IsStatic && TypedReference.GetTargetType(obj).IsValueType) obj.Store(target);
    }

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => Tokens.AreSame(this, other);
    public override string ToString() => $"{FieldType.SignatureName} {Name}";

    bool IRuntimeMember.Hides(MemberInfo inherited) => false;
    MemberInfo IRuntimeMember.Through(RuntimeType subclass) => subclass == reflected ? this : new RuntimeFieldInfo(owner, record, subclass);

    private static object Referent(TypedReference reference) => TypedReference.GetTargetType(reference) is null
        ? throw new ArgumentException("The TypedReference must be initialized.") : TypedReference.ToObject(reference);

    private object Read(object target)
    {
        if (IsLiteral) return FieldType.IsEnum && record.constant is not null ? Enum.ToObject(FieldType, record.constant) : record.constant;
        Prepare(target);
        object value = Natives.GetField(Handle, target);
        if (++reads == FieldAccess.Threshold) reader = FieldAccess.For(owner, record, IsStatic, isForWriting: false);
        return record.type.IsPointer ? new Pointer((nint)value, record.type) : value;
    }

    private void Write(object target, object value, in CallOptions options)
    {
        if (IsLiteral) throw new FieldAccessException("Cannot set a constant field.");
        Prepare(target);
        if (!Natives.SetField(Handle, target, Coercion.To(record.type, value, options)))
        {
            throw new FieldAccessException(IsStatic ? $"Cannot set initonly static field '{Name}' after type '{owner}' is initialized."
                : $"Cannot set initonly field '{Name}' of the base library's type '{owner}'.");
        }
        if (++writes == FieldAccess.Threshold) writer = FieldAccess.For(owner, record, IsStatic, isForWriting: true);
    }

    private void Prepare(object target)
    {
        if (owner.ContainsGenericParameters)
        {
            Fail.InvalidOperation("Late bound operations cannot be performed on fields with types for which "
                + "Type.ContainsGenericParameters is true.");
        }
        if (IsStatic) Initialize();
        else if (!owner.IsInstanceOfType(target)) throw WrongTarget(target);
    }

    private void Initialize()
    {
        try
        {
            Natives.RunClassConstructor(owner.handle);
        }
        catch (TypeInitializationException thrown)
        {
            throw new TargetInvocationException(thrown);
        }
    }

    private Exception WrongTarget(object target) => target is null ? new TargetException("Non-static field requires a target.")
        : new ArgumentException($"Field '{Name}' defined on type '{owner}' is not a field on the target object "
            + $"which is of type '{target.GetType()}'.");
}
