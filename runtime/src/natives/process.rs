//! The process's user, and what it has used. A program that may not see the environment runs as nobody.

use interp_gc::Object;
use interp_sys::{clock, identity, memory};

use crate::{Fault, Runtime};

natives! {
    DescribeUser => describe_user(),
    DescribeUsage => describe_usage(_),
}

/// The user's number, name and home. The last two are empty if the system does not know them.
fn describe_user(runtime: &Runtime) -> Result<Object, Fault> {
    if !runtime.permissions().environment {
        return runtime.objects.new_strings(&<[String; 3]>::default());
    }
    let user = identity::user_id();
    let account = identity::account(user).unwrap_or_default();
    runtime.objects.new_strings(&[user.to_string(), account.name, account.home])
}

/// The microseconds spent in the process and in the kernel, and the size of a page.
fn describe_usage(_: &Runtime, figures: &mut [i64]) {
    let time = clock::process_cpu_time();
    figures.copy_from_slice(&[
        time.user.as_micros() as i64,
        time.kernel.as_micros() as i64,
        memory::page_size() as i64,
    ]);
}
