//! The syntax tree. Every node is `Copy` and lives in an arena of the [`Ast`].

mod declaration;
mod module;
mod spans;
mod store;
mod type_declaration;
mod type_expression;

pub use declaration::*;
pub use module::*;
pub use store::{ArenaNode, Ast, AstSnapshot};
pub use type_declaration::*;
pub use type_expression::*;

use crate::source::{Id, IdRange, Span, Symbol};

pub type NameId = Id<Name>;
pub type ExprId = Id<Expr>;
pub type PatId = Id<Pat>;
pub type TypeExprId = Id<TypeExpr>;
pub type DeclId = Id<Decl>;
pub type BlockId = Id<Block>;

/// One occurrence of a name, as a use or as a binder.
///
/// Built-in syntax has names too: `()`, `[]`, `(,)`, `(,,)`, `(##)`, `(#,#)`, `(#|#)`, `->` and `:`.
/// The span excludes an operator's parentheses and a function's backquotes.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub qualifier: Option<Symbol>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literal {
    Integer,
    Fractional,
    Char,
    String,
    /// A literal with a `#` suffix.
    Primitive(PrimitiveType),
}

/// The type of an unboxed literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum PrimitiveType {
    Int, Int8, Int16, Int32, Int64, Word, Word8, Word16, Word32, Word64, Float, Double, Char, Addr,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// One element of an operator chain, before fixities are known.
#[derive(Clone, Copy, Debug)]
pub enum ChainElement<T> {
    Operand(T),
    /// A `Var` or `Con` expression, or a `Con` pattern without arguments, or a `Con` or `Var` type.
    Operator(T),
    /// A prefix minus, with the span of the sign. Only in expressions.
    Minus(Span),
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Var(NameId),
    Con(NameId),
    Literal(Literal),
    /// `_`. A `_name` is a `Var`, and becomes a hole if it is not in scope.
    Hole,
    /// `?name`; the symbol includes the question mark.
    Implicit(NameId),
    /// A function, which is never itself an `Apply`, and all of its arguments.
    Apply(ExprId, IdRange<ExprId>),
    /// `@type`, as an argument of an `Apply`.
    TypeArgument(TypeExprId),
    /// Operators and operands in source order. Resolving replaces it by `Infix` and `Negate`.
    Chain(IdRange<ChainElement<ExprId>>),
    Infix {
        left: ExprId,
        operator: ExprId,
        right: ExprId,
    },
    Negate(ExprId),
    Paren(ExprId),
    /// `(operand operator)`. Like every section's and tuple's, the span includes the parentheses.
    LeftSection {
        operand: ExprId,
        operator: ExprId,
    },
    RightSection {
        operator: ExprId,
        operand: ExprId,
    },
    /// Two or more components; a missing one makes it a tuple section. `()` is a `Con`.
    Tuple(IdRange<Option<ExprId>>),
    /// `[]` is an empty `List`.
    List(IdRange<ExprId>),
    Range {
        from: ExprId,
        then: Option<ExprId>,
        to: Option<ExprId>,
    },
    /// One list of qualifiers for each `|`: several make it a parallel comprehension.
    Comprehension {
        body: ExprId,
        branches: IdRange<IdRange<Stmt>>,
    },
    Lambda(IdRange<PatId>, ExprId),
    /// Each clause has one pattern.
    LambdaCase(IdRange<Clause>),
    Case(ExprId, IdRange<Clause>),
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    MultiIf(IdRange<Guarded>),
    Let(BlockId, ExprId),
    /// Never empty, and the last statement is an expression.
    Do(IdRange<Stmt>),
    /// `Con { field = value, .. }`; the span is that of the `..`.
    Construct {
        con: NameId,
        fields: IdRange<Field<ExprId>>,
        wildcard: Option<Span>,
    },
    Update {
        record: ExprId,
        fields: IdRange<Field<ExprId>>,
    },
    Annotated(ExprId, TypeExprId),
    /// `\cases`. Clauses may differ in their number of patterns.
    LambdaCases(IdRange<Clause>),
    /// `mdo`, `M.do` or `M.mdo`. Resolution groups the recursive segments of an `mdo` into `Rec`s.
    FlavouredDo {
        qualifier: Option<Symbol>,
        is_recursive: bool,
        statements: IdRange<Stmt>,
    },
    /// `record.field`. The field name is not resolved.
    GetField(ExprId, NameId),
    /// `(.a.b)`. The field names are not resolved.
    Projection(IdRange<NameId>),
    /// `#label`, with the label's text.
    Label(Symbol),
    /// Any number of components; a missing one makes it a tuple section.
    UnboxedTuple(IdRange<Option<ExprId>>),
    UnboxedSum(SumAlternative<ExprId>),
    /// `type T`, as a required type argument.
    EmbeddedType(TypeExprId),
    Static(ExprId),
    Quote(Quote),
    Splice(Splice),
}

