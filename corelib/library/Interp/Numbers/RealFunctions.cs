namespace Interp;

/// <summary>The functions of <c>double</c> and <c>float</c> that <c>Math</c> lacks.</summary>
internal static class RealFunctions
{
    // Reducing the argument before multiplying by pi makes the results exact at multiples of one half.
    internal static double SinPi(double x)
    {
        double nearest = Math.Round(x), rest = x - nearest;
        if (rest == 0) return Math.CopySign(0, x);
        double sine = Math.Abs(rest) <= 0.25 ? Math.Sin(rest * Math.PI) : Math.CopySign(Math.Cos((0.5 - Math.Abs(rest)) * Math.PI), rest);
        return nearest % 2 == 0 ? sine : -sine;
    }

    internal static double CosPi(double x)
    {
        double nearest = Math.Round(x), rest = Math.Abs(x - nearest);
        if (rest == 0.5) return 0;
        double cosine = rest <= 0.25 ? Math.Cos(rest * Math.PI) : Math.Sin((0.5 - rest) * Math.PI);
        return nearest % 2 == 0 ? cosine : -cosine;
    }

    internal static double Hypot(double x, double y)
    {
        if (double.IsInfinity(x) || double.IsInfinity(y)) return double.PositiveInfinity;
        double larger = Math.Max(Math.Abs(x), Math.Abs(y));
        if (!(larger > 0)) return larger;

        // Scaling by a power of two is exact, and keeps the squares from overflowing or vanishing.
        int exponent = Math.ILogB(larger);
        (x, y) = (Math.ScaleB(x, -exponent), Math.ScaleB(y, -exponent));

        // The sum of the squares is kept with its rounding errors until the end, so that it is rounded once.
        (double big, double small) = Math.Abs(x) >= Math.Abs(y) ? (x, y) : (y, x);
        double bigSquare = big * big, smallSquare = small * small, sum = bigSquare + smallSquare;
        double lost = bigSquare - sum + smallSquare
            + Math.FusedMultiplyAdd(big, big, -bigSquare) + Math.FusedMultiplyAdd(small, small, -smallSquare);
        return Math.ScaleB(Math.Sqrt(sum + lost), exponent);
    }

    internal static double Root(double x, int n) => n switch
    {
        0 => double.NaN,
        2 => x == 0 ? 0 : Math.Sqrt(x),
        3 => Math.Cbrt(x),
        _ when n % 2 != 0 => Math.CopySign(Math.Pow(Math.Abs(x), 1.0 / n), x),
        _ => x < 0 ? double.NaN : Math.Pow(Math.Abs(x), 1.0 / n),
    };
}
