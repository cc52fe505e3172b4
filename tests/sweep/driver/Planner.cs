using System.Reflection;
using System.Text.RegularExpressions;

namespace Sweep;

/// <summary>Decides what to call, and writes the plan that both runtimes follow: see <see cref="Plan"/>.</summary>
sealed class Planner
{
    static readonly Type[] Framework = [.. FrameworkAssemblies().SelectMany(assembly => assembly.GetExportedTypes())];

    readonly Catalog catalog;
    readonly Regex filter;
    readonly Rules notCalled, notCompared;
    readonly Adapters adapters = new();
    readonly Makers makers;
    readonly List<string> lines = [], allMembers = [];

    public Planner(Catalog catalog, Options options)
    {
        this.catalog = catalog;
        filter = new Regex(options.Filter);
        notCalled = new Rules(options.Rules, "not_called.txt");
        notCompared = new Rules(options.Rules, "not_compared.txt");
        makers = new Makers(catalog, adapters, IsRepeatable);
    }

    /// <summary>The reason for each member.</summary>
    public SortedDictionary<string, string> NotCalled { get; } = new(StringComparer.Ordinal);

    /// <summary>The lines of not_called.txt that name no member, whatever the filter.</summary>
    public IEnumerable<string> IdleRules => notCalled.MatchingNone(allMembers);

    public void Write(string file)
    {
        var byName = Framework.DistinctBy(Names.Definition).ToDictionary(Names.Definition);
        var probes = typeof(Planner).Assembly.GetExportedTypes().Where(type => type.Namespace == "Probes");
        foreach (Type type in catalog.TypeNames.Select(name => byName[name]).Concat(probes))
        {
            // The members of an interface are called on each type that implements it.
            if (type.IsInterface || type.IsSubclassOf(typeof(MulticastDelegate)) || type == typeof(void)) continue;
            PlanProperties(type);
            PlanMembers(type);
            if (!type.IsEnum) PlanInterfaces(type);
        }
        File.WriteAllLines(file, [.. lines, .. makers.Lines]);
        adapters.Save(Plan.AdaptersBeside(file));
    }

    static IEnumerable<Assembly> FrameworkAssemblies() => Directory
        .GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll")
        .Order(StringComparer.Ordinal)
        .Select(file => Assembly.Load(Path.GetFileNameWithoutExtension(file)));

    /// <summary>What every exception, attribute or object inherits is called on the type that declares it, and not again.</summary>
    static bool IsWorthCallingOn(Type type, MemberInfo member)
    {
        Type declaring = member.DeclaringType;
        if (Names.Definition(declaring) == Names.Definition(type)) return true;
        if (declaring == typeof(object) || declaring == typeof(MarshalByRefObject)) return false;
        if (declaring == typeof(ValueType)) return !type.IsByRefLike && !type.IsAbstract && member.Name == "Equals";
        return !type.IsSubclassOf(typeof(Exception)) && !type.IsSubclassOf(typeof(Attribute));
    }

    bool IsRepeatable(string id) => notCalled.ReasonFor(id) is null && notCompared.ReasonFor(id) is null;

    void PlanProperties(Type type)
    {
        bool IsShown(MemberInfo member, Type value) => !value.IsByRefLike && !value.IsByRef && !value.IsPointer && catalog.Has(type, member)
            && IsRepeatable(Names.Member(type, member)) && IsRepeatable(Names.Member(member.DeclaringType, member));
        const BindingFlags Instance = BindingFlags.Public | BindingFlags.Instance;
        var properties = type.GetProperties(Instance)
            .Where(property => property.GetGetMethod() is { } getter && getter.GetParameters() is [] && IsShown(getter, getter.ReturnType));
        IEnumerable<MemberInfo> shown = [.. properties, .. type.GetFields(Instance).Where(field => IsShown(field, field.FieldType))];
        var names = shown.Select(member => member.Name).Distinct().Order(StringComparer.Ordinal);
        lines.Add($"show\t{Names.Definition(type)}\t{string.Join(' ', names)}");
    }

    void PlanMembers(Type type)
    {
        bool isProbe = type.Namespace == "Probes";
        var members = Catalog.MembersOf(type).Where(member => IsWorthCallingOn(type, member) && (isProbe || catalog.Has(type, member)));
        // A member that hides another comes before it.
        foreach (MemberInfo member in members.DistinctBy(Names.Signature).OrderBy(Names.Signature, StringComparer.Ordinal))
        {
            PlanCalls(Names.Member(type, member), Instantiations.Of(type).SelectMany(
                owner => Instantiations.Of(owner.GetMemberWithSameMetadataDefinitionAs(member)),
                (owner, closed) => new Target(owner, closed)));
        }
    }

    /// <summary>Explicit and default implementations, static ones too.</summary>
    void PlanInterfaces(Type type)
    {
        var targets = new List<(string Id, Target Target)>();
        foreach (Type owner in Instantiations.Of(type))
        {
            foreach (Type contract in owner.GetInterfaces().Where(contract => catalog.Implements(type, contract)).OrderBy(Names.Unique))
            {
                Type definition = contract.IsGenericType ? contract.GetGenericTypeDefinition() : contract;
                InterfaceMapping map = owner.GetInterfaceMap(contract);
                foreach (var (declared, body) in map.InterfaceMethods.Zip(map.TargetMethods))
                {
                    bool isHidden = body is not null && (body.DeclaringType.IsInterface || (!body.IsPublic && IsWorthCallingOn(type, body)));
                    MemberInfo open = definition.GetMemberWithSameMetadataDefinitionAs(declared);
                    if (!declared.IsPublic || !isHidden || !catalog.Has(definition, open)) continue;
                    string id = $"{Names.Definition(type)}::{contract.Name}.{Names.Signature(open)}";
                    targets.AddRange(Instantiations.Of(declared).Select(closed => (id, new Target(owner, closed))));
                }
            }
        }
        foreach (var group in targets.GroupBy(pair => pair.Id, pair => pair.Target).OrderBy(group => group.Key, StringComparer.Ordinal))
            PlanCalls(group.Key, group);
    }

    void PlanCalls(string id, IEnumerable<Target> targets)
    {
        allMembers.Add(id);
        if (!filter.IsMatch(id)) return;
        if (notCalled.ReasonFor(id) is { } listed)
        {
            NotCalled[id] = listed;
            return;
        }
        string obstacle = "No type arguments were found that meet its constraints";
        bool isCalled = false, isCompared = notCompared.ReasonFor(id) is null;
        foreach (Target target in targets)
        {
            obstacle = makers.Prepare(target);
            if (obstacle is not null) continue;
            lines.Add($"call\t{id}\t{target.Instantiation}\t{adapters.Add(target)}\t{isCompared}");
            isCalled = true;
        }
        if (!isCalled) NotCalled[id] = obstacle;
    }
}
