using System.Globalization;
using Interp.Reflection;

namespace System.Reflection;

public abstract class MethodBase : MemberInfo
{
    protected MethodBase() { }

    public abstract RuntimeMethodHandle MethodHandle { get; }
    public abstract MethodAttributes Attributes { get; }
    public virtual MethodImplAttributes MethodImplementationFlags => GetMethodImplementationFlags();
    public virtual CallingConventions CallingConvention => CallingConventions.Standard;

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
    public bool IsConstructor => this is ConstructorInfo && !IsStatic && (Attributes & MethodAttributes.RTSpecialName) != 0;
    public virtual bool IsGenericMethod => false;
    public virtual bool IsGenericMethodDefinition => false;
    public virtual bool IsConstructedGenericMethod => IsGenericMethod && !IsGenericMethodDefinition;
    public virtual bool ContainsGenericParameters => false;
    public virtual bool IsSecurityCritical => throw Unanswered.NotImplemented();
    public virtual bool IsSecuritySafeCritical => throw Unanswered.NotImplemented();
    public virtual bool IsSecurityTransparent => throw Unanswered.NotImplemented();

    private MethodAttributes Access => Attributes & MethodAttributes.MemberAccessMask;

    public static bool operator ==(MethodBase left, MethodBase right) => (MemberInfo)left == right;
    public static bool operator !=(MethodBase left, MethodBase right) => (MemberInfo)left != right;

    // A direct call goes to Caller instead.
    public static MethodBase GetCurrentMethod() => throw new NotSupportedException("GetCurrentMethod must be called directly.");

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle)
    {
        MethodBase method = GetMethodFromHandle(handle, default);
        if (method.DeclaringType is { IsGenericType: true } owner)
        {
            Fail.Argument($"Cannot resolve method {method} because the declaring type of the method handle "
                + $"{owner.GetGenericTypeDefinition()} is generic. Explicitly provide the declaring type to GetMethodFromHandle.");
        }
        return method;
    }

    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle declaringType)
    {
        MethodBase method = handle.method?.Member ?? throw new ArgumentException("The handle is invalid.");
        return declaringType.type is null ? method : (MethodBase)declaringType.type.OwnCopyOf(method);
    }

    public abstract ParameterInfo[] GetParameters();
    public abstract MethodImplAttributes GetMethodImplementationFlags();
    public virtual Type[] GetGenericArguments() => throw Unanswered.LeftToSubclass();
    public virtual MethodBody GetMethodBody() => throw new InvalidOperationException();
    public object Invoke(object obj, object[] parameters) => Invoke(obj, BindingFlags.Default, null, parameters, null);
    public abstract object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture);
    public override bool Equals(object obj) => base.Equals(obj);
    public override int GetHashCode() => base.GetHashCode();

    /// <summary>The method with this handle of the runtime's, or null for zero.</summary>
    internal static MethodBase Of(nint handle) => Callable.Of(handle)?.Member;
}
