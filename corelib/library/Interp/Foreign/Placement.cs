namespace Interp.Foreign;

/// <summary>What the System V convention makes of the one or two words of a small value.</summary>
internal struct WordClasses
{
    /// <summary>A larger value is passed in memory.</summary>
    internal const int MaxSize = 2 * Registers.Word;

    // A bit for each word.
    private int withInteger, withFloat;

    internal bool IsMisaligned { get; private set; }

    internal readonly bool IsFloat(int word) => ((withFloat & ~withInteger) >> word & 1) != 0;

    internal void Add(int offset, int size, int alignment, bool isFloat)
    {
        int words = 1 << offset / Registers.Word | 1 << (offset + size - 1) / Registers.Word;
        if (isFloat) withFloat |= words;
        else withInteger |= words;
        IsMisaligned |= offset % alignment != 0;
    }
}

/// <summary>Where one value goes: in a register for each word, or else in memory.</summary>
/// <param name="StackWord">Negative unless it is in memory.</param>
internal readonly unsafe record struct Place(int Words, int First, int Second, int StackWord)
{
    internal bool IsInMemory => StackWord >= 0;

    internal void Store(long* value, Registers* registers)
    {
        for (int i = 0; i < Words; i++) *Word(registers, i) = value[i];
    }

    internal void Load(Registers* registers, long* value)
    {
        for (int i = 0; i < Words; i++) value[i] = *Word(registers, i);
    }

    private long* Word(Registers* registers, int index) =>
        IsInMemory ? registers->stack + StackWord + index : registers->words + (index == 0 ? First : Second);
}

/// <summary>Hands out the registers and the stack to a call's arguments, in order.</summary>
internal struct Placement
{
    private int integers, floats;

    internal int StackWords { get; private set; }

    internal Place Add(Converter form)
    {
        (int words, WordClasses classes) = ((form.Size + Registers.Word - 1) / Registers.Word, default);
        if (form.Size <= WordClasses.MaxSize)
        {
            form.Classify(0, ref classes);
            int floatWords = (classes.IsFloat(0) ? 1 : 0) + (classes.IsFloat(1) ? 1 : 0);
            bool fits = floats + floatWords <= Registers.FloatCount && integers + words - floatWords <= Registers.IntegerCount;
            if (fits && !classes.IsMisaligned) return new(words, Next(classes.IsFloat(0)), words == 2 ? Next(classes.IsFloat(1)) : 0, -1);
        }
        int start = StructConverter.AlignUp(StackWords, form.Alignment > Registers.Word ? 2 : 1);
        StackWords = start + words;
        return new(words, 0, 0, start);
    }

    private int Next(bool isFloat) => isFloat ? Registers.IntegerCount + floats++ : integers++;
}
