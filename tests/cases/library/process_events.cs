// The events of AppDomain, and what the process says of itself.
using System.Reflection;
using System.Threading;

AppDomain domain = Thread.GetDomain();
Assembly own = Assembly.GetExecutingAssembly();
domain.AssemblyResolve += (_, asked) =>
{
    string name = new AssemblyName(asked.Name).Name;
    Console.WriteLine($"asked for {name}");
    return name == "Alias" ? own : null;
};
Console.WriteLine(Assembly.Load("Alias") == own);
try { Assembly.Load("Absent"); }
catch (FileNotFoundException) { Console.WriteLine("not found"); }

Console.WriteLine($"{ThreadPool.SetMinThreads(4, 1)} {ThreadPool.SetMaxThreads(3, 10)} {ThreadPool.SetMaxThreads(200, 10)}");
ThreadPool.GetMaxThreads(out int workers, out int ports);
Console.WriteLine($"{workers} {ports} {ThreadPool.SetMinThreads(201, 1)}");

domain.ProcessExit += (_, _) => Console.WriteLine($"leaving with {Environment.ExitCode}");
domain.ProcessExit += (_, _) => Environment.ExitCode += 2;
domain.UnhandledException += (_, unhandled) =>
{
    Console.WriteLine($"unhandled: {((Exception)unhandled.ExceptionObject).Message}");
    Environment.Exit(5);
};
throw new InvalidOperationException("the end");
