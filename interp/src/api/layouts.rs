//! Compares a Rust struct's layout with a C# struct's.

use interp_bytecode::Primitive;
use interp_runtime::world::Class;
use interp_runtime::{Fault, Runtime};

use super::plain::{Shape, is_struct};

/// One number within a struct.
struct Number {
    offset: usize,
    primitive: Primitive,
    type_name: String,
}

/// Says how they differ, if they do. `class` must be a struct.
pub(super) fn find_difference(runtime: &Runtime, shape: &Shape, size: usize, class: Class) -> Option<String> {
    compare(runtime, shape, size, class).unwrap_or_else(|fault| Some(fault.to_string()))
}

fn compare(runtime: &Runtime, shape: &Shape, size: usize, class: Class) -> Result<Option<String>, Fault> {
    if !runtime.is_plain_data(class)? {
        return Ok(Some("that holds a reference, a pointer or the library's private state".to_owned()));
    }
    let their_size = runtime.layout(class)?.size as usize;
    if size != their_size {
        return Ok(Some(format!("it takes {size} bytes, and that takes {their_size}")));
    }
    let mut ours = Vec::new();
    list_ours(shape, 0, &mut ours);
    let Some(theirs) = list_theirs(runtime, class, ours.len())? else {
        return Ok(Some("that has more fields".to_owned()));
    };
    for (index, our) in ours.iter().enumerate() {
        let Number { offset, type_name, .. } = our;
        match theirs.get(index) {
            Some(their) if their.offset == *offset && agree(our.primitive, their.primitive) => {}
            Some(their) if their.offset == *offset => {
                return Ok(Some(format!("at offset {offset} it has {type_name}, and that has {}", their.type_name)));
            }
            _ => return Ok(Some(format!("at offset {offset} it has {type_name}, and that has no field of its own"))),
        }
    }
    find_moved_name(runtime, shape, class)
}

fn agree(ours: Primitive, theirs: Primitive) -> bool {
    ours == theirs || matches!((ours, theirs), (Primitive::U8, Primitive::Bool) | (Primitive::U16, Primitive::Char))
}

fn list_ours(shape: &Shape, offset: usize, numbers: &mut Vec<Number>) {
    match *shape {
        Shape::Number { name, primitive, .. } => numbers.push(Number { offset, primitive, type_name: name.to_owned() }),
        Shape::Array { element, stride, length } => {
            (0..length).for_each(|index| list_ours(element, offset + index * stride, numbers));
        }
        Shape::Struct { members, .. } => members.iter().for_each(|it| list_ours(it.shape, offset + it.offset, numbers)),
    }
}

/// In order of offset. None if there are more than `limit`, which overlapping fields can make far too many to list.
fn list_theirs(runtime: &Runtime, class: Class, limit: usize) -> Result<Option<Vec<Number>>, Fault> {
    let (mut pending, mut numbers, mut empty_structs) = (vec![(class, 0)], Vec::new(), 0);
    while let Some((class, offset)) = pending.pop() {
        if let Some(primitive) = runtime.underlying(class)?.primitive() {
            numbers.push(Number { offset, primitive, type_name: class.to_string() });
            continue;
        }
        let (placed, record) = (runtime.field_layout(class)?, class.definition().map(|it| &it.get().record));
        empty_structs += usize::from(placed.fields.is_empty());
        for field in &placed.fields {
            let stride = runtime.layout(field.ty)?.size as usize;
            // A fixed buffer declares only its first element, and an inline array says how many there are.
            let is_buffer = placed.fields.len() == 1 && field.name == "FixedElementField";
            let declared = record.map_or(1, |record| record.inline_length.max(1) as usize);
            let repeats = if is_buffer { placed.size as usize / stride } else { declared };
            if numbers.len() + empty_structs + pending.len() + repeats > limit {
                return Ok(None);
            }
            pending.extend((0..repeats).map(|index| (field.ty, offset + field.offset() as usize + index * stride)));
        }
    }
    numbers.sort_by_key(|number| number.offset);
    Ok(Some(numbers))
}

/// Two fields of one type that have changed places differ in nothing else.
fn find_moved_name(runtime: &Runtime, shape: &Shape, class: Class) -> Result<Option<String>, Fault> {
    let Shape::Struct { members, .. } = *shape else { return Ok(None) };
    for field in &runtime.field_layout(class)?.fields {
        let Some(member) = members.iter().find(|member| is_same_name(member.name, field.name)) else { continue };
        let (name, ours, theirs) = (member.name, member.offset, field.offset() as usize);
        if ours != theirs {
            return Ok(Some(format!("its `{name}` is at offset {ours}, and that one's is at {theirs}")));
        }
        if is_struct(field.ty)
            && let Some(difference) = find_moved_name(runtime, member.shape, field.ty)?
        {
            return Ok(Some(format!("within `{name}`, {difference}")));
        }
    }
    Ok(None)
}

/// The name of the property or the parameter that the compiler made a field for, or else the field's own.
pub(super) fn source_name(field: &str) -> &str {
    field.strip_prefix('<').and_then(|rest| rest.split_once('>')).map_or(field, |(name, _)| name)
}

/// Whether `hit_points` is `HitPoints`, `_hitPoints` or the field behind such a property.
pub(super) fn is_same_name(rusts: &str, field: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&letter| letter != '_').flat_map(char::to_lowercase)
    }
    letters(rusts).eq(letters(source_name(field)))
}
