//! Internal to `interp`: a small, embeddable runtime for C#.
