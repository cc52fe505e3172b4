namespace Sweep;

/// <summary>
/// What a delegate argument does. A result depends only on the arguments, so it does not matter how often or in what order a
/// function is called. The calls of a procedure are all that it has to show, so those are recorded.
/// </summary>
public sealed class Callback
{
    const int MostRecorded = 20;

    readonly Describer describer;
    readonly Func<Type, string, object> makeResult;
    readonly List<string> calls = [];

    internal Callback(Describer describer, Func<Type, string, object> makeResult) =>
        (this.describer, this.makeResult) = (describer, makeResult);

    public object Invoke(RuntimeTypeHandle delegateType, object[] arguments)
    {
        Type type = Type.GetTypeFromHandle(delegateType), result = type.GetMethod("Invoke").ReturnType;
        string[] described = Array.ConvertAll(arguments, describer.Brief);
        if (type.Name == "Comparison`1") return string.CompareOrdinal(described[0], described[1]);
        if (result != typeof(void)) return makeResult(result, string.Join(",", described));
        lock (calls)
        {
            if (calls.Count < MostRecorded) calls.Add($"({string.Join(", ", described)})");
        }
        return null;
    }

    public override string ToString()
    {
        lock (calls) return $"callback{string.Concat(calls)}";
    }
}
