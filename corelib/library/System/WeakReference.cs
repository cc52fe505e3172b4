namespace System;

public class WeakReference(object target, bool trackResurrection)
{
    private readonly WeakHandle handle = new(target);

    public WeakReference(object target) : this(target, false) { }

    public virtual bool IsAlive => Handle.Target != null;
    public virtual bool TrackResurrection => trackResurrection;

    public virtual object Target
    {
        get => Handle.Target;
        set => Handle.Target = value;
    }

    private WeakHandle Handle => handle ?? throw new InvalidOperationException("Handle is not initialized.");
}

public sealed class WeakReference<T> where T : class
{
    private readonly WeakHandle handle;

    public WeakReference(T target) => handle = new(target);
    public WeakReference(T target, bool trackResurrection) : this(target) { }

    public void SetTarget(T target) => handle.Target = target;
    public bool TryGetTarget(out T target) => (target = Unsafe.As<T>(handle.Target)) != null;
}
