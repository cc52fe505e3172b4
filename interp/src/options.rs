//! How a host sets up a [`Vm`](crate::Vm).

use std::path::PathBuf;
use std::time::Duration;

use interp_profiler::{CostModel, Policy, Thresholds, Timing};
use interp_runtime::folders::Grant;
use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::FrameworkSource;
use interp_runtime::{CultureChoice, Permissions, Settings};

/// How to set up a [`Vm`](crate::Vm). The default grants nothing and limits nothing; set what differs.
///
/// ```
/// let mut options = interp::Options::default();
/// options.timeout = Some(std::time::Duration::from_millis(100));
/// options.max_heap = Some(64 << 20);
/// let vm = interp::Vm::new(options)?;
/// # Ok::<(), interp::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How long each call from the host may take, with all that it calls. Past it, the call gives
    /// [`Error::Timeout`](crate::Error::Timeout). A bound function that is running is not stopped, but its time counts.
    pub timeout: Option<Duration>,
    /// The most bytes that objects may take. Past it, C# gets an `OutOfMemoryException`.
    pub max_heap: Option<usize>,
    /// Lets the code use every file that the process can, and load the assemblies beside those that the host loads.
    /// Without it, opening a file throws `UnauthorizedAccessException`, and none seems to exist.
    ///
    /// The files of `/proc` that belong to a process stay closed, unless pointers or native code are allowed too.
    /// To grant less, use [`allow_folder`](Self::allow_folder).
    pub allow_files: bool,
    /// Lets the code see environment variables, the local time zone, and which machine and process it runs in.
    /// Together with `allow_files`, it lets the code change the process's current directory.
    pub allow_environment: bool,
    /// Lets `Environment.Exit` end the call, rather than throw `UnauthorizedAccessException`.
    pub allow_exit: bool,
    /// Lets the code use regular expressions, JSON, expression trees and the other parts of an installed .NET 10 that
    /// `docs/security.md` lists, apart from their internals and unsafe members. It grants no other permission.
    ///
    /// The installation is found as `dotnet` finds it, and is not verified. It is trusted as the system's libraries are:
    /// whoever can set the process's `DOTNET_ROOT` or `PATH`, or write there, can already choose the code that it runs.
    pub allow_framework: bool,
    /// Sorts and formats text by culture, with the system's ICU, which the code's text then reaches. Without it, the code
    /// runs in .NET's invariant mode, whatever its `runtimeconfig.json` says.
    ///
    /// The current culture starts as the environment's if `allow_environment` is set, and otherwise as the invariant one.
    pub allow_cultures: bool,
    /// The culture that the code starts in, such as `de-DE`. Naming one implies `allow_cultures`. If there is no such
    /// culture, C# gets a `CultureNotFoundException` when it first needs it.
    pub culture: Option<String>,
    /// Where to look for the assemblies that loaded code refers to. This needs no `allow_files`.
    pub library_folders: Vec<PathBuf>,
    /// Writes a line to `Console.Error` the first time that the code reaches each type, member or assembly that is
    /// missing. The code may catch the exception, and so hide that.
    pub announce_missing: bool,
    /// Compiles hot code, on a CPU that the compiler supports.
    pub jit: bool,
    /// Calls before a method is compiled. If this or `osr_threshold` is not [`Options::BY_COST`], all compiling goes by
    /// thresholds, at once and on the calling thread. One that is left as it is then counts as 30 calls, or 1,000 turns.
    pub jit_threshold: u32,
    /// Turns of a loop before the running method is compiled.
    pub osr_threshold: u32,
    /// Lets most of the compiler's work be done on a thread of its own, which starts with the first compile. Without it,
    /// or with only one processor, the calling thread does it all.
    pub compile_in_background: bool,
    /// Lets that thread also put finished code in place, through `/proc/self/mem`, so that code is ready sooner and costs
    /// the calling thread less. It is off by default, since a seccomp filter may kill the process for the system calls that
    /// it takes: `rt_sigprocmask`, `close_range`, `openat`, `pread64`, `pwrite64` and `close`. If one only fails, the calling
    /// thread puts code in place with `mprotect`, as it does without this.
    ///
    /// The compiler's thread then keeps no descriptor of the process's but its own copy of standard error. A global
    /// allocator or a panic hook must not use any other there.
    pub write_code_through_proc: bool,
    /// Compiles very early in the background, and installs the code at random moments, chosen by this seed.
    pub stress_background: Option<u64>,
    /// Makes guards fail and code be invalidated at random points, chosen by this seed.
    pub stress_deopt: Option<u64>,
    /// Collects very often, poisons freed memory and checks the heap.
    pub stress_gc: bool,
    /// Controls for working on the runtime itself, which may change in any release.
    #[doc(hidden)]
    pub debugging: interp_jit::Debugging,
    /// Off, nothing can stop a call, and compiled code is a little faster.
    #[doc(hidden)]
    pub polls: bool,
    /// Gathers all that a saved profile needs, at some cost in speed.
    #[doc(hidden)]
    pub is_training: bool,
    /// Ends a program with `Error::Exit` once an unhandled exception is reported. Describing it would run more C#.
    #[doc(hidden)]
    pub unhandled_exit_code: Option<i32>,
    /// Leaves it to the program's settings and the environment whether there are cultures, as `dotnet` does.
    #[doc(hidden)]
    pub program_chooses_cultures: bool,
    pub(crate) folders: Vec<Grant>,
    // These can break memory safety, so only `unsafe` methods set them.
    pub(crate) unsafe_code: UnsafeCode,
    pub(crate) allow_native: bool,
    pub(crate) allows_native_libraries: bool,
    pub(crate) corelib: Option<PathBuf>,
    pub(crate) allows_whole_framework: bool,
    pub(crate) framework_folder: Option<PathBuf>,
}

