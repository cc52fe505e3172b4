// What reflection finds by a literal name is there after trimming, under any binding flags. Nothing else refers to these members.
using System.Reflection;
using static System.Reflection.BindingFlags;

namespace Shop;

interface IPriced { const int Cheapest = 1; static int Sold = 2; }

class Item : IPriced
{
    protected static string motto = "flattened field";
    protected static string Slogan => "flattened property";
    protected static string Shout() => "flattened method";
    protected virtual string Wrap() => "base wrap";
    public static void NeverAskedFor() { }
}

class Book : Item, IComparable<KeyValuePair<int, int>>
{
    static int shelf = 4;
    Book() { }
    Book(int pages) { }

    event Action Opened { add { } remove { } }
    string Title => "a title";
    public string this[int page] => $"page {page}";

    string Read() => "read";
    public string PreOrder() => "ordered";
    public static string PreView => "viewed";
    public static string Lend() => "lent";
    public string Sell(int count) => $"sold {count}";
    protected override string Wrap() => "book wrap";
    int IComparable<KeyValuePair<int, int>>.CompareTo(KeyValuePair<int, int> other) => 7;
    public void AlsoNeverAskedFor() { }

    class Page { public class Line; public class Margin; }
    public class Unused;
}

class Magazine;
class Crate<T>;
class Poster;
class Leaflet;

static class Program
{
    const BindingFlags Any = Public | NonPublic | Instance | Static | IgnoreCase | FlattenHierarchy;

    static void Main()
    {
        Type type = Type.GetType("shop.book", true, true);
        object book = type.InvokeMember(null, CreateInstance | NonPublic | Instance, null, null, [3]);
        Console.WriteLine(type.GetMethod("READ", Any).Invoke(book, null));
        Console.WriteLine(type.GetMethod("wrap", Any).Invoke(book, null));
        Console.WriteLine(type.GetMethod("shout", Any).Invoke(null, null));
        Console.WriteLine(type.GetProperty("title", Any).GetValue(book));
        Console.WriteLine(type.GetProperty("SLOGAN", Any).GetValue(null));
        Console.WriteLine($"{type.GetField("Motto", Any).GetValue(null)} {type.GetField("SHELF", Any).GetValue(null)}");
        Console.WriteLine($"{type.GetField("cheapest", Any).GetValue(null)} {type.GetField("sold", Any).GetValue(null)}");
        Console.WriteLine(type.GetEvent("opened", Any));
        Console.WriteLine(type.GetNestedType("page", Any).GetNestedType("Line"));
        Console.WriteLine(string.Join(", ", type.GetMember("Pre*").Select(member => member.Name)));
        Console.WriteLine(type.GetMember("len*", MemberTypes.Method, Any).Single());
        Console.WriteLine(type.GetMember("no such*", Any).Length + " " + (type.GetMethod("no such", Any) is null));
        Console.WriteLine(type.InvokeMember("sell", Any | InvokeMethod, null, book, [2]));
        Console.WriteLine(type.InvokeMember("", Any | GetProperty, null, book, [5]));
        Console.WriteLine(Delegate.CreateDelegate(typeof(Func<string>), type, "LEND", ignoreCase: true).DynamicInvoke());
        Console.WriteLine(type.GetMethod("System.IComparable<System.Collections.Generic.KeyValuePair<System.Int32,System.Int32>>.CompareTo", Any));
        Console.WriteLine(Type.GetType("shop.crate`1[[SHOP.MAGAZINE]][]", true, true));
        Console.WriteLine(Type.GetType("shop.book+page+margin", true, true));
        Console.WriteLine(type.Assembly.CreateInstance("shop.poster", ignoreCase: true));
        Console.WriteLine(Activator.CreateInstance(type.Assembly.FullName, "Shop.Leaflet").Unwrap());
        Console.WriteLine(Type.GetType("shop.nothing", false, true) is null);
    }
}