/// `(# | value | #)`, which has `index` 1 and `arity` 3.
#[derive(Clone, Copy, Debug)]
pub struct SumAlternative<T> {
    pub index: u32,
    pub arity: u32,
    pub value: T,
}

/// A Template Haskell quotation.
#[derive(Clone, Copy, Debug)]
pub enum Quote {
    /// `[| e |]`.
    Expression(ExprId),
    /// `[|| e ||]`.
    Typed(ExprId),
    /// `[p| p |]`.
    Pattern(PatId),
    /// `[t| T |]`.
    Type(TypeExprId),
    /// `[d| declarations |]`.
    Declarations(BlockId),
    /// `'name`.
    ValueName(NameId),
    /// `''Name`.
    TypeName(NameId),
}

/// A Template Haskell splice.
#[derive(Clone, Copy, Debug)]
pub enum Splice {
    /// `$e`, or an expression at the top level.
    Untyped(ExprId),
    /// `$$e`.
    Typed(ExprId),
    /// `[quoter| text |]`, with the name of the quoter.
    QuasiQuote(NameId),
}

/// `name = value`. For a pun the parser makes the value: an unqualified variable at the same span.
#[derive(Clone, Copy, Debug)]
pub struct Field<T> {
    pub name: NameId,
    pub value: T,
}

/// A statement of a `do` block, a qualifier of a comprehension, or a guard.
#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Bind(PatId, ExprId),
    Let(BlockId),
    Expr(ExprId),
    /// `rec` statements, whose variables are in scope in all of them.
    Rec(IdRange<Stmt>),
    /// `then function by key`, or if `is_group`, `then group by key using function`.
    Transform {
        function: ExprId,
        key: Option<ExprId>,
        is_group: bool,
    },
}

/// One equation of a function, or one alternative of a `case`.
#[derive(Clone, Copy, Debug)]
pub struct Clause {
    /// The occurrence of the function's name in this equation; none in a `case`.
    pub name: Option<NameId>,
    pub patterns: IdRange<PatId>,
    pub body: Body,
    pub span: Span,
}

/// The right-hand side of a clause. A plain `= value` is one alternative without guards.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub alternatives: IdRange<Guarded>,
    pub where_block: Option<BlockId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Guarded {
    pub guards: IdRange<Stmt>,
    pub value: ExprId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Pat {
    pub kind: PatKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum PatKind {
    Wildcard,
    Var(NameId),
    /// A negative number is a literal whose span includes the sign.
    Literal(Literal),
    /// Prefix or, after resolving, infix.
    Con(NameId, IdRange<PatId>),
    /// Resolving replaces it by `Con`.
    Chain(IdRange<ChainElement<PatId>>),
    Record {
        con: NameId,
        fields: IdRange<Field<PatId>>,
        wildcard: Option<Span>,
    },
    Tuple(IdRange<PatId>),
    /// `[]` is an empty `List`.
    List(IdRange<PatId>),
    Paren(PatId),
    As(NameId, PatId),
    Lazy(PatId),
    Bang(PatId),
    View(ExprId, PatId),
    Annotated(PatId, TypeExprId),
    /// `n+k`, in Haskell 98.
    NPlusK(NameId),
    /// `@type`: before the fields of a `Con`, or among the patterns of a lambda or an equation.
    TypeArgument(TypeExprId),
    /// `type a`, which binds a required type argument.
    EmbeddedType(TypeExprId),
    UnboxedTuple(IdRange<PatId>),
    UnboxedSum(SumAlternative<PatId>),
    /// `p; q`: two or more alternatives, which bind no variables.
    Or(IdRange<PatId>),
    Splice(Splice),
}
