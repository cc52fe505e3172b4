//! What the process inherits: its machine, directory, variables and source of randomness.
//!
//! A program that may not see the environment gets a bare one: no variables and a nameless machine.

use interp_gc::Object;

use crate::{Fault, FaultKind, Permissions, Runtime};

natives! {
    CurrentDirectory => current_directory(),
    EnvironmentVariables => environment_variables(),
    ConfigProperty => config_property(_),
    DescribeHost => describe_host(),
    FillSecureRandomPiece => fill_secure_random(_),
}

/// The base library also needs this to open a relative path.
fn current_directory(runtime: &Runtime) -> Result<Option<Object>, Fault> {
    let Permissions { files, environment, .. } = runtime.permissions();
    let path = if files || environment { std::env::current_dir().ok() } else { Some("/".into()) };
    path.map(|path| runtime.objects.new_string(&path.to_string_lossy())).transpose()
}

fn environment_variables(runtime: &Runtime) -> Result<Object, Fault> {
    let variables = runtime.permissions().environment.then(std::env::vars_os).into_iter().flatten();
    let texts = variables.flat_map(<[_; 2]>::from).map(|text| text.to_string_lossy().into_owned());
    runtime.objects.new_strings(&texts.collect::<Vec<_>>())
}

/// These come with the program, so they need no permission.
fn config_property(runtime: &Runtime, name: Object) -> Result<Option<Object>, Fault> {
    runtime.config_property(&runtime.objects.text(name)).map(|value| runtime.objects.new_string(&value)).transpose()
}

/// In the order of the properties of the base library's `Interp.Host`.
fn describe_host(runtime: &Runtime) -> Result<Object, Fault> {
    let kernel = interp_sys::identity::kernel();
    let kind = [std::env::consts::OS.to_owned(), std::env::consts::ARCH.to_owned(), kernel.name];
    let identity = if runtime.permissions().environment {
        let executable = std::env::current_exe().unwrap_or_default().to_string_lossy().into_owned();
        [kernel.release, kernel.host_name, std::process::id().to_string(), executable]
    } else {
        ["0.0", "localhost", "0", ""].map(str::to_owned)
    };
    runtime.objects.new_strings(&[&kind[..], &identity].concat())
}

fn fill_secure_random(_: &Runtime, bytes: &mut [u8]) -> Result<(), Fault> {
    getrandom::fill(bytes).map_err(|error| FaultKind::InvalidOperation.with(format!("no random bytes: {error}")))
}
