//! The arguments of `interp run`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use interp::Options;
use interp_runtime::verify::UnsafeCode;

use super::{Investigating, Limits, Tuning};

// Its `Default` must be what the parser gives for no options, since a run that has none is not parsed.
#[derive(Args, Default)]
pub struct Run {
    /// A .dll or .bc file, or what the .NET SDK builds: a .cs file, a project or its folder
    pub program: PathBuf,
    /// The program's own arguments: every word that is not an option below, and all that follows `--`
    pub args: Vec<OsString>,
    /// Looks for referenced assemblies here, after the program's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Takes .NET's own assemblies from here, in place of the installed .NET 10
    #[arg(long, value_name = "DIR")]
    pub framework: Option<PathBuf>,
    /// Vouches for the program: it may use pointers even with --deny-io, and its stored caches are trusted
    #[arg(long)]
    pub allow_unsafe: bool,
    /// Runs the machine code that `build --ready-to-run` stored, which cannot be verified
    #[arg(long)]
    pub allow_native: bool,
    /// Makes this a training run, and writes its profile for `build --profile`
    #[arg(long, value_name = "FILE")]
    pub save_profile: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    pub investigating: Investigating,
    #[command(flatten)]
    pub tuning: Tuning,
}

impl Run {
    /// With no options.
    pub fn of(program: PathBuf) -> Self {
        Self { program, ..Self::default() }
    }

    /// Reads `interp run FILE WORDS`, if no word could be an option. This spares most runs the making of a parser.
    pub fn without_options(words: &[OsString]) -> Option<Self> {
        let [_, command, program, args @ ..] = words else { return None };
        let has_option = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"));
        if command != "run" || program.is_empty() || has_option {
            return None;
        }
        Some(Self { args: args.to_vec(), ..Self::of(program.into()) })
    }

    pub fn unsafe_code(&self) -> UnsafeCode {
        super::unsafe_code(self.allow_unsafe, self.limits.deny_io)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        match self.unsafe_code() {
            UnsafeCode::Refused => {}
            // SAFETY: the program is granted files, and can already reach all of the process's memory through them.
            UnsafeCode::Allowed => unsafe { options.allow_pointers() },
            // SAFETY: with this flag, the user vouches for the program.
            UnsafeCode::VouchedFor => unsafe { options.allow_unsafe() },
        }
        if super::opens_whole_framework(self.limits.allow_framework, self.allow_unsafe, self.limits.deny_io) {
            // SAFETY: as for pointers.
            unsafe { options.allow_whole_framework() };
        }
        if !self.limits.deny_io {
            // SAFETY: as for pointers.
            unsafe { options.allow_native_libraries() };
        }
        if let Some(folder) = &self.framework {
            // SAFETY: by naming the folder, the user vouches for it.
            unsafe { options.use_framework_folder(folder.clone()) };
        }
        if self.allow_native {
            // SAFETY: with this flag, the user vouches for the file.
            unsafe { options.allow_native() };
        }
        // The assemblies that a program refers to are part of it, even when it may open no file.
        let beside = if self.limits.deny_io { self.program.parent().map(PathBuf::from) } else { None };
        options.library_folders = beside.into_iter().chain(self.lib.iter().cloned()).collect();
        options.announce_missing = true;
        options.write_code_through_proc = true;
        options.program_chooses_cultures = true;
        self.limits.apply(&mut options);
        self.investigating.apply(&mut options);
        self.tuning.apply(&mut options);
        options.is_training = self.save_profile.is_some();
        options.unhandled_exit_code = Some(crate::run::ABORTED);
        // A signal ends such a run by an interrupt.
        options.polls |= self.writes_at_end();
        options
    }

    /// Whether a profile, summary or report is due however the program ends.
    pub fn writes_at_end(&self) -> bool {
        self.save_profile.is_some() || self.investigating.stats || self.investigating.report.is_some()
    }
}
