// Which of a value's several names is shown, in small enums and in large ones, sorted or not.
enum Three { B = 1, AlsoB = 1, A = 0 }
enum Small { C = 2, A = 0, AlsoA = 0, B = 1, AlsoC = 2, AlsoB = 1 }
[Flags] enum Medium { A = 9, B = 1, C = 8, D = 2, E = 2, F = 7, G = 1, H = 4, I = 4, J = 16, K = 8, L = 3, M = 16, N = 32, O = 0, P = 0, Q = 32, R = 64, S = 1 }

enum Large
{
    A0, B0 = 0, A1, B1 = 1, C1 = 1, A2, A3, B3 = 3, A4, A5, B5 = 5, C5 = 5, D5 = 5, A6, A7, A8, B8 = 8, A9, A10, B10 = 10, A11, A12,
    B12 = 12, A13, A14, A15, B15 = 15, C15 = 15, A16, A17, A18, B18 = 18, A19, A20, B20 = 20, A21,
}

static class Program
{
    static void Print<T>() where T : struct, Enum
    {
        Console.WriteLine(string.Join(" ", Enum.GetNames<T>()));
        Console.WriteLine(string.Join(" | ", Enumerable.Range(0, 23).Select(number => Enum.ToObject(typeof(T), number))));
    }

    static void Main()
    {
        Print<Three>();
        Print<Small>();
        Print<Medium>();
        Print<Large>();
    }
}
