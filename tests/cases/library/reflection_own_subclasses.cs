// A program's own types, methods, binders and assemblies: what their base classes answer, and where the runtime takes them.
using System.Globalization;
using System.Reflection;

enum Tone { Low = 1, High = 2 }
class Target { public int Number; public string Echo(int n) => $"echo {n}"; public string Echo(bool b) => $"echo {b}"; }
class Renamed(Type real) : TypeDelegator(real) { public override string Name => "Renamed"; }
class BareAssembly : Assembly;
class BareModule : Module;
class BareParameter : ParameterInfo { public BareParameter() => (NameImpl, ClassImpl, PositionImpl) = ("bare", typeof(int), 2); }

/// <summary>Stands for no type of the runtime's.</summary>
class Imagined(Type real) : TypeDelegator(real)
{
    public override Type UnderlyingSystemType => this;
}

class Wrapped(MethodInfo real) : MethodInfo
{
    public override string Name => real.Name;
    public override Type DeclaringType => real.DeclaringType;
    public override Type ReflectedType => real.ReflectedType;
    public override MethodAttributes Attributes => real.Attributes;
    public override RuntimeMethodHandle MethodHandle => real.MethodHandle;
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => null;
    public override MethodInfo GetBaseDefinition() => this;
    public override MethodImplAttributes GetMethodImplementationFlags() => default;
    public override ParameterInfo[] GetParameters() => real.GetParameters();
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type kind, bool inherit) => new Attribute[] { new ObsoleteAttribute("wrapped") };
    public override bool IsDefined(Type kind, bool inherit) => true;
    public override object Invoke(object o, BindingFlags f, Binder b, object[] args, CultureInfo c) => "wrapped " + real.Invoke(o, args);
    public override bool Equals(object other) => other is Wrapped { Name: var name } && name == Name;
    public override int GetHashCode() => 1;
}

class Parsing : Binder
{
    public override object ChangeType(object value, Type type, CultureInfo culture) => Convert.ChangeType(value, type, culture);
    public override FieldInfo BindToField(BindingFlags f, FieldInfo[] match, object value, CultureInfo c) => match[0];
    public override MethodBase SelectMethod(BindingFlags f, MethodBase[] match, Type[] types, ParameterModifier[] m) => match[^1];
    public override PropertyInfo SelectProperty(BindingFlags f, PropertyInfo[] match, Type result, Type[] indexes, ParameterModifier[] m) => null;
    public override void ReorderArgumentArray(ref object[] args, object state) => Console.WriteLine($"reordered with {state}");

    public override MethodBase BindToMethod(BindingFlags f, MethodBase[] match, ref object[] args, ParameterModifier[] m, CultureInfo c,
        string[] names, out object state)
    {
        state = match.Length;
        return match[0];
    }
}

static class Program
{
    const BindingFlags Visible = BindingFlags.Public | BindingFlags.Instance;

    static void Main()
    {
        MethodInfo echo = typeof(Target).GetMethod("Echo", [typeof(int)]);
        Type renamed = new Renamed(typeof(int)), imagined = new Imagined(typeof(Tone)), same = new Renamed(typeof(int));
        AskEverything(new Renamed(typeof(Tone[])), typeof(Type));
        AskEverything(imagined, typeof(Type));
        AskEverything(new Wrapped(echo), typeof(MethodInfo));
        AskEverything(new BareParameter(), typeof(ParameterInfo));
        AskEverything(new BareAssembly(), typeof(Assembly));
        AskEverything(new BareModule(), typeof(Module));

        Show(() => $"{renamed == typeof(int)} {renamed.Equals(typeof(int))} {typeof(int).Equals(renamed)} {renamed == same} {renamed != same}");
        Show(() => $"{new Wrapped(echo) == new Wrapped(echo)} {new Wrapped(echo) == echo} {renamed.GetHashCode() == typeof(int).GetHashCode()}");
        Show(() => $"{typeof(object).IsAssignableFrom(renamed)} {renamed.IsAssignableFrom(typeof(int))} {typeof(Enum).IsAssignableFrom(imagined)}");
        Show(() => $"{renamed.IsInstanceOfType(1)} {Type.GetTypeCode(renamed)} {Type.GetTypeCode(imagined)} {renamed.IsSubclassOf(typeof(ValueType))}");
        Show(() => Array.CreateInstance(renamed, 1));
        Show(() => Array.CreateInstance(imagined, 1));
        Show(() => Activator.CreateInstance(imagined));
        Show(() => Enum.Parse(imagined, "Low"));
        Show(() => Enum.ToObject(new Renamed(typeof(Tone)), 1));
        Show(() => $"{Enum.GetName(imagined, 2)} {Enum.IsDefined(imagined, 3)} {Enum.IsDefined(imagined, "Low")} {Enum.GetUnderlyingType(imagined)}");
        Show(() => Nullable.GetUnderlyingType(new Renamed(typeof(int?))));
        Show(() => Convert.ChangeType("1", renamed));
        Show(() => System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(renamed));
        Show(() => typeof(Target).GetMethod("Echo", [renamed]));
        Show(() => typeof(Target).GetMethod("Echo", [imagined]));
        Show(() => typeof(Target).IsDefined(imagined, false));
        Show(() => new Wrapped(echo).Invoke(new Target(), [1]));
        Show(() => new Wrapped(echo).GetCustomAttribute<ObsoleteAttribute>().Message);
        Show(() => Delegate.CreateDelegate(typeof(Func<Target, int, string>), new Wrapped(echo)));
        Show(() => Type.DefaultBinder.SelectMethod(Visible, [new Wrapped(echo)], [typeof(short)], null).GetType());

        var target = new Target();
        Show(() => echo.Invoke(target, Visible, new Parsing(), ["12"], null));
        Show(() => echo.Invoke(target, Visible | BindingFlags.ExactBinding, new Parsing(), ["12"], null));
        Show(() => typeof(Target).InvokeMember("Echo", Visible | BindingFlags.InvokeMethod, new Parsing(), target, ["7"]));
        Show(() => typeof(Target).InvokeMember("Number", Visible | BindingFlags.SetField, new Parsing(), target, ["8"]) ?? target.Number);
        Show(() => typeof(Target).GetMethod("Echo", Visible, new Parsing(), [typeof(string)], null));
    }

    /// <summary>Groups the members that take nothing by their answers.</summary>
    static void AskEverything(object subject, Type api)
    {
        var asked = api.GetMethods(Visible)
            .Where(method => method.GetParameters() is [] && !method.IsGenericMethod && method.Name is not ("GetHashCode" or "get_GUID"));
        foreach (var group in asked.OrderBy(method => method.Name, StringComparer.Ordinal).GroupBy(Answer, method => method.Name))
            Console.WriteLine($"{subject.GetType()} gives {group.Key}: {string.Join(" ", group.Distinct()).Replace("get_", "")}");

        string Answer(MethodInfo method)
        {
            try { return method.Invoke(subject, null) is var answer and (null or bool or int or Enum or Type) ? $"{answer ?? "null"}" : "something"; }
            catch (TargetInvocationException e) { return e.InnerException.GetType().Name; }
        }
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
