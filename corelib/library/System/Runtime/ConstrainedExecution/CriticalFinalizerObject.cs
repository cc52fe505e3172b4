namespace System.Runtime.ConstrainedExecution;

public abstract class CriticalFinalizerObject
{
    protected CriticalFinalizerObject() { }

    // Derived finalizers call this one by name.
    ~CriticalFinalizerObject() { }
}
