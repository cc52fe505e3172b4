// Weak references that have been dropped take no memory, and those that are kept, or cloned, keep their targets.
string target = new('x', 3);
WeakReference clone = new Cloneable(target).Clone();
var recent = new WeakReference[100];
long before = ResidentKilobytes();
for (int i = 0; i < 5_000_000; i++) recent[i % recent.Length] = new WeakReference(recent);
Console.WriteLine(ResidentKilobytes() - before < 40_000 ? "bounded" : "leaked");
Console.WriteLine($"{recent.All(weak => weak.Target == recent)} {clone.Target == (object)target}");

static long ResidentKilobytes() => long.Parse(File.ReadLines("/proc/self/status").First(line => line.StartsWith("RssAnon:"))[8..^2]);

class Cloneable(object target) : WeakReference(target)
{
    public WeakReference Clone() => (WeakReference)MemberwiseClone();
}
