//! Which structs are plain data: any bytes make a value of one, and nothing relies on which.

use hashbrown::HashSet;

use super::{Category, Class, World, flags};
use crate::Fault;

/// The structs of .NET's own that hide their fields, and are plain all the same.
const PLAIN_NAMES: [&str; 15] = [
    "System.Drawing.Point",
    "System.Drawing.PointF",
    "System.Drawing.Rectangle",
    "System.Drawing.RectangleF",
    "System.Guid",
    "System.Half",
    "System.Int128",
    "System.Numerics.Complex",
    "System.Numerics.Vector`1",
    "System.Runtime.Intrinsics.Vector64`1",
    "System.Runtime.Intrinsics.Vector128`1",
    "System.Runtime.Intrinsics.Vector256`1",
    "System.Runtime.Intrinsics.Vector512`1",
    "System.TimeSpan",
    "System.UInt128",
];

impl World {
    /// A private number in one of the library's structs may be an address or an index that it trusts, so such a struct is
    /// not plain. Nor is one that holds a reference or a pointer.
    pub fn is_plain_data(&self, class: Class) -> Result<bool, Fault> {
        if class.is_open || !class.is_value_type() || self.layout(class)?.references().next().is_some() {
            return Ok(false);
        }
        let (mut pending, mut seen) = (vec![class], HashSet::new());
        while let Some(class) = pending.pop() {
            let Some(definition) = class.definition() else { return Ok(false) };
            if !class.is_value_type() || class.is_byref_like() || class.is_void() || class.lack().is_some() {
                return Ok(false);
            }
            let is_trusted = definition.assembly.trust.relies_on_its_users();
            let is_number = class.primitive().is_some() || definition.category == Category::Enum;
            if is_number || (is_trusted && PLAIN_NAMES.contains(&definition.name)) {
                continue;
            }
            for field in self.instance_fields(class)? {
                let is_open_to_all = field.record.flags & flags::access::MASK == flags::access::PUBLIC;
                if is_trusted && (!is_open_to_all || field.is_read_only()) {
                    return Ok(false);
                }
                if seen.insert(field.ty) {
                    pending.push(field.ty);
                }
            }
        }
        Ok(true)
    }
}
