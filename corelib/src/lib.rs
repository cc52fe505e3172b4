//! Internal to `interp`: the base library in C#, and its built image.
