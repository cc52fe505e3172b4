//! The rules for arrays of any rank, inline arrays and spans.

use interp_bytecode::{Def, Reg, TypeId};

use super::{Checked, Fact, Life, Sort, Verifier, reject, require};
use crate::world::{Class, Form, Scalar};

const SPAN: &str = "System.Span`1";
const READ_ONLY_SPAN: &str = "System.ReadOnlySpan`1";

impl Verifier<'_> {
    pub(super) fn array_new(&mut self, dst: Def, length: Reg, element: Class) -> Checked {
        let array = self.world.class(Form::Array(element))?;
        self.require_usable(array)?;
        self.read_integer(length)?;
        self.write_as(dst, array)
    }

    /// Checks the element type of each array that a register may hold.
    fn each_element(&self, array: Reg, any_rank: bool, mut check: impl FnMut(Class) -> Checked) -> Checked {
        for &class in self.class_sets.members(self.read_sort(array, Sort::Ref)?.classes) {
            match class.form {
                Form::Array(element) => check(element)?,
                Form::MultiArray(element, _) if any_rank => check(element)?,
                Form::MultiArray(..) => reject!("register {} may hold {class}, which has several dimensions", array.0),
                _ => reject!("register {} may hold {class}, which is not an array", array.0),
            }
        }
        Ok(())
    }

    pub(super) fn array_length(&mut self, dst: Def, array: Reg) -> Checked {
        self.each_element(array, true, |_| Ok(()))?;
        self.write(dst, Sort::I32, Fact::ZERO)
    }

    /// Checks an access to an element as the type `named`.
    pub(super) fn elements(&self, array: Reg, index: Reg, named: Class) -> Checked {
        self.read_integer(index)?;
        require!(!self.sort_of(named)?.holds_byrefs(), "no array holds {named}");
        self.each_element(array, false, |element| {
            require!(self.is_stored_as(element, named)?, "the array may hold {element}, not {named}");
            Ok(())
        })
    }

    pub(super) fn array_get(&mut self, dst: Def, array: Reg, index: Reg, named: Class) -> Checked {
        self.elements(array, index, named)?;
        let (arrays, mut fact) = (self.read(array)?.classes, Fact::ZERO);
        for position in 0..self.class_sets.members(arrays).len() {
            let element = self.class_sets.members(arrays)[position].element();
            let possible = element.map_or(Fact::ZERO, |element| self.fact_of(element));
            fact = self.join(fact, possible);
        }
        self.write(dst, self.sort_of(named)?, fact)
    }

    /// Whether a reference suits the array's own element type is checked when it is stored.
    pub(super) fn array_set(&mut self, array: Reg, index: Reg, src: Reg, named: Class) -> Checked {
        self.elements(array, index, named)?;
        self.read_as(src, named).map(drop)
    }

    fn require_number(&self, element: Class) -> Checked {
        let sort = self.sort_of(element)?;
        require!(sort.is_integer() || sort.is_float(), "raw data cannot stand for {element}, which is not a number");
        Ok(())
    }

    pub(super) fn array_init(&self, array: Reg) -> Checked {
        self.each_element(array, true, |element| self.require_number(element))
    }

    pub(super) fn multi_new(&mut self, dst: Def, class: Class, lengths: &[Reg]) -> Checked {
        require!(matches!(class.form, Form::MultiArray(..)), "{class} is not a multi-dimensional array");
        lengths.iter().try_for_each(|&length| self.read_sort(length, Sort::I32).map(drop))?;
        self.write_as(dst, class)
    }

    /// Checks an access to an element, and gives its type.
    pub(super) fn multi_element(&self, ty: TypeId, array: Reg, indices: &[Reg]) -> Checked<Class> {
        let class = self.class(ty)?;
        let Form::MultiArray(element, rank) = class.form else { reject!("{class} is not a multi-dimensional array") };
        require!(indices.len() == usize::from(rank), "{class} takes {rank} indices, not {}", indices.len());
        self.read_as(array, class)?;
        indices.iter().try_for_each(|&index| self.read_integer(index))?;
        Ok(element)
    }

    fn span_of(&self, name: &str, element: Class) -> Checked<Sort> {
        self.world.library_class(name, &[element]).map(Sort::Struct)
    }

    fn is_plain_data(&self, class: Class) -> Checked<bool> {
        if class.is_open {
            return Ok(true);
        }
        let mut leaves = self.world.layout(class)?.leaves.iter();
        Ok(!class.is_byref_like() && leaves.all(|leaf| !matches!(leaf.access.scalar, Scalar::Ref | Scalar::Addr)))
    }

    pub(super) fn span_stack(&mut self, dst: Def, length: Reg, element: Class) -> Checked {
        require!(!self.in_filter, "a filter cannot allocate on the stack");
        require!(self.is_plain_data(element)?, "{element} holds references, so it cannot be allocated on the stack");
        self.read_sort(length, Sort::I32)?;
        self.write(dst, self.span_of(SPAN, element)?, Fact::living(Life::Frame))
    }

    pub(super) fn span_data(&mut self, dst: Def, element: Class) -> Checked {
        self.require_number(element)?;
        self.write(dst, self.span_of(READ_ONLY_SPAN, element)?, Fact::ZERO)
    }

    /// Checks a byref to an inline array and an `i32` that counts its elements. Gives the byref and their type.
    pub(super) fn inline_array(&self, address: Reg, count: Reg, buffer: Class) -> Checked<(Fact, Class)> {
        let is_inline = buffer.is_value_type() && buffer.definition().is_some_and(|d| d.record.inline_length > 0);
        let (true, &[field]) = (is_inline, &*self.world.instance_fields(buffer)?) else {
            reject!("{buffer} is not an inline array")
        };
        self.read_sort(count, Sort::I32)?;
        Ok((self.read_sort(address, Sort::ByRef(buffer))?, field.ty))
    }

    pub(super) fn span_inline(&mut self, dst: Def, address: Reg, length: Reg, buffer: Class) -> Checked {
        let (address, element) = self.inline_array(address, length, buffer)?;
        let mut span = self.span_of(READ_ONLY_SPAN, element)?;
        if self.sort(dst.0) != span {
            self.require_writable(address)?;
            span = self.span_of(SPAN, element)?;
        }
        self.write(dst, span, Fact::living(address.life))
    }

    /// Checks a write to a `Span` as the type `named`, and gives the span's own element type.
    fn span_element(&self, span: Reg, named: Class) -> Checked<Class> {
        let class = self.read(span).map(|_| self.declared[span.0 as usize].0)?;
        let (true, &[element]) = (class.is_library(SPAN), class.type_args()) else {
            reject!("register {} is {}, not a Span", span.0, self.sort(span))
        };
        require!(self.is_stored_as(element, named)?, "the span holds {element}, not {named}");
        Ok(element)
    }

    pub(super) fn span_set(&self, span: Reg, index: Reg, src: Reg, named: Class) -> Checked {
        self.read_sort(index, Sort::I32)?;
        self.read_as(src, self.span_element(span, named)?).map(drop)
    }

    pub(super) fn span_init(&self, span: Reg, named: Class) -> Checked {
        self.require_number(self.span_element(span, named)?)
    }
}
