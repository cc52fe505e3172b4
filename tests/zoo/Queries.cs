// Prints the answer to every question that reflection can be asked about each animal, one to a line.
using System.Collections;
using System.Reflection;
using Zoo;

static class Queries
{
    const BindingFlags Everything = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    /// <summary>Their answers are addresses, paths or IL, or are left unspecified.</summary>
    static readonly string[] Unasked =
    [
        "GetHashCode", "GetType", "get_TypeHandle", "get_MethodHandle", "get_FieldHandle", "GetMethodBody", "get_GUID", "get_CodeBase",
        "get_EscapedCodeBase", "get_Location", "get_FullyQualifiedName", "GetFiles", "get_ModuleHandle",
    ];

    static readonly Type[] AttributeKinds =
        [typeof(Attribute), typeof(TagAttribute), typeof(OnceAttribute), typeof(OfAttribute<>), typeof(SerializableAttribute), typeof(IEats), typeof(int)];

    static readonly Assembly Own = typeof(Cat).Assembly;
    static readonly TextWriter Output = new StreamWriter(Console.OpenStandardOutput());
    static readonly Dictionary<Type, MethodInfo[]> questions = [];

    static unsafe void Main()
    {
        Type[] declared = [.. Own.GetTypes().Where(type => type.Namespace == "Zoo" || type.FullName.StartsWith("Stray"))];
        Type[] composed =
        [
            typeof(Cage<int>), typeof(Cage<Cat>.Door<Diet>), typeof(Cage<string>.State), typeof(Pairs<int, Cat[]>), typeof(Pairs<,>).BaseType,
            typeof(Trick<Cat, int>), typeof(IVariant<Animal, Lion>), typeof(IVariant<Cat, Cat>), typeof(Cage<>).MakeArrayType(),
            typeof(Cat[]), typeof(Animal[]), typeof(Diet[]), typeof(int[][]), typeof(Egg[,]), typeof(Cat).MakeArrayType(1), typeof(Cage<int>.State[]),
            typeof(int*), typeof(Egg**), typeof(void*), typeof(int*[]), typeof(Cat).MakeByRefType(), typeof(Cat[]).MakeByRefType(),
            typeof(delegate*<int, Cat, void>), typeof(Cage<>).GetMethod("Map").ReturnType,
            typeof(Cage<>).GetGenericArguments()[0].MakeArrayType(), .. declared.SelectMany(type => type.GetGenericArguments()),
        ];
        Type[] all = [.. declared, .. composed];
        foreach (Type type in all)
        {
            string label = $"{Text(type)} in {type.DeclaringType}";
            AskEverything(label, type, typeof(TypeInfo));
            AskRelations(label, type, [.. all, typeof(object), typeof(ValueType), typeof(Enum), typeof(Array), typeof(IEnumerable<Animal>)]);
            AskForLists(label, type);
            foreach (string name in NamesIn(type)) AskByName($"{label} '{name}'", type, name);
            foreach (MemberInfo member in type.GetMembers(Everything | BindingFlags.FlattenHierarchy).Where(IsOwn))
            {
                if (member is not Type) AskMember($"{label}: {Text(member)}", member);
            }
        }
        AskEverything("assembly", Own, typeof(Assembly));
        AskEverything("name", Own.GetName(), typeof(AssemblyName));
        AskEverything("module", Own.ManifestModule, typeof(Module));
        Output.Flush();
    }

    /// <summary>The base library's classes are not the zoo, and have other private members than .NET's.</summary>
    static bool IsOwn(MemberInfo member) => member.Module.Assembly == Own || member.DeclaringType is { IsArray: true };

    static bool IsShown(object item) => item switch
    {
        Type type => IsOwn(type) || type.UnderlyingSystemType is { IsNested: false } or { IsNestedPublic: true } or { IsGenericParameter: true },
        MemberInfo member => IsOwn(member) || member.DeclaringType == typeof(object),
        _ => true,
    };

