namespace System.Reflection;

public sealed class Assembly
{
    private readonly nint handle;

    private Assembly(nint handle) => this.handle = handle;

    public static Assembly LoadFrom(string assemblyFile) =>
        new(Natives.LoadAssemblyFile(assemblyFile ?? throw new ArgumentNullException(nameof(assemblyFile))));

    public Type GetType(string name) => Natives.AssemblyType(handle, name ?? throw new ArgumentNullException(nameof(name)));
}
