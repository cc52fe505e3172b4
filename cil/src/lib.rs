//! Internal to `interp`: reads ECMA-335 assemblies and translates them to bytecode.
