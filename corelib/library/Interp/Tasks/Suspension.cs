namespace Interp;

/// <summary>The part of every async method builder that moves the state machine to the heap at its first real await.</summary>
internal struct Suspension
{
    private Resumer resumer;

    internal static void Start<TStateMachine>(ref TStateMachine machine) where TStateMachine : IAsyncStateMachine
    {
        using Ambient.Scope saved = Ambient.Enter(Ambient.Values);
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
        resumer.Values = Ambient.Values;
        return resumer.Resume;
    }

    private abstract class Resumer
    {
        internal Action Resume;
        internal Dictionary<object, object> Values;
    }

    private sealed class Resumer<TStateMachine> : Resumer where TStateMachine : IAsyncStateMachine
    {
        internal TStateMachine Machine;

        internal void Step()
        {
            using Ambient.Scope saved = Ambient.Enter(Values);
            Machine.MoveNext();
        }
    }
}
