//! Serializes the model as a sequence of numbers, strings, modules and names.
//!
//! The generator's output and an archive have the same sequence, and differ in how they write these
//! four. A struct is its fields in order, an enum is a tag and its fields, and a list is its length
//! and its items. A change here needs a new archive version and the same change in the generator.

use super::model::*;
use crate::source::InternedString;
use crate::source::limits::ensure_sufficient_stack;
use crate::syntax::ast::{Associativity, Fixity, Overlap};

/// Each method returns `None` if the input is malformed.
pub(super) trait Reader {
    fn read_number(&mut self) -> Option<u32>;
    fn read_string(&mut self) -> Option<InternedString>;
    fn read_module(&mut self) -> Option<ModuleName>;
    fn read_name(&mut self) -> Option<OriginalName>;
}

pub(super) trait Writer {
    fn write_number(&mut self, number: u32);
    fn write_string(&mut self, string: InternedString);
    fn write_module(&mut self, module: ModuleName);
    fn write_name(&mut self, name: OriginalName);
}

pub(super) trait Codec: Sized {
    fn encode(&self, writer: &mut impl Writer);
    fn decode(reader: &mut impl Reader) -> Option<Self>;
}

macro_rules! implement_primitive_codecs {
    ($($ty:ty: $write:ident, $read:ident;)*) => {$(
        impl Codec for $ty {
            fn encode(&self, writer: &mut impl Writer) {
                writer.$write(*self);
            }
            fn decode(reader: &mut impl Reader) -> Option<Self> {
                reader.$read()
            }
        }
    )*};
}

/// Implements [`Codec`] for types that convert to and from a `u32`.
macro_rules! implement_number_codecs {
    ($($ty:ty),*) => {$(
        impl Codec for $ty {
            fn encode(&self, writer: &mut impl Writer) {
                writer.write_number((*self).into());
            }
            fn decode(reader: &mut impl Reader) -> Option<Self> {
                reader.read_number()?.try_into().ok()
            }
        }
    )*};
}

macro_rules! implement_struct_codecs {
    ($($name:ident $(<$parameter:ident>)? { $($field:ident),* })*) => {$(
        impl$(<$parameter: Codec>)? Codec for $name$(<$parameter>)? {
            fn encode(&self, writer: &mut impl Writer) {
                $(self.$field.encode(writer);)*
            }
            fn decode(reader: &mut impl Reader) -> Option<Self> {
                Some(Self { $($field: Codec::decode(reader)?),* })
            }
        }
    )*};
}

macro_rules! implement_enum_codecs {
    ($($name:ident $(<$parameter:ident>)? {
        $($tag:literal $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)?
    })*) => {$(
        impl$(<$parameter: Codec>)? Codec for $name$(<$parameter>)? {
            fn encode(&self, writer: &mut impl Writer) {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        writer.write_number($tag);
                        $($($item.encode(writer);)*)?
                        $($($field.encode(writer);)*)?
                    })*
                }
            }
            fn decode(reader: &mut impl Reader) -> Option<Self> {
                match reader.read_number()? {
                    $($tag => {
                        $($(let $item = Codec::decode(reader)?;)*)?
                        $($(let $field = Codec::decode(reader)?;)*)?
                        Some(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

pub(super) use {implement_enum_codecs, implement_struct_codecs};

implement_primitive_codecs! {
    InternedString: write_string, read_string;
    ModuleName: write_module, read_module;
    OriginalName: write_name, read_name;
}

implement_number_codecs!(bool, u8, u32, char);

implement_struct_codecs! {
    Fixity { associativity, precedence }
    Quantified<T> { binders, context, body }
    Binder { name, kind, visibility }
    ValueRecord { fixity, parent, details, ty }
    ConstructorDetails { strictness, fields, required_count }
    TypeRecord { fixity, kind, binders, details }
    ClassRecord {
        superclasses, functional_dependencies, methods, default_signatures, associated_types, minimal
    }
    InstanceRecord { module, is_orphan, overlap, scheme }
    FamilyInstanceRecord { module, is_orphan, details }
    ExportRecord { name, is_type, parent }
    ModuleRecord { name, exports, orphan_modules }
}

implement_enum_codecs! {
    Option<T> { 0 None, 1 Some(value) }
    Associativity { 0 Left, 1 Right, 2 None }
    Overlap { 0 Overlappable, 1 Overlapping, 2 Overlaps, 3 Incoherent }
    Visibility { 0 Inferred, 1 Specified, 2 Required }
    Role { 0 Phantom, 1 Representational, 2 Nominal }
    TypeLiteral { 0 Natural(digits), 1 Symbol(text), 2 Char(character) }
    InterfaceType {
        0 Variable(index),
        1 Constructor(name),
        2 Promoted(name),
        3 Literal(literal),
        4 Apply(pair),
        5 KindApply(pair),
        6 Function(pair),
        7 Forall(quantified),
        8 TypeKind,
        9 ConstraintKind,
        10 Unknown,
    }
    ValueDetails {
        0 Plain,
        1 Field { has_selector, is_existential, constructors },
        2 Method,
        3 Constructor(details),
        4 PatternSynonym { details, universal_count, is_bidirectional },
        5 Opaque(feature),
    }
    TypeDetails {
        0 Data { is_newtype, constructors, roles },
        1 Synonym(body),
        2 Class(class),
        3 TypeFamily { class, equations, injective, default },
        4 DataFamily { class },
        5 Opaque(feature),
    }
    Minimal { 0 Method(name), 1 All(parts), 2 Any(parts) }
    FamilyInstanceDetails { 0 Type(equation), 1 Data { head, is_newtype, constructors } }
}

impl<T: Codec> Codec for Box<T> {
    fn encode(&self, writer: &mut impl Writer) {
        ensure_sufficient_stack(|| T::encode(self, writer));
    }
    fn decode(reader: &mut impl Reader) -> Option<Self> {
        ensure_sufficient_stack(|| T::decode(reader).map(Box::new))
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn encode(&self, writer: &mut impl Writer) {
        writer.write_number(self.len() as u32);
        self.iter().for_each(|item| item.encode(writer));
    }
    fn decode(reader: &mut impl Reader) -> Option<Self> {
        let length = reader.read_number()?;
        ensure_sufficient_stack(|| (0..length).map(|_| T::decode(reader)).collect())
    }
}

impl<T: Codec> Codec for [T; 2] {
    fn encode(&self, writer: &mut impl Writer) {
        self.iter().for_each(|item| item.encode(writer));
    }
    fn decode(reader: &mut impl Reader) -> Option<Self> {
        Codec::decode(reader).map(<(T, T)>::into)
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn encode(&self, writer: &mut impl Writer) {
        self.0.encode(writer);
        self.1.encode(writer);
    }
    fn decode(reader: &mut impl Reader) -> Option<Self> {
        Some((A::decode(reader)?, B::decode(reader)?))
    }
}
