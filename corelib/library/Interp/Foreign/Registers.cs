namespace Interp.Foreign;

/// <summary>One call to or from C. The runtime has a struct with the same layout.</summary>
internal unsafe struct Registers
{
    internal const int Word = 8, IntegerCount = 6, FloatCount = 8;

    internal nint function;
    /// <summary>The integer registers, then the floating ones. Afterwards the first two of each hold the result.</summary>
    internal fixed long words[IntegerCount + FloatCount];
    internal long* stack;
    internal nint stackWords;
    internal int error;

    /// <summary>For a function that takes only integers and pointers.</summary>
    internal readonly nint Argument(int index) => (nint)(index < IntegerCount ? words[index] : stack[index - IntegerCount]);

    /// <summary>Calls a function that takes and gives only integers and pointers, with no need of reflection.</summary>
    internal static nint Call(nint function, nint first = 0, nint second = 0)
    {
        var registers = new Registers { function = function };
        (registers.words[0], registers.words[1]) = (first, second);
        Natives.CallForeign(&registers, expectsBrief: true);
        return (nint)registers.words[0];
    }
}

/// <summary>A link of the chain in which the runtime hands over a call's result, and then its arguments.</summary>
internal readonly ref struct Variable
{
    internal readonly ref byte value;
    private readonly ref byte next;

    internal ref Variable Next => ref Unsafe.As<byte, Variable>(ref next);
}
