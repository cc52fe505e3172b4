//! The memory that code runs from. It never moves, and no page is writable and executable at once.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use interp_gc::{Allowance, shares};
use interp_sys::memory::{Advice, Mapping, Protection, page_size};

use crate::frontier::{ALIGNMENT, Frontier, Placement};

/// The most machine code that one runtime can hold. Past it, methods stay interpreted.
const CAPACITY: usize = 256 << 20;
/// The helper passes over holes of up to this many bytes in all, and one part in this many of the code besides.
const SPARE_BYTES: usize = 96 << 10;
const SPARE_SHARE: usize = 16;

pub struct CodeSpace {
    pub frontier: Arc<Frontier>,
    /// The size of each run that has been freed, by its address. No two are adjacent.
    holes: BTreeMap<usize, usize>,
    bytes_in_holes: usize,
}

impl CodeSpace {
    /// Fails where the system forbids making memory executable.
    pub fn new(allowance: Allowance, may_place: bool) -> io::Result<Self> {
        let region = Mapping::reserve(allowance.share(CAPACITY, shares::CODE))?;
        region.protect(0..region.size(), Protection::Executable)?;
        Ok(Self { frontier: Arc::new(Frontier::new(region, may_place)), holes: BTreeMap::new(), bytes_in_holes: 0 })
    }

    /// Copies code in, and gives its address. Other code on the same pages may be waiting in a call, but not running.
    pub fn install(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.frontier.taken() == 0 {
            self.frontier.region.advise(0..self.frontier.region.size(), Advice::SmallPages);
        }
        let address = self.take_hole(bytes.len()).or_else(|| self.frontier.take(bytes.len())).ok_or_else(|| {
            io::Error::other(format!("generated code has reached its limit of {} bytes", self.frontier.region.size()))
        })?;
        self.copy_to(address, bytes).inspect_err(|_| self.free(address, bytes.len()))?;
        Ok(address)
    }

