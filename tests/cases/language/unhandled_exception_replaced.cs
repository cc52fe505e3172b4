// A finally block replaces an unhandled exception with one that is caught, and the program goes on.
AppDomain.CurrentDomain.UnhandledException += (_, _) =>
{
    Console.WriteLine("unhandled");
    throw new NotSupportedException("ignored");
};
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("leaving");

try
{
    try { throw new InvalidOperationException(); }
    finally { Console.WriteLine(Shop.Till.Float); }
}
catch (TypeInitializationException failure) { Console.WriteLine($"caught, for {failure.TypeName}"); }
try { Console.WriteLine(Mall.Shop.Safe<int>.Code); }
catch (TypeInitializationException failure) { Console.WriteLine(failure.TypeName); }
try { Console.WriteLine(Mall.Shop.Rent); }
catch (TypeInitializationException failure) { Console.WriteLine(failure.TypeName); }
return 3;

static class Shop
{
    public static class Till { public static readonly int Float = int.Parse("none"); }
}

namespace Mall
{
    static class Shop
    {
        public static readonly int Rent = int.Parse("high");

        public static class Safe<T> { public static readonly int Code = int.Parse("secret"); }
    }
}
