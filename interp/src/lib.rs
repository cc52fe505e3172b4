//! A small, embeddable runtime for C#.
//!
//! A [`Vm`] loads .NET assemblies or `.bc` files, starts them in an interpreter, and compiles what gets hot. The code
//! has no files, environment or process exit unless [`Options`] grants them, and its time and memory can be limited.
//!
//! ```
//! use interp::{Options, Vm};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins"))?;
//! let vm = Vm::new(Options::default())?;
//! let plugin = vm.load_file("Shouter.dll")?;
//!
//! // C#: static class Host { public static extern string Setting(string name); }
//! plugin.class("Host")?.bind("Setting", |_vm, _name: String| Ok("!".to_owned()))?;
//!
//! // C#: public class Plugin { public string Apply(string text) => text.ToUpper() + Host.Setting("ending"); }
//! let class = plugin.class("Plugin")?;
//! let apply = class.method::<String, String>("Apply")?;
//! let instance = class.constructor::<()>()?.call(())?;
//! assert_eq!(apply.call(&instance, "hello")?, "HELLO!");
//! # Ok::<(), interp::Error>(())
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Call C# | [`Class`], and [`Value`] for the types that can cross |
//! | Let C# call Rust | [`Class::bind`], [`Class::bind_borrowing`], [`Delegate`], [`HostObject`], [`Vm::scope`] |
//! | Pass structs, spans and `ref`s | [`Plain`](trait@Plain), [`Signature`], [`Object::with_slice`] |
//! | Reach fields, and find classes | [`Class::field`], [`Assembly::subtypes_of`] |
//! | Run `async` methods as coroutines | [`Vm::run_pending`], [`Task`] |
//! | Copy data in and out with the `serde` feature | `Class::object_from`, `Object::deserialize` |
//! | Grant one folder | [`Options::allow_folder`] |
//! | Run a whole program | [`Vm::run_program`] |
//! | Capture the console | [`Vm::set_stdout`], [`Capture`] |
//! | Limit time and memory | [`Options::timeout`], [`InterruptHandle`], [`Options::max_heap`] |
//! | Handle failure | [`Error`], [`Exception`] |

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
mod build_host;
mod error;
mod machine;
mod options;
mod threaded;
mod vm;

#[doc(hidden)]
pub use api::for_derive;
pub use api::{
    Argument, Arguments, Assembly, Borrowing, Capture, Class, Delegate, Exception, Field, FolderAccess, Function,
    HostError, HostObject, InterruptHandle, Method, Object, Parameters, Pauses, Plain, Return, Scope, Signature,
    StaticField, Task, TaskSource, Value,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use build_host::BuildHost;
pub use error::Error;
pub use interp_derive::Plain;
#[doc(hidden)]
pub use machine::{Glance, Inspector, Registers};
pub use options::Options;
pub use vm::Vm;
