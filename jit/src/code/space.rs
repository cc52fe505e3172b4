//! The memory that code runs from. It never moves, and no page is writable and executable at once.

use std::collections::BTreeMap;
use std::io;

use interp_gc::{Allowance, shares};
use interp_sys::memory::{Mapping, Protection, page_size};

/// The most machine code that one runtime can hold. Past it, methods stay interpreted.
const CAPACITY: usize = 256 << 20;
const ALIGNMENT: usize = 32;

pub struct CodeSpace {
    region: Mapping,
    /// The size of each free run, by its address. No two are adjacent.
    free: BTreeMap<usize, usize>,
}

impl CodeSpace {
    /// Fails where the system forbids making memory executable.
    pub fn new(allowance: Allowance) -> io::Result<Self> {
        let region = Mapping::reserve(allowance.share(CAPACITY, shares::CODE))?;
        region.protect(0..page_size(), Protection::Executable)?;
        let free = BTreeMap::from([(region.start() as usize, region.size())]);
        Ok(Self { free, region })
    }

    pub fn addresses(&self) -> std::ops::Range<usize> {
        self.region.start() as usize..self.region.start() as usize + self.region.size()
    }

    /// Copies code in, and gives its address. Other code on the same pages may be waiting in a call, but not running.
    pub fn install(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let size = bytes.len().next_multiple_of(ALIGNMENT);
        let (&address, &room) = self.free.iter().find(|&(_, &room)| room >= size).ok_or_else(|| {
            io::Error::other(format!("generated code has reached its limit of {} bytes", self.region.size()))
        })?;
        let offset = address - self.region.start() as usize;
        let first_page = offset - offset % page_size();
        let protect = |protection| self.region.protect(first_page..offset + size, protection);
        // Under a limit on data this can fail halfway, and other code on the first page must still run.
        protect(Protection::Writable).inspect_err(|_| _ = protect(Protection::Executable))?;
        // SAFETY: the run was free, is large enough, and has just been made writable.
        unsafe { (address as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        protect(Protection::Executable)?;
        self.free.remove(&address);
        if room > size {
            self.free.insert(address + size, room - size);
        }
        Ok(address)
    }

    /// Nothing may run the code, or return into it, afterwards.
    pub fn free(&mut self, mut address: usize, size: usize) {
        let mut size = size.next_multiple_of(ALIGNMENT);
        size += self.free.remove(&(address + size)).unwrap_or(0);
        if let Some((&before, &room)) =
            self.free.range(..address).next_back().filter(|&(before, room)| before + room == address)
        {
            (address, size) = (before, size + room);
        }
        self.free.insert(address, size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_neighbours_are_joined_and_reused() {
        let mut space = CodeSpace::new(Allowance::UNLIMITED).unwrap();
        let [a, b, _] = [(); 3].map(|()| space.install(&[0xc3; 40]).unwrap());
        space.free(a, 40);
        space.free(b, 40);
        assert_eq!(space.install(&[0xc3; 128]).unwrap(), a);
    }
}
