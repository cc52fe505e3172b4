// Choosing a member by its arguments, converting those, and the members that only array types have.
using System.Reflection;
using static System.Reflection.BindingFlags;

enum Gear : short { Low = 1, High = 2 }

class Machine
{
    public static readonly int Serial = 5;
    public int Speed;
    public long[,] Grid = new long[2, 2];
    public string Made;

    public Machine() => Made = "plain";
    public Machine(int a, string b = "default") => Made = $"{a} {b}";
    public Machine(string name, params int[] rest) => Made = $"{name} {rest?.Length}";
    public Machine(ref double size) => size *= 2;

    public string this[int index] { get => $"item {index}"; set => Made = value; }
    public Gear Gear { get; set; }

    public string Pick(int n) => "int";
    public string Pick(long n) => "long";
    public string Pick(object n) => "object";
    public string Pick(string a, object b) => "string, object";
    public string Pick(object a, string b) => "object, string";
    public string Join(string first, params object[] rest) => $"{first}+{rest?.Length}";
    public string Order(int a, int b = 20, int c = 30) => $"{a} {b} {c}";
    public void Twice(ref long n) => n *= 2;
    public double Real(double n) => n;
    public Gear Shift(Gear gear) => gear;
    public int? Maybe(int? n) => n;
    public string Who() => this is null ? "nobody" : "somebody";
    public virtual string Virtual() => "virtual";
    public static T Same<T>(T value, List<T>[] others) => value;
    public static int Same(int value, int other) => value;
    public static object Loose(string text) => text;
}

abstract class Frame { public Frame() { } }
class Closed { Closed() { } }
struct Bolt { public int Size; public Bolt(int size) => Size = size; public override string ToString() => $"bolt {Size}"; }
class Broken { public static int Value = int.Parse("x"); public static void Run() => Value++; }

static class Program
{
    const BindingFlags Call = InvokeMethod | Public | Instance;
    static readonly Type type = typeof(Machine);
    static readonly Machine machine = new();

    static object Late(string name, BindingFlags flags, params object[] args) => type.InvokeMember(name, flags, null, machine, args);
    static object Named(string name, string[] names, params object[] args) => type.InvokeMember(name, Call, null, machine, args, null, null, names);
    static object Direct(string name, params object[] args) => type.GetMethod(name).Invoke(machine, args) ?? args;
    static string Made(params object[] args) => ((Machine)Activator.CreateInstance(type, args)).Made;

    static void Main()
    {
        Members();
        Conversions();
        Construction();
        Arrays();
        Delegates();
    }

