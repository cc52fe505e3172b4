//! The columns of every metadata table (ECMA-335 II.22), and the tokens that name rows.

#[derive(Clone, Copy)]
pub enum Column {
    U16,
    U32,
    Text,
    Guid,
    Blob,
    Row(Table),
    /// A row of one of these tables; the low bits say which.
    Coded(&'static [Table]),
}

macro_rules! tables {
    ($($number:literal $name:ident [$($column:expr),*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Table {
            $($name = $number,)*
        }

        impl Table {
            pub fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub fn columns(self) -> &'static [Column] {
                use {Column::*, Table::*};
                match self {
                    $($name => &[$($column),*],)*
                }
            }
        }
    };
}

tables! {
    0x00 Module [U16, Text, Guid, Guid, Guid],
    0x01 TypeRef [RESOLUTION_SCOPE, Text, Text],
    0x02 TypeDef [U32, Text, Text, TYPE, Row(Field), Row(MethodDef)],
    0x03 FieldPtr [Row(Field)],
    0x04 Field [U16, Text, Blob],
    0x05 MethodPtr [Row(MethodDef)],
    0x06 MethodDef [U32, U16, U16, Text, Blob, Row(Param)],
    0x07 ParamPtr [Row(Param)],
    0x08 Param [U16, U16, Text],
    0x09 InterfaceImpl [Row(TypeDef), TYPE],
    0x0a MemberRef [MEMBER_PARENT, Text, Blob],
    0x0b Constant [U16, Coded(&[Field, Param, Property]), Blob],
    0x0c CustomAttribute [ATTRIBUTE_PARENT, ATTRIBUTE_CONSTRUCTOR, Blob],
    0x0d FieldMarshal [Coded(&[Field, Param]), Blob],
    0x0e DeclSecurity [U16, Coded(&[TypeDef, MethodDef, Assembly]), Blob],
    0x0f ClassLayout [U16, U32, Row(TypeDef)],
    0x10 FieldLayout [U32, Row(Field)],
    0x11 StandAloneSig [Blob],
    0x12 EventMap [Row(TypeDef), Row(Event)],
    0x13 EventPtr [Row(Event)],
    0x14 Event [U16, Text, TYPE],
    0x15 PropertyMap [Row(TypeDef), Row(Property)],
    0x16 PropertyPtr [Row(Property)],
    0x17 Property [U16, Text, Blob],
    0x18 MethodSemantics [U16, Row(MethodDef), Coded(&[Event, Property])],
    0x19 MethodImpl [Row(TypeDef), METHOD, METHOD],
    0x1a ModuleRef [Text],
    0x1b TypeSpec [Blob],
    0x1c ImplMap [U16, Coded(&[Field, MethodDef]), Text, Row(ModuleRef)],
    0x1d FieldRva [U32, Row(Field)],
    0x1e EncLog [U32, U32],
    0x1f EncMap [U32],
    0x20 Assembly [U32, U16, U16, U16, U16, U32, Blob, Text, Text],
    0x21 AssemblyProcessor [U32],
    0x22 AssemblyOs [U32, U32, U32],
    0x23 AssemblyRef [U16, U16, U16, U16, U32, Blob, Text, Text, Blob],
    0x24 AssemblyRefProcessor [U32, Row(AssemblyRef)],
    0x25 AssemblyRefOs [U32, U32, U32, Row(AssemblyRef)],
    0x26 File [U32, Text, Blob],
    0x27 ExportedType [U32, U32, Text, Text, IMPLEMENTATION],
    0x28 ManifestResource [U32, U32, Text, IMPLEMENTATION],
    0x29 NestedClass [Row(TypeDef), Row(TypeDef)],
    0x2a GenericParam [U16, U16, Coded(&[TypeDef, MethodDef]), Text],
    0x2b MethodSpec [METHOD, Blob],
    0x2c GenericParamConstraint [Row(GenericParam), TYPE],
    0x30 Document [Blob, Guid, Blob, Guid],
    0x31 MethodDebugInformation [Row(Document), Blob],
}

pub const TYPE_TABLES: &[Table] = &[Table::TypeDef, Table::TypeRef, Table::TypeSpec];

const TYPE: Column = Column::Coded(TYPE_TABLES);
const METHOD: Column = Column::Coded(&[Table::MethodDef, Table::MemberRef]);
const RESOLUTION_SCOPE: Column = Column::Coded(&[Table::Module, Table::ModuleRef, Table::AssemblyRef, Table::TypeRef]);
const IMPLEMENTATION: Column = Column::Coded(&[Table::File, Table::AssemblyRef, Table::ExportedType]);
const MEMBER_PARENT: Column =
    Column::Coded(&[Table::TypeDef, Table::TypeRef, Table::ModuleRef, Table::MethodDef, Table::TypeSpec]);
/// Three of its five tags are unused; `Module` holds their places.
const ATTRIBUTE_CONSTRUCTOR: Column =
    Column::Coded(&[Table::Module, Table::Module, Table::MethodDef, Table::MemberRef, Table::Module]);
#[rustfmt::skip]
const ATTRIBUTE_PARENT: Column = {
    use Table::*;
    Column::Coded(&[
        MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity, Property, Event,
        StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, File, ExportedType, ManifestResource, GenericParam,
        GenericParamConstraint, MethodSpec,
    ])
};

pub fn tag_bits(tables: &[Table]) -> u32 {
    tables.len().next_power_of_two().trailing_zeros()
}

/// A table number in the top byte, and a row counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(pub u32);

impl Token {
    pub const MAX_ROW: u32 = 0x00ff_ffff;

    /// `index` counts from 0.
    pub fn new(table: Table, index: usize) -> Self {
        Self((table as u32) << 24 | (index as u32 + 1))
    }

    pub fn decode(tables: &[Table], coded: u32) -> Option<Self> {
        let bits = tag_bits(tables);
        let table = *tables.get((coded & ((1 << bits) - 1)) as usize)?;
        let row = coded >> bits;
        (row <= Self::MAX_ROW).then_some(Self((table as u32) << 24 | row))
    }

    /// The reverse of [`Token::decode`]. None if its table is not one of these.
    pub fn encode(self, tables: &[Table]) -> Option<u32> {
        let tag = tables.iter().position(|&table| table as u32 == self.0 >> 24)?;
        Some(self.row() << tag_bits(tables) | tag as u32)
    }

    pub fn table(self) -> Option<Table> {
        Table::from_number(self.0 >> 24)
    }

    pub fn table_number(self) -> usize {
        self.0 as usize >> 24
    }

    pub fn row(self) -> u32 {
        self.0 & Self::MAX_ROW
    }

    /// The row counted from 0. For a null token, this is past the end of every table.
    pub fn index(self) -> usize {
        self.row().wrapping_sub(1) as usize
    }

    pub fn is_null(self) -> bool {
        self.row() == 0
    }
}
