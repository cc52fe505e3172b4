//! What the process inherits: its machine, directory, variables, time zones and source of randomness.
//!
//! A program that may not see the environment gets a bare one: no variables, UTC, and a nameless machine.

use interp_gc::Object;
use tz::{LocalTimeType, TimeZone};

use crate::{Fault, FaultKind, Permissions, Runtime};

natives! {
    CurrentDirectory => current_directory(),
    EnvironmentVariables => environment_variables(),
    DescribeHost => describe_host(),
    LocalOffsetSeconds => local_offset_seconds(_),
    ZoneOffsetSeconds => zone_offset_seconds(_, _),
    ZoneAbbreviation => zone_abbreviation(_, _),
    FillSecureRandomPiece => fill_secure_random(_),
}

/// The base library also needs this to open a relative path.
fn current_directory(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    let Permissions { files, environment, .. } = runtime.permissions();
    let path = if files || environment { std::env::current_dir().ok() } else { Some("/".into()) };
    path.map(|path| runtime.new_string(&path.to_string_lossy())).transpose()
}

fn environment_variables(runtime: &Runtime) -> Result<Object, Fault> {
    let variables = runtime.permissions().environment.then(std::env::vars_os).into_iter().flatten();
    let texts = variables.flat_map(<[_; 2]>::from).map(|text| text.to_string_lossy().into_owned());
    runtime.new_strings(&texts.collect::<Vec<_>>())
}

/// In the order of the properties of the base library's `Interp.Host`.
fn describe_host(runtime: &Runtime) -> Result<Object, Fault> {
    // SAFETY: the structure is only arrays of characters, which `uname` fills or leaves empty.
    let kernel = unsafe {
        let mut kernel: libc::utsname = std::mem::zeroed();
        libc::uname(&mut kernel);
        kernel
    };
    let text = |chars: &[libc::c_char]| chars.iter().take_while(|&&c| c != 0).map(|&c| char::from(c as u8)).collect();
    let kind = [std::env::consts::OS.to_owned(), std::env::consts::ARCH.to_owned(), text(&kernel.sysname)];
    let identity = if runtime.permissions().environment {
        let executable = std::env::current_exe().unwrap_or_default().to_string_lossy().into_owned();
        [text(&kernel.release), text(&kernel.nodename), std::process::id().to_string(), executable]
    } else {
        ["0.0", "localhost", "0", ""].map(str::to_owned)
    };
    runtime.new_strings(&[&kind[..], &identity].concat())
}

fn local_offset_seconds(runtime: &Runtime, unix_seconds: i64) -> i32 {
    if !runtime.permissions().environment {
        return 0;
    }
    let mut time = std::mem::MaybeUninit::<libc::tm>::uninit();
    // SAFETY: both pointers are valid for the call, which returns either null or the structure that it filled.
    let local = unsafe { libc::localtime_r(&unix_seconds, time.as_mut_ptr()).as_ref() };
    local.map_or(0, |local| local.tm_gmtoff as i32)
}

/// What the clocks show at a moment, by the `rules` of a file from the time zone database.
fn zone_time(rules: &[u8], unix_seconds: i64) -> Result<LocalTimeType, Fault> {
    let time = TimeZone::from_tz_data(rules).and_then(|zone| zone.find_local_time_type(unix_seconds).copied());
    time.map_err(|error| FaultKind::InvalidOperation.with(format!("the time zone's file is unusable: {error}")))
}

fn zone_offset_seconds(_: &Runtime, rules: &[u8], unix_seconds: i64) -> Result<i32, Fault> {
    Ok(zone_time(rules, unix_seconds)?.ut_offset())
}

fn zone_abbreviation(runtime: &Runtime, rules: &[u8], unix_seconds: i64) -> Result<Object, Fault> {
    runtime.new_string(zone_time(rules, unix_seconds)?.time_zone_designation())
}

fn fill_secure_random(_: &Runtime, bytes: &mut [u8]) -> Result<(), Fault> {
    getrandom::fill(bytes).map_err(|error| FaultKind::InvalidOperation.with(format!("no random bytes: {error}")))
}
