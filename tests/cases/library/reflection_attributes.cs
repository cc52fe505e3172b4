// Custom attributes: their arguments, inheritance and descriptions.
#nullable disable
using System.Reflection;

[assembly: Tag("assembly")]

Show("arguments", () => typeof(Sample).GetCustomAttributes<ValuesAttribute>().Select(a => Text(a.Values)).ToArray());
Show("argument types", () => typeof(Sample).GetCustomAttributes<ValuesAttribute>().First().Values.Select(v => v?.GetType().Name).ToArray());
Show("named", () => typeof(Derived).GetCustomAttribute<RuleAttribute>());
Show("data", () => typeof(Sample).GetCustomAttributesData().Concat(typeof(Base).CustomAttributes).ToArray());
Show("data parts", () => typeof(Base).CustomAttributes.First(a => a.AttributeType == typeof(RuleAttribute)).NamedArguments
    .Select(a => $"{a.MemberName} {a.IsField} {a.TypedValue.ArgumentType}").ToArray());
foreach (bool inherit in (bool[])[false, true])
{
    foreach (MemberInfo member in (MemberInfo[])[typeof(Derived), .. typeof(Derived).GetMember("Our*")])
    {
        Show($"{member.Name} {inherit}", () =>
            (Text(member.GetCustomAttributes(inherit)), Text(Attribute.GetCustomAttributes(member, inherit)),
            member.IsDefined(typeof(OnceAttribute), inherit), Attribute.IsDefined(member, typeof(OnceAttribute), inherit)));
    }
    ParameterInfo parameter = typeof(Derived).GetMethod("OurMethod").GetParameters()[0];
    Show($"parameter {inherit}", () =>
        (Text(parameter.GetCustomAttributes(inherit)), Text(parameter.GetCustomAttributes<TagAttribute>(inherit).ToArray())));
}
Show("array types", () =>
    (typeof(Base).GetCustomAttributes(false).GetType(), typeof(Base).GetCustomAttributes(typeof(TagAttribute), false).GetType()));
Show("by interface", () => typeof(Base).GetCustomAttributes(typeof(IMarker), false));
Show("ambiguous", () => typeof(Derived).GetCustomAttribute<TagAttribute>());
Show("absent", () => typeof(Sample).GetCustomAttribute<TagAttribute>());
Fails("not an attribute", () => Attribute.GetCustomAttribute(typeof(Base), typeof(string)));
Show("assembly", () => Assembly.GetExecutingAssembly().GetCustomAttribute<TagAttribute>());
Show("enum member", () => typeof(Level).GetField("High").GetCustomAttribute<System.ComponentModel.DescriptionAttribute>().Description);
Show("library", () =>
    (typeof(Level).IsDefined(typeof(FlagsAttribute)), typeof(TagAttribute).GetCustomAttribute<AttributeUsageAttribute>().AllowMultiple));
Show("generic", () =>
    (typeof(Level).GetCustomAttribute<OfAttribute<long>>().Value, typeof(Level).GetCustomAttributes(typeof(OfAttribute<>), false).Length));
Show("throwing", () => typeof(Trap).GetCustomAttributes(false));
Show("not constructed", () => (typeof(Trap).IsDefined(typeof(ThrowingAttribute)), typeof(Trap).GetCustomAttribute<TagAttribute>()));
Show("fresh", () => ReferenceEquals(typeof(Base).GetCustomAttribute<RuleAttribute>(), typeof(Base).GetCustomAttribute<RuleAttribute>()));
Show("equality", () => (new TagAttribute("a").Equals(new TagAttribute("a")), new TagAttribute("a").Equals(new TagAttribute("b")),
    new ValuesAttribute(1, "x").Match(new ValuesAttribute(1, "x")),
        new TagAttribute("a").GetHashCode() == new TagAttribute("a").GetHashCode()));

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

interface IMarker;

[Flags, Of<long>(5)] enum Level : byte { Low = 1, [System.ComponentModel.Description("très haut")] High = 200 }

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
class TagAttribute(string text) : Attribute { public override string ToString() => "tag " + text; }

class OnceAttribute(int number) : Attribute, IMarker { public override string ToString() => "once " + number; }
class OfAttribute<T>(T value) : Attribute { public T Value => value; }
class ThrowingAttribute : Attribute { public ThrowingAttribute() => throw new FormatException("from the constructor"); }
[AttributeUsage(AttributeTargets.All, Inherited = false)] class LocalAttribute : Attribute;

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
class ValuesAttribute(params object[] values) : Attribute { public object[] Values => values; }

class RuleAttribute(Level level, Type type, int[] limits) : Attribute
{
    public double Weight;
    public object Extra { get; set; }
    public Level[] Levels { get; set; }
    public string Note { get; set; } = "unset";

    public override string ToString() => $"rule {level} {type} {limits.Sum()} {Weight} {Extra} {string.Join("+", Levels)} {Note ?? "null"}";
}

[Values(true, 'c', (sbyte)-1, (ushort)2, -3L, 4.5f, "text", null, Level.High, DayOfWeek.Friday, typeof(List<Level>), new[] { 1, 2 })]
[Values, Values(null), Values(typeof(Dictionary<,>), typeof(int[,]), new object[] { "nested", new string[] { null } })]
class Sample;

[Throwing] class Trap;

[Tag("base"), Once(1), Local,
    Rule(Level.High, typeof(Sample), [1, 2], Weight = 0.5, Extra = 7u, Levels = [Level.Low, Level.High], Note = null)]
class Base
{
    [Once(2)] public virtual event Action OurEvent { add { } remove { } }
    [Once(3)] public virtual int OurProperty => 0;
    [Once(4), Tag("base method")] public virtual void OurMethod([Tag("base parameter")] int value) { }
}

[Tag("derived"), Once(5)]
class Derived : Base
{
    [Tag("field")] public int OurField = 0;
    public override event Action OurEvent { add { } remove { } }
    [Tag("property")] public override int OurProperty => 1;
    [Tag("method")] public override void OurMethod([Tag("parameter")] int value) { }
}
