//! `async` methods as coroutines: their tasks, the host's tasks, and the queue that the host runs once a frame.
//!
//! The other side is the base library's `Interp.HostContext`.

use std::cell::OnceCell;
use std::fmt;
use std::marker::PhantomData;
use std::task::Poll;

use interp_runtime::world;
use interp_runtime::{Fault, Runtime};

use super::function::Target;
use super::overloads::{Role, Wanted};
use super::state::{Failure, lookup_error};
use super::values::{Distance, EXACT, LOOSE, Load, Store, non_null, value};
use crate::{Arguments, Class, Error, Function, Object, Parameters, Return, Vm};

const TASK: &str = "System.Threading.Tasks.Task";
const TASK_WITH_RESULT: &str = "System.Threading.Tasks.Task`1";
const SOURCE: &str = "System.Threading.Tasks.TaskCompletionSource";
const SOURCE_WITH_RESULT: &str = "System.Threading.Tasks.TaskCompletionSource`1";

/// The library's methods that are called in every frame.
#[derive(Default)]
pub(super) struct Coroutines {
    run_ready: OnceCell<Function<(), i32>>,
    has_ended: OnceCell<Function<Object, bool>>,
}

/// A C# `Task<R>`. A `Task<()>` is a `Task`, or one whose result does not matter.
pub struct Task<R> {
    object: Object,
    /// The `Task<T>` whose `T` fits `R`, if that is not `()`.
    class: Option<world::Class>,
    result: PhantomData<fn() -> R>,
}

impl<R: Return> Task<R> {
    /// Gives its result if it has ended, and never waits. If it failed or was canceled, this gives what an `await` would throw.
    pub fn poll(&self) -> Result<Poll<R>, Error> {
        let vm = self.object.vm()?;
        if !vm.cached(&vm.state.coroutines.has_ended, "HasEnded")?.call(&self.object)? {
            return Ok(Poll::Pending);
        }
        let result = match self.class {
            Some(class) => Class::new(&vm, class).method::<(), R>("get_Result")?.call(&self.object, ()),
            // SAFETY: `R` is `()`, which reads no registers.
            None => vm.run(|| unsafe { R::load_result(&vm, R::result_class(vm.runtime())?, &[]) }),
        };
        result.map(Poll::Ready)
    }

    /// The C# object.
    pub fn as_object(&self) -> &Object {
        &self.object
    }
}

fn with_result(runtime: &Runtime, class: world::Class) -> Option<world::Class> {
    runtime.ancestors(class).ok()?.iter().copied().find(|ancestor| ancestor.is_library(TASK_WITH_RESULT))
}

impl<R: Return> Load for Task<R> {
    const IS_REFERENCE: bool = true;

    fn name() -> String {
        if R::IS_VOID { "Task".to_owned() } else { format!("Task<{}>", R::result_name()) }
    }

    fn class(runtime: &Runtime) -> Result<world::Class, Fault> {
        if R::IS_VOID {
            return runtime.library_class(TASK, &[]);
        }
        runtime.library_class(TASK_WITH_RESULT, &[R::result_class(runtime)?])
    }

    fn distance(runtime: &Runtime, class: world::Class) -> Distance {
        if !R::IS_VOID {
            R::result_distance(runtime, *with_result(runtime, class)?.type_args().first()?)
        } else if class.is_library(TASK) {
            EXACT
        } else if runtime.ancestors(class).ok()?.iter().any(|ancestor| ancestor.is_library(TASK)) {
            LOOSE
        } else {
            None
        }
    }

    fn mismatch(runtime: &Runtime, class: world::Class) -> Option<String> {
        R::result_mismatch(runtime, *with_result(runtime, class)?.type_args().first()?)
    }

    unsafe fn load(vm: &Vm, class: world::Class, words: &[u64]) -> Result<Self, Failure> {
        // SAFETY: this type fits only references.
        let object = Object::new(vm, unsafe { non_null(class, words[0]) }?);
        let class = if R::IS_VOID { None } else { with_result(vm.runtime(), class) };
        Ok(Self { object, class, result: PhantomData })
    }
}

impl<R> Store<Self> for Task<R> {
    fn store(&self, vm: &Vm, class: world::Class, words: &mut [u64]) -> Result<(), Failure> {
        self.object.store(vm, class, words)
    }
}

value!([R: Return] Task<R>);

impl<R> Clone for Task<R> {
    fn clone(&self) -> Self {
        Self { object: self.object.clone(), class: self.class, result: PhantomData }
    }
}

impl<R> fmt::Debug for Task<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Task").field(&self.object).finish()
    }
}

