// Listing, binding and invoking members, and making objects and delegates from them.
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Reflection.BindingFlags;

Type dog = typeof(Dog), tools = typeof(Tools);
foreach (BindingFlags flags in (BindingFlags[])[Public | Instance, NonPublic | Instance, Public | Static,
    Public | NonPublic | Static | FlattenHierarchy,
    Public | Instance | DeclaredOnly, Public])
{
    Show($"{flags}", () =>
        dog.GetMembers(flags).Where(m => m.DeclaringType != typeof(object)).Select(m => $"{m.DeclaringType}: {m}").ToArray());
}
Show("object's methods", () =>
    typeof(Animal).GetMethods().Where(m => m.DeclaringType == typeof(object)).Select(m => m.Name).Order().ToArray());
Show("signatures", () => tools.GetMethods(Public | Static));
Show("prefix", () => dog.GetMember("N*"));
Show("ignore case", () =>
    (dog.GetProperty("name", Public | Instance | IgnoreCase), dog.GetProperty("name"), dog.GetField("Legs").DeclaringType));
Show("ambiguous", () => tools.GetMethod("Pick"));
foreach (Type type in (Type[])[typeof(int), typeof(byte), typeof(uint), typeof(float), typeof(Dog), typeof(string), typeof(DayOfWeek)])
    Show($"Pick({type})", () => tools.GetMethod("Pick", [type]));
Show("base definition", () => (dog.GetMethod("Speak").GetBaseDefinition().DeclaringType, dog.GetMethod("Hidden").DeclaringType));
Show("parameters", () => tools.GetMethod("Optional").GetParameters()
    .Select(p => $"{p} {p.Position} {p.IsOptional} {p.HasDefaultValue} {p.DefaultValue} {p.DefaultValue?.GetType()}").ToArray());
Show("byref parameters", () => tools.GetMethod("Swap").GetParameters().Select(p => $"{p} {p.IsOut} {p.IsIn}").ToArray());
Show("map", () => dog.GetInterfaceMap(typeof(IPet)).TargetMethods);
Show("current", () => Tools.Current<int>());

var rex = new Dog("Rex");
Show("virtual", () => (typeof(Animal).GetMethod("Speak").Invoke(rex, null), typeof(IPet).GetMethod("Play").Invoke(rex, [])));
Show("private", () => dog.GetMethod("Secret", NonPublic | Instance).Invoke(rex, null));
Show("no target", () => dog.GetMethod("Speak").Invoke(null, null));
Show("wrong target", () => dog.GetMethod("Speak").Invoke("cat", null));
Show("wrong count", () => dog.GetMethod("Speak").Invoke(rex, [1]));
Show("throws", () => tools.GetMethod("Fail").Invoke(null, null));
Show("unwrapped", () => tools.GetMethod("Fail").Invoke(null, DoNotWrapExceptions, null, null, null));
object[] values = [null, true, 'a', (sbyte)-1, (byte)2, (short)3, (ushort)4, 5, 6u, 7L, 8UL, 9.5f, 10.5, 11m, DayOfWeek.Friday, "s"];
foreach (Type type in (Type[])[typeof(char), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong),
    typeof(float),
    typeof(double), typeof(decimal), typeof(int?), typeof(long?), typeof(DayOfWeek), typeof(DayOfWeek?), typeof(IComparable)])
{
    MethodInfo echo = tools.GetMethod("Echo").MakeGenericMethod(type);
    Show($"to {type}", () => Array.ConvertAll(values, value =>
        { try { return echo.Invoke(null, [value]) is var r && r is char c ? +c : r; } catch (ArgumentException) { return "-"; } }));
}
Show("mismatch", () => tools.GetMethod("Pick", [typeof(int)]).Invoke(null, ["x"]));
Show("byrefs", () => { object[] args = [1, null, new Point(3, "p"), null]; tools.GetMethod("Swap").Invoke(null, args); return args; });
Show("optional", () => tools.GetMethod("Optional").Invoke(null, [1, Type.Missing, Type.Missing, Type.Missing, Type.Missing, Type.Missing]));
Show("not optional", () => tools.GetMethod("Pick", [typeof(int)]).Invoke(null, [Type.Missing]));
Show("many", () => tools.GetMethod("Many").Invoke(null, [.. Enumerable.Range(0, 6).Select(i => (object)new Point(i, $"p{i}"))]));
Show("ref result", () => tools.GetMethod("First").Invoke(null, [new[] { "a", "b" }]));
Fails("span", () => tools.GetMethod("Span").Invoke(null, null));
Show("open", () => tools.GetMethod("Echo").Invoke(null, [1]));
Fails("constraint", () => tools.GetMethod("Make").MakeGenericMethod(typeof(string)));
Show("generic virtual", () => typeof(Animal).GetMethod("Tag").MakeGenericMethod(typeof(long)).Invoke(rex, null));
Show("generic flags", () => tools.GetMethod("Echo").MakeGenericMethod(typeof(int)) is var m
    ? (m, m.IsGenericMethodDefinition, m.GetGenericMethodDefinition()) : default);
