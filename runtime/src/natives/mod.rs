//! The base library's `Interp.Natives`, bound by name.
//!
//! A native is an ordinary Rust function that takes the runtime and typed arguments. It may allocate, throw and call
//! back into C#. Those that do none of these are [`leaves`], which generated code calls directly.
//!
//! Only the base library can name a native, so its declarations are trusted to match these functions. A test compares
//! the number of registers on each side.

/// Makes a table of natives from rows such as `Intern => intern(_, _)`, with one `_` for each argument.
macro_rules! natives {
    (@next $words:ident $_:tt) => {
        // SAFETY: the base library declares the native with the arguments that its function takes.
        unsafe { $crate::natives::Argument::take(&mut $words) }
    };
    ($($name:ident => $function:ident($($arg:tt),*),)*) => {
        pub(super) const TABLE: &[$crate::natives::Row] = &[$($crate::natives::Row {
            name: stringify!($name),
            argument_words: $crate::natives::words_taken_by(&$function),
            native: |runtime, words| {
                #[allow(unused_mut, unused_variables)]
                let mut words = words.iter().copied();
                $crate::natives::Outcome::into_word($function(runtime $(, natives!(@next words $arg))*))
            },
        },)*];
    };
}

mod arguments;
pub(crate) mod clocks;
mod collation;
mod collector;
mod cultures;
mod entries;
mod environment;
mod files;
mod finalizers;
mod foreign;
mod host;
pub mod leaves;
mod memory;
mod objects;
mod process;
mod reflection;
mod signals;
mod terminal;
mod text;
mod threads;
mod traces;
mod zones;

pub(crate) use self::arguments::{Argument, Out, Outcome, words_taken_by};
pub(crate) use self::files::OpenFile;
pub(crate) use self::foreign::native_code_refused;
pub use self::leaves::LeafFunction;
pub use self::reflection::{
    field_address, get_field, hides_fields, is_exposed_definition, is_exposed_field, is_guarded_field,
    is_guarded_secret, make_delegate, needs_one_construction, new_instance, require_callable, set_field,
    writable_field_address,
};
use crate::world::Method;
use crate::{Abrupt, Runtime};

/// Takes the argument registers, and gives the result's register, if there is one.
/// The registers must hold what the base library declares.
pub type Native = unsafe fn(&Runtime, &[u64]) -> Result<u64, Abrupt>;

struct Row {
    name: &'static str,
    argument_words: usize,
    native: Native,
}

const TABLES: &[&[Row]] = &[
    collation::TABLE,
    collector::TABLE,
    cultures::TABLE,
    entries::TABLE,
    environment::TABLE,
    files::TABLE,
    finalizers::TABLE,
    foreign::TABLE,
    host::TABLE,
    memory::TABLE,
    objects::TABLE,
    process::TABLE,
    reflection::TABLE,
    signals::TABLE,
    terminal::TABLE,
    text::TABLE,
    threads::TABLE,
    traces::TABLE,
    zones::TABLE,
];

fn row_of(method: Method) -> Option<&'static Row> {
    if !method.owner.is_library("Interp.Natives") {
        return None;
    }
    TABLES.iter().copied().flatten().find(|row| row.name == method.name)
}

pub(crate) fn find(method: Method) -> Option<Native> {
    row_of(method).map(|row| row.native)
}

/// How many registers the method's native takes, if it has one.
pub fn argument_words(method: Method) -> Option<usize> {
    row_of(method).map(|row| row.argument_words)
}
