//! Scope errors and their messages.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct ScopeError {
    pub span: Span,
    pub kind: ScopeErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Namespace {
    #[error("variable or function")]
    Variable,
    #[error("constructor")]
    Constructor,
    #[error("type or class")]
    Type,
    #[error("type variable")]
    TypeVariable,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ScopeErrorKind {
    #[error("there is no {namespace} `{name}` in scope")]
    NotInScope { name: String, namespace: Namespace },
    #[error("`{name}` is ambiguous: it could be {}", .choices.join(" or "))]
    Ambiguous { name: String, choices: Vec<String> },
    #[error("`{name}` is defined more than once")]
    Duplicate { name: String, first: Span },
    #[error("`{name}` is bound twice here; each variable needs a name of its own")]
    BoundTwice { name: String, first: Span },
    #[error("`{name}` has more than one {what}")]
    Repeated { name: String, what: &'static str },
    #[error("`{name}` has a {what}, but no definition beside it")]
    Unaccompanied { name: String, what: &'static str },
    #[error("`{left}` and `{right}` cannot be mixed without brackets: neither binds more tightly")]
    Precedence { left: String, right: String },
    #[error("a minus sign after `{0}` needs brackets, as in `(-1)`")]
    Negation(String),
    #[error("this section of `{outer}` needs brackets around the `{inner}` inside it")]
    Section { outer: String, inner: String },
    #[error(
        "this pattern needs brackets, because `{inner}` does not bind more tightly than `{outer}`"
    )]
    Operand { outer: String, inner: String },
    #[error("`{name}` is not a method of the class `{class}`")]
    NotAMethod { name: String, class: String },
    #[error("`{0}` is not a record field")]
    NotAField(String),
    #[error("the constructor `{constructor}` has no field `{name}`")]
    NoSuchField { name: String, constructor: String },
    #[error("the field `{0}` is mentioned twice")]
    FieldTwice(String),
    #[error("`..` needs a constructor with named fields, and `{0}` has none")]
    WildcardWithoutFields(String),
    #[error("the module `{module}` does not export `{name}`")]
    NotExported { name: String, module: String },
    #[error("`{name}` is a constructor of `{parent}`: import it as `{parent}({name})`")]
    BareConstructor { name: String, parent: String },
    #[error("`{name}` is not a constructor, field or method of `{parent}`")]
    NotAChild { name: String, parent: String },
    #[error("`module {0}` is exported, but no such module is imported")]
    ModuleNotImported(String),
    #[error("two different things are exported under the name `{0}`")]
    ExportClash(String),
    #[error("`{function}` is defined, but the module `{module}` does not export it")]
    MainNotExported { module: String, function: String },
    #[error("the module `{module}` does not define `{function}`")]
    MainNotDefined { module: String, function: String },
    #[error("no constructor has all the fields of this update")]
    NoCommonConstructor,
    #[error("`{name}` is not an associated type of the class `{class}`")]
    NotAnAssociatedType { name: String, class: String },
    /// A rule that the name `name` violates; `rule` continues the sentence after the name.
    #[error("`{name}` {rule}")]
    InvalidName { name: String, rule: &'static str },
    #[error("{0}")]
    Rule(&'static str),
    #[error("a signature in a pattern binding cannot bring the type variable `{0}` into scope")]
    BindsTypeVariable(String),
    #[error("implicit parameters and ordinary definitions cannot share one `let`")]
    MixedImplicit,
    #[error("{what} needs the extension {extension}")]
    Extension { what: &'static str, extension: &'static str },
}
