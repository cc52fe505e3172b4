//! How the compiler is set up.

use std::fmt;
use std::str::FromStr;

use interp_profiler::Policy;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub policy: Policy,
    /// Makes guards fail and code be invalidated at random points.
    pub stress_seed: Option<u64>,
    /// Lets the cost model's compiles be finished on a helper thread, if the process has more than one processor.
    pub compiles_in_background: bool,
    /// Lets that thread put code in place itself, through `/proc/self/mem`.
    pub places_in_background: bool,
    /// Installs what that thread has compiled at random moments.
    pub background_stress_seed: Option<u64>,
    pub debugging: Debugging,
}

/// Ways to look at the compiler, or to take parts of it away.
#[derive(Clone, Debug, Default)]
pub struct Debugging {
    pub disabled: Vec<Optimization>,
    /// Patterns for the methods whose IR or machine code is printed to standard error.
    pub dump_ir: Option<String>,
    pub dump_asm: Option<String>,
    pub perf_map: bool,
}

impl Settings {
    pub fn enables(&self, optimization: Optimization) -> bool {
        !self.debugging.disabled.contains(&optimization)
    }
}

/// Whether `name` contains the pattern, in which `*` matches anything.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.split('*').try_fold(name, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

macro_rules! optimizations {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A part of the compiler that can be turned off.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Optimization {
            $($(#[$doc])* $variant,)*
        }

        impl Optimization {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }

        impl fmt::Display for Optimization {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }
    };
}

optimizations! {
    Inlining "inline",
    /// Direct calls behind class checks, chosen by profile.
    Guards "guards",
    /// Sampling the calls that the profile made little of, and compiling again when they turn hot.
    Reprofiling "reprofile",
    /// Direct calls, casts and array stores that rest on the classes instantiated so far.
    Sealing "sealing",
    /// Constants for statics that do not change.
    Statics "statics",
    /// Exits in place of code that has never run.
    Pruning "prune",
    /// Removing allocations that do not escape.
    Escape "escape",
    /// Making an object only on the paths where it escapes, and doing without it across merges and loops.
    PartialEscape "sink",
    /// Keeping locals in registers.
    Locals "locals",
    /// Reusing values that were loaded or stored before.
    Loads "loads",
    /// Reading a large struct where it was copied from, and dropping the copy.
    Copies "copies",
    /// Knowing which fields only constructors write.
    Fields "fields",
    /// Moving invariant work out of loops.
    Hoisting "hoist",
    Bounds "bounds",
    /// Conditional moves in place of unpredictable branches.
    Selects "selects",
    /// Leaving out the write barrier for new objects.
    Barriers "barriers",
    /// Running several turns of a counted loop at once.
    Vectorize "vectorize",
}

impl FromStr for Optimization {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || Self::ALL.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        Self::ALL
            .iter()
            .copied()
            .find(|known| known.to_string() == name)
            .ok_or_else(|| format!("choose from {}", names()))
    }
}