    static void Members()
    {
        foreach (object arg in new object[] { 1, (byte)1, 1u, 1.5, Gear.Low, 'c', null }) Show(() => Late("Pick", Call, [arg]));
        Show(() => Late("Pick", Call, "a", "b"));
        Show(() => Late("Pick", Call, 1, 2, 3));
        Show(() => Late("pick", Call | IgnoreCase, "a", 1));
        Show(() => Late("Join", Call, "a"));
        Show(() => Late("Join", Call, "a", 1, 2));
        Show(() => Late("Join", Call, "a", new object[3]));
        Show(() => Late("Join", Call, "a", null));
        Show(() => Late("Order", Call, 1));
        Show(() => Late("Order", Call | OptionalParamBinding, 1));
        Show(() => Late("Order", Call | OptionalParamBinding, 1, Type.Missing, 3));
        Show(() => Late("Order", Call, 1, Type.Missing, 3));
        Show(() => Named("Order", ["c", "a"], 3, 1, 2));
        Show(() => Named("Order", ["d"], 3, 1, 2));
        Show(() => Named("Order", ["a", "b"], 3));
        Show(() => Late("Speed", SetField, (short)4) ?? Late("Speed", GetField));
        Show(() => Late("Speed", GetField, 1));
        Show(() => Late("Speed", GetField | SetField, 1));
        Show(() => Late("Speed", GetField | GetProperty));
        Show(() => Late("Grid", SetField, 1, 0, 9L) ?? Late("Grid", GetField, 1, 0));
        Show(() => Late("Absent", GetField));
        Show(() => Late("Absent", GetField | GetProperty));
        Show(() => Late("Gear", SetProperty, Gear.High) ?? Late("Gear", GetProperty));
        Show(() => Late("Gear", SetProperty, 2));
        Show(() => Late("", GetProperty, 7));
        Show(() => Late("Speed", Public | Instance));
        Show(() => Late(null, Call));
        Show(() => ((Machine)Late(null, CreateInstance, 1, "b")).Made);
        Show(() => type.GetMethod("Pick", [typeof(short)]));
        Show(() => type.GetMethod("Pick", [typeof(Gear)]));
        Show(() => type.GetMethod("Pick", [typeof(int).MakeByRefType()]));
        Show(() => type.GetMethod("Pick", Public | Instance | ExactBinding, [typeof(short)]));
        Show(() => type.GetMethod("Twice", [typeof(long)]));
        Show(() => type.GetProperty("Item", [typeof(byte)]));
        Show(() => type.GetProperty("Gear", typeof(short)));
        Type first = Type.MakeGenericMethodParameter(0), lists = Type.MakeGenericSignatureType(typeof(List<>), first).MakeArrayType();
        Show(() => $"{lists} {lists.Name} {lists.IsSignatureType} {lists.ContainsGenericParameters} {typeof(List<>).MakeGenericType(first)}");
        Show(() => type.GetMethod("Same", 1, [first, lists]));
        Show(() => type.GetMethod("Same", [first, first]));
        Show(() => type.GetMethod("Same", 0, [typeof(int), typeof(int)]));
        Show(() => type.GetMember("Pick", MemberTypes.Method, Public | Instance).GetType());
    }

    static void Conversions()
    {
        Show(() => Direct("Twice", 4L));
        Show(() => Direct("Twice", 4));
        Show(() => Direct("Twice", [null]));
        Show(() => Direct("Real", 'a'));
        Show(() => Direct("Real", Gear.High));
        Show(() => Direct("Real", 1m));
        Show(() => Direct("Shift", (byte)2));
        Show(() => Direct("Shift", 2));
        Show(() => Direct("Maybe", 2));
        Show(() => Direct("Maybe", (byte)2));
        Show(() => MethodInvoker.Create(type.GetMethod("Order")).Invoke(machine, 1, (byte)2, null));
        Show(() => MethodInvoker.Create(type.GetMethod("Order")).Invoke(machine, 1, 2, Type.Missing));
        Show(() => MethodInvoker.Create(typeof(Broken).GetMethod("Run")).Invoke(null));
        Show(() => ConstructorInvoker.Create(typeof(Bolt).GetConstructors()[0]).Invoke(3));
        Show(() => typeof(Broken).GetMethod("Run").Invoke(null, null));
        Show(() => typeof(Broken).GetField("Value").GetValue(null));
        Show(() => typeof(Broken).TypeInitializer.Invoke(null, null));
        Show(() => ((Machine)typeof(object).GetMethod("MemberwiseClone", NonPublic | Instance).Invoke(machine, null)).Speed);
    }

    static Bolt Resized(Bolt bolt)
    {
        FieldInfo size = typeof(Bolt).GetField("Size");
        size.SetValueDirect(__makeref(bolt), 2 * (int)size.GetValueDirect(__makeref(bolt)));
        return bolt;
    }

    static void Construction()
    {
        Show(() => Resized(new Bolt(4)));
        Show(() => Made(1));
        Show(() => Made("a", 1, 2));
        Show(() => Made("a"));
        Show(() => Made(1.5m));
        Show(() => ((Machine)Activator.CreateInstance(type, OptionalParamBinding, null, [1], null)).Made);
        Show(() => new object[] { 1.5 } is var args && Activator.CreateInstance(type, args) is Machine ? args : null);
        Show(() => Activator.CreateInstance(typeof(Frame)));
        Show(() => Activator.CreateInstance(typeof(Frame), []));
        Show(() => Activator.CreateInstance(typeof(Closed), []));
        Show(() => Activator.CreateInstance(typeof(Closed), true));
        Show(() => Activator.CreateInstance(typeof(Closed), NonPublic | Instance, null, null, null));
        Show(() => Activator.CreateInstance(typeof(Bolt), NonPublic | Instance, null, null, null));
        Show(() => Activator.CreateInstance(typeof(Bolt), (short)2));
        Show(() => Activator.CreateInstance(typeof(Bolt?), new Bolt(1)));
        Show(() => Activator.CreateInstance(typeof(Span<int>)));
        Show(() => Activator.CreateInstance(new TypeDelegator(typeof(Bolt))));
        Show(() => Activator.CreateInstance(type.Assembly.FullName, "Bolt").Unwrap());
    }

