//! Which classes of other assemblies are reference types, and which are structs or enums.
//!
//! A signature says which, but a bare token does not. What one signature says must not change how another method is
//! translated. So a class that a signature calls a reference type gets a second, equal type, and only that one is known
//! to be a reference. Writing the module merges the two.

use hashbrown::HashSet;
use interp_bytecode::{IdMap, TypeId};

use super::types::{FIELD_SIGNATURE, VALUE_TYPE};
use super::{Importer, Kind};
use crate::error::{Result, malformed};
use crate::metadata::{Cursor, Row, TYPE_TABLES, Table, Token};

/// Each table that has signatures which translation reads, and their column.
const SIGNATURES: [(Table, usize); 6] = [
    (Table::Field, 2),
    (Table::MethodDef, 4),
    (Table::MemberRef, 2),
    (Table::StandAloneSig, 0),
    (Table::TypeSpec, 0),
    (Table::MethodSpec, 1),
];

#[derive(Default)]
pub(super) struct Externs {
    /// From the type of a bare token to its twin.
    twins: IdMap<TypeId>,
    /// By `TypeRef` row: those that a signature has called value types.
    value_rows: IdMap<TypeId>,
    values: IdMap<()>,
    /// No signature is left that would add to those.
    has_all_values: bool,
}

impl Externs {
    pub fn add_value(&mut self, token: Token, ty: TypeId) {
        if self.value_rows.slot(token.row()).replace(ty).is_none() {
            self.values.insert(ty.0, ());
        }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn reference_twin(&mut self, ty: TypeId) -> TypeId {
        *self.externs.twins.slot(ty.0).get_or_insert_with(|| {
            let types = &mut self.builder.data.types;
            let twin = TypeId(types.len() as u32);
            types.push(types[ty.index()].clone());
            self.kinds.push(Kind::Ref);
            twin
        })
    }

    /// Whether any signature in the assembly calls this class of another a value type.
    pub fn takes_for_value_type(&mut self, ty: TypeId) -> Result<bool> {
        if self.kinds.get(ty.index()) != Some(&Kind::Ref) && self.externs.values.get(ty.0).is_none() {
            self.find_all_values();
        }
        Ok(self.externs.values.get(ty.0).is_some())
    }

    /// Every class that [`Importer::takes_for_value_type`] holds for.
    pub fn value_types(&mut self) -> Result<Vec<TypeId>> {
        self.find_all_values();
        let mut seen = HashSet::new();
        let rows = 1..=self.metadata.count(Table::TypeRef) as u32;
        Ok(rows.filter_map(|row| self.externs.value_rows.get(row).copied()).filter(|&ty| seen.insert(ty)).collect())
    }

    fn find_all_values(&mut self) {
        if self.externs.has_all_values {
            return;
        }
        for (table, column) in SIGNATURES {
            for row in self.metadata.rows(table) {
                // A damaged signature is an error only for what uses it.
                if let Ok(blob) = row.blob(column)
                    && self.may_show_new_value(blob)
                {
                    let _ = self.read_any_signature(row, column, blob);
                }
            }
        }
        self.externs.has_all_values = true;
    }

    /// Most signatures name no value type that is not yet known, and this shows it without parsing them.
    fn may_show_new_value(&self, signature: &[u8]) -> bool {
        let is_new = |after: &[u8]| {
            let coded = Cursor::new(after, malformed!("signature")).compressed();
            coded.ok().and_then(|coded| Token::decode(TYPE_TABLES, coded)).is_some_and(|token| {
                token.table() == Some(Table::TypeRef) && self.externs.value_rows.get(token.row()).is_none()
            })
        };
        (0..signature.len()).any(|at| signature[at] == VALUE_TYPE && is_new(&signature[at + 1..]))
    }

    fn read_any_signature(&mut self, row: Row<'a>, column: usize, blob: &[u8]) -> Result<()> {
        const LOCALS: u8 = 0x07;
        match (row.table, blob.first()) {
            (Table::TypeSpec, _) => self.type_token(row.token()).map(drop),
            (Table::MethodSpec, _) | (Table::StandAloneSig, Some(&LOCALS)) => self.type_list(blob).map(drop),
            (_, Some(&FIELD_SIGNATURE)) => self.field_signature(blob).map(drop),
            _ => self.method_signature(row, column).map(drop),
        }
    }
}
