using System.Runtime.Serialization;

namespace System;

[Serializable]
public class WeakReference(object target, bool trackResurrection) : ISerializable
{
    private readonly WeakHandle handle = new(target, trackResurrection);

    public WeakReference(object target) : this(target, false) { }

    protected WeakReference(SerializationInfo info, StreamingContext context)
        : this(CollectionErrors.NotNull(info).GetValue("TrackedObject", typeof(object)), info.GetBoolean("TrackResurrection")) { }

    public virtual bool IsAlive => Handle.Target != null;
    public virtual bool TrackResurrection => trackResurrection;

    public virtual object Target
    {
        get => Handle.Target;
        set => Handle.Target = value;
    }

    private WeakHandle Handle => handle ?? throw new InvalidOperationException("Handle is not initialized.");

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("TrackedObject", Target, typeof(object));
        info.AddValue("TrackResurrection", TrackResurrection);
    }
}

[Serializable]
public sealed class WeakReference<T> : ISerializable where T : class
{
    private readonly WeakHandle handle;
    private readonly bool tracksResurrection;

    public WeakReference(T target) : this(target, false) { }
    public WeakReference(T target, bool trackResurrection) => (handle, tracksResurrection) = (new(target, trackResurrection), trackResurrection);

    public void SetTarget(T target) => handle.Target = target;
    public bool TryGetTarget(out T target) => (target = Unsafe.As<T>(handle.Target)) != null;

    public void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        info.AddValue("TrackedObject", handle.Target, typeof(T));
        info.AddValue("TrackResurrection", tracksResurrection);
    }
}
