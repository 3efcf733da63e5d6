//! The C preprocessor, as GHC runs it: in traditional mode, between unlit and the lexer.
//!
//! A file is preprocessed to a list of replacements in its own text. The parser reads the result, and
//! the spans of the tree are then mapped back, so no later phase sees an expanded offset.
//!
//! A condition is true, false or unknown. Text under an unknown condition is kept, and the
//! declarations that it overlaps become opaque, as do those that use an unknown macro.

mod conditional;
mod environment;
mod expander;
mod expression;
mod file;
mod macros;
mod parse;
mod predefined;
mod scanner;
#[cfg(test)]
mod tests;

pub use environment::Environment;
pub use parse::{Preprocessed, UNKNOWN_TEXT};
