// Prices road trips. The first argument says what else happens, and a training run passes none.
using System.Reflection;
using System.Runtime.CompilerServices;

public abstract class Vehicle
{
    public abstract int Toll(int distance);
}

public class Car : Vehicle
{
    public override int Toll(int distance) => distance * 3 + 1;
}

static class Rates
{
    public static readonly int Modulus;

    static Rates()
    {
        Console.WriteLine("rates are set");
        Modulus = int.Parse("101");
    }
}

static class Program
{
    static readonly int[] Surcharges = { 2, 7, 1, 8 };

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Trip(Vehicle vehicle, int distance) => vehicle.Toll(distance) + distance % 5;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Rounded(int toll) => toll % Rates.Modulus;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Season(Vehicle vehicle, long trips, Action halfway)
    {
        var totals = new Dictionary<int, long>();
        for (long trip = 0; trip < trips; trip++)
        {
            int distance = (int)(trip % 90);
            totals[distance % 4] = totals.GetValueOrDefault(distance % 4) + Rounded(Trip(vehicle, distance)) + Surcharges[distance % 4];
            if (trip == trips / 2) halfway();
        }
        return totals.Sum(total => total.Value * (total.Key + 1));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Idle(long turns)
    {
        long state = 1;
        for (long turn = 0; turn < turns; turn++) state = state * 31 + turn;
        return state;
    }

    static int Descend(int depth) => Descend(depth + 1) + 1;

    static Vehicle Truck() => (Vehicle)Activator.CreateInstance(Assembly.LoadFrom("trucks.dll").GetType("Truck"));

    static int Main(string[] args)
    {
        string story = args.Length > 0 ? args[0] : "";
        Console.WriteLine("start");
        Vehicle truck = story == "truck first" ? Truck() : null;
        long trips = story == "long" ? 400_000 : story == "short" ? 3 : 3000;
        Console.WriteLine(Season(new Car(), trips, () => truck ??= story == "truck halfway" ? Truck() : null));
        if (truck != null) Console.WriteLine(Season(truck, trips, () => { }));
        Console.WriteLine(Idle(story == "endless" ? long.MaxValue : trips));
        if (story == "exit") Environment.Exit(7);
        if (story == "throw") throw new InvalidOperationException("closed");
        return story == "overflow" ? Descend(0) : 0;
    }
}
