//! Makes, interns and reads strings.

use interp_bytecode::Primitive;
use interp_gc::Object;

use super::Objects;
use crate::Fault;
use crate::memory::STRING_DATA_OFFSET;

impl Objects {
    pub fn new_string(&self, text: &str) -> Result<Object, Fault> {
        self.new_string_of(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn new_string_of(&self, units: &[u16]) -> Result<Object, Fault> {
        let length = u32::try_from(units.len()).unwrap_or(i32::MAX as u32);
        Ok(fill_string(self.allocate(self.world.primitive(Primitive::String)?, length)?, units))
    }

    pub(crate) fn string_table(&self) -> Result<u32, Fault> {
        self.assumptions.mark_instantiated(self.world.primitive(Primitive::String)?)
    }

    /// The one string with this text, which never moves. Never collects.
    pub fn intern(&self, units: &[u16]) -> Result<Object, Fault> {
        if let Some(string) = self.interned(units) {
            return Ok(string);
        }
        let table = self.string_table()?;
        let string = fill_string(self.heap.borrow_mut().allocate_permanent(table, units.len() as u32)?, units);
        self.literals.borrow_mut().insert(units.into(), string);
        Ok(string)
    }

    pub fn interned(&self, units: &[u16]) -> Option<Object> {
        self.literals.borrow().get(units).copied()
    }

    /// The characters of a string, or none for any other object.
    pub fn chars<'a>(&self, string: &'a Object) -> &'a [u16] {
        let is_string = self.tables.class_of(*string).primitive() == Some(Primitive::String);
        let length = if is_string { self.length_of(*string) as usize } else { 0 };
        // SAFETY: a string holds this many characters, and the borrowed variable pins it.
        unsafe { std::slice::from_raw_parts((string.address() + STRING_DATA_OFFSET as usize) as *const u16, length) }
    }

    pub fn text(&self, string: Object) -> String {
        String::from_utf16_lossy(self.chars(&string))
    }

    pub fn new_strings(&self, texts: &[String]) -> Result<Object, Fault> {
        self.new_array_of(self.world.primitive(Primitive::String)?, texts.len(), |index| {
            self.new_string(&texts[index]).map(Some)
        })
    }
}

fn fill_string(string: Object, units: &[u16]) -> Object {
    let data = (string.address() + STRING_DATA_OFFSET as usize) as *mut u16;
    // SAFETY: both callers have just allocated the string with this length.
    unsafe { data.copy_from_nonoverlapping(units.as_ptr(), units.len()) };
    string
}
