// What System.Type says about types, and finding and building types and assemblies.
using System.Reflection;
using Shop;

Type t = typeof(Box<>).GetGenericArguments()[0], u = typeof(Box<>).GetMethod("Map").GetGenericArguments()[0];
Type[] types =
[
    typeof(int), typeof(void), typeof(string), typeof(object), typeof(Enum), typeof(int?), typeof(Kind), typeof(IItem), typeof(Item),
    typeof(Book), typeof(Book[]), typeof(int[,]), typeof(Book[][,]), typeof(Box<>), typeof(Box<Book>), typeof(Box<>.Lid<>),
    typeof(Box<Book>.Lid<int>), typeof(Action<int>), typeof(int).MakeByRefType(), typeof(int).MakePointerType(), typeof(Span<int>),
    t, u, t.MakeArrayType(), typeof(Crate<>).BaseType, typeof(Program), typeof(int).MakeArrayType(1),
];
string[] flags =
[
    "IsValueType", "IsEnum", "IsPrimitive", "IsInterface", "IsClass", "IsArray", "IsSZArray", "IsByRef", "IsPointer", "IsByRefLike",
    "HasElementType", "IsAbstract", "IsSealed", "IsNested", "IsPublic", "IsNotPublic", "IsNestedPublic", "IsVisible", "IsGenericType",
    "IsGenericTypeDefinition", "IsConstructedGenericType", "ContainsGenericParameters", "IsGenericParameter", "IsGenericMethodParameter",
];
foreach (Type type in types)
{
    Show(type.ToString(), () => $"{type.Name} | {type.Namespace} | {type.FullName} | {type.BaseType} | {type.DeclaringType}");
    Show("  ", () => $"{type.GetElementType()} {Text(type.GetGenericArguments())} {Type.GetTypeCode(type)} {type.MemberType}");
    Show("  ", () => string.Join(" ", flags.Where(flag => (bool)typeof(Type).GetProperty(flag).GetValue(type))));
}
Show("folded", () => (Traits<int>(), Traits<Kind>(), Traits<string>(), Traits<int?>(), Traits<nint>(), Traits<decimal>()));
Show("codes", () => Array.ConvertAll([typeof(bool), typeof(char), typeof(ulong), typeof(double), typeof(decimal), null], Type.GetTypeCode));
Show("interfaces", () => (Text(typeof(Book).GetInterfaces()), Text(typeof(Crate<>).GetInterfaces()), Text(t.GetInterfaces())));
Show("array interfaces", () => typeof(int[]).GetInterfaces().Where(i => i.IsGenericType).Select(i => i.Name).Order().ToArray());
Show("interface", () =>
    (typeof(List<int>).GetInterface("IList`1"), typeof(Book).GetInterface("shop.iitem", true), typeof(Book).GetInterface("X")));
Show("constraints", () =>
    (Text(t.GetGenericParameterConstraints()), t.GenericParameterAttributes, u.DeclaringMethod, u.GenericParameterPosition));
Show("own instantiation", () =>
    (typeof(Box<>).MakeGenericType(t) == typeof(Box<>), typeof(Box<>).GetField("Next").FieldType == typeof(Box<>)));
foreach ((Type to, Type from) in ((Type, Type)[])[(typeof(IItem), typeof(Book)), (typeof(Book), typeof(Item)), (typeof(int?), typeof(int)),
    (typeof(object), typeof(IItem)), (typeof(Item[]), typeof(Book[])), (typeof(IEnumerable<Item>), typeof(List<Book>)),
    (typeof(long), typeof(int)), (typeof(Enum), typeof(Kind)), (typeof(IItem), t), (typeof(Box<>), typeof(Box<Book>)),
        (typeof(Array), typeof(int[]))])
{
    Show($"{to} from {from}", () => (to.IsAssignableFrom(from), from.IsSubclassOf(to)));
}
Show("nullable", () =>
    (Nullable.GetUnderlyingType(typeof(Kind?)), Nullable.GetUnderlyingType(typeof(int)), typeof(int?).IsInstanceOfType(1)));
