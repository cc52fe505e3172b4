//! Which types an object may be cast to: inheritance, interfaces, variance and array covariance.

use interp_bytecode::Primitive;

use super::{Class, Form, World, deeply, flags};

/// The interfaces through which an array is as covariant as it is as an array.
const ARRAY_INTERFACES: [&str; 5] = [
    "System.Collections.Generic.IList`1",
    "System.Collections.Generic.ICollection`1",
    "System.Collections.Generic.IEnumerable`1",
    "System.Collections.Generic.IReadOnlyList`1",
    "System.Collections.Generic.IReadOnlyCollection`1",
];

impl World {
    /// Whether a reference of type `from`, or a boxed `from`, is also a `to`.
    pub fn is_assignable(&self, from: Class, to: Class) -> bool {
        if from == to {
            return true;
        }
        if to.primitive() == Some(Primitive::Object) {
            return from.is_reference() || from.is_value_type();
        }
        match (&from.form, &to.form) {
            (Form::Array(from), Form::Array(to)) => self.elements_agree(*from, *to),
            (Form::MultiArray(from, rank), Form::MultiArray(to, wanted)) => {
                rank == wanted && self.elements_agree(*from, *to)
            }
            _ if to.is_interface() => {
                let is_variant = to.is_variant();
                (is_variant && self.varies_to(from, to))
                    || self.interfaces(from).any(|interface| interface == to)
                    || (is_variant && self.interfaces(from).any(|interface| self.varies_to(interface, to)))
                    || self.array_view(from, to).is_some()
                    || (to.lack().is_some() && self.ancestors(from).is_ok_and(|chain| chain.contains(&to)))
            }
            _ => self.ancestors(from).is_ok_and(|chain| chain.contains(&to)) || self.varies_to(from, to),
        }
    }

    /// The element type as which the array class `from` implements `interface`.
    pub(super) fn array_view(&self, from: Class, interface: Class) -> Option<Class> {
        let (Form::Array(element), &[viewed]) = (&from.form, interface.type_args()) else { return None };
        let fits =
            ARRAY_INTERFACES.iter().any(|name| interface.is_library(name)) && self.elements_agree(*element, viewed);
        fits.then_some(viewed)
    }

    /// Whether two instantiations of one variant interface or delegate convert.
    pub(super) fn varies_to(&self, from: Class, to: Class) -> bool {
        let (Form::Named(definition, from_args), Form::Named(other, to_args)) = (&from.form, &to.form) else {
            return false;
        };
        if definition != other || from_args.len() != to_args.len() || !to.is_variant() {
            return false;
        }
        let converts = |from: Class, to| from.is_reference() && self.argument_converts(from, to);
        definition.record.generics.iter().zip(from_args.iter().zip(to_args)).all(|(param, (&from, &to))| {
            from == to
                || (param.flags & flags::generic::COVARIANT != 0 && converts(from, to))
                || (param.flags & flags::generic::CONTRAVARIANT != 0 && converts(to, from))
        })
    }

    /// Interfaces can lead to the same question by exponentially many ways, or in a cycle, so each is asked once.
    fn argument_converts(&self, from: Class, to: Class) -> bool {
        if let Some(&known) = self.conversions.borrow().get(&(from, to)) {
            return known;
        }
        let is_outermost = self.conversions.borrow().is_empty();
        self.conversions.borrow_mut().insert((from, to), false);
        let converts = self.nested(|| Ok(self.is_assignable(from, to))).unwrap_or(false);
        let mut conversions = self.conversions.borrow_mut();
        if is_outermost {
            conversions.clear()
        } else {
            _ = conversions.insert((from, to), converts)
        }
        converts
    }

    fn elements_agree(&self, from: Class, to: Class) -> bool {
        if from.is_reference() {
            return deeply(&from, || self.is_assignable(from, to));
        }
        from == to || self.signed_integer(from).is_some_and(|integer| self.signed_integer(to) == Some(integer))
    }

    /// Arrays of integers and enums convert regardless of sign.
    fn signed_integer(&self, class: Class) -> Option<Primitive> {
        use Primitive::{I8, I16, I32, I64, ISize, U8, U16, U32, U64, USize};
        match self.known_underlying(class)?.primitive()? {
            I8 | U8 => Some(I8),
            I16 | U16 => Some(I16),
            I32 | U32 => Some(I32),
            I64 | U64 => Some(I64),
            ISize | USize => Some(ISize),
            _ => None,
        }
    }

    /// Whether a box of `boxed` may be unboxed as `wanted`. An enum and its integer type are interchangeable.
    pub fn unboxes_as(&self, boxed: Class, wanted: Class) -> bool {
        boxed == wanted
            || self.known_underlying(boxed).is_some_and(|boxed| self.known_underlying(wanted) == Some(boxed))
    }

    /// A stand-in only looks like an enum.
    fn known_underlying(&self, class: Class) -> Option<Class> {
        class.require_present().and_then(|()| self.underlying(class)).ok()
    }

    /// The nearest class that both derive from.
    pub fn common_base(&self, a: Class, b: Class) -> Option<Class> {
        let (a, b) = (self.ancestors(a).ok()?, self.ancestors(b).ok()?);
        a.iter().zip(b).take_while(|(a, b)| a == b).last().map(|(&shared, _)| shared)
    }
}
