// Types of every shape that C# can declare. Nothing here runs unless reflection calls it.
#nullable enable
using System.Collections;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: Zoo.Tag("assembly")]
[module: Zoo.Tag("module")]

public class Stray { public class Kitten { } }

namespace Zoo
{
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public class TagAttribute(object? value) : Attribute
    {
        public Type? Kind { get; set; }
        public int Weight;
        public object? Value => value;
        public override string ToString() => $"Tag({value})";
    }

    public sealed class OnceAttribute(string text) : Attribute { public override string ToString() => $"Once({text})"; }
    [AttributeUsage(AttributeTargets.All, Inherited = false)] public class LocalAttribute : Attribute;
    public class SubTagAttribute() : TagAttribute("sub");
    public class OfAttribute<T> : Attribute;

    public enum Diet : byte { Grass = 1, [Tag("meat")] Meat = 2 }
    [Flags] public enum Limbs : long { None = 0, Legs = 1, Wings = long.MinValue }
    public delegate TOut Trick<in TIn, out TOut>(TIn input, ref int tries, params string[] treats);

    public interface IEats { const int Meals = 3; static int Fed; void Eat(); string Sound() => "..."; int Hunger { get; set; } event Action Ate; }
    public interface IHunts : IEats { new const int Meals = 1; new void Eat(); void IEats.Eat() { } static string Motto() => ""; private void Plan() { } }
    public interface IBreeds<TSelf> where TSelf : IBreeds<TSelf> { static abstract TSelf Born(); static virtual int Litter => 1; T Pick<T>(T one); }
    public interface IVariant<in TIn, out TOut>;

    [Tag("animal", Weight = 2, Kind = typeof(List<>)), Once("animal"), Local, Serializable, DebuggerDisplay("{Name}")]
    public abstract class Animal : IEats
    {
        public const string Kingdom = "Animalia";
        public const decimal Price = 1.5m;
        public const Diet Usual = Diet.Grass;
        public const object? Nothing = null;
        public static readonly int Born = 7;
        protected static int herd;
        private static int secrets;
        public string? Name;
        [NonSerialized] protected int age;
        internal int tag;
        protected internal int pen;
        private protected int cage;
        private volatile int pulse;

        static Animal() { }
        protected Animal() { }
        public Animal(string name, int age = 1) { }

        [Once("base event")] public virtual event Action? Ate;
        public static event EventHandler? Escaped;
        private event Action? Dreamt;
        protected event Action<int>? Moved;

        [Once("base property"), Tag(1)] public virtual int Hunger { get; set; }
        public virtual int Speed { get; set; }
        public int Weight { get; private set; }
        public int Secret { private get; set; }
        public object? Home { get; init; }
        public int Hidden => 0;
        public static int Count { get; protected set; }
        protected abstract string Mood { get; }
        private int Thoughts => 0;
        internal int Ticket => 0;
        public int this[int index] => index;
        public virtual string this[string key, long second] { get => key; set { } }

        [Once("base method"), Local] [return: Tag("result")] public virtual int Walk([Tag("steps"), Once("base")] int steps) => steps;
        public virtual Animal Clone() => this;
        public virtual void Sleep() { }
        public virtual void Swim() { }
        public abstract void Eat();
        public void Groom() { }
        public void Groom(int times) { }
        public virtual T Fetch<T>(T thing) where T : class => thing;
        public void Carry<T>(T thing) { }
        public static void Census() { }
        protected static void Muster() { }
        private static void Whisper() { }
        protected virtual void Grow() { }
        internal virtual void Inspect() { }
        internal void Vaccinate() { }
        private void Digest() { }
        void IEats.Eat() { }

        public class Cub { public class Paw; }
        protected struct Den;
        private enum Dream { Deep }
        internal interface IKeeper;
        protected internal delegate void Call();
        private protected sealed class Burrow;
    }

    [Tag("cat"), Once("cat"), SubTag, Of<int>]
    public class Cat : Animal, IHunts, IBreeds<Cat>, IComparable<Cat>
    {
        public new int Name;
        private new static int herd;

        public Cat() { }
        internal Cat(int lives) { }
        private Cat(params object[] toys) { }

        public override event Action? Ate;
        public new static event Action? Escaped;

        [Tag(2)] public override int Hunger => 1;
        public new string Speed => "";
        private new int Hidden => 1;
        protected override string Mood => "";
        public override string this[string key, long second] { set { } }
        public int this[long index] => 0;

        public override int Walk(int paces) => paces;
        public override Cat Clone() => this;
        public new virtual void Sleep() { }
        public sealed override void Swim() { }
        public override void Eat() { }
        public new void Groom() { }
        public override T Fetch<T>(T thing) => thing;
        public new void Carry<U>(U thing) { }
        public new static void Census() { }
        internal override void Inspect() { }
        public override string ToString() => "cat";
        public static Cat Born() => new();
        public T Pick<T>(T one) => one;
        int IComparable<Cat>.CompareTo(Cat? other) => 0;
        public static Cat operator +(Cat a, Cat b) => a;
        public static implicit operator int(Cat a) => 0;
        ~Cat() { }
    }

