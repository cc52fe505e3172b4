// Does what its first argument names. The file `running` tells the test that all before it has been printed.
switch (args.FirstOrDefault())
{
    case "chatter":
        for (int step = 0; step < 50_000; step++)
        {
            Console.WriteLine($"step {step}");
            if (step % 1000 == 0) Console.Error.WriteLine($"at {step}");
        }
        File.WriteAllText("result.txt", "finished");
        return 3;
    case "linger":
        Console.WriteLine("started");
        Directory.CreateDirectory("running");
        if (args[1] == "sleeping") System.Threading.Thread.Sleep(TimeSpan.FromHours(1));
        if (args[1] == "reading") Console.ReadLine();
        if (args[1] == "flooding") while (true) Console.WriteLine("more");
        while (!Directory.Exists("stop")) { }
        Console.Write("again");
        while (true) { }
    case "alternate":
        for (int i = 0; i < 3; i++)
        {
            Console.Write($"out {i}, ");
            Console.Error.Write($"error {i}, ");
            Console.WriteLine("out");
            Console.Error.WriteLine("error");
        }
        return 0;
    case "settings":
        foreach (string name in args[1..])
            Console.WriteLine($"{AppContext.GetData(name) ?? "unset"} {AppContext.TryGetSwitch(name, out bool isOn)} {isOn}");
        return 0;
    case "trace":
        try { throw new Exception(); }
        catch (Exception e) { Console.WriteLine(e.StackTrace); }
        return 0;
    case "variable":
        Console.WriteLine(Escape(Environment.GetEnvironmentVariable(args[1])));
        return 0;
    case "throw":
        throw new Talkative();
    case "write":
        File.WriteAllText(args[1], "the program's");
        return 0;
    case "compute":
        Console.WriteLine(Enumerable.Range(0, 200_000).Select(i => i.ToString()).ToList().Sum(text => text.Length));
        Console.WriteLine(Depth(20_000));
        return 0;
    case "recurse":
        return Depth(int.MaxValue);
    case "hoard":
        foreach (int size in args[1..].Select(int.Parse)) Console.WriteLine(Hoard(size) > 20 << 20 ? "full" : "full too soon");
        return 0;
    default:
        Console.WriteLine($"[{string.Join('|', args.Select(Escape))}]");
        return 0;
}

static string Escape(string text) => string.Concat(text.Select(c => c < 128 ? $"{c}" : $"\\u{(int)c:x4}"));
static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;

static long Hoard(int size)
{
    object[] chain = null;
    long bytes = 0;
    try
    {
        for (; ; bytes += size) chain = [chain, new byte[size]];
    }
    catch (OutOfMemoryException)
    {
        // Cut up, so that no stale reference keeps much of it alive.
        while (chain is not null) (chain[0], chain) = (null, (object[])chain[0]);
        return bytes;
    }
}

class Talkative : Exception
{
    public override string Message
    {
        get
        {
            Console.WriteLine("Message");
            return "message";
        }
    }

    public override string ToString()
    {
        Console.WriteLine("ToString");
        return "described";
    }
}