Show("library", () => (typeof(Math).GetMethod("Sqrt").Invoke(null, [16]), typeof(string).GetProperty("Length").GetValue("four"),
    typeof(int).GetMethod("ToString", []).Invoke(7, null), typeof(int?).GetProperty("Value").GetValue(5),
        typeof(int).GetField("MaxValue").GetValue(null),
    typeof(object).GetMethod("ToString").Invoke(DayOfWeek.Monday, null), typeof(int[]).GetProperty("Length").GetValue(new int[3])));

object point = new Point(1, "one");
Show("box changes", () =>
    { typeof(Point).GetMethod("Move").Invoke(point, [4]); typeof(Point).GetField("Label").SetValue(point, "five"); return point; });
Show("property", () => { dog.GetProperty("Name").SetValue(rex, "Max"); return (rex.Name, dog.GetProperty("Name").GetSetMethod()); });
Show("indexer", () => { dog.GetProperty("Item").SetValue(rex, "ball", [2]);
    return (dog.GetProperty("Item").GetValue(rex, [2]), Text(dog.GetDefaultMembers())); });
Show("no setter", () => { dog.GetProperty("Age").SetValue(rex, 1); return 0; });
Show("field", () => { typeof(Animal).GetField("weight", NonPublic | Instance).SetValue(rex, 12); return rex.Age; });
Show("field type", () => { dog.GetField("Legs").SetValue(rex, "x"); return 0; });
Show("field target", () => dog.GetField("Legs").GetValue("x"));
Show("field no target", () => dog.GetField("Legs").GetValue(null));
Show("static", () => { typeof(Config).GetField("Level").SetValue(null, 9);
    return (Config.Level, typeof(Config).GetField("Fixed").GetValue(null)); });
Show("static readonly", () => { typeof(Config).GetField("Fixed").SetValue(null, "x"); return 0; });
Show("constant", () => { typeof(Config).GetField("Day").SetValue(null, 1); return 0; });
Show("constants", () => (typeof(Config).GetField("Day").GetValue(null), typeof(Config).GetField("Day").GetRawConstantValue(),
    Text(typeof(DayOfWeek).GetFields())));
Show("event", () => { dog.GetEvent("Barked").AddEventHandler(rex, new Action(() => Console.WriteLine("heard"))); return rex.Speak(); });
Show("InvokeMember", () =>
    (tools.InvokeMember("Sum", InvokeMethod, null, null, [1L, 2L, 3L]), dog.InvokeMember("Name", GetProperty, null, rex, null)));
Show("InvokeMember missing", () => tools.InvokeMember("Nope", InvokeMethod, null, null, null));

foreach (Type type in (Type[])[typeof(int), typeof(int?), typeof(Point), typeof(Counted), typeof(List<int>), dog, typeof(Animal),
    typeof(IPet),
    typeof(string), typeof(Sealed), typeof(Broken), typeof(List<>), typeof(Span<int>), typeof(void), typeof(int[])])
{
    Show($"create {type}", () => Activator.CreateInstance(type));
}
Show("arguments", () => (Activator.CreateInstance(dog, "Bo"), Activator.CreateInstance(typeof(Point), (short)2, null),
    Activator.CreateInstance(typeof(string), 'z', 3)));
Show("other", () => (Activator.CreateInstance(typeof(Sealed), true), Activator.CreateInstance(typeof(int[]), 2),
    Activator.CreateInstance(typeof(int?), 2)));
Show("no match", () => Activator.CreateInstance(dog, 1.5));
Show("new T()", () => Tools.Make<Broken>());
Show("private T", () => Activator.CreateInstance<Sealed>());
Show("uninitialized", () => ((Dog)RuntimeHelpers.GetUninitializedObject(dog)).Name);
Show("class constructor", () => { RuntimeHelpers.RunClassConstructor(typeof(Noisy).TypeHandle); return typeof(Noisy).TypeInitializer; });

MethodInfo speak = typeof(Animal).GetMethod("Speak"), pick = tools.GetMethod("Pick", [typeof(Animal)]);
Show("closed", () => (speak.CreateDelegate<Func<object>>(new Dog("A"))(), pick.CreateDelegate<Func<string>>(rex)(),
    pick.CreateDelegate<Func<string>>(null)()));
