//! Declarations.

use super::{
    BlockId, Body, Class, Clause, Data, DataInstance, DeclId, ExprId, Family, FamilyEquation,
    NameId, PatId, Role, Splice, Strategy, TypeBinder, TypeExprId,
};
use crate::source::{Id, IdRange, Span};

/// The declarations of a `let`, a `where`, a class or an instance.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub decls: IdRange<DeclId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    /// Adjacent equations of one function; `name` is the first one's. `x = …` is always a single
    /// clause without patterns. Clauses may differ in their number of patterns.
    Function {
        name: NameId,
        clauses: IdRange<Clause>,
    },
    /// A binding whose left side is more than a variable.
    Pattern(PatId, Body),
    /// `?name = value`.
    Implicit(NameId, ExprId),
    Signature(IdRange<NameId>, TypeExprId),
    /// `default name :: type`, in a class.
    DefaultSignature(IdRange<NameId>, TypeExprId),
    Fixity(Fixity, IdRange<NameId>, Option<NamespaceSpecifier>),
    /// An `INLINE`, `NOINLINE`, `INLINABLE`, `OPAQUE`, `SCC` or `SPECIALISE` pragma: the name that
    /// it applies to, and the types at which it specialises that name.
    Pragma(IdRange<NameId>, IdRange<TypeExprId>),
    Data(Id<Data>),
    Synonym {
        name: NameId,
        binders: IdRange<TypeBinder>,
        body: TypeExprId,
    },
    /// `type T :: kind`.
    KindSignature(NameId, TypeExprId),
    Class(Id<Class>),
    /// `head` is all between `instance` and `where`, with its `forall` and its context.
    Instance {
        head: TypeExprId,
        overlap: Option<Overlap>,
        body: BlockId,
    },
    /// `deriving instance head`.
    Deriving {
        head: TypeExprId,
        overlap: Option<Overlap>,
        strategy: Option<Strategy>,
    },
    Default(IdRange<TypeExprId>),
    /// `foreign import … name :: type`, or `foreign export`.
    Foreign {
        name: NameId,
        signature: TypeExprId,
        form: Foreign,
    },
    /// A type or data family: at the top level, or associated, in the body of a class.
    Family(Id<Family>),
    /// `type instance`: at the top level, in an instance or, as an associated default, in a class.
    TypeInstance(Id<FamilyEquation>),
    /// `data instance` or `newtype instance`: at the top level or in an instance.
    DataInstance(Id<DataInstance>),
    /// `type role T nominal _`, where `_` is `None`.
    RoleAnnotation(NameId, IdRange<Option<Role>>),
    PatternSynonym(Id<PatternSynonym>),
    /// `pattern A, B :: type`.
    PatternSignature(IdRange<NameId>, TypeExprId),
    /// `default Class (types)`.
    NamedDefault(NameId, IdRange<TypeExprId>),
    Rules(IdRange<Rule>),
    /// `{-# SPECIALISE instance head #-}`, in an instance.
    SpecialiseInstance(TypeExprId),
    /// `{-# COMPLETE A, B :: T #-}`.
    Complete(IdRange<NameId>, Option<NameId>),
    /// A `MINIMAL` pragma, with the methods that it mentions.
    Minimal(IdRange<NameId>),
    /// A `WARNING` or `DEPRECATED` pragma.
    Warning(IdRange<NameId>, Option<NamespaceSpecifier>),
    /// `{-# ANN target value #-}`. The target is `None` for `module`.
    Annotation(Option<(NameId, NamespaceSpecifier)>, ExprId),
    Splice(Splice),
    /// A top-level declaration that did not parse.
    Opaque(Id<Opaque>),
}

/// The form of a `foreign` declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Import,
    /// `"&name"`.
    Address,
    Dynamic,
    Wrapper,
    Export,
}

/// A top-level declaration with a syntax error or an unsupported feature.
///
/// If one equation of a function is opaque, so is the whole function.
#[derive(Clone, Copy, Debug)]
pub struct Opaque {
    /// The unsupported feature, as in "type families". None for a syntax error.
    pub feature: Option<&'static str>,
    pub form: OpaqueForm,
    /// The variables, constructors, fields and methods that it may define or give a signature to.
    pub values: IdRange<NameId>,
    /// The types and classes that it may define; for an instance, those that its head names.
    pub types: IdRange<NameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpaqueForm {
    /// Equations or a pattern binding.
    Binding,
    Signature,
    /// A data type, synonym, family, class or pattern synonym.
    Type,
    /// An instance of a class or of a family, or a standalone `deriving`.
    Instance,
    /// An import, a splice or anything else that could bring any name into scope.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Associativity {
    Left,
    Right,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixity {
    pub associativity: Associativity,
    pub precedence: u8,
}

impl Default for Fixity {
    fn default() -> Self {
        Self { associativity: Associativity::Left, precedence: 9 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overlap {
    Overlappable,
    Overlapping,
    Overlaps,
    Incoherent,
}

/// The keyword `type` or `data`, which restricts a declaration to one namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamespaceSpecifier {
    Type,
    Data,
}

/// `pattern Name parameters = pattern`, or with `<-`.
#[derive(Clone, Copy, Debug)]
pub struct PatternSynonym {
    pub name: NameId,
    /// They resolve to the variables that `pattern` binds.
    pub parameters: IdRange<NameId>,
    /// The selectors of a record pattern synonym, one for each parameter; otherwise empty.
    pub fields: IdRange<NameId>,
    pub pattern: PatId,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// `<-`.
    Unidirectional,
    /// `=`.
    ImplicitlyBidirectional,
    /// `<-`, with the equations of the builder after `where`.
    ExplicitlyBidirectional(IdRange<Clause>),
}

/// One rewrite rule of a `RULES` pragma.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// The binders of the first of two `forall`s.
    pub type_binders: Option<IdRange<TypeBinder>>,
    /// Each is a variable, with or without a type annotation.
    pub binders: IdRange<PatId>,
    pub left: ExprId,
    pub right: ExprId,
    pub span: Span,
}
