//! Lists what has been made so far, in no particular order.

use super::{Class, Field, Method, World};

impl World {
    pub(crate) fn known_classes(&self) -> Vec<Class> {
        self.classes.borrow().iter().map(|&(_, class)| class).collect()
    }

    pub(crate) fn known_fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        for class in self.known_classes() {
            fields.extend(class.known_members().into_iter().flat_map(|members| members.fields.all()));
        }
        fields
    }

    pub fn known_methods(&self) -> Vec<Method> {
        let mut methods: Vec<_> = self.thunks.borrow().values().copied().collect();
        methods.extend(self.method_instances.borrow().iter().map(|&(_, method)| method));
        for class in self.known_classes() {
            methods.extend(class.known_members().into_iter().flat_map(|members| members.methods.all()));
        }
        methods
    }
}
