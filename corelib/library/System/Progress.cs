using System.Threading;

namespace System;

public class Progress<T> : IProgress<T>
{
    private readonly SynchronizationContext context = SynchronizationContext.Current ?? new();
    private readonly Action<T> handler;

    public Progress() { }
    public Progress(Action<T> handler) => this.handler = handler ?? throw new ArgumentNullException(nameof(handler));

    public event EventHandler<T> ProgressChanged;

    void IProgress<T>.Report(T value) => OnReport(value);

    protected virtual void OnReport(T value)
    {
        if (handler != null || ProgressChanged != null) context.Post(Announce, value);
    }

    private void Announce(object value)
    {
        handler?.Invoke((T)value);
        ProgressChanged?.Invoke(this, (T)value);
    }
}
