//! What the process inherits: its directory, variables and time zone.

use interp_gc::Object;

use crate::{Fault, Runtime};

natives! {
    CurrentDirectory => current_directory(),
    EnvironmentVariables => environment_variables(),
    LocalOffsetSeconds => local_offset_seconds(_),
}

fn current_directory(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    std::env::current_dir().ok().map(|path| runtime.new_string(&path.to_string_lossy())).transpose()
}

fn environment_variables(runtime: &Runtime) -> Result<Object, Fault> {
    let texts = std::env::vars_os().flat_map(<[_; 2]>::from).map(|text| text.to_string_lossy().into_owned());
    runtime.new_strings(&texts.collect::<Vec<_>>())
}

fn local_offset_seconds(_: &Runtime, unix_seconds: i64) -> i32 {
    let mut time = std::mem::MaybeUninit::<libc::tm>::uninit();
    // SAFETY: both pointers are valid for the call, which returns either null or the structure that it filled.
    let local = unsafe { libc::localtime_r(&unix_seconds, time.as_mut_ptr()).as_ref() };
    local.map_or(0, |local| local.tm_gmtoff as i32)
}
