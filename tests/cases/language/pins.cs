// A `fixed` statement holds its array in place, although only an exception ends it and only the heap has the pointer.
unsafe class Holder
{
    public int* Pointer;
}

static unsafe class Program
{
    const int Turns = 6;
    static readonly Holder holder = new();
    static object garbage;
    static int[] array;
    static readonly bool forever = Environment.ProcessorCount > 0;
    static int count, quotient;

    // Each call is long enough to be a lap, and a few of them fill the nursery.
    static void Bump()
    {
        for (int i = 0; i < 150; i++) garbage = new byte[4000];
        holder.Pointer[0]++;
        count++;
    }

    static void BumpOrThrow()
    {
        Bump();
        if (count == Turns) throw new InvalidOperationException();
    }

    static void BumpForever()
    {
        while (true) BumpOrThrow();
    }

    static void BumpAll()
    {
        while (count < Turns) Bump();
    }

    static void BumpAllAndThrow()
    {
        Bump();
        Bump();
        Bump();
        Bump();
        Bump();
        Bump();
        throw new InvalidOperationException();
    }

    static void ThrowingCall()
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            BumpAllAndThrow();
        }
    }

    static void EndlessLoop()
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            while (true) BumpOrThrow();
        }
    }

    static void EndlessCall()
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            BumpForever();
        }
    }

    static void LoopThroughHandler()
    {
        fixed (int* pointer = &(array = new int[10])[0])
        {
            holder.Pointer = pointer;
            while (true)
            {
                try { throw new FormatException(); }
                catch (FormatException) when (count >= 0) { BumpOrThrow(); }
            }
        }
    }

    static void Rethrow()
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            try { throw new InvalidOperationException(); }
            catch { BumpAll(); throw; }
        }
    }

    static void Finally()
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            try { throw new InvalidOperationException(); }
            finally { BumpAll(); }
        }
    }

    // Compiled code folds the loop's only exit away, and makes no call.
    static void FoldedExit(int turns)
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            while (forever)
            {
                garbage = new byte[4000];
                holder.Pointer[0]++;
                quotient = 1 / (turns - ++count);
            }
        }
    }

    // Lowering removes this loop's only exit.
    static void TidiedExit<T>(int turns)
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            while (typeof(T) == typeof(int))
            {
                garbage = new byte[4000];
                holder.Pointer[0]++;
                quotient = 1 / (turns - ++count);
            }
        }
    }

    static void Throw(int turns)
    {
        fixed (int* pointer = array = new int[10])
        {
            holder.Pointer = pointer;
            if (turns % 2 == 0) throw new DivideByZeroException();
            throw null;
        }
    }

    // A filter runs before the frames above it have ended.
    static bool Collects()
    {
        GC.Collect();
        holder.Pointer[1]++;
        return true;
    }

    static void Main()
    {
        foreach (var pin in new Action<int>[] { FoldedExit, TidiedExit<int>, Throw })
        {
            for (int round = 0; round < 43; round++)
            {
                count = 0;
                try { pin(round < 40 ? 2 : 860 + round); }
                catch (Exception) when (round >= 40 && Collects()) { Console.Write($"{array[0]},{array[1]};"); }
                catch (DivideByZeroException) { }
            }
            Console.WriteLine();
        }

        foreach (var pin in new Action[] { ThrowingCall, EndlessLoop, EndlessCall, LoopThroughHandler, Rethrow, Finally })
        {
            for (int round = 0; round < 3; round++)
            {
                count = 0;
                try { pin(); }
                catch (InvalidOperationException) { Console.Write($"{array[0]};"); }
            }
            Console.WriteLine();
        }
    }
}
