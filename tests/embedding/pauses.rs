//! A host that sets a pause target, and collects between its calls.

use std::time::Duration;

use anyhow::Result;
use interp::Options;

use crate::{Guest, in_every_mode};

fn pause_count(guest: &Guest) -> Result<u64> {
    Ok(guest.vm.pauses()?.count)
}

#[test]
fn a_host_that_spares_enough_time_has_no_pause_in_its_calls() -> Result<()> {
    let guest = Guest::load("pauses.cs", Options::default())?;
    for frame in 0..600 {
        let before = pause_count(&guest)?;
        guest.call::<i32, ()>("World.Step", frame)?;
        assert_eq!(pause_count(&guest)?, before, "frame {frame}");
        assert!(!guest.vm.collect_for(Duration::MAX)?);
    }
    assert!(guest.call::<(), i32>("World.MajorCollections", ())? >= 2);
    assert!(guest.call::<(), bool>("World.IsWhole", ())?);
    Ok(())
}

#[test]
fn the_shortest_slices_lose_nothing() -> Result<()> {
    in_every_mode(|options| {
        let guest = Guest::load("pauses.cs", options)?;
        guest.vm.set_pause_target(Some(Duration::ZERO))?;
        for frame in 0..150 {
            guest.call::<i32, ()>("World.Step", frame)?;
            guest.vm.collect_for(Duration::ZERO)?;
        }
        assert!(guest.call::<(), i32>("World.MajorCollections", ())? >= 2);
        assert!(guest.call::<(), bool>("World.IsWhole", ())?);
        Ok(())
    })
}
