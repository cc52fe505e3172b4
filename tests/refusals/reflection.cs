// Reflection reaches neither the base library's insides nor anything that skips the type system's checks.
using System.Reflection;
using System.Runtime.CompilerServices;

const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
Type runtimeType = typeof(int).GetType();
MethodInfo reinterpret = typeof(Unsafe).GetMethod("As", 1, [typeof(object)]).MakeGenericMethod(typeof(string));

Show("non-public members", () =>
    new[] { typeof(string), typeof(List<int>), typeof(Action), runtimeType }.Sum(t => t.GetMembers(Hidden).Length));
Show("internal type", () => Type.GetType("Interp.Natives"));
Show("an array's base", () => typeof(int[]).BaseType);
Show("blank type", () => RuntimeHelpers.GetUninitializedObject(runtimeType));
Show("new type", () => typeof(Activator).GetMethod("CreateInstance", []).MakeGenericMethod(runtimeType).Invoke(null, null));
Show("blank list", () => RuntimeHelpers.GetUninitializedObject(typeof(List<int>)));
Show("blank delegate", () => RuntimeHelpers.GetUninitializedObject(typeof(Keeper)));
Show("delegate from a number", () => Activator.CreateInstance(typeof(Action), null, (nint)8));
Show("constructor again", () => typeof(List<int>).GetConstructor([]).Invoke(new List<int>(), null));
Show("unchecked call", () => reinterpret.Invoke(null, [1]));
Show("unchecked delegate", () => reinterpret.CreateDelegate<Func<object, string>>());
Show("library's readonly", () => { typeof(string).GetField("Empty").SetValue(null, "x"); return string.Empty; });
Show("boxed span", () => typeof(Spans).GetMethod("Keep").Invoke(null, [null]));
Show("scoped promise", () => typeof(Spans).GetMethod("Keep").CreateDelegate<Dropper>());
Show("unscoped promise", () => typeof(Spans).GetMethod("Keep").CreateDelegate<Keeper>()(new int[2]).Length);
Show("read-only promise", () => typeof(Spans).GetMethod("Clear").CreateDelegate<Reader>());

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetBaseException().GetType().Name}: {e.GetBaseException().Message}"); }
}

delegate Span<int> Keeper(Span<int> items);
delegate Span<int> Dropper(scoped Span<int> items);
delegate void Reader(in int value);

static class Spans
{
    public static Span<int> Keep(Span<int> items) => items;
    public static void Clear(ref int value) => value = 0;
}
