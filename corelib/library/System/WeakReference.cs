namespace System;

public class WeakReference(object target, bool trackResurrection)
{
    /// <summary>One more than the handle, so that an object whose constructor has not run holds none.</summary>
    private readonly nint number = Natives.NewWeak(target) + 1;

    public WeakReference(object target) : this(target, false) { }

    public virtual bool IsAlive => Natives.WeakTarget(Handle) != null;
    public virtual bool TrackResurrection => trackResurrection;

    public virtual object Target
    {
        get => Natives.WeakTarget(Handle);
        set => Natives.SetWeakTarget(Handle, value);
    }

    private nint Handle => number != 0 ? number - 1 : throw new InvalidOperationException("Handle is not initialized.");
}

public sealed class WeakReference<T> where T : class
{
    private readonly nint weak;

    public WeakReference(T target) => weak = Natives.NewWeak(target);
    public WeakReference(T target, bool trackResurrection) : this(target) { }

    public void SetTarget(T target) => Natives.SetWeakTarget(weak, target);
    public bool TryGetTarget(out T target) => (target = Unsafe.As<T>(Natives.WeakTarget(weak))) != null;
}