Show("make", () => (typeof(Box<>).MakeGenericType(typeof(Book)) == typeof(Box<Book>), typeof(int).MakeArrayType(2) == typeof(int[,])));
Show("definition", () => typeof(int).GetGenericTypeDefinition());
Show("not generic", () => typeof(Book).MakeGenericType(typeof(int)));
Show("arity", () => typeof(Box<>).MakeGenericType(typeof(Book), typeof(Book)));
foreach (Type argument in (Type[])[typeof(Item), typeof(string), typeof(int), typeof(int?), typeof(void), typeof(Span<int>),
    typeof(int).MakeByRefType(), null])
{
    foreach (Type generic in (Type[])[typeof(Box<>), typeof(Nullable<>), typeof(Ordered<>), typeof(List<>)])
        Fails($"{generic.Name} of {argument}", () => generic.MakeGenericType(argument));
}
Fails("span array", () => typeof(Span<int>).MakeArrayType());
Fails("byref array", () => typeof(int).MakeByRefType().MakeArrayType());
foreach (string name in (string[])["System.Int32", "Shop.Book", "shop.book", "Shop.Book[][,]", "Shop.Box`1[Shop.Book]", "Shop.Box`1+Lid`1",
    "System.Int32&",
    "System.Collections.Generic.Dictionary`2[[System.String, mscorlib],[Shop.Kind]]", typeof(List<Book[]>).AssemblyQualifiedName, "Nope",
        "A, nowhere", "", "Shop.Book["])
{
    Show($"GetType '{name}'", () => (Type.GetType(name), Type.GetType(name, false, true)));
}
Fails("GetType throws", () => Type.GetType("Nope", true));
Show("nested", () => (Text(typeof(Box<Book>).GetNestedTypes()), Text(typeof(Book).GetNestedTypes(BindingFlags.NonPublic))));
Show("TypeInfo", () =>
    (Text(typeof(Box<>).GetTypeInfo().GenericTypeParameters), Text(typeof(Book).GetTypeInfo().DeclaredProperties.ToArray())));
Show("handle", () => (Type.GetTypeFromHandle(typeof(Book).TypeHandle), typeof(Book).TypeHandle.Equals(Type.GetTypeHandle(new Book()))));

Assembly own = Assembly.GetExecutingAssembly();
Show("assembly", () =>
    (own.FullName, own == Assembly.GetEntryAssembly(), own == typeof(Book[]).Assembly, own.EntryPoint.Name, own.GetName().Version));
Show("location", () => (File.Exists(own.Location), typeof(Book).Module.Name, AppDomain.CurrentDomain.GetAssemblies().Contains(own)));
Show("library", () => (typeof(int).Assembly.GetName().Name, typeof(int).Assembly.GetType("System.String")));
Show("exported", () => own.GetExportedTypes().Where(type => type.Namespace == "Shop").ToArray());
Show("types", () => (own.GetType("Shop.Book[]"), own.GetType("System.Int32"), own.GetType("SHOP.KIND", false, true),
    own.CreateInstance("Shop.Book")));
Show("by name", () =>
    (Assembly.Load(own.GetName()) == own, Assembly.LoadFrom(own.Location) == own, new AssemblyName("a, Version=1.2.3.4")));
Assembly copy = Assembly.Load(File.ReadAllBytes(own.Location));
Show("bytes", () => (copy == own, copy.Location, copy.GetType("Shop.Book") == typeof(Book), copy.CreateInstance("Shop.Book")));
Fails("missing file", () => Assembly.LoadFrom("nowhere.dll"));
Fails("missing name", () => Assembly.Load("nowhere"));
Fails("bad image", () => Assembly.Load([1, 2, 3]));

static string Traits<T>() => $"{typeof(T).IsValueType}/{typeof(T).IsEnum}/{typeof(T).IsPrimitive}";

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

namespace Shop
{
    public enum Kind : short { Paper }
    public interface IItem;
    public interface IReadable : IItem;
    public abstract class Item : IItem;
    public class Ordered<T> where T : IComparable<T>;
    public class Crate<V> : Box<V>, IEquatable<V[]> where V : class, IItem, new() { public bool Equals(V[] other) => false; }

    public sealed class Book : Item, IReadable
    {
        public int Pages { get; set; }
        private struct Page;
    }

    public class Box<T> where T : class, IItem, new()
    {
        public Box<T> Next;
        public U Map<U>(Func<T, U> map) => map(new T());
        public class Lid<W>;
    }
}
