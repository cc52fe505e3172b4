//! The files of the time zone database, which the base library interprets.
//!
//! The zone that the process inherits is part of its environment. Every other file needs the permission for files.

use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use interp_gc::Object;
use interp_sys::files::MAX_PATH_LENGTH;

use super::files::require_harmless;
use crate::{Fault, Runtime};

natives! {
    ReadZoneFile => read_zone_file(_, _),
    MachineZoneLink => machine_zone_link(),
}

const MACHINE_ZONE: &str = "/etc/localtime";
const USUAL_DATABASE: &str = "/usr/share/zoneinfo";

fn inherited_zone() -> PathBuf {
    let Ok(name) = env::var("TZ") else { return MACHINE_ZONE.into() };
    let database = env::var_os("TZDIR").unwrap_or(USUAL_DATABASE.into());
    Path::new(&database).join(name.strip_prefix(':').unwrap_or(&name))
}

/// Gives the number of bytes read, or -1 if there is no such file for this program.
fn read_zone_file(runtime: &Runtime, path: Object, into: &mut [u8]) -> i32 {
    if runtime.objects.length_of(path) > MAX_PATH_LENGTH {
        return -1;
    }
    let path = PathBuf::from(runtime.objects.text(path));
    let permissions = runtime.permissions();
    let is_allowed = permissions.files || (permissions.environment && path == inherited_zone());
    if !is_allowed || !path.is_file() {
        return -1;
    }
    let mut bytes = Vec::new();
    let read = |file: File| {
        require_harmless(runtime, &file)?;
        file.take(into.len() as u64).read_to_end(&mut bytes)
    };
    if File::open(path).and_then(read).is_err() {
        return -1;
    }
    into[..bytes.len()].copy_from_slice(&bytes);
    bytes.len() as i32
}

/// The file that the machine's zone is a link to, whose path holds the zone's name.
fn machine_zone_link(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    if !runtime.permissions().environment {
        return Ok(None);
    }
    fs::read_link(MACHINE_ZONE).ok().map(|target| runtime.objects.new_string(&target.to_string_lossy())).transpose()
}
