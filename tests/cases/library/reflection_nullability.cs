// What NullabilityInfoContext makes of the compiler's annotations.
#nullable enable
using System.Diagnostics.CodeAnalysis;
using System.Reflection;

class Model<T, TClass, TSure> where TClass : class? where TSure : notnull
{
    public string Sure = "";
    public string? Maybe;
    public int Number;
    public int? MaybeNumber;
    public string?[][]? Rows;
    public Dictionary<string, List<int?>?> Table = [];
    public (int, string?, KeyValuePair<string, object?>?) Tuple;
    public T Any = default!;
    public T? MaybeAny;
    public TClass Class = default!;
    public TSure NotNull = default!;
    public List<T> Items = [];
    [MaybeNull] public string Leaky = "";
    [AllowNull] public string Forgiving { get; set; } = "";
    [DisallowNull, NotNull] public int? Strict { get; set; } = 0;
    public string? ReadOnly => null;
    public event Action<string?>? Changed;

    [return: MaybeNull] public U Find<U>(string key, [NotNullWhen(true)] out string? found, ref int? count, U? fallback) where U : class => throw null!;
#nullable disable
    public List<string> Oblivious;
#nullable enable
}

class Heir : Model<string?, string, List<string?>>;

static class Program
{
    static string Text(NullabilityInfo info) => $"{info.ReadState}/{info.WriteState}"
        + (info.ElementType is { } element ? $"[{Text(element)}]" : "")
        + (info.GenericTypeArguments is [_, ..] arguments ? $"<{string.Join(", ", arguments.Select(Text))}>" : "");

    static void Main()
    {
        var context = new NullabilityInfoContext();
        foreach (Type type in new[] { typeof(Model<,,>), typeof(Model<int?, string, int>), typeof(Heir) })
        {
            Console.WriteLine(type.Name);
            foreach (FieldInfo field in type.GetFields()) Console.WriteLine($"  {field.Name}: {Text(context.Create(field))}");
            foreach (PropertyInfo property in type.GetProperties()) Console.WriteLine($"  {property.Name}: {Text(context.Create(property))}");
            Console.WriteLine($"  event: {Text(context.Create(type.GetEvents()[0]))}");
            MethodInfo find = type.GetMethod("Find")!;
            foreach (ParameterInfo parameter in find.GetParameters().Append(find.ReturnParameter))
                Console.WriteLine($"  {parameter.Position}: {Text(context.Create(parameter))}");
        }
    }
}
