//! Internal to `interp`: counters, site profiles, the policy for when and how to compile, and saved profiles.

mod cost;
mod method;
mod policy;
mod receivers;
mod samples;
mod saved;

pub use cost::{CostModel, Effort, Order, Venue, Workload};
pub use method::{BranchProfile, MethodProfile, Speculation};
pub use policy::{Policy, Thresholds, Timing};
pub use receivers::{BUCKETS, ReceiverProfile, Receivers, Seen};
pub use samples::{HotSite, Place, Samples, Sampling};
pub use saved::{
    MAX_PROFILE_SIZE, Name, NameId, NameTable, Position, ProfileError, SavedMethod, SavedProfile, SavedReceivers,
    SavedStatic, wire,
};
