//! The parts of data types, classes and families.

use super::{BlockId, NameId, TypeBinder, TypeExprId};
use crate::source::{Id, IdRange, Span};

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    Stock,
    Newtype,
    AnyClass,
    /// The classes of one clause share the type.
    Via(TypeExprId),
}

/// A `data` or `newtype` declaration.
#[derive(Clone, Copy, Debug)]
pub struct Data {
    pub newtype: bool,
    /// Whether it is `type data`, whose constructors resolve to types.
    pub is_type_data: bool,
    pub context: IdRange<TypeExprId>,
    pub name: NameId,
    pub binders: IdRange<TypeBinder>,
    /// The `kind` of `data T a :: kind`.
    pub kind: Option<TypeExprId>,
    pub constructors: IdRange<Constructor>,
    pub deriving: IdRange<Derived>,
}

#[derive(Clone, Copy, Debug)]
pub struct Constructor {
    pub name: NameId,
    /// Those of an explicit `forall`.
    pub binders: IdRange<TypeBinder>,
    pub context: IdRange<TypeExprId>,
    /// `a, b :: T` is two fields that share one type.
    pub fields: IdRange<ConstructorField>,
    /// The result type, in GADT syntax. `A, B :: T` is two constructors that share their parts.
    pub result: Option<TypeExprId>,
    /// Whether a `forall` is written, even one without binders.
    pub has_forall: bool,
    pub form: ConstructorForm,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructorForm {
    Prefix,
    Infix,
    Record,
}

#[derive(Clone, Copy, Debug)]
pub struct ConstructorField {
    pub name: Option<NameId>,
    pub ty: TypeExprId,
    /// Whether it has a `!`.
    pub strict: bool,
    /// Whether it has a `~`.
    pub lazy: bool,
}

/// One class of a `deriving` clause.
#[derive(Clone, Copy, Debug)]
pub struct Derived {
    pub class: TypeExprId,
    pub strategy: Option<Strategy>,
}

#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub context: IdRange<TypeExprId>,
    pub name: NameId,
    pub binders: IdRange<TypeBinder>,
    pub dependencies: IdRange<Dependency>,
    pub body: BlockId,
}

/// A functional dependency, or the injectivity annotation of a family.
#[derive(Clone, Copy, Debug)]
pub struct Dependency {
    pub from: IdRange<NameId>,
    pub to: IdRange<NameId>,
}

/// A type family or a data family.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub is_data: bool,
    pub name: NameId,
    pub binders: IdRange<TypeBinder>,
    /// The `r` of `= r` or `= (r :: kind)`.
    pub result_variable: Option<NameId>,
    pub result_kind: Option<TypeExprId>,
    /// `| r -> a b`.
    pub injectivity: Option<Dependency>,
    /// `None` if the family is open.
    pub equations: Option<IdRange<FamilyEquation>>,
}

/// `forall binders. left = right`.
#[derive(Clone, Copy, Debug)]
pub struct FamilyEquation {
    /// `None` without an explicit `forall`.
    pub binders: Option<IdRange<TypeBinder>>,
    /// The family applied to its argument patterns.
    pub left: TypeExprId,
    pub right: TypeExprId,
    pub span: Span,
}

/// `data instance forall binders. head = constructors`.
#[derive(Clone, Copy, Debug)]
pub struct DataInstance {
    /// `None` without an explicit `forall`.
    pub binders: Option<IdRange<TypeBinder>>,
    /// The family applied to its argument patterns.
    pub head: TypeExprId,
    /// Its `name` is the occurrence of the family in `head`, and its `binders` are empty.
    pub data: Id<Data>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Phantom,
    Representational,
    Nominal,
}
