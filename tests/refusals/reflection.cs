// Reflection reaches neither the base library's insides nor anything that skips the type system's checks.
using System.Reflection;
using System.Runtime.CompilerServices;

const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
Type runtimeType = typeof(int).GetType();
MethodInfo reinterpret = typeof(Unsafe).GetMethod("As", 1, [typeof(object)]).MakeGenericMethod(typeof(string));

// Only what a subclass could use is shown.
Show("non-public members", () => string.Join(" ", new[] { typeof(string), typeof(List<int>), typeof(Action) }
    .SelectMany(type => type.GetMembers(Hidden)).Select(member => member.Name).Distinct().Order()));
Show("a type's insides", () => runtimeType.GetMembers(Hidden).Count(member => member is not MethodInfo { IsFamily: true }
    and not MethodInfo { IsFamilyOrAssembly: true }));
Show("forged handle", () => Type.GetTypeFromHandle(RuntimeTypeHandle.FromIntPtr(typeof(int).TypeHandle.Value + 8)));
Show("handle of another kind", () => RuntimeMethodHandle.FromIntPtr(typeof(int).TypeHandle.Value));
Show("lying type", () => Enum.ToObject(new FalseEnum(), 1));
Show("raw box", () => { byte first = 0; return RuntimeHelpers.Box(ref first, typeof(Guid).TypeHandle); });
Show("library method on null", () => typeof(List<int>).GetMethod("Clear").CreateDelegate<Action>(null).DynamicInvoke());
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
Show("cloned type", () => typeof(object).GetMethod("MemberwiseClone", Hidden).Invoke(typeof(void), null));

// .NET takes an int[] for an int[*], but here their layouts differ.
Type bounded = typeof(int).MakeArrayType(1);
Array slots = Array.CreateInstance(bounded, 1);
Show("vector copied", () => { Array.Copy(new[] { new[] { 1000, 7 } }, slots, 1); return "done"; });
Show("vector cast in a copy", () => { Array.Copy(new object[] { new[] { 1000, 7 } }, slots, 1); return "done"; });
Show("vector stored", () => { slots.SetValue(new[] { 1000, 7 }, 0); return "done"; });
Show("vector passed", () => typeof(Casts).GetMethod("Up").MakeGenericMethod(bounded, bounded).Invoke(null, [new[] { 1000, 7 }]));
Show("vector under a constraint", () => typeof(Casts).GetMethod("Up").MakeGenericMethod(typeof(int[]), bounded));

static void Show(string label, Func<object> compute)
{
    try { Console.WriteLine($"{label}: {compute() ?? "null"}"); }
    catch (Exception e) { Console.WriteLine($"{label}: {e.GetBaseException().GetType().Name}: {e.GetBaseException().Message}"); }
}

delegate Span<int> Keeper(Span<int> items);
delegate Span<int> Dropper(scoped Span<int> items);
delegate void Reader(in int value);

class FalseEnum() : TypeDelegator(typeof(string))
{
    public override bool IsEnum => true;
}

static class Casts
{
    public static TBase Up<T, TBase>(T value) where T : TBase => value;
}

static class Spans
{
    public static Span<int> Keep(Span<int> items) => items;
    public static void Clear(ref int value) => value = 0;
}
