namespace Interp.Reflection;

/// <summary>What reflection's abstract classes throw where a subclass has not given an answer.</summary>
internal static class Unanswered
{
    internal static NotImplementedException NotImplemented() => new();
    internal static NotSupportedException LeftToSubclass() => new("Derived classes must provide an implementation.");
    internal static PlatformNotSupportedException ReflectionOnly() => new("ReflectionOnly loading is not supported on this platform.");
    internal static ArgumentException NotOfTheRuntime(string kind, string name) => new($"{kind} must be a runtime {kind} object.", name);
}