    static void Arrays()
    {
        int[,] grid = { { 1, 2 }, { 3, 4 } };
        Show(() => typeof(int[,]).GetMethods(Public | Instance | DeclaredOnly));
        Show(() => typeof(int[,]).GetMethod("Set").Invoke(grid, [1, 0, (byte)9]) ?? typeof(int[,]).GetMethod("Get").Invoke(grid, [1, 0]));
        Show(() => typeof(int[,]).GetMethod("Get").Invoke(grid, [2, 0]));
        Show(() => typeof(object[]).GetMethod("Set").Invoke(new string[1], [0, 5]));
        Show(() => typeof(int[,]).GetConstructors()[1].Invoke([0, 1, 0, 2]));
        Show(() => Activator.CreateInstance(typeof(string[][]), 2, 1));
        Show(() => Activator.CreateInstance(typeof(int[]), (byte)2));
        Show(() => Activator.CreateInstance(typeof(int[]), -1));
        Show(() => Activator.CreateInstance(typeof(int[])));
    }

    static void Delegates()
    {
        Show(() => type.GetMethod("Who").CreateDelegate<Func<string>>(null)());
        Show(() => type.GetMethod("Who").CreateDelegate<Func<string>>(null) is var bound ? $"{bound.Target} {bound.Method}" : null);
        Show(() => type.GetMethod("Who").CreateDelegate<Func<string>>());
        Show(() => Delegate.CreateDelegate(typeof(Func<string>), null, type.GetMethod("Virtual")).DynamicInvoke());
        Show(() => typeof(string).GetMethod("Trim", []).CreateDelegate<Func<string>>(null).Method);
        Show(() => typeof(string).GetMethod("Trim", []).CreateDelegate<Func<string>>(null)());
        Show(() => typeof(Bolt).GetMethod("ToString").CreateDelegate<Func<string>>(null)());
        Show(() => Delegate.CreateDelegate(typeof(Func<long, string>), machine, "pick", true).DynamicInvoke(1));
        Show(() => Delegate.CreateDelegate(typeof(Func<string, string>), machine, "Pick").DynamicInvoke("a"));
        Show(() => Delegate.CreateDelegate(typeof(Func<string, object>), type, "Loose").DynamicInvoke("a"));
        Show(() => Delegate.CreateDelegate(typeof(Func<object>), machine, "Who").DynamicInvoke());
        Show(() => Delegate.CreateDelegate(typeof(Func<Machine, string>), type, "Who"));
        Show(() => Delegate.CreateDelegate(typeof(Func<string>), machine, "Who").Equals(new Func<string>(machine.Who)));
        Show(() => Delegate.CreateDelegate(new TypeDelegator(typeof(Func<string>)), machine, "Who"));
    }

    static void Show(Func<object> probe, [System.Runtime.CompilerServices.CallerArgumentExpression(nameof(probe))] string label = null)
    {
        string answer;
        try { answer = Text(probe()); }
        catch (Exception e) { answer = e.GetType().Name + (e is TargetInvocationException ? " of " + e.InnerException.GetType().Name : ""); }
        Console.WriteLine($"{label[6..].Split((char)10)[0]}: {answer}");
    }

    static string Text(object value) =>
        value is Array items ? $"{items.GetType().Name}[{string.Join(", ", items.Cast<object>().Select(Text))}]" : $"{value ?? "null"}";
}
