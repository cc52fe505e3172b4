// Types may nest deeply, and may double at each level.
class Box<T> { public T Value; }

static class Program
{
    static int Double<T>(int levels) => levels == 0 ? new List<T> { default }.Count : Double<Dictionary<T, T>>(levels - 1) + 1;
    static int NameLength<T>(int levels) => levels == 0 ? typeof(T).ToString().Length : NameLength<Dictionary<T, T>>(levels - 1);
    static object Nest<T>(T value, int levels) => levels == 0 ? value : Nest(new Box<T> { Value = value }, levels - 1);

    static void Main()
    {
        Console.WriteLine(Double<int>(16));
        Console.WriteLine(NameLength<string>(10));
        object nested = Nest("core", 400);
        Console.WriteLine($"{nested.GetType().ToString().Length} {nested is Box<string>}");
    }
}
