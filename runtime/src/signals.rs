//! Where a program's signals come from. Only the command has such a source, so the library never touches a signal.

use crate::SeatId;

/// Signals go by the system's numbers.
pub trait SignalSource {
    /// A signal that is wanted is kept for [`Self::take`], and has no other effect.
    fn set_wanted(&self, number: i32, is_wanted: bool);

    /// The signal that has waited longest. If there is none, the next one unparks the listener.
    fn take(&self, listener: SeatId) -> Option<i32>;

    /// Hears that no handler has cancelled a signal. Ends the process, if the signal is of a kind that does.
    fn let_through(&self, number: i32);
}
