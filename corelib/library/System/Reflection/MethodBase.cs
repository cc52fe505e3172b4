using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public abstract class MethodBase : MemberInfo
{
    private static readonly Dictionary<nint, MethodBase> known = [];

    internal readonly MethodRecord record;
    private protected Invoker invoker;
    private int calls;

    private protected MethodBase(MethodRecord record) => this.record = record;

    public override string Name => record.name;
    public override Type DeclaringType => record.owner;
    public override int MetadataToken => 0x06000001 + record.index;
    public RuntimeMethodHandle MethodHandle => new(this);
    public MethodAttributes Attributes => record.flags;
    public MethodImplAttributes MethodImplementationFlags => record.implementationFlags;
    public CallingConventions CallingConvention => CallingConventions.Standard | (IsStatic ? 0 : CallingConventions.HasThis);

    public bool IsPublic => Access == MethodAttributes.Public;
    public bool IsPrivate => Access == MethodAttributes.Private;
    public bool IsFamily => Access == MethodAttributes.Family;
    public bool IsAssembly => Access == MethodAttributes.Assembly;
    public bool IsFamilyAndAssembly => Access == MethodAttributes.FamANDAssem;
    public bool IsFamilyOrAssembly => Access == MethodAttributes.FamORAssem;
    public bool IsStatic => (Attributes & MethodAttributes.Static) != 0;
    public bool IsVirtual => (Attributes & MethodAttributes.Virtual) != 0;
    public bool IsAbstract => (Attributes & MethodAttributes.Abstract) != 0;
    public bool IsFinal => (Attributes & MethodAttributes.Final) != 0;
    public bool IsHideBySig => (Attributes & MethodAttributes.HideBySig) != 0;
    public bool IsSpecialName => (Attributes & MethodAttributes.SpecialName) != 0;
    public bool IsConstructor => this is ConstructorInfo && !IsStatic;
    public bool IsGenericMethod => record.genericCount > 0;
    public bool IsGenericMethodDefinition => IsGenericMethod && Handle == record.definition;
    public bool IsConstructedGenericMethod => Handle != record.definition;
    public bool ContainsGenericParameters => record.isOpen;

    internal nint Handle => record.handle;
    internal MethodDetailsRecord Details => field ??= Natives.MethodDetails(Handle);
    internal ParameterInfo[] Parameters => field ??= ParameterInfo.ListFor(this, Details.parameters);
    internal override BindingFlags Binding => BindingOf(IsPublic, IsStatic);
    private protected override AttributeRecord[] AttributeRecords => Details.attributes;
    private MethodAttributes Access => Attributes & MethodAttributes.MemberAccessMask;

    public static bool operator ==(MethodBase left, MethodBase right) => (object)left == right;
    public static bool operator !=(MethodBase left, MethodBase right) => (object)left != right;

    // A direct call goes to Caller instead.
    public static MethodBase GetCurrentMethod() => throw new NotSupportedException("GetCurrentMethod must be called directly.");

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) =>
        handle.method ?? throw new ArgumentException("The handle is invalid.");
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType) =>
        GetMethodFromHandle(handle);

    public ParameterInfo[] GetParameters() => [.. Parameters];
    public Type[] GetGenericArguments() => [.. Details.typeArguments];
    public MethodImplAttributes GetMethodImplementationFlags() => MethodImplementationFlags;
    public object Invoke(object obj, object[] parameters) => Invoke(obj, BindingFlags.Default, null, parameters, null);

    public object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        if (ContainsGenericParameters)
        {
            Fail.InvalidOperation("Late bound operations cannot be performed on types or methods for which "
                + "ContainsGenericParameters is true.");
        }
        if (IsStatic) return InvokeStatic(parameters, invokeAttr);
        if (obj is null) throw new TargetException("Non-static method requires a target.");
        if (!DeclaringType.IsInstanceOfType(obj))
            throw new TargetException($"Object type {DeclaringType} does not match target type {obj.GetType()}.");
        if (IsConstructor && DeclaringType.Assembly.IsLibrary)
            throw new NotSupportedException("A constructor of the base library cannot be run again on an object.");
        Type result = Details.result;
        return DeclaringType.NullableOf is null ? Call(obj, null, parameters, result, invokeAttr)
            : Call(null, Coercion.ToArray(DeclaringType, [obj]), parameters, result, invokeAttr);
    }

    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    public override string ToString()
    {
        string generics = IsGenericMethod ? $"[{string.Join(",", Array.ConvertAll(Details.typeArguments, type => type.Name))}]" : "";
        return $"{Details.result.SignatureName} {Name}{generics}({ParameterInfo.Describe(Parameters)})";
    }

    /// <summary>Null for the handle zero. A thunk stands for the method that it adapts.</summary>
    internal static MethodBase Of(nint handle) =>
        handle == 0 ? null : known.TryGetValue(handle, out MethodBase method) ? method : Of(Natives.DescribeMethod(handle));

    internal static MethodBase Of(MethodRecord record)
    {
        if (known.TryGetValue(record.handle, out MethodBase method)) return method;
        return known[record.handle] = record.name is ".ctor" or ".cctor" ? new ConstructorInfo(record) : new MethodInfo(record);
    }

    private protected abstract Invoker NewInvoker();

    private protected virtual object InvokeStatic(object[] args, BindingFlags flags) => Call(null, null, args, Details.result, flags);

    /// <summary>
    /// Each argument travels in a cell of its parameter's type, which a byref can point to. So does the receiver if it is a
    /// nullable, which has no box of its own.
    /// </summary>
    private protected object Call(object target, Array receiverCell, object[] args, Type resultType, BindingFlags flags)
    {
        ParameterInfo[] parameters = Parameters;
        if ((args?.Length ?? 0) != parameters.Length) throw new TargetParameterCountException("Parameter count mismatch.");
        if (invoker is not null && this is MethodInfo && !Array.Exists(args ?? [], arg => arg is Missing))
            return invoker.Invoke(target, parameters, args, flags);
        int first = receiverCell is null ? 0 : 1;
        var cells = new Array[first + parameters.Length];
        if (receiverCell is not null) cells[0] = receiverCell;
        for (int i = 0; i < parameters.Length; i++)
            cells[first + i] = NewCell(parameters[i].ValueType, args[i] is Missing ? parameters[i].OmittedValue : args[i]);
        if (resultType.IsByRef) resultType = resultType.GetElementType();
        Array result = resultType == typeof(void) ? null : NewCell(resultType, null);
        try
        {
            Natives.Invoke(Handle, target, cells, result);
        }
        catch (Exception thrown) when ((flags & BindingFlags.DoNotWrapExceptions) == 0)
        {
            throw new TargetInvocationException(thrown);
        }
        for (int i = 0; i < parameters.Length; i++)
        {
            if (parameters[i].ParameterType.IsByRef || args[i] is Missing) args[i] = ValueOf(parameters[i].ValueType, cells[first + i]);
        }
        if (++calls == Invoker.Threshold) invoker = NewInvoker();
        return result is null ? null : ValueOf(resultType, result);
    }

    private static Array NewCell(Type type, object value) => type.IsPointer || type.IsFunctionPointer
        ? Coercion.ToArray(typeof(nint), [value is Pointer boxed ? boxed.address : value])
        : Coercion.ToArray(type, [value]);

    private static object ValueOf(Type type, Array cell) =>
        type.IsPointer ? new Pointer(((nint[])cell)[0]) : Natives.ArrayGetBoxed(cell, 0);
}
