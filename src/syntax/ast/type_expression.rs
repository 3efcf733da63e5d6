//! Types, kinds and constraints, as they are written.

use super::{ChainElement, NameId, Splice, TypeExprId};
use crate::source::{IdRange, Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct TypeExpr {
    pub kind: TypeExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeExprKind {
    /// Resolves to a type variable or, under RequiredTypeArguments, to a term variable.
    Var(NameId),
    /// Resolves to a type constructor, or to a data constructor that is promoted without a tick.
    /// Includes `()`, `[]`, `(,)` and `(->)`.
    Con(NameId),
    /// A data constructor with a tick, such as `'Just`, `':`, `'()` or `'(,)`.
    Promoted(NameId),
    /// `'[]`, `'[a]`, or two or more elements with or without the tick.
    PromotedList(IdRange<TypeExprId>),
    /// `'(a, b)`, with two or more components.
    PromotedTuple(IdRange<TypeExprId>),
    Literal(TypeLiteral),
    /// The kind `*`.
    Star,
    Wildcard,
    /// `_name` under NamedWildCards. Resolution makes it from a `Var`, and resolves it to the first
    /// occurrence of that name.
    NamedWildcard(NameId),
    /// A head and all of its arguments. Resolution makes an infix type one of these too.
    Apply(TypeExprId, IdRange<TypeExprId>),
    /// `@kind`, as an argument of an `Apply`.
    KindArgument(TypeExprId),
    /// Operators other than `->`. Resolution replaces it by `Apply`.
    Chain(IdRange<ChainElement<TypeExprId>>),
    Function(TypeExprId, TypeExprId),
    List(TypeExprId),
    /// Two or more components.
    Tuple(IdRange<TypeExprId>),
    /// Any number of components.
    UnboxedTuple(IdRange<TypeExprId>),
    /// Two or more alternatives.
    UnboxedSum(IdRange<TypeExprId>),
    Paren(TypeExprId),
    Forall(IdRange<TypeBinder>, TypeExprId),
    /// `forall a -> type`.
    VisibleForall(IdRange<TypeBinder>, TypeExprId),
    /// `context => type`, with the context split at its outer parentheses and commas.
    Qualified(IdRange<TypeExprId>, TypeExprId),
    Kinded(TypeExprId, TypeExprId),
    /// `?name :: type`, in a context.
    Implicit(NameId, TypeExprId),
    Splice(Splice),
}

/// The value of a type-level literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeLiteral {
    /// Decimal digits without leading zeros, whatever the base of the source literal.
    Natural(Symbol),
    /// The characters of the string, with its escapes decoded.
    Symbol(Symbol),
    Char(char),
}

#[derive(Clone, Copy, Debug)]
pub struct TypeBinder {
    /// Its symbol is `_` for a wildcard binder.
    pub name: NameId,
    pub kind: Option<TypeExprId>,
    pub form: BinderForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinderForm {
    /// `a` or `(a :: k)`.
    Plain,
    /// `{a}`, in a `forall`.
    Inferred,
    /// `@k`, in the head of a declaration.
    Invisible,
}
