// Code that nothing in the program calls by name, which trimming must keep. Each name with "Unused" in it must go.
using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

Console.WriteLine(Startup.Message);
Console.WriteLine(string.Join(" ", new SortedSet<Rank> { new(2), new(1) }));
Console.WriteLine(new HashSet<Cell> { new(1, 2), new(1, 2) }.Count + " " + default(Cell));
Console.WriteLine(string.Join(",", new Countdown()) + " " + (new Settings("a", 1) with { }));
using (new Resource()) Console.WriteLine(new Broken().Message);
Console.WriteLine($"{Make<Widget>()} {Make<Counter>().Start} {new Lazy<Gadget>().Value} {Activator.CreateInstance<Gizmo>()}");
Console.WriteLine($"{Sum(new Meters(1), new Meters(2))} {Parse<Meters>("5")} {Access.Read | Access.Write}");
IGreeter greeter = new Quiet();
Console.WriteLine($"{greeter.Greet()} {((IGreeter)new Inheritor()).Greet()} {((IGreeter)new Polite()).Greet()}");
Shape shape = new Square();
Func<string> describe = shape.Describe;
Console.WriteLine($"{describe()} {shape.Convert(3)} {shape.Copy().GetType().Name} {((Holder<int>)new IntHolder()).Hold(1)}");
Console.WriteLine($"{((Shape)new Hider()).Describe()} {(shape as Ghost)?.Haunt() ?? "no ghost"}");
Console.WriteLine(await Later());
TagAttribute tag = typeof(Square).GetCustomAttribute<TagAttribute>();
Console.WriteLine($"{tag.Kind.Name} {tag.Note} {tag.Extra}");
Console.WriteLine(Type.GetType("ByName").GetMethod("Run").Invoke(null, null));

static T Make<T>() where T : new() => new();
static T Sum<T>(T a, T b) where T : IAdd<T> => a + b + T.Bonus;
static T Parse<T>(string text) where T : IParsable<T> => T.Parse(text, null);

static async Task<int> Later()
{
    await Task.Yield();
    return 7;
}

static class Startup
{
    public static string Message, UnusedField;

    [ModuleInitializer]
    internal static void Start() => Message = "started";

    public static async Task<object> UnusedAsync() => await Task.FromResult(new UnusedClass());
    public static Func<int> UnusedProperty => () => 1;
    public static event Action UnusedEvent { add { } remove { } }
}

class UnusedClass { class UnusedNested { } }

class Rank(int value) : IComparable<Rank>
{
    public int CompareTo(Rank other) => value - other.Value;
    public override string ToString() => $"rank{value}";
    public virtual void UnusedVirtual() { }
    int Value => value;
}

struct Cell(int x, int y) : IEquatable<Cell>
{
    bool IEquatable<Cell>.Equals(Cell other) => Sum == other.Sum;
    public override int GetHashCode() => Sum;
    public override string ToString() => "cell";
    int Sum => x + y;
}

class Countdown : IEnumerable<int>
{
    public virtual IEnumerator<int> GetEnumerator()
    {
        for (int i = 3; i > 0; i--) yield return i;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

record Settings(string Name, int Level);
class Closer { public void Dispose() => Console.WriteLine("closed"); }
class Resource : Closer, IDisposable { }
class Broken : Exception { public override string Message => "broken"; }
class Widget { public override string ToString() => "widget"; }
class Gadget { public override string ToString() => "gadget"; }
class Gizmo { public override string ToString() => "gizmo"; }
struct Counter() { public int Start = 10; }
[Flags] enum Access { Read = 1, Write = 2 }

interface IAdd<T> where T : IAdd<T>
{
    static abstract T operator +(T a, T b);
    static virtual T Bonus => default;
    static abstract T UnusedStatic();
}

record struct Meters(int Value) : IAdd<Meters>, IParsable<Meters>
{
    public static Meters operator +(Meters a, Meters b) => new(a.Value + b.Value);
    public static Meters Bonus => new(100);
    public static Meters UnusedStatic() => default;
    public static Meters Parse(string text, IFormatProvider provider) => new(int.Parse(text));
    public static bool TryParse(string text, IFormatProvider provider, out Meters result) => throw new NotSupportedException();
}

interface IGreeter { string Greet() => "hello"; void UnusedSlot() { } }
interface IPolite : IGreeter { string IGreeter.Greet() => "good day"; }
class Quiet : IGreeter { }
class Polite : IPolite { }
class Speaker { public virtual string Greet() => "inherited"; }
class Inheritor : Speaker, IGreeter { }

abstract class Shape
{
    public virtual string Describe() => "shape";
    public abstract string Convert<T>(T value);
    public virtual Shape Copy() => null;
}

[Tag(typeof(OnlyInAttribute), Note = "noted", Extra = Hue.Green)]
class Square : Shape
{
    public override string Describe() => "square";
    public override string Convert<T>(T value) => $"<{value}>";
    public override Square Copy() => new();
}

class Veil : Square { public new virtual string Describe() => "veil"; }
class Hider : Veil { public override string Describe() => "hider"; }
class Ghost : Square { public virtual string Haunt() => new UnusedClass().ToString(); }
class UnusedShape : Square { public override string Describe() => "never"; }
class Holder<T> { public virtual string Hold(T item) => "any"; }
class IntHolder : Holder<int> { public override string Hold(int item) => "int"; }

class TagAttribute(Type kind) : Attribute
{
    public Type Kind => kind;
    public string Note { get; set; }
    public object Extra;
}

class OnlyInAttribute { }
enum Hue { Red, Green }
static class ByName { public static string Run() => "ran"; public static void UnusedSibling() { } }