    static IEnumerable<string> NamesIn(Type type) =>
        type.GetMembers(Everything | BindingFlags.FlattenHierarchy).Where(IsOwn).Select(member => member.Name).Distinct().Order(StringComparer.Ordinal);

    static void AskMember(string label, MemberInfo member)
    {
        Type api = new[] { typeof(MethodInfo), typeof(ConstructorInfo), typeof(FieldInfo), typeof(PropertyInfo), typeof(EventInfo) }
            .First(kind => kind.IsInstanceOfType(member));
        AskEverything(label, member, api);
        MemberInfo[] originals = member.DeclaringType.GetMember(member.Name, Everything | BindingFlags.DeclaredOnly);
        Show(label, "identity", () => originals.Select(other => $"{other == member} {other.HasSameMetadataDefinitionAs(member)}"));
        ParameterInfo[] parameters = member switch
        {
            MethodInfo method => [method.ReturnParameter, .. method.GetParameters()],
            ConstructorInfo constructor => constructor.GetParameters(),
            PropertyInfo property => property.GetIndexParameters(),
            _ => [],
        };
        foreach (ParameterInfo parameter in parameters) AskEverything($"{label} #{parameter.Position}", parameter, typeof(ParameterInfo));
        Type[] types = [.. parameters.Where(parameter => parameter.Position >= 0).Select(parameter => parameter.ParameterType)];
        Type home = member.ReflectedType;
        foreach (BindingFlags flags in new[] { Everything, Everything | BindingFlags.ExactBinding })
        {
            if (member is MethodInfo) Show(label, $"by types {flags}", () => home.GetMethod(member.Name, flags, types));
            if (member is ConstructorInfo) Show(label, $"by types {flags}", () => home.GetConstructor(flags, types));
            if (member is PropertyInfo) Show(label, $"by types {flags}", () => home.GetProperty(member.Name, flags, null, null, types, null));
        }
        if (member is MethodInfo { IsGenericMethodDefinition: true } generic)
        {
            Show(label, "over int", () => generic.MakeGenericMethod(typeof(int)));
            Show(label, "over Lion", () => generic.MakeGenericMethod(typeof(Lion)).GetGenericMethodDefinition());
        }
    }

    /// <summary>Calls each member of the public class that takes nothing, or only a bool.</summary>
    static void AskEverything(string label, object subject, Type api)
    {
        if (!questions.TryGetValue(api, out MethodInfo[] methods))
        {
            questions[api] = methods = [.. api.GetMethods(BindingFlags.Public | BindingFlags.Instance)
                .Where(method => method.ReturnType != typeof(void) && !Unasked.Contains(method.Name))
                .Where(method => method.GetParameters() is [] || (method.GetParameters() is [var only] && only.ParameterType == typeof(bool)))
                .DistinctBy(method => method.ToString()).OrderBy(method => method.ToString(), StringComparer.Ordinal)];
        }
        foreach (MethodInfo method in methods)
        {
            object[][] calls = method.GetParameters().Length == 0 ? [[]] : [[false], [true]];
            foreach (object[] args in calls)
                Show(label, method.Name + string.Concat(args), () => method.Invoke(subject, BindingFlags.DoNotWrapExceptions, null, args, null));
        }
        if (subject is ICustomAttributeProvider provider) AskAttributes(label, provider);
    }

    static void AskAttributes(string label, ICustomAttributeProvider subject)
    {
        foreach (Type kind in AttributeKinds)
        {
            foreach (bool inherit in new[] { false, true })
            {
                Show(label, $"own {kind.Name} {inherit}", () => Typed(subject.GetCustomAttributes(kind, inherit)) + subject.IsDefined(kind, inherit));
                Show(label, $"static {kind.Name} {inherit}", () => subject switch
                {
                    MemberInfo member => Typed(Attribute.GetCustomAttributes(member, kind, inherit)) + Attribute.IsDefined(member, kind, inherit),
                    ParameterInfo one => Typed(Attribute.GetCustomAttributes(one, kind, inherit)) + Attribute.IsDefined(one, kind, inherit),
                    Module module => Typed(Attribute.GetCustomAttributes(module, kind, inherit)),
                    _ => Typed(Attribute.GetCustomAttributes((Assembly)subject, kind, inherit)),
                });
            }
        }
    }

