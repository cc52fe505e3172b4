namespace System.Reflection;

[Flags]
public enum AssemblyNameFlags
{
    None = 0x0,
    PublicKey = 0x1,
    Retargetable = 0x100,
    EnableJITcompileOptimizer = 0x4000,
    EnableJITcompileTracking = 0x8000,
}

public enum AssemblyContentType { Default, WindowsRuntime }

public enum ProcessorArchitecture { None, MSIL, X86, IA64, Amd64, Arm }

[Flags]
public enum PortableExecutableKinds
{
    NotAPortableExecutableImage = 0x0,
    ILOnly = 0x1,
    Required32Bit = 0x2,
    PE32Plus = 0x4,
    Unmanaged32Bit = 0x8,
    Preferred32Bit = 0x10,
}

public enum ImageFileMachine
{
    I386 = 0x14C,
    ARM = 0x1C4,
    IA64 = 0x200,
    AMD64 = 0x8664,
}

[Flags]
public enum ResourceLocation
{
    Embedded = 0x1,
    ContainedInAnotherAssembly = 0x2,
    ContainedInManifestFile = 0x4,
}

[Flags]
public enum ResourceAttributes
{
    Public = 0x1,
    Private = 0x2,
}
