//! The arguments of `interp build`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Build {
    pub input: PathBuf,
    /// Where to write [default: the input, ending in .bc]
    #[arg(short, long)]
    pub output: Option<PathBuf>,
}