    static void AskRelations(string label, Type type, Type[] others)
    {
        Show(label, "assignable to", () => others.Where(type.IsAssignableTo));
        Show(label, "subclass of", () => others.Where(type.IsSubclassOf));
        Show(label, "type code", () => Type.GetTypeCode(type));
        Show(label, "found by name", () => Type.GetType(type.AssemblyQualifiedName ?? "none") == type);
        Show(label, "found in any case", () => Own.GetType(type.FullName?.ToLowerInvariant() ?? "none", false, true));
        Show(label, "as an argument", () => typeof(Cage<>).MakeGenericType(type));
        Show(label, "made", () => Activator.CreateInstance(type)?.GetType());
        foreach (Type contract in type.GetInterfaces().Where(IsOwn))
        {
            Show(label, $"interface {contract}", () => type.GetInterface(contract.Name));
            Show(label, $"map {contract}", () => type.GetInterfaceMap(contract) is var map ? new[] { map.InterfaceMethods, map.TargetMethods } : null);
        }
    }

    /// <summary>Every combination of DeclaredOnly, Instance, Static, Public, NonPublic and FlattenHierarchy.</summary>
    static void AskForLists(string label, Type type)
    {
        for (var flags = BindingFlags.Default; flags < (BindingFlags)0x80; flags += 2) Show(label, $"members {flags}", () => type.GetMembers(flags));
        Show(label, "by prefix", () => type.GetMember("s*", Everything | BindingFlags.IgnoreCase));
        Show(label, "by filter", () => type.FindMembers(MemberTypes.All, Everything, Type.FilterName, "H*"));
    }

    static void AskByName(string label, Type type, string name)
    {
        foreach (BindingFlags flags in new[]
        {
            BindingFlags.Public | BindingFlags.Instance, BindingFlags.NonPublic | BindingFlags.Instance, Everything,
            Everything | BindingFlags.FlattenHierarchy, Everything | BindingFlags.DeclaredOnly, Everything | BindingFlags.IgnoreCase,
        })
        {
            string asked = (flags & BindingFlags.IgnoreCase) != 0 ? name.ToUpperInvariant() : name;
            Func<object>[] searches =
            [
                () => type.GetMember(asked, flags), () => type.GetMethod(asked, flags), () => type.GetField(asked, flags),
                () => type.GetProperty(asked, flags), () => type.GetEvent(asked, flags), () => type.GetNestedType(asked, flags),
            ];
            Show(label, $"named {flags}", () => string.Join(" | ", searches.Select(Answer)));
        }
    }

    static void Show(string label, string question, Func<object> ask) => Output.WriteLine($"{label} ? {question} = {Answer(ask)}");

    static string Answer(Func<object> ask)
    {
        try { return Text(ask()); }
        catch (Exception thrown) { return "throws " + thrown.GetType().Name; }
    }

    static string Typed(object[] items) => items.GetType().Name + Text(items);

    static string Text(object value) => value switch
    {
        null => "null",
        string text => text,
        Type type => type.ToString(),
        MemberInfo member => $"{member.DeclaringType?.Name}/{member.ReflectedType?.Name}::{member}",
        ParameterInfo parameter => $"{parameter} of {Text(parameter.Member)}",
        System.Runtime.InteropServices.StructLayoutAttribute layout => $"{layout.Value} {layout.Pack} {layout.Size} {layout.CharSet}",
        // The base library's interfaces come in another order than .NET's.
        IEnumerable<Type> types when types.Any() && types.All(type => type is { IsSignatureType: false } && type.UnderlyingSystemType.IsInterface) =>
            $"[{string.Join(", ", types.OrderBy(type => IsOwn(type) ? "" : type.ToString(), StringComparer.Ordinal))}]",
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Where(IsShown).Select(Text))}]",
        Attribute or CustomAttributeData or Assembly or Module => value.ToString(),
        _ => $"{value.GetType().Name} {value}",
    };
}
