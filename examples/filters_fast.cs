// filters_slow.cs after its fix: each filter has a loop of its own, in which its Apply is inlined.
var image = new byte[2000 * 1500];
for (int i = 0; i < image.Length; i++) image[i] = (byte)(i % 2000 * (i / 2000) >> 7);

IFilter[] filters = [new Brighten(12), new Contrast(140), new Invert(), new Posterize(3), new Clamp(16, 235), new Tint(90)];
for (int pass = 0; pass < 10; pass++) Darkroom.Develop(image, filters);
Console.WriteLine(image.Sum(level => (long)level));

static class Darkroom
{
    public static void Develop(byte[] image, IFilter[] filters)
    {
        foreach (IFilter filter in filters) filter.ApplyToAll(image);
    }
}

interface IFilter
{
    int Apply(int level);
    void ApplyToAll(byte[] image);
}

// Each instantiation of a generic class has its own code and its own profile.
abstract class Filter<TSelf> : IFilter where TSelf : Filter<TSelf>
{
    public abstract int Apply(int level);

    public void ApplyToAll(byte[] image)
    {
        for (int i = 0; i < image.Length; i++) image[i] = (byte)Apply(image[i]);
    }
}

class Brighten(int amount) : Filter<Brighten> { public override int Apply(int level) => Math.Min(level + amount, 255); }
class Contrast(int gain) : Filter<Contrast> { public override int Apply(int level) => 128 + ((level - 128) * gain >> 8); }
class Invert : Filter<Invert> { public override int Apply(int level) => 255 - level; }
class Posterize(int bits) : Filter<Posterize> { public override int Apply(int level) => level >> bits << bits; }
class Clamp(int low, int high) : Filter<Clamp> { public override int Apply(int level) => Math.Max(low, Math.Min(level, high)); }
class Tint(int grey) : Filter<Tint> { public override int Apply(int level) => (3 * level + grey) >> 2; }
