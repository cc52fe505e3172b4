//! Internal to `interp`: counters, site profiles and the policy for when to compile.
