// Each of these only names a class of Reflection.Emit, which the base library lacks. The output is .NET's.
using System.Reflection;
using System.Reflection.Emit;

interface IHasIl { void Emit(ILGenerator il); string Name { get; } }
class Node : IHasIl { public void Emit(ILGenerator il) => il.Emit(OpCodes.Nop); public string Name => "node"; }
struct Step { public int Before; public OpCode Code; public Label Target; public int After; }

class Options
{
    public static Dictionary<string, DynamicMethod> Cache = new() { ["none"] = null };
    public AssemblyBuilderAccess Access = AssemblyBuilderAccess.RunAndCollect;
    public List<Label> Labels = [default];
    public TypeBuilder Builder;
    public Label? Last;
}

// A class of the program may derive from one, as long as none is made.
abstract class Generator : ConstructorBuilder { public static int Version => 4; }

class NoteAttribute(string text) : Attribute { public string Text => text; }
class TypedAttribute(Type type) : Attribute;
class KindAttribute(OpCodeType kind) : Attribute;
[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
class BoxedAttribute(object value) : Attribute { public OpCodeType Kind; }

[Typed(typeof(ILGenerator)), Kind(OpCodeType.Prefix), Note("readable")]
[Boxed(OpCodeType.Macro), Boxed(1, Kind = OpCodeType.Macro), Boxed(new[] { typeof(List<Label>) })]
class Annotated;

static class Program
{
    static int Twice(int value, bool generate) =>
        generate ? (int)new DynamicMethod("Twice", typeof(int), []).Invoke(null, [value]) : 2 * value;

    static long Sum(bool generate)
    {
        long sum = 0;
        for (int i = 0; i < 5000; i++) sum += Twice(i, generate);
        return sum;
    }

    static string Describe(string text, ILGenerator il = null, OpCodeType kind = OpCodeType.Prefix) =>
        $"{text} {il is null} {(int)kind} {kind == OpCodeType.Prefix}";

    static string Describe(TypeBuilder builder) => "builder";
    static string Describe(EnumBuilder builder) => "enum";

    static string Kind(object value) => value switch
    {
        TypeBuilder builder => builder.Name,
        OpCodeType kind => kind.ToString(),
        Generator => "generator",
        Label[] => "labels",
        _ => "other",
    };

    static void Main(string[] args)
    {
        Console.WriteLine(Sum(args.Length > 0));
        IHasIl node = new Node();
        Console.WriteLine($"{node.Name}; {Describe("plain")}; {Describe((TypeBuilder)null)}; {Describe((EnumBuilder)null)}");

        var options = new Options();
        Console.WriteLine($"{Options.Cache.Count} {(int)options.Access} {options.Labels.Count} {options.Last.HasValue}");
        Step step = new() { Before = 1, After = 2 }, copy = step;
        Console.WriteLine(copy.Before + copy.After);

        Type type = options.Builder ?? typeof(string);
        Console.WriteLine($"{type.Name} {type == typeof(TypeBuilder)} {typeof(TypeBuilder).IsAssignableFrom(type)}");
        Console.WriteLine($"{Kind("text")} {Kind(5)} {Kind(new Label[1])} {Generator.Version}");
        try { _ = (ILGenerator)(object)"text"; }
        catch (InvalidCastException) { Console.WriteLine("not a generator"); }

        try { throw new FormatException(); }
        catch (System.Runtime.InteropServices.SafeArrayRankMismatchException e) { Console.WriteLine(e.Message); }
        catch (FormatException) { Console.WriteLine("the second handler"); }

        Console.WriteLine(string.Join(" ", typeof(Options).GetFields().Select(field => field.Name).Order()));
        Console.WriteLine(typeof(Node).GetMethod("Emit").GetParameters()[0].ParameterType.FullName);

        Console.WriteLine(typeof(Annotated).GetCustomAttributes(false).OfType<NoteAttribute>().Single().Text);
        Console.WriteLine(typeof(Annotated).CustomAttributes.Count(data => data.ConstructorArguments is [{ Value: "readable" }]));
    }
}