impl Options {
    /// The default of both thresholds. A method is then compiled once interpreting it has cost about as much as that will.
    pub const BY_COST: u32 = 0;

    /// Lets the code use pointers, `Unsafe` and `MemoryMarshal`.
    ///
    /// # Safety
    /// Such code can read and write any memory of the process, and so get past every permission and limit. All that the
    /// runtime loads must be as trustworthy as the host's own `unsafe` code.
    pub unsafe fn allow_unsafe(&mut self) {
        self.unsafe_code = UnsafeCode::VouchedFor;
    }

    /// The command's default. Unlike `allow_unsafe`, it waives nothing for an assembly that uses no pointers, and does
    /// not trust stored caches.
    ///
    /// # Safety
    /// As for [`allow_unsafe`](Self::allow_unsafe).
    #[doc(hidden)]
    pub unsafe fn allow_pointers(&mut self) {
        self.unsafe_code = UnsafeCode::Allowed;
    }

    /// Runs the machine code that `interp build --ready-to-run` stored in the files that the host loads.
    ///
    /// Without this, or if the code is for another version of this crate, their bytecode runs instead.
    ///
    /// # Safety
    /// Machine code cannot be verified, so a forged file can do anything that the process can. Every file that the host
    /// loads must have been written by `interp build`, and kept from change since.
    pub unsafe fn allow_native(&mut self) {
        self.allow_native = true;
    }

    /// Lets the code load native libraries and call C functions. With the whole framework, that gives it compression,
    /// cryptography, processes and sockets. An `extern` method that the host has [bound](crate::Class::bind) still calls the host.
    ///
    /// # Safety
    /// As for [`allow_unsafe`](Self::allow_unsafe): native code can do anything that the process can.
    pub unsafe fn allow_native_libraries(&mut self) {
        self.allows_native_libraries = true;
    }

    /// Lets the code use all of an installed .NET 10's assemblies, and reflect on their internals, as `interp run` does.
    ///
    /// # Safety
    /// As for [`allow_unsafe`](Self::allow_unsafe): those assemblies are not verified, and do what any caller asks.
    /// Large assemblies are then mapped, so nobody may write to the file of a loaded one, or to its PDB.
    pub unsafe fn allow_whole_framework(&mut self) {
        self.allows_whole_framework = true;
    }

