namespace Interp;

/// <summary>The one object that stands for a loaded type. The runtime allocates it and runs no constructor.</summary>
internal sealed class RuntimeType : Type
{
    internal readonly nint handle;

    private RuntimeType(nint handle) => this.handle = handle;

    public override string Name => Natives.TypeName(handle, 0);
    public override string FullName => Natives.TypeName(handle, 1);

    public override string ToString() => Natives.TypeName(handle, 2);
}
