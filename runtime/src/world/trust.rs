//! How far the runtime trusts an assembly.
//!
//! That comes from where the assembly was found, never from its name or from anything in its file. Each question has
//! a match of its own with no wildcard, so a new level must answer every one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// The library that the world was made with.
    BaseLibrary,
    /// One of .NET's own assemblies, from an installation or from a folder that the user or the host has named.
    Framework,
    /// The same, in a world whose code is confined.
    GuardedFramework,
    /// Whatever else was loaded from a file or from bytes, or was linked into such an assembly.
    Program,
}

impl Trust {
    /// Whether its methods and declarations are verified as they are first used. Only the verifier finds unsafe code,
    /// so an assembly that skips it may pun without breaking `Assumption::Unpunned`, and must keep its puns to itself.
    pub fn needs_verifying(self) -> bool {
        match self {
            Self::BaseLibrary | Self::Framework | Self::GuardedFramework => false,
            Self::Program => true,
        }
    }

    /// Whether it holds the classes that the runtime knows by name: the primitives, and those with intrinsics or natives.
    pub fn defines_known_classes(self) -> bool {
        match self {
            Self::BaseLibrary => true,
            Self::Framework | Self::GuardedFramework | Self::Program => false,
        }
    }

    /// Whether memory safety rests on how it is used: on its constraints being met, its receivers not being null, its
    /// objects being made by its constructors, and its unchecked members being called only by unsafe code.
    pub fn relies_on_its_users(self) -> bool {
        match self {
            Self::BaseLibrary | Self::Framework | Self::GuardedFramework => true,
            Self::Program => false,
        }
    }

    /// Whether all but its public and protected members are closed, even to reflection, friends and stored statics.
    pub fn hides_internals(self) -> bool {
        match self {
            Self::BaseLibrary | Self::GuardedFramework => true,
            Self::Framework | Self::Program => false,
        }
    }

    /// Whether it was written with no hostile caller in mind, and may have one. Its internal classes then show no
    /// members at all, and it is held to the rules in `framework::guarded`.
    pub fn is_guarded(self) -> bool {
        match self {
            Self::GuardedFramework => true,
            Self::BaseLibrary | Self::Framework | Self::Program => false,
        }
    }

    /// Whether a thread keeps its turn while it is in this code, which can then do without locks.
    pub fn runs_undivided(self) -> bool {
        match self {
            Self::BaseLibrary => true,
            Self::Framework | Self::GuardedFramework | Self::Program => false,
        }
    }

    /// Whether stack traces may leave out its helpers.
    pub fn hides_frames(self) -> bool {
        match self {
            Self::BaseLibrary => true,
            Self::Framework | Self::GuardedFramework | Self::Program => false,
        }
    }

    /// Whether every run has it already, so that a built file neither holds it nor names it.
    pub fn comes_with_runtime(self) -> bool {
        match self {
            Self::BaseLibrary => true,
            Self::Framework | Self::GuardedFramework | Self::Program => false,
        }
    }
}
