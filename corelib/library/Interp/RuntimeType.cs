namespace Interp;

/// <summary>The one object that stands for a loaded type. The runtime allocates it and runs no constructor.</summary>
internal sealed class RuntimeType : System.Reflection.TypeInfo
{
    private RuntimeType() { }
}
