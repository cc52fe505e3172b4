//! Internal to `interp`: compiles hot methods to x86-64.
