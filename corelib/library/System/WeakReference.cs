namespace System;

public class WeakReference(object target, bool trackResurrection)
{
    private readonly nint weak = Natives.NewWeak(target);

    public WeakReference(object target) : this(target, false) { }

    public virtual bool IsAlive => Natives.WeakTarget(weak) != null;
    public virtual bool TrackResurrection => trackResurrection;

    public virtual object Target
    {
        get => Natives.WeakTarget(weak);
        set => Natives.SetWeakTarget(weak, value);
    }
}

public sealed class WeakReference<T> where T : class
{
    private readonly nint weak;

    public WeakReference(T target) => weak = Natives.NewWeak(target);
    public WeakReference(T target, bool trackResurrection) : this(target) { }

    public void SetTarget(T target) => Natives.SetWeakTarget(weak, target);
    public bool TryGetTarget(out T target) => (target = Unsafe.As<T>(Natives.WeakTarget(weak))) != null;
}
