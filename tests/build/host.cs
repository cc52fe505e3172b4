// Does one thing that its first argument names, with a name that trimming cannot see.
using System.Reflection;

public static class Host
{
    public static string Version() => "1.0";
    public static string Secret() => "secret";

    static void Main(string[] args)
    {
        Console.WriteLine(args switch
        {
            ["plugin", var name] => Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "extra.dll")).GetType("Extra")
                .GetMethod(name).Invoke(null, null),
            ["class", var name] => Type.GetType(name)?.Name ?? "none",
            ["method", var name] => typeof(Host).GetMethod(name)?.Invoke(null, null) ?? "none",
            _ => $"{Version()} {Greet(null)} {new Clerk().Desk} [{string.Join("|", args)}]",
        });
    }

    public static string Greet(Animal animal) => animal is Dog { Age: > 0 } ? "old dog" : animal?.Speak();
}

public static class Table { public static readonly int Size = Math.Max(3, 4); }
public class Clerk { public int Desk = Table.Size; public virtual object Clone() => "clerk"; }
public class Animal { public virtual string Speak() => "..."; }
public class Dog : Animal { public int Age; public override string Speak() => "woof"; }
public class MarkAttribute : Attribute { }

namespace Tools
{
    public class Box<T> { public static string Open() => "opened"; }
}
