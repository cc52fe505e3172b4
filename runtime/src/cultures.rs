//! Whether a program has cultures, which one it starts in, and the ICU that answers for them.

use std::cell::{OnceCell, RefCell};
use std::env;

use interp_sys::icu::{Collator, Icu};

use crate::Runtime;

#[derive(Clone, Default)]
pub enum CultureChoice {
    #[default]
    Invariant,
    /// As `dotnet` chooses: by a variable of the environment, else by the program's settings.
    OfProgram,
    /// The program has cultures, and starts in the one that is named, if one is.
    OfHost(Option<String>),
}

#[derive(Default)]
pub(crate) struct Cultures {
    /// Empty until ICU is first needed.
    icu: OnceCell<Option<Icu>>,
    /// The collators that were used last, each with the base library's number for it, the latest first.
    pub collators: RefCell<Vec<(i64, Collator)>>,
}

/// A switch as .NET reads it from the environment.
fn switch(variable: &str) -> Option<bool> {
    match env::var(variable).ok()?.to_ascii_lowercase().as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

impl Runtime {
    /// This does not tell whether ICU is installed.
    pub(crate) fn wants_cultures(&self) -> bool {
        match self.settings.cultures {
            CultureChoice::Invariant => false,
            CultureChoice::OfHost(_) => true,
            CultureChoice::OfProgram => match switch("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT") {
                Some(is_invariant) => !is_invariant,
                None => self.settings_ask_for_cultures(),
            },
        }
    }

    /// The host's name for the first culture, or the environment's, such as `de_DE.UTF-8`.
    pub(crate) fn starting_locale(&self) -> Option<String> {
        match &self.settings.cultures {
            CultureChoice::OfHost(Some(name)) => Some(name.clone()),
            _ if !self.wants_cultures() || !self.permissions().environment => None,
            _ => ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(|variable| env::var(variable).ok()),
        }
    }

    /// Opens ICU at the first call. None if the program has no cultures, or the system no ICU.
    pub(crate) fn icu(&self) -> Option<&Icu> {
        self.cultures.icu.get_or_init(|| if self.wants_cultures() { self.open_icu() } else { None }).as_ref()
    }

    fn open_icu(&self) -> Option<Icu> {
        let version = env::var("DOTNET_ICU_VERSION_OVERRIDE").unwrap_or_default();
        let icu = Icu::open(version.split('.').next().and_then(|major| major.parse().ok()));
        if icu.is_none() && self.settings.announce_missing {
            self.process.console().report(
                "interp: ICU was not found, so all text is sorted and formatted as in the invariant mode; \
                 install libicu, or set DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1\n",
            );
        }
        icu
    }
}
