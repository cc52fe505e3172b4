using Interp.Reflection;

namespace System.Runtime.InteropServices;

public enum CallingConvention { Winapi = 1, Cdecl = 2, StdCall = 3, ThisCall = 4, FastCall = 5 }

[Flags]
public enum DllImportSearchPath
{
    LegacyBehavior = 0,
    AssemblyDirectory = 2,
    UseDllDirectoryForDependencies = 0x100,
    ApplicationDirectory = 0x200,
    UserDirectories = 0x400,
    System32 = 0x800,
    SafeDirectories = 0x1000,
}

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class DllImportAttribute(string dllName) : Attribute
{
    public string EntryPoint;
    public CharSet CharSet;
    public bool SetLastError, ExactSpelling;
    public CallingConvention CallingConvention;
    public bool BestFitMapping, PreserveSig, ThrowOnUnmappableChar;

    public string Value { get; } = dllName;
}

[AttributeUsage(AttributeTargets.Parameter | AttributeTargets.Field | AttributeTargets.ReturnValue, Inherited = false)]
public sealed class MarshalAsAttribute(UnmanagedType unmanagedType) : Attribute
{
    public int IidParameterIndex;
    public Type SafeArrayUserDefinedSubType;
    public UnmanagedType ArraySubType;
    public short SizeParamIndex;
    public int SizeConst;
    public string MarshalType;
    public Type MarshalTypeRef;
    public string MarshalCookie;

    // The marshaller sets these on its own copy.
    internal bool hasSizeParameter;
    internal RuntimeAssembly home;

    public MarshalAsAttribute(short unmanagedType) : this((UnmanagedType)unmanagedType) { }

    public UnmanagedType Value { get; } = unmanagedType;
}

[AttributeUsage(AttributeTargets.Delegate, Inherited = false)]
public sealed class UnmanagedFunctionPointerAttribute(CallingConvention callingConvention) : Attribute
{
    public bool BestFitMapping, SetLastError, ThrowOnUnmappableChar;
    public CharSet CharSet;

    public CallingConvention CallingConvention { get; } = callingConvention;
}

[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class UnmanagedCallersOnlyAttribute : Attribute
{
    public Type[] CallConvs;
    public string EntryPoint;
}

[AttributeUsage(AttributeTargets.Assembly | AttributeTargets.Method)]
public sealed class DefaultDllImportSearchPathsAttribute(DllImportSearchPath paths) : Attribute
{
    public DllImportSearchPath Paths { get; } = paths;
}