    /// Takes .NET's assemblies from this folder, or from the installation whose root it is, and looks nowhere else.
    /// This allows nothing by itself.
    ///
    /// # Safety
    /// Those assemblies are not verified, so the folder must hold .NET's own, unchanged, for as long as the `Vm` lives.
    pub unsafe fn use_framework_folder(&mut self, folder: PathBuf) {
        // It is first read much later, when the current directory may be another.
        self.framework_folder = Some(std::path::absolute(&folder).unwrap_or(folder));
    }

    /// # Safety
    /// The base library is not verified, so the file must be a sound build of it for this version of the runtime.
    #[doc(hidden)]
    pub unsafe fn use_corelib(&mut self, path: Option<PathBuf>) {
        self.corelib = path;
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            unsafe_code: self.unsafe_code,
            allow_native: self.allow_native,
            stress_gc: self.stress_gc,
            stress_threads: self.stress_deopt.or(self.stress_gc.then_some(0)),
            max_heap: self.max_heap,
            polls: self.polls,
            announce_missing: self.announce_missing,
            cultures: self.culture_choice(),
        }
    }

    pub(crate) fn compiler_settings(&self) -> interp_jit::Settings {
        interp_jit::Settings {
            policy: Policy { timing: self.timing(), is_training: self.is_training },
            stress_seed: self.stress_deopt,
            compiles_in_background: self.compile_in_background,
            places_in_background: self.write_code_through_proc,
            background_stress_seed: self.stress_background,
            debugging: self.debugging.clone(),
        }
    }

    fn timing(&self) -> Timing {
        let (calls, turns, usual) = (self.jit_threshold, self.osr_threshold, Thresholds::USUAL);
        if self.is_training {
            // Only the interpreter counts, so compiling sooner would make every method look cold.
            return Timing::ByThresholds(Thresholds { calls: calls.max(usual.calls), turns: turns.max(usual.turns) });
        }
        let or_usual = |given, usual| if given == Self::BY_COST { usual } else { given };
        match (calls, turns) {
            (Self::BY_COST, Self::BY_COST) if self.stress_background.is_some() => Timing::ByCost(CostModel::STRESSED),
            (Self::BY_COST, Self::BY_COST) => Timing::ByCost(CostModel::default()),
            _ => Timing::ByThresholds(Thresholds {
                calls: or_usual(calls, usual.calls),
                turns: or_usual(turns, usual.turns),
            }),
        }
    }

    fn culture_choice(&self) -> CultureChoice {
        if self.allow_cultures || self.culture.is_some() {
            CultureChoice::OfHost(self.culture.clone())
        } else if self.program_chooses_cultures {
            CultureChoice::OfProgram
        } else {
            CultureChoice::Invariant
        }
    }

    pub(crate) fn framework(&self) -> FrameworkSource {
        let folder = self.framework_folder.clone();
        if self.allows_whole_framework {
            folder.map_or(FrameworkSource::Installed, FrameworkSource::Folder)
        } else if self.allow_framework {
            FrameworkSource::Guarded(folder)
        } else {
            FrameworkSource::Closed
        }
    }

    pub(crate) fn permissions(&self) -> Permissions {
        Permissions {
            files: self.allow_files,
            environment: self.allow_environment,
            exit: self.allow_exit,
            native_libraries: self.allows_native_libraries,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: None,
            max_heap: None,
            allow_files: false,
            allow_environment: false,
            allow_exit: false,
            allow_framework: false,
            allow_cultures: false,
            culture: None,
            library_folders: Vec::new(),
            announce_missing: false,
            jit: true,
            jit_threshold: Self::BY_COST,
            osr_threshold: Self::BY_COST,
            compile_in_background: true,
            write_code_through_proc: false,
            stress_background: None,
            stress_deopt: None,
            stress_gc: false,
            debugging: interp_jit::Debugging::default(),
            polls: true,
            is_training: false,
            unhandled_exit_code: None,
            program_chooses_cultures: false,
            folders: Vec::new(),
            unsafe_code: UnsafeCode::Refused,
            allow_native: false,
            allows_native_libraries: false,
            corelib: None,
            allows_whole_framework: false,
            framework_folder: None,
        }
    }
}
