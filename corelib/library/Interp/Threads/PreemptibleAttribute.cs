namespace Interp;

/// <summary>
/// Lets a thread lose its turn at the start of a method and in its loops, as it can in a program's code. The rest of the library
/// runs undivided, and so needs no locks. On a class, this also covers the classes within it.
/// </summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Method)]
internal sealed class PreemptibleAttribute : Attribute;
