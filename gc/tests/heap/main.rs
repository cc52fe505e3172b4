//! Drives the heap through its public interface, as the runtime and generated code do.

mod behavior;
mod ephemerons;
mod finalizers;
mod laps;
mod model;
mod program;
mod requests;
mod slices;
