namespace System.Runtime.InteropServices;

/// <summary>The compiler marks an <c>unmanaged</c> constraint with this type.</summary>
public enum UnmanagedType
{
    Bool = 2,
}
