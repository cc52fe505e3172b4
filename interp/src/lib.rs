//! A small, embeddable runtime for C#.
//!
//! A [`Vm`] loads a .NET assembly or a `.bc` file, starts it in an interpreter, and compiles what gets hot.
//!
//! ```no_run
//! let vm = interp::Vm::new(interp::Options::default())?;
//! let exit_code = vm.run_program("app.dll".as_ref(), &[])?;
//! # Ok::<(), interp::Error>(())
//! ```

#[cfg(feature = "cli")]
mod build_host;
mod error;
mod machine;
mod options;
mod threaded;
mod vm;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use build_host::BuildHost;
pub use error::Error;
pub use options::Options;
pub use vm::Vm;