/// Ends a task that the host has given to a script. Get one from [`Vm::new_task`]. If it is dropped, the task never ends.
///
/// The first method that awaits the task goes on at once, within the call that ends it. Any others go on in the next
/// [`Vm::run_pending`].
#[derive(Debug)]
pub struct TaskSource<R> {
    source: Object,
    class: Class,
    result: PhantomData<fn(R)>,
}

impl<R: Parameters + Return> TaskSource<R> {
    /// Ends the task with a result, which is `()` for a plain `Task`.
    pub fn finish(self, result: impl Arguments<R>) -> Result<(), Error> {
        self.class.method::<R, ()>("SetResult")?.call(&self.source, result)
    }

    /// Ends the task with an `ExternalException`, as the failure of a bound function would.
    pub fn fail(self, message: &str) -> Result<(), Error> {
        let class = self.source.vm()?.base_library().class(super::bindings::EXCEPTION_CLASS)?;
        let exception = class.constructor::<String>()?.call(message)?;
        self.class.method::<Object, ()>("SetException(Exception)")?.call(&self.source, &exception)
    }

    /// Cancels the task.
    pub fn cancel(self) -> Result<(), Error> {
        self.class.method::<(), ()>("SetCanceled")?.call(&self.source, ())
    }
}

/// Coroutines.
impl Vm {
    /// Makes the host's thread the `SynchronizationContext` of the code that it calls from now on.
    ///
    /// An `await` then goes on only on this thread, in [`run_pending`](Self::run_pending) or when its task is ended there. A
    /// script that awaits only `Task.Yield`, `Task.Delay` and the host's tasks starts no thread. As under any such context,
    /// blocking on an `async` method with `Wait` or `Result` never ends, short of a timeout.
    pub fn install_synchronization_context(&self) -> Result<(), Error> {
        self.context_function::<(), ()>("Install")?.call(())
    }

    /// Runs the continuations that are ready and the timers that are due, and gives their number. Call it once a frame.
    ///
    /// It waits for nothing, though any C# threads that are ready get one turn first. What becomes ready meanwhile is left
    /// for the next call, so `await Task.Yield()` waits one frame. One timeout covers it all. If a job is stopped, or an
    /// `async void` method throws, this gives that error, and the other jobs stay queued.
    pub fn run_pending(&self) -> Result<usize, Error> {
        self.cached(&self.state.coroutines.run_ready, "RunReady")?.call(()).map(|count| count as usize)
    }

    /// Makes a task for a script to await, such as for a bound function to return, and the means to end it.
    ///
    /// Where `R` does not name the result's class, as with a struct or an [`Object`], use [`Class::new_task`].
    pub fn new_task<R: Parameters + Return>(&self) -> Result<(Task<R>, TaskSource<R>), Error> {
        self.task_of(self.state.exclusively(|runtime| R::result_class(runtime).map_err(lookup_error))?)
    }

    fn task_of<R: Parameters + Return>(&self, result: world::Class) -> Result<(Task<R>, TaskSource<R>), Error> {
        let class = self.state.exclusively(|runtime| {
            let (name, args) = if result.is_void() { (SOURCE, &[][..]) } else { (SOURCE_WITH_RESULT, &[result][..]) };
            Ok(Class::new(self, runtime.library_class(name, args).map_err(lookup_error)?))
        })?;
        let source = class.constructor::<()>()?.call(())?;
        let task = class.method::<(), Task<R>>("get_Task")?.call(&source, ())?;
        Ok((task, TaskSource { source, class, result: PhantomData }))
    }

    fn cached<'a, P: Parameters, R: Return>(
        &self,
        cell: &'a OnceCell<Function<P, R>>,
        name: &str,
    ) -> Result<&'a Function<P, R>, Error> {
        match cell.get() {
            Some(function) => Ok(function),
            None => self.context_function(name).map(|function| cell.get_or_init(|| function)),
        }
    }

    fn context_function<P: Parameters, R: Return>(&self, name: &str) -> Result<Function<P, R>, Error> {
        self.state.exclusively(|runtime| {
            let class = runtime.library_class("Interp.HostContext", &[]).map_err(lookup_error)?;
            let method = Wanted::new::<P, R>(Role::Static, name).choose(runtime, class)?;
            Target::new(self, method, Role::Static).map(Function::new).map_err(lookup_error)
        })
    }
}

impl Class {
    /// Like [`Vm::new_task`], for a task whose result is of this class.
    pub fn new_task<R: Parameters + Return>(&self) -> Result<(Task<R>, TaskSource<R>), Error> {
        let vm = self.owner.vm()?;
        let result = vm.state.exclusively(|_| self.as_type_argument(&vm))?;
        vm.task_of(result)
    }
}
