using System.Reflection;

namespace System.Runtime.InteropServices;

public enum GCHandleType { Weak, WeakTrackResurrection, Normal, Pinned }

/// <summary>A number in a table, so that a stale or made-up handle is an error and never a wild pointer.</summary>
public struct GCHandle : IEquatable<GCHandle>
{
    private static readonly Dictionary<nint, Slot> slots = [];
    private static nint lastIssued;

    private nint number;

    public readonly bool IsAllocated => number != 0;

    public object Target
    {
        readonly get => Entry.Target;
        set => Entry.Target = value;
    }

    /// <summary>For the generic handles, which throw another exception.</summary>
    internal readonly Slot RequiredSlot => IsAllocated ? Entry : throw new NullReferenceException();

    private readonly Slot Entry =>
        slots.TryGetValue(number, out Slot slot) ? slot : throw new InvalidOperationException("Handle is not initialized.");

    public static bool operator ==(GCHandle a, GCHandle b) => a.number == b.number;
    public static bool operator !=(GCHandle a, GCHandle b) => a.number != b.number;
    public static explicit operator GCHandle(nint value) => FromIntPtr(value);
    public static explicit operator nint(GCHandle value) => value.number;

    public static nint ToIntPtr(GCHandle value) => value.number;
    public static GCHandle FromIntPtr(nint value) =>
        value != 0 ? new GCHandle { number = value } : throw new InvalidOperationException("Handle is not initialized.");
    public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);

    public static GCHandle Alloc(object value, GCHandleType type)
    {
        if ((uint)type > (uint)GCHandleType.Pinned) Fail.OutOfRange(nameof(type));
        return Issue(new Slot(type, pinsAnything: false) { Target = value });
    }

    public void Free()
    {
        Entry.Target = null;
        slots.Remove(number);
        number = 0;
    }

    public readonly unsafe nint AddrOfPinnedObject()
    {
        if (Entry.Kind != GCHandleType.Pinned) Fail.InvalidOperation("Handle is not pinned.");
        return Target switch
        {
            null => 0,
            string text => (nint)Unsafe.AsPointer(in text.GetPinnableReference()),
            Array array => (nint)Unsafe.AsPointer(in Natives.ArrayData(array)),
            var other => (nint)Unsafe.AsPointer(in Natives.ObjectData(other)),
        };
    }

    public readonly bool Equals(GCHandle other) => this == other;
    public override readonly bool Equals(object o) => o is GCHandle other && this == other;
    public override readonly int GetHashCode() => number.GetHashCode();

    internal static GCHandle OfNumber(nint number) => new() { number = number };
    internal static GCHandle PinAnything(object value) => Issue(new Slot(GCHandleType.Pinned, pinsAnything: true) { Target = value });

    internal void FreeIfAllocated()
    {
        if (IsAllocated) Free();
    }

    private static GCHandle Issue(Slot slot)
    {
        slots.Add(++lastIssued, slot);
        return OfNumber(lastIssued);
    }

    private static bool CanPin(object value)
    {
        if (value is null or string) return true;
        if (value is Array array) return !Natives.ArrayHoldsReferences(array);

        // Reflection hides the library's own fields, so those are judged by their values.
        for (int i = 0; Natives.IsOfLibraryClass(value) && !value.GetType().IsPrimitive && i < Natives.FieldCount(value); i++)
        {
            if (Natives.FieldBoxed(value, i) is not ValueType held || !CanPin(held)) return false;
        }
        return !HoldsReferences(value.GetType());
    }

    private static bool HoldsReferences(Type type)
    {
        const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        if (type is null || type.IsPrimitive) return false;
        foreach (FieldInfo field in type.GetFields(Own))
        {
            Type held = field.FieldType;
            if (held.IsValueType ? HoldsReferences(held) : !held.IsPointer && !held.IsFunctionPointer) return true;
        }
        return HoldsReferences(type.BaseType);
    }

    internal sealed class Slot(GCHandleType kind, bool pinsAnything)
    {
        private readonly WeakReference weak = kind < GCHandleType.Normal ? new(null, kind == GCHandleType.WeakTrackResurrection) : null;

        internal GCHandleType Kind => kind;

        internal object Target
        {
            get => weak is null ? field : weak.Target;
            set
            {
                if (kind == GCHandleType.Pinned && !pinsAnything && !CanPin(value)) Fail.Argument("Object contains references.", nameof(value));
                if (kind == GCHandleType.Pinned && field is not null) Natives.Unpin(field);
                if (kind == GCHandleType.Pinned && value is not null) Natives.Pin(value);
                if (weak is null) field = value;
                else weak.Target = value;
            }
        }
    }
}
