// Small types that code generators, build tools and diagnostics use.
#define CONTRACTS_FULL
using System.CodeDom.Compiler;
using System.Diagnostics;
using System.Diagnostics.Contracts;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Versioning;
using System.Security.Principal;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    sealed class Nobody : IPrincipal
    {
        public IIdentity Identity => null;
        public bool IsInRole(string role) => false;
    }

    static void Main()
    {
        var text = new StringWriter();
        var writer = new IndentedTextWriter(text, "->") { Indent = 1 };
        writer.Write("first ");
        writer.WriteLine(1.5);
        writer.Indent++;
        writer.WriteLine();
        writer.WriteLine("{0} {1} {2}", 1, 2, 3);
        writer.WriteLine(7m);
        writer.WriteLine("span".AsSpan());
        writer.WriteLineNoTabs("no tabs");
        writer.Write("two\nlines");
        writer.WriteLineAsync('!').Wait();
        writer.WriteAsync("async").Wait();
        writer.Indent = -4;
        Console.WriteLine($"{text}|{writer.Indent}");

        string[] names =
            [".NETCoreApp,Version=v10.0", " A , profile = P , VERSION = 1.2.3", "A", "A,Version=1", "A,Profile=P", ",Version=1.0", "A,B=1"];
        foreach (string name in names) Show(() => new FrameworkName(name));
        Show(() => new FrameworkName(" A ", new Version(1, 0), " ") == new FrameworkName("A,Version=V1.0"));

        double positiveNaN = BitConverter.Int64BitsToDouble(0x7FF8000000000000);
        double greaterNaN = BitConverter.Int64BitsToDouble(0x7FF8000000000001);
        double[] numbers = [greaterNaN, 0.0, positiveNaN, -0.0, double.NaN, -greaterNaN, 1, double.NegativeInfinity];
        Array.Sort(numbers, new TotalOrderIeee754Comparer<double>());
        Console.WriteLine(string.Join(" ", numbers.Select(number => $"{BitConverter.DoubleToInt64Bits(number):X}")));

        var lazy = new Lazy<int, string>(() => 42, "metadata");
        Console.WriteLine($"{lazy.Metadata} {lazy.IsValueCreated} {lazy.Value}");
        Console.WriteLine($"{"abc".AsSpan().IsNormalized()} {"abc".AsSpan().TryNormalize(new char[2], out int written)} {written}");

        Console.WriteLine(Thread.CurrentPrincipal is null);
        Thread.CurrentPrincipal = new Nobody();
        Console.WriteLine(Task.Run(() => Thread.CurrentPrincipal).Result);

        var method = DiagnosticMethodInfo.Create(new List<int>().Clear);
        Console.WriteLine($"{method.DeclaringTypeName} {method.Name} {new StackFrame().HasMethod()} {new StackFrame(1000).HasMethod()}");

        Contract.ContractFailed += (_, failure) =>
        {
            Console.WriteLine($"{failure.FailureKind}: {failure.Message}");
            if (failure.FailureKind == ContractFailureKind.Assume) failure.SetUnwind();
            else failure.SetHandled();
        };
        Contract.Assert(true);
        Contract.Assert(false, "said");
        Show(() => { Contract.Assume(false); return 0; });
        foreach (var kind in Enum.GetValues<ContractFailureKind>())
            Show(() => ContractHelper.RaiseContractFailedEvent(kind, null, "x > 0", null));
        Show(() => $"{Contract.ForAll(0, 3, i => i < 3)} {Contract.Exists([1, 2], i => i > 2)}");

        // .NET's own collections and Trace reach these, which programs cannot be compiled against.
        Type standIn = typeof(object).Assembly.GetType("System.Collections.Generic.NonRandomizedStringEqualityComparer");
        object[] comparers = [EqualityComparer<string>.Default, StringComparer.OrdinalIgnoreCase, StringComparer.InvariantCulture];
        foreach (object comparer in comparers)
        {
            var found = (IEqualityComparer<string>)standIn.GetMethod("GetStringComparer").Invoke(null, [comparer]);
            object original = found is null ? null : standIn.GetMethod("GetUnderlyingEqualityComparer").Invoke(found, null);
            bool takesSpans = found is IAlternateEqualityComparer<ReadOnlySpan<char>, string>;
            bool hashesAlike = found?.GetHashCode("a") == found?.GetHashCode("A");
            Console.WriteLine($"{found?.Equals("a", "A")} {hashesAlike} {original == comparer} {takesSpans}");
        }
    }

    static void Show(Func<object> action)
    {
        try { Console.WriteLine(action()); }
        catch (Exception e) { Console.WriteLine($"{e.GetType().Name} {e.HResult:X} {e.Message}"); }
    }
}
