using System.Reflection;

namespace Sweep;

/// <summary>Finds the methods that make receivers and arguments, for each type that <see cref="Source"/> does not make by itself.</summary>
sealed class Makers(Catalog catalog, Adapters adapters, Predicate<string> isRepeatable)
{
    const int DeepestType = 4;

    static readonly MethodInfo[] AllSamples =
        [.. typeof(Samples).GetMethods(BindingFlags.Public | BindingFlags.Static).OrderBy(Names.Signature, StringComparer.Ordinal)];

    readonly Dictionary<Type, bool> canMake = [];

    public List<string> Lines { get; } = [];

    /// <summary>Plans how to make the target's arguments. Gives null, or why it cannot be called.</summary>
    public string Prepare(Target target)
    {
        if (target.Member is ConstructorInfo && target.Owner.IsAbstract) return "It constructs an abstract class";
        Type[] types = [.. target.Parameters.Select(parameter => Adapters.Referent(parameter.Type)), Adapters.Referent(target.Result)];
        if (!Adapters.CanAdapt(target)) return "It takes or gives a pointer or a ref struct that has no stand-in";
        if (!types.All(catalog.Has)) return "It names a type that the library lacks";
        foreach (var (type, name, isOut) in target.Parameters)
        {
            Type made = Adapters.StandIn(Adapters.Referent(type));
            // Another argument can at least be null.
            if (!isOut && !CanMake(made) && name == Source.Receiver) return "There is no sample of its receiver";
        }
        return null;
    }

    static int Depth(Type type) => 1 + type.GenericTypeArguments.Select(Depth).DefaultIfEmpty().Max();

    bool CanMake(Type type)
    {
        if (type.IsArray) return CanMake(type.GetElementType());
        if (Nullable.GetUnderlyingType(type) is { } underlying) return CanMake(underlying);
        if (Source.MakesByItself(type)) return true;
        if (canMake.TryGetValue(type, out bool known)) return known;
        canMake[type] = type.IsValueType;
        if (Depth(type) > DeepestType) return type.IsValueType;
        if (type.IsSubclassOf(typeof(MulticastDelegate))) return canMake[type] = PlanDelegate(type);
        foreach (Target maker in Candidates(type))
        {
            if (Prepare(maker) is not null) continue;
            string name = maker.Member is ConstructorInfo ? $"new {Names.Short(type)}" : maker.Member.Name;
            Lines.Add($"make\t{Names.Unique(type)}\t{name}\t{adapters.Add(maker)}");
            canMake[type] = true;
        }
        return canMake[type];
    }

    bool PlanDelegate(Type type)
    {
        MethodInfo invoke = type.GetMethod("Invoke");
        if (!Adapters.CanAdaptCallback(invoke)) return false;
        if (invoke.ReturnType != typeof(void)) CanMake(invoke.ReturnType);
        Lines.Add($"make\t{Names.Unique(type)}\tdelegate\t{adapters.AddDelegate(type)}");
        return true;
    }

    /// <summary>The samples of the very type; else its own constructors and factories; else the samples of its subtypes.</summary>
    List<Target> Candidates(Type type)
    {
        Type[] arguments = type.IsGenericType ? type.GenericTypeArguments : [typeof(int)];
        List<Target> samples = [.. AllSamples
            .Select(sample => sample.IsGenericMethod ? Close(sample, arguments) : sample)
            .Where(sample => sample is not null && type.IsAssignableFrom(sample.ReturnType))
            .Select(sample => new Target(typeof(Samples), sample))];
        if (samples.FindAll(sample => sample.Result == type) is { Count: > 0 } exact) return exact;
        List<Target> own = [.. Producers(type, type).Where(maker => !maker.HasReceiver)];
        if (type.IsNested)
        {
            Type outer = type.DeclaringType;
            if (outer.IsGenericType) outer = outer.MakeGenericType(arguments[..outer.GetGenericArguments().Length]);
            own.AddRange(Producers(outer, type));
        }
        return own.Count > 0 ? own : samples;
    }

    static MethodInfo Close(MethodInfo sample, Type[] arguments) =>
        sample.GetGenericArguments().Length == arguments.Length ? Instantiations.Try(sample.MakeGenericMethod, arguments) : null;

    IEnumerable<Target> Producers(Type owner, Type product)
    {
        Type definition = owner.IsGenericType ? owner.GetGenericTypeDefinition() : owner;
        return Catalog.MembersOf(definition)
            .Where(member => member is not MethodInfo { IsGenericMethod: true } && !member.Name.StartsWith("op_"))
            .Where(member => catalog.Has(definition, member) && isRepeatable(Names.Member(definition, member)))
            .OrderBy(Names.Signature, StringComparer.Ordinal)
            .Select(member => new Target(owner, owner.GetMemberWithSameMetadataDefinitionAs(member)))
            .Where(maker => maker.Result == product && maker.Parameters.All(parameter => Adapters.Referent(parameter.Type) != product));
    }
}
