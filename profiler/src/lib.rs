//! Internal to `interp`: counters, site profiles and the policy for when and how to compile.

mod method;
mod policy;
mod receivers;

pub use method::{BranchProfile, MethodProfile, Speculation};
pub use policy::Policy;
pub use receivers::{BUCKETS, ReceiverProfile, Receivers, Seen};
