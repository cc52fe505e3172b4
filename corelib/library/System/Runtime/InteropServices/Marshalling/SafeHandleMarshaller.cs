namespace System.Runtime.InteropServices.Marshalling;

/// <summary>The object for a handle that may come back is made before the call, so that nothing can fail while that has no owner.</summary>
public static class SafeHandleMarshaller<T> where T : SafeHandle
{
    public struct ManagedToUnmanagedIn
    {
        private T borrowed;
        private bool isBorrowed;

        public void FromManaged(T handle) => (borrowed = handle).DangerousAddRef(ref isBorrowed);
        public nint ToUnmanaged() => borrowed.DangerousGetHandle();

        public void Free()
        {
            if (isBorrowed) borrowed.DangerousRelease();
        }
    }

    public struct ManagedToUnmanagedOut()
    {
        private readonly T made = Activator.CreateInstance<T>();
        private bool isFilled;

        public void FromUnmanaged(nint value)
        {
            made.SetHandle(value);
            isFilled = true;
        }

        public T ToManaged() => made;

        public void Free()
        {
            if (!isFilled) made?.Dispose();
        }
    }

    public struct ManagedToUnmanagedRef()
    {
        private ManagedToUnmanagedIn sent;
        private ManagedToUnmanagedOut received = new();
        private T current;

        public void FromManaged(T handle) => sent.FromManaged(current = handle);
        public nint ToUnmanaged() => sent.ToUnmanaged();
        public void OnInvoked() { }
        public T ToManagedFinally() => current;

        public void FromUnmanaged(nint value)
        {
            if (value == sent.ToUnmanaged()) return;
            received.FromUnmanaged(value);
            current = received.ToManaged();
        }

        public void Free()
        {
            sent.Free();
            received.Free();
        }
    }
}
