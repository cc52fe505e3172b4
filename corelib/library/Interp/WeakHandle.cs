namespace Interp;

/// <summary>Owns one of the collector's weak handles, which is freed after this object. Clones of a weak reference share it.</summary>
internal sealed class WeakHandle
{
    private readonly nint number;

    internal WeakHandle(object target, bool tracksResurrection = false) => number = Natives.NewWeak(this, target, tracksResurrection);

    internal object Target
    {
        get => Natives.WeakTarget(number);
        set => Natives.SetWeakTarget(number, value);
    }
}
