namespace System.Runtime;

/// <summary>A number in a table, so that a copy of a disposed handle is an error and never another's pair.</summary>
public struct DependentHandle : IDisposable
{
    private static readonly Dictionary<nint, Ephemeron> pairs = [];
    private static nint lastIssued;

    private nint number;

    public DependentHandle(object target, object dependent)
    {
        number = ++lastIssued;
        pairs.Add(number, new Ephemeron(target, dependent));
    }

    public readonly bool IsAllocated => number != 0;

    public object Target
    {
        readonly get => Pair.Key;
        set
        {
            if (value != null) Fail.InvalidOperation("The target of a dependent handle can only be set to null.");
            Pair.Clear();
        }
    }

    public object Dependent
    {
        readonly get => Pair.Value;
        set => Pair.Set(Target, value);
    }

    public readonly (object Target, object Dependent) TargetAndDependent => (Target, Dependent);

    private readonly Ephemeron Pair =>
        pairs.TryGetValue(number, out Ephemeron pair) ? pair : throw new InvalidOperationException("The handle is not allocated.");

    public void Dispose()
    {
        if (pairs.Remove(number, out Ephemeron pair)) pair.Clear();
        number = 0;
    }
}
