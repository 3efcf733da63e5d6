//! The sizes past which input is refused, and the guard that lets recursion go as deep as they allow.

/// The largest file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The deepest nesting of brackets, blocks and lambdas.
pub const MAX_NESTING_DEPTH: usize = 2_000;
/// The most type variables that may be in scope at once.
pub const MAX_TYPE_VARIABLES: usize = 1_000;
/// The longest chain of instances that one constraint may need.
pub const MAX_REDUCTION_DEPTH: u32 = 200;
/// The largest depth that `-freduction-depth` can ask for.
pub const MAX_REQUESTED_DEPTH: u32 = 20_000;
/// The most parts that one type may have, written out.
pub const MAX_TYPE_SIZE: u32 = 1_000_000;
/// The most parts of large types that one check may visit, in all.
pub const MAX_TYPE_WORK: u64 = 50_000_000;
/// The most goals that are recorded at one go.
pub const MAX_GOALS: usize = 2_000_000;
/// The most type errors that are reported for one declaration, and lexical errors for one file.
pub const MAX_ERRORS: usize = 1_000;
/// The most parts that a Mini-Haskell term may have.
pub const MAX_TERM_SIZE: usize = 1_000_000;
/// The most variables, `Int`s and `Bool`s that a constraint file may have in all.
pub const MAX_CONSTRAINTS_SIZE: usize = 2_000_000;
/// Maximum depth of nested macro expansions.
pub const MAX_MACRO_DEPTH: usize = 200;
/// Maximum depth of nested `#include`s.
pub const MAX_INCLUDE_DEPTH: usize = 200;
/// Maximum number of bytes that the macros and headers of one module produce.
pub const MAX_EXPANSION_BYTES: usize = 16 << 20;

/// A limit that the input went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The bytes of a file.
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileSize,
    /// The nesting of brackets, blocks and lambdas.
    #[error("the code is nested deeper than the limit of {MAX_NESTING_DEPTH} levels")]
    Nesting,
    /// The type variables in scope.
    #[error("more type variables are in scope here than the limit of {MAX_TYPE_VARIABLES}")]
    TypeVariables,
    /// The parts of types.
    #[error(
        "the types here are larger than the limit of {MAX_TYPE_SIZE} parts each, or {MAX_TYPE_WORK} in all"
    )]
    TypeSize,
    /// The goals of a proof.
    #[error("the proof is cut short at the limit of {MAX_GOALS} goals")]
    Goals,
    /// The parts of a Mini-Haskell term.
    #[error("the term is larger than the limit of {MAX_TERM_SIZE} parts")]
    TermSize,
    /// The parts of a constraint file.
    #[error("the constraints are larger than the limit of {MAX_CONSTRAINTS_SIZE} parts in all")]
    ConstraintsSize,
    /// The depth of nested macro expansions.
    #[error("macro expansions are nested deeper than the limit of {MAX_MACRO_DEPTH} levels")]
    MacroDepth,
    /// The depth of nested `#include`s.
    #[error("`#include`s are nested deeper than the limit of {MAX_INCLUDE_DEPTH} levels")]
    IncludeDepth,
    /// The bytes that macros and headers produce.
    #[error("macros and headers expand to more than the limit of {} MiB", MAX_EXPANSION_BYTES >> 20)]
    ExpansionSize,
}

/// Runs one level of a recursion whose depth the input decides, growing the stack if need be.
#[inline]
pub fn ensure_sufficient_stack<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}

/// As [`ensure_sufficient_stack`], for the code at `span`. Short code cannot be deep.
#[inline(always)]
pub fn ensure_stack_for_span<R>(span: super::Span, level: impl FnOnce() -> R) -> R {
    if span.len() < 32 { level() } else { ensure_sufficient_stack(level) }
}
