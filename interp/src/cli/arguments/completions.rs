//! `interp completions`.

use clap::{CommandFactory, ValueEnum};
use clap_complete::aot::{Bash, Fish, Zsh, generate};

use super::Cli;

#[derive(Clone, Copy, ValueEnum)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Shell {
    pub fn completion_script(self) -> String {
        let (mut cli, mut script) = (Cli::command(), Vec::new());
        let name = cli.get_name().to_owned();
        match self {
            Self::Bash => generate(Bash, &mut cli, name, &mut script),
            Self::Zsh => generate(Zsh, &mut cli, name, &mut script),
            Self::Fish => generate(Fish, &mut cli, name, &mut script),
        }
        String::from_utf8_lossy(&script).into_owned()
    }
}