    fn copy_to(&self, address: usize, bytes: &[u8]) -> io::Result<()> {
        let offset = address - self.frontier.addresses().start;
        let first_page = offset - offset % page_size();
        let protect = |protection| self.frontier.region.protect(first_page..offset + bytes.len(), protection);
        // Under a limit on data this can fail halfway, and other code on the first page must still run.
        protect(Protection::Writable).inspect_err(|_| _ = protect(Protection::Executable))?;
        // SAFETY: the run was free, is large enough, and has just been made writable.
        unsafe { (address as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        protect(Protection::Executable)
    }

    fn take_hole(&mut self, size: usize) -> Option<usize> {
        let size = size.next_multiple_of(ALIGNMENT);
        let (&address, &room) = self.holes.iter().find(|&(_, &room)| room >= size)?;
        self.holes.remove(&address);
        if room > size {
            self.holes.insert(address + size, room - size);
        }
        self.bytes_in_holes -= size;
        Some(address)
    }

    /// Code of up to this size had better fill a hole, which only [`install`](Self::install) can do.
    pub fn room_to_reuse(&self) -> usize {
        if self.bytes_in_holes <= SPARE_BYTES + self.frontier.taken() / SPARE_SHARE {
            return 0;
        }
        self.holes.values().copied().max().unwrap_or(0)
    }

    /// The address of placed code, if it was written and is still wanted. Otherwise its room is freed.
    pub fn claim(&mut self, placement: Placement, is_wanted: bool) -> Option<usize> {
        if is_wanted && placement.written.is_ok() {
            return Some(placement.address);
        }
        self.free(placement.address, placement.size);
        None
    }

    /// Nothing may run the code, or return into it, afterwards.
    pub fn free(&mut self, mut address: usize, size: usize) {
        let mut size = size.next_multiple_of(ALIGNMENT);
        self.bytes_in_holes += size;
        size += self.holes.remove(&(address + size)).unwrap_or(0);
        if let Some((&before, &room)) =
            self.holes.range(..address).next_back().filter(|&(before, room)| before + room == address)
        {
            (address, size) = (before, size + room);
        }
        self.holes.insert(address, size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn space() -> CodeSpace {
        CodeSpace::new(Allowance::UNLIMITED, true).unwrap()
    }

    /// Places code as the helper does, by a way of writing that every system allows.
    fn place(space: &CodeSpace, bytes: &[u8]) -> Option<Placement> {
        space.frontier.place(bytes.len(), |offset| space.copy_to(space.frontier.addresses().start + offset, bytes))
    }

    fn code_at(space: &CodeSpace, address: usize, size: usize) -> Vec<u8> {
        let offset = address - space.frontier.addresses().start;
        // SAFETY: the range is within the space, which is readable.
        unsafe { std::slice::from_raw_parts(space.frontier.region.pointer(&(offset..offset + size)), size) }.to_vec()
    }

    #[test]
    fn freed_neighbours_are_joined_and_reused() {
        let mut space = space();
        let [a, b, _] = [(); 3].map(|()| space.install(&[0xc3; 40]).unwrap());
        space.free(a, 40);
        space.free(b, 40);
        assert_eq!(space.install(&[0xc3; 128]).unwrap(), a);
    }

    #[test]
    fn holes_are_worth_filling_only_once_they_add_up() {
        let mut space = space();
        let sizes = [64, 64, 2 * SPARE_BYTES];
        let [small, _, large] = sizes.map(|size| space.install(&vec![0xc3; size]).unwrap());
        space.free(small, 64);
        assert_eq!(space.room_to_reuse(), 0);
        space.free(large, 2 * SPARE_BYTES);
        assert_eq!(space.room_to_reuse(), 2 * SPARE_BYTES);
    }

    #[test]
    fn placed_code_lies_beside_installed_code_in_pages_that_are_not_writable() {
        let mut space = space();
        let first = space.install(&[1; ALIGNMENT]).unwrap();
        let placed = space.claim(place(&space, &[2; 5000]).unwrap(), true).unwrap();
        let last = space.install(&[3; 8]).unwrap();
        assert!(placed == first + ALIGNMENT && last >= placed + 5000);
        assert_eq!(code_at(&space, first, ALIGNMENT + 5000), [&[1; ALIGNMENT][..], &[2; 5000]].concat());
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
        let holds_code = |line: &&str| {
            let bounds: Vec<_> =
                line.split(['-', ' ']).take(2).map(|hex| usize::from_str_radix(hex, 16).unwrap()).collect();
            (bounds[0]..bounds[1]).contains(&placed)
        };
        assert!(maps.lines().find(holds_code).unwrap().contains(" r-xp "));
    }

    #[test]
    fn after_a_refusal_code_is_installed_in_the_same_room_and_no_more_is_placed() {
        let mut space = space();
        let refused = space.frontier.place(100, |_| Err(io::ErrorKind::PermissionDenied.into())).unwrap();
        let (room, later) = (refused.address, space.install(&[1; 8]).unwrap());
        let taken = space.frontier.taken();
        assert!(later > room && !space.frontier.can_place() && place(&space, &[2; 100]).is_none());
        assert_eq!(space.claim(refused, true), None);
        assert_eq!(space.install(&[3; 100]).unwrap(), room);
        assert_eq!(code_at(&space, room, 100), [3; 100]);
        assert_eq!((space.frontier.taken(), space.bytes_in_holes), (taken, 0));
    }

    #[test]
    fn placed_code_that_has_gone_stale_is_freed() {
        let mut space = space();
        let stale = place(&space, &[1; 100]).unwrap();
        let room = stale.address;
        assert_eq!(space.claim(stale, false), None);
        assert!(place(&space, &[2; 100]).unwrap().address > room, "only room that has never held code is placed in");
        assert_eq!(space.install(&[3; 100]).unwrap(), room);
        assert_eq!(code_at(&space, room, 100), [3; 100]);
    }

    #[test]
    fn nothing_is_placed_unasked() {
        let space = CodeSpace::new(Allowance::UNLIMITED, false).unwrap();
        assert!(place(&space, &[1; 8]).is_none() && space.frontier.taken() == 0);
    }
}
