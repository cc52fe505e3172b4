// The names of types and assemblies: reading them, writing them, and asking the program for what cannot be found.
using System.Reflection;

namespace Shop;

class Box<T> { public class Lid<U>; public class Label; public static int Count; public T Take<U>() => default; }
class Scale<T> where T : struct;

static class Program
{
    static void Main()
    {
        Assembly own = typeof(Program).Assembly;
        string name = own.GetName().Name;
        foreach (string text in new[]
        {
            "Shop.Box`1[System.Int32]", "Shop.Box`1[[System.Int32, mscorlib]][,][]*&", "Shop.Box`1+Lid`1[System.Int32,[Shop.Program]]",
            " Shop.Program", "Shop.Program ", "Shop.Program[ , ]", "Shop.Program [*]", "Shop.Program[*]", "Shop.Box`1[ System.Int32 ]", "shop.box`1+label",
            "Shop.Box`1[Absent]", "Shop.Box`1[System.Int32,System.Int32]", "Shop.Scale`1[System.String]", "Shop.Program[System.Int32]",
            "Shop.Program&&", "Shop.Program&[]", "Shop.Program[", "Shop.Program]", "Shop.Program+", "Shop.Program,", "Shop\\.Program", "", " ",
            "Shop.Program, Absent", "Shop.Program, Absent, Version=x", $"Shop.Program,{name.ToUpperInvariant()} ", "System.Void[]",
        })
        {
            Console.WriteLine($"'{text}'");
            Show(() => Type.GetType(text));
            Show(() => Type.GetType(text, true, true));
            Show(() => own.GetType(text, true));
        }
        Show(() => Type.GetType("Any+Label[], Where", _ => own, (_, _, _) => typeof(Box<>)));
        Show(() => Type.GetType("Shop.Program, Where", _ => null, null, true));
        Show(() => Type.GetType("Shop.Box`1[Some]", null, (_, asked, _) => asked == "Some" ? typeof(int) : Type.GetType(asked)));

        foreach (string text in new[]
        {
            "a", " a b , culture = NEUTRAL,version=1.2", "a, Version=1.2.3.4, PublicKeyToken=B77A5C561934E089, Custom=x", "'a,b', Retargetable=yes",
            "a\\=b\\,", "\" a\"", "a, Version=1", "a, Version=1.2.65535.4", "a, Version=1.70000", "a, Version=1.0, Version=1.0", "a,", "a, b", "a=b", " ",
            "a, PublicKeyToken=12", "a, PublicKeyToken=null, ProcessorArchitecture=MSIL", "a, PublicKey=00000000000000000400000000000000",
            "a, ContentType=WindowsRuntime", "a'b", "a, Version=1.2.3.4.5",
        })
        {
            Show(() => new AssemblyName(text) is var parsed ? $"{parsed} | {parsed.Name} | {parsed.Flags} {parsed.ProcessorArchitecture}" : null);
        }
        Show(() => AssemblyName.ReferenceMatchesDefinition(new("A, Version=1.0"), new("a, Version=2.0")));

        AppDomain domain = AppDomain.CurrentDomain;
        domain.TypeResolve += (_, asked) => Note("type", asked);
        domain.ResourceResolve += (_, asked) => Note("resource", asked);
        domain.AssemblyResolve += (_, asked) => Note("assembly", asked) ?? own;
        Show(() => Type.GetType("Shop.Absent"));
        Show(() => own.GetManifestResourceStream("absent.txt"));
        Show(() => Type.GetType("Shop.Program, Alias, Version=2.0"));

        MethodInfo take = typeof(Box<int>).GetMethod("Take");
        Show(() => MethodBase.GetMethodFromHandle(take.MethodHandle));
        Show(() => MethodBase.GetMethodFromHandle(typeof(Box<>).GetMethod("Take").MethodHandle, typeof(Box<int>).TypeHandle) == take);
        Show(() => MethodBase.GetMethodFromHandle(take.MethodHandle, typeof(Program).TypeHandle));
        Show(() => FieldInfo.GetFieldFromHandle(typeof(Box<int>).GetField("Count").FieldHandle, typeof(Box<int>).TypeHandle).DeclaringType);
        Show(() => Type.GetTypeFromHandle(RuntimeTypeHandle.FromIntPtr(typeof(Box<int>).TypeHandle.Value)));
        Show(() => own.ManifestModule.ResolveMethod(take.MetadataToken).DeclaringType);
        Show(() => own.ManifestModule.ResolveType(take.MetadataToken));
        Show(() => own.ManifestModule.ResolveType(0x02FFFFFF));
        Show(() => System.Runtime.CompilerServices.RuntimeHelpers.SizeOf(typeof((byte, long)).TypeHandle));
    }

    static Assembly Note(string kind, ResolveEventArgs asked)
    {
        Console.WriteLine($"asked for the {kind} {asked.Name} by {asked.RequestingAssembly?.GetName().Name}");
        return null;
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
