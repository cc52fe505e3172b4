using System.Reflection;

namespace Sweep;

/// <summary>
/// What the planner decided, as lines of fields with tabs between them:
/// `call` with a member, its type arguments, its adapter, and whether its result is compared;
/// `make` with a type, and the name and adapter of one way to make it;
/// `show` with a type, and the properties and fields that describe an instance.
/// </summary>
sealed class Plan
{
    readonly Assembly adapters;
    readonly Dictionary<string, List<(string Name, string Adapter)>> makers = [];
    readonly Dictionary<string, string[]> shown = [];

    public Plan(string file)
    {
        adapters = Assembly.LoadFrom(AdaptersBeside(file));
        foreach (string line in File.ReadLines(file))
        {
            switch (line.Split('\t'))
            {
                case ["call", var member, var instantiation, var adapter, var isCompared]:
                    Calls.Add((member, instantiation, adapter, bool.Parse(isCompared)));
                    break;
                case ["make", var type, var name, var adapter]:
                    makers.TryAdd(type, []);
                    makers[type].Add((name, adapter));
                    break;
                case ["show", var type, var names]:
                    shown[type] = names.Split(' ', StringSplitOptions.RemoveEmptyEntries);
                    break;
            }
        }
    }

    public List<(string Member, string Instantiation, string Adapter, bool IsCompared)> Calls { get; } = [];

    public static string AdaptersBeside(string plan) => Path.Combine(Path.GetDirectoryName(plan), "adapters.dll");

    public MethodInfo Adapter(string address) => adapters.GetType(address.Split('.')[0]).GetMethod(address.Split('.')[1]);

    public List<(string Name, string Adapter)> MakersOf(Type type) => makers.GetValueOrDefault(Names.Unique(type)) ?? [];

    /// <summary>Null unless the type is a public one of the library.</summary>
    public string[] ShownOf(Type type) => shown.GetValueOrDefault(Names.Definition(type));
}
