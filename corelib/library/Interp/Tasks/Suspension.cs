using System.Threading;

namespace Interp;

/// <summary>The part of every async method builder that moves the state machine to the heap at its first real await.</summary>
internal struct Suspension
{
    private Resumer resumer;

    internal static void Start<TStateMachine>(ref TStateMachine machine) where TStateMachine : IAsyncStateMachine
    {
        if (machine == null) Fail.Null("stateMachine");
        using Ambient.Scope saved = Ambient.Save();
        machine.MoveNext();
    }

    /// <summary>
    /// The action that resumes the machine. The builder lies inside the machine, so it must be complete before this copies it.
    /// </summary>
    internal Action Prepare<TStateMachine>(ref TStateMachine machine) where TStateMachine : IAsyncStateMachine
    {
        if (resumer == null)
        {
            var created = new Resumer<TStateMachine>();
            resumer = created;
            created.Machine = machine;
            created.Resume = created.Step;
        }
        resumer.Context = Ambient.Current;
        return resumer.Resume;
    }

    /// <summary>The method may be resumed even if the awaiter throws, so it must not see the exception.</summary>
    internal static void Await<TAwaiter>(ref TAwaiter awaiter, Action resume) where TAwaiter : INotifyCompletion
    {
        try
        {
            awaiter.OnCompleted(resume);
        }
        catch (Exception error)
        {
            Escapes.ThrowLater(error);
        }
    }

    internal static void AwaitUnsafe<TAwaiter>(ref TAwaiter awaiter, Action resume) where TAwaiter : ICriticalNotifyCompletion
    {
        try
        {
            awaiter.UnsafeOnCompleted(resume);
        }
        catch (Exception error)
        {
            Escapes.ThrowLater(error);
        }
    }

    private abstract class Resumer
    {
        internal Action Resume;
        internal ExecutionContext Context;
    }

    private sealed class Resumer<TStateMachine> : Resumer where TStateMachine : IAsyncStateMachine
    {
        internal TStateMachine Machine;

        internal void Step()
        {
            using Ambient.Scope saved = Ambient.Enter(Context);
            Machine.MoveNext();
        }
    }
}
