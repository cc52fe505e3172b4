// The least that a call can do, in each direction, for benches/embedding.
using System.Runtime.InteropServices;

public static class Calls
{
    [DllImport("host")]
    static extern long HostAdd(long a, long b);

    public static long Add(long a, long b) => a + b;

    public static long CallHost(long count)
    {
        long sum = 0;
        for (long i = 0; i < count; i++) sum = HostAdd(sum, 1);
        return sum;
    }
}