    public sealed class Lion : Cat
    {
        public override void Sleep() { }
        public override Lion Clone() => this;
        public override int Hunger { set { } }
    }

    public class Cage<[Tag("T")] T> : IEnumerable<T>
    {
        public static T? Last;
        public T[]? Inmates;
        public Cage<Cage<T>>? Outer;
        public event Action<T>? Entered;
        public virtual T? First { get; set; }
        public T? Second => default;
        public virtual void Admit(T one) { }
        public void Admit(int number) { }
        public TOut Map<[Tag("TOut")] TOut>(Func<T, TOut> map, List<TOut>[] into, ref TOut last) where TOut : T => last;
        IEnumerator<T> IEnumerable<T>.GetEnumerator() { yield break; }
        IEnumerator IEnumerable.GetEnumerator() => null!;

        public class Door<TKey> where TKey : struct, Enum { public Dictionary<T, TKey>? Keys; }
        public enum State { Open }
    }

    public class CatCage : Cage<Cat> { public override Cat? First => null; public new Cat? Second => null; public override void Admit(Cat one) { } }
    public class Pairs<A, B> : Cage<KeyValuePair<B, A>>, IVariant<A, B[]>, IPair<A, B> { void IPair<A, B>.Swap() { } IEnumerable<A> IPair<A, B>.All() { yield break; } }
    public interface IPair<A, B> { void Swap(); IEnumerable<A> All(); }

    public class Bounds<TClass, TStruct, TNew, TCat, TOther, TUnmanaged, TEnum, TRef, TEats>
        where TClass : class where TStruct : struct where TNew : new() where TCat : Cat, IVariant<TCat, TNew> where TOther : TCat
        where TUnmanaged : unmanaged where TEnum : Enum where TRef : allows ref struct where TEats : TClass, IHunts;

    public record Bird(string Name, int Wings = 2);
    public sealed record Owl(string Name) : Bird(Name) { public required int Hoots { get; init; } }
    public readonly record struct Egg(double Size);
    public static class Keepers { public static int Feed(this Cat cat, int amount) => amount; [ThreadStatic] public static int Shift; }
    public class Sloth { public async System.Threading.Tasks.Task<int> Later() => await System.Threading.Tasks.Task.FromResult(1); }

    [StructLayout(LayoutKind.Explicit, Size = 24, Pack = 2, CharSet = CharSet.Unicode)]
    public struct Overlay { [FieldOffset(0)] public long Whole; [FieldOffset(4), Tag(4)] public int High; public static int Unplaced; }
    [StructLayout(LayoutKind.Sequential)] public class Ordered { public byte First; }
    [StructLayout(LayoutKind.Auto)] public struct Loose { public byte First; public Loose() => First = 1; public readonly int Peek() => First; }
    [InlineArray(3)] public struct Triple { private int first; }
    public ref struct View { public ref int Target; public ref readonly int Source; [UnscopedRef] public ref int Own() => ref Target; }
    [Guid("0f8fad5b-d9cb-469f-a165-70867728950e"), Obsolete("old")] public interface ILabelled;

    public unsafe class Signatures
    {
        public int* Address;
        public void** Table;
        public int[,]? Grid;
        public int[][,]? Jagged;
        public (int Legs, string? Name) Named;
        public dynamic? Anything;
        public nint Native;
        public delegate*<int, string, void> Callback;
        public struct Buffer { public fixed byte Bytes[4]; }

        public ref int Slot => ref *Address;
        public ref readonly int Fixed => ref *Address;
        public int this[in int index] => index;

        public void Passing(ref int a, out string b, in long c, ref readonly Diet d, scoped Span<int> e, [In, Out] int[] f) => b = "";
        public virtual ref readonly int Virtual(in int a) => ref a;
        public void Defaults(int a = 1, string? b = null, Diet c = Diet.Meat, Diet? d = Diet.Grass, decimal e = 2.5m, Egg f = default,
            double g = double.NaN, char h = 'h', object? i = null, nint j = 3, in Diet k = Diet.Meat, [CallerMemberName] string l = "") { }
        public void Stated([Optional] int a, [Optional, DefaultParameterValue(5)] object b, [DateTimeConstant(5)] DateTime c) { }
        public void Many(params ReadOnlySpan<int> numbers) { }
        public delegate*<ref int, long> Pointers(int* a, void* b, delegate*<void>[] c) => null;
        [return: NotNullIfNotNull(nameof(a))] public string? Nullables(string? a, List<string?> b, string?[]? c) => a;
        [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.Synchronized), PreserveSig, DebuggerStepThrough] public void Flagged() { }
        public Func<int> Capturing(int a) => () => a;
    }
}