Show("open", () => (speak.CreateDelegate<Func<Dog, string>>()(new Dog("B")), pick.CreateDelegate<Func<Dog, string>>()(rex)));
Show("byref delegate", () =>
    { (int n, int? m) = (1, 0); tools.GetMethod("Swap").CreateDelegate<Swapper>()(ref n, out _, new(6, ""), ref m); return n; });
Show("on a box", () => { typeof(Point).GetMethod("Move").CreateDelegate<Action<int>>(point)(10); return point; });
Show("by name", () => Delegate.CreateDelegate(typeof(Func<string>), rex, "Secret").DynamicInvoke());
Show("unrelated", () => speak.CreateDelegate<Func<string, string>>());
Fails("boxing", () => tools.GetMethod("Pick", [typeof(object)]).CreateDelegate<Func<int, string>>());
Show("equal", () => (speak.CreateDelegate<Func<string>>(rex) == rex.Speak, pick.CreateDelegate<Func<Animal, string>>() == Tools.Pick));
Show("Method", () => (new Func<string>(rex.Speak).Method.DeclaringType, new Func<Animal, string>(Tools.Pick).Method == pick,
    new Func<string>(point.ToString).Method));
Show("DynamicInvoke", () => (Delegate.Combine(new Func<int, long>(x => x), new Func<int, long>(x => x * 2L)).DynamicInvoke((short)4)));
Show("DynamicInvoke throws", () => new Action(Tools.Fail).DynamicInvoke());

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {Text(compute())}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}: {e.Message} {e.InnerException?.GetType().Name}"); }
}

static void Fails(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: gave {Text(compute())}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
}

static string Text(object value) =>
    value is Array items ? $"[{string.Join("; ", items.Cast<object>().Select(Text))}]" : $"{value ?? "null"}";

delegate void Swapper(ref int number, out string text, in Point point, ref int? maybe);

interface IPet { string Play(); }

abstract class Animal
{
    public static int Count = 0;
    protected static string Kingdom = "";
    public int Legs = 2;
    private double weight = 1;

    public virtual event Action Barked { add { } remove { } }
    public virtual string Name { get; protected set; }
    public int Age => (int)weight;
    public abstract string Speak();
    public virtual string Tag<T>() => "animal";
    public void Hidden() { }
    protected void Rest() { }
}

class Dog : Animal, IPet
{
    public new long Legs = 4;
    private readonly string[] toys = new string[3];

    public Dog(string name) => Name = name;

    public override event Action Barked;
    public override string Name { get; protected set; }
    public string this[int slot] { get => toys[slot]; set => toys[slot] = value; }
    public override string Speak() { Barked?.Invoke(); return Name + " barks"; }
    public override string Tag<T>() => "dog " + typeof(T);
    public new void Hidden() { }
    string IPet.Play() => "fetch";
    private string Secret() => "bone";
    public class Collar;
}

record struct Point(int X, string Name)
{
    public string Label = Name;
    public void Move(int by) => X += by;
}

struct Counted() { private readonly int count = 7; public override string ToString() => $"count {count}"; }
class Sealed { private Sealed() { } }
class Broken { public Broken() => throw new FormatException(); }
class Noisy { static Noisy() => Console.WriteLine("initialized"); }

static class Config
{
    public const DayOfWeek Day = DayOfWeek.Tuesday;
    public static readonly string Fixed = "fixed";
    public static long Level = 1;
}

static class Tools
{
    public static string Pick(int value) => "int";
    public static string Pick(long value) => "long";
    public static string Pick(double value) => "double";
    public static string Pick(Animal value) => "animal " + value?.Name;
    public static string Pick(object value) => "object";
    public static T Echo<T>(T value) => value;
    public static T Make<T>() where T : new() => new();
    public static MethodBase Current<T>() => MethodBase.GetCurrentMethod();
    public static void Fail() => throw new FormatException("failed");
    public static long Sum(params long[] terms) => terms.Sum();
    public static ref string First(string[] items) => ref items[0];
    public static Span<int> Span() => default;
    public static string Many(Point a, Point b, Point c, Point d, Point e, Point f) => a.Label + c.X + f.Name;
    public static void Swap(ref int number, out string text, in Point point, ref int? maybe) =>
        (number, text, maybe) = (point.X, $"{number}", 8);
    public static string Optional(int a, string b = "b", DayOfWeek c = DayOfWeek.Friday, decimal d = 1.5m, Point e = default, int? f = 3) =>
        $"{a} {b} {c} {d} {e.X} {f}";
}
