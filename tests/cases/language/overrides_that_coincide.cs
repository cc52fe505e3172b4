// Type arguments can make two overloads alike. Each keeps the slot that it was declared with.
Show(new OverridesGeneric<int>(), 1);
Show(new OverridesInt<int>(), 1);
Show(new OverridesBoth<int>(), 1);
Show(new Further(), 1);
Show(new PastAHider<int>(), 1);
Show(new OverridesGeneric<string>(), "");

static void Show<T>(Pair<T> pair, T value) => Console.WriteLine($"{pair.Take(value)}, {pair.Take(1)}");

class Pair<T>
{
    public virtual string Take(T value) => "base T";
    public virtual string Take(int value) => "base int";
}

class OverridesGeneric<T> : Pair<T> { public override string Take(T value) => "own T"; }
class OverridesInt<T> : Pair<T> { public override string Take(int value) => "own int"; }
class Further : OverridesGeneric<int>;
class Hider<T> : Pair<T> { public new virtual string Take(int value) => "hider int"; }
class PastAHider<T> : Hider<T> { public override string Take(T value) => "past T"; }

class OverridesBoth<T> : Pair<T>
{
    public override string Take(int value) => "both int";
    public override string Take(T value) => "both T";
}
