//! How a host sets up a [`Vm`](crate::Vm).

use std::path::PathBuf;

use interp_profiler::Policy;

/// Start from [`Options::default`], and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Compiles hot code, on a CPU that the compiler supports.
    pub jit: bool,
    /// Calls before a method is compiled.
    pub jit_threshold: u32,
    /// Turns of a loop before the running method is compiled.
    pub osr_threshold: u32,
    /// Lets the program use pointers, and so break out of every guarantee.
    pub allow_unsafe: bool,
    /// Where to look for referenced assemblies, after the program's own folder.
    pub library_folders: Vec<PathBuf>,
    /// Makes guards fail and code be invalidated at random points, chosen by this seed.
    pub stress_deopt: Option<u64>,
    /// Collects very often, poisons freed memory and checks the heap.
    pub stress_gc: bool,
    /// Controls for working on the runtime itself, which may change in any release.
    #[doc(hidden)]
    pub debugging: interp_jit::Debugging,
    #[doc(hidden)]
    pub corelib: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        let policy = Policy::default();
        Self {
            jit: true,
            jit_threshold: policy.call_threshold,
            osr_threshold: policy.loop_threshold,
            allow_unsafe: false,
            library_folders: Vec::new(),
            stress_deopt: None,
            stress_gc: false,
            debugging: interp_jit::Debugging::default(),
            corelib: None,
        }
    }
}
