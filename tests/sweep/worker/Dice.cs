namespace Sweep;

/// <summary>Random choices that depend on nothing but the seed: SplitMix64, started from the seed's FNV-1a hash.</summary>
public sealed class Dice
{
    ulong state = 0xcbf29ce484222325;

    public Dice(string seed)
    {
        foreach (char c in seed) state = (state ^ c) * 0x100000001b3;
    }

    public ulong Next()
    {
        ulong bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    public Dice Fork() => new("") { state = Next() };

    public int Below(int limit) => (int)(Next() % (ulong)limit);

    public int Between(int least, int most) => least + Below(most - least + 1);

    public bool OneIn(int count) => Below(count) == 0;

    public T Pick<T>(params T[] choices) => choices[Below(choices.Length)];
}
