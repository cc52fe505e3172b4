//! Gives the program the terminal, and leaves that as it was found.

use std::sync::{Arc, LazyLock};

use interp_runtime::Runtime;
use interp_sys::terminal::Terminal;

/// Any thread may be the one that ends the process.
static TERMINAL: LazyLock<Arc<Terminal>> = LazyLock::new(Arc::default);

pub fn hand_to(runtime: &Runtime) {
    runtime.process.terminal.get_or_init(|| Arc::clone(&TERMINAL));
}

/// For every way out.
pub fn close() {
    TERMINAL.close();
}
