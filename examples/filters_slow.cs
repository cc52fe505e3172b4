// Develops a grey photograph through six filters. docs/investigating.md finds out why it is slow.
var image = new byte[2000 * 1500];
for (int i = 0; i < image.Length; i++) image[i] = (byte)(i % 2000 * (i / 2000) >> 7);

IFilter[] filters = [new Brighten(12), new Contrast(140), new Invert(), new Posterize(3), new Clamp(16, 235), new Tint(90)];
for (int pass = 0; pass < 10; pass++) Darkroom.Develop(image, filters);
Console.WriteLine(image.Sum(level => (long)level));

static class Darkroom
{
    public static void Develop(byte[] image, IFilter[] filters)
    {
        for (int i = 0; i < image.Length; i++)
            foreach (IFilter filter in filters)
                image[i] = (byte)filter.Apply(image[i]);
    }
}

interface IFilter
{
    int Apply(int level);
}

class Brighten(int amount) : IFilter { public int Apply(int level) => Math.Min(level + amount, 255); }
class Contrast(int gain) : IFilter { public int Apply(int level) => 128 + ((level - 128) * gain >> 8); }
class Invert : IFilter { public int Apply(int level) => 255 - level; }
class Posterize(int bits) : IFilter { public int Apply(int level) => level >> bits << bits; }
class Clamp(int low, int high) : IFilter { public int Apply(int level) => Math.Max(low, Math.Min(level, high)); }
class Tint(int grey) : IFilter { public int Apply(int level) => (3 * level + grey) >> 2; }
