//! Real libraries that ship inside the SDK, for programs that name them in `// uses: A, B` lines.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{dotnet_root, find};

/// Starts the header of precompiled code. Its major and minor versions follow, in two bytes each.
const READY_TO_RUN: &[u8] = b"RTR\0";

/// Copies each library that the source names into `folder`, and gives the copies.
pub(super) fn copy_those_used_by(source: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let text = fs::read(source)?;
    let text = String::from_utf8_lossy(&text);
    let names = text.lines().filter_map(|line| line.strip_prefix("// uses: ")).flat_map(|line| line.split(','));
    names.map(|name| copy_as_package(name.trim(), folder)).collect()
}

/// A package from NuGet has no precompiled code, and .NET ignores that of version 0.
fn copy_as_package(name: &str, folder: &Path) -> Result<PathBuf> {
    let copies = find(dotnet_root()?, &format!("sdk/10.*/**/{name}.dll"))?;
    let nearest_the_top = copies.iter().min_by_key(|path| path.components().count());
    let mut bytes = fs::read(nearest_the_top.with_context(|| format!("the SDK has no {name}.dll"))?)?;
    let is_header = |window: &[u8]| matches!(window.strip_prefix(READY_TO_RUN), Some([9..=32, 0, _, 0]));
    if let Some(header) = bytes.windows(READY_TO_RUN.len() + 4).position(is_header) {
        bytes[header + READY_TO_RUN.len()] = 0;
    }
    let copy = folder.join(format!("{name}.dll"));
    fs::write(&copy, bytes)?;
    Ok(copy)
}
