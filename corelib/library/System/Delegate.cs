using System.Runtime.Serialization;

namespace System;

/// <summary>
/// Invoking a delegate calls <see cref="code"/> with <see cref="target"/>. Delegate.Multicast.cs says how one calls several.
/// </summary>
public abstract partial class Delegate : ICloneable, ISerializable
{
    internal object target;
    internal nint code;

    public bool HasSingleTarget => !IsMulticast;
    public object Target => Last.target;

    public static Delegate Combine(Delegate a, Delegate b) => a is null ? b : a.CombineImpl(b);
    public static Delegate Combine(params Delegate[] delegates) => Combine(new ReadOnlySpan<Delegate>(delegates));

    public static Delegate Combine(params ReadOnlySpan<Delegate> delegates)
    {
        Delegate combined = null;
        foreach (Delegate next in delegates) combined = Combine(combined, next);
        return combined;
    }

    public static Delegate Remove(Delegate source, Delegate value)
    {
        if (source is null || value is null) return source;
        source.RequireSameType(value);
        return source.RemoveImpl(value);
    }

    public static Delegate RemoveAll(Delegate source, Delegate value)
    {
        while (Remove(source, value) is var shorter && !ReferenceEquals(shorter, source)) source = shorter;
        return source;
    }

    public static bool operator ==(Delegate d1, Delegate d2) => d2 is null ? d1 is null : d2.Equals(d1);
    public static bool operator !=(Delegate d1, Delegate d2) => !(d1 == d2);

    public static InvocationListEnumerator<TDelegate> EnumerateInvocationList<TDelegate>(TDelegate d) where TDelegate : Delegate =>
        new(d?.GetInvocationList() ?? []);

    public virtual object Clone() => MemberwiseClone();
    public virtual Delegate[] GetInvocationList() => Flatten();

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context) =>
        throw new SerializationException("Serializing delegates is not supported on this platform.");

    public override bool Equals(object obj)
    {
        if (obj is not Delegate other || !Intrinsics.SameClass(this, other) || code != other.code) return false;
        return target == other.target || (IsMulticast && SameCalls(Flatten(), other.Flatten()));
    }

    public override int GetHashCode() => IsMulticast ? Last.GetHashCode() + CountCalls(code) : (int)code * 31 + RuntimeHelpers.GetHashCode(target);

    protected virtual Delegate CombineImpl(Delegate d)
    {
        if (d is null) return this;
        RequireSameType(d);
        return d.IsMulticast ? AppendAll(this, d.Flatten()) : Append(d, MulticastCode);
    }

    protected virtual Delegate RemoveImpl(Delegate d)
    {
        if (d is null || !Intrinsics.SameClass(this, d)) return this;
        if (!d.IsMulticast) return WithoutLast(d);
        ReadOnlySpan<Delegate> all = Flatten(), unwanted = d.Flatten();
        for (int start = all.Length - unwanted.Length; start >= 0; start--)
        {
            if (SameCalls(all.Slice(start, unwanted.Length), unwanted))
                return AppendAll(AppendAll(null, all[..start]), all[(start + unwanted.Length)..]);
        }
        return this;
    }

    private static bool SameCalls(ReadOnlySpan<Delegate> a, ReadOnlySpan<Delegate> b)
    {
        if (a.Length != b.Length) return false;
        for (int i = 0; i < a.Length; i++)
        {
            if (a[i].target != b[i].target || a[i].code != b[i].code) return false;
        }
        return true;
    }

    private void RequireSameType(Delegate other)
    {
        if (!Intrinsics.SameClass(this, other)) Fail.Argument("Delegates must be of the same type.");
    }

    public struct InvocationListEnumerator<TDelegate> where TDelegate : Delegate
    {
        private readonly Delegate[] members;
        private int passed;

        internal InvocationListEnumerator(Delegate[] members) => this.members = members;

        public readonly TDelegate Current => passed == 0 ? null : (TDelegate)members[passed - 1];

        public InvocationListEnumerator<TDelegate> GetEnumerator() => this;
        public bool MoveNext() => passed < members?.Length && ++passed > 0;
    }
}

public abstract class MulticastDelegate : Delegate
{
    protected MulticastDelegate(object target, string method) : base(target, method) { }
    protected MulticastDelegate(Type target, string method) : base(target, method) { }

    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 == (Delegate)d2;
    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 != (Delegate)d2;

    public sealed override bool Equals(object obj) => base.Equals(obj);
    public sealed override int GetHashCode() => base.GetHashCode();
    public sealed override Delegate[] GetInvocationList() => base.GetInvocationList();

    protected sealed override Delegate CombineImpl(Delegate follow) => base.CombineImpl(follow);
    protected sealed override Delegate RemoveImpl(Delegate value) => base.RemoveImpl(value);
}
