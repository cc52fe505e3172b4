// Ends in the way that its argument names.
static int Recurse(int depth) => Recurse(depth + 1) + 1;

var hoard = new List<byte[]>();
switch (args[0])
{
    case "exit": Environment.Exit(4); break;
    case "throw": throw new InvalidOperationException();
    case "overflow": return Recurse(0);
    case "fail": Environment.FailFast("given up"); break;
    case "hoard": while (true) hoard.Add(new byte[1 << 20]);
    case "spin": while (true) { }
}
return 3;
