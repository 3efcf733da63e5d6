//! Detects the syntax of extensions that typedbg cannot check, so that it is never misread as plain Haskell.

use super::{Kind, Lexer};
use crate::syntax::Extension::*;

impl Lexer<'_> {
    /// Records the current token if it belongs to arrow notation or to a linear type.
    pub(super) fn detect_unsupported(&mut self, kind: Kind) {
        let extension = match (kind, self.get_token_text()) {
            (Kind::Var, "proc") => Arrows,
            (Kind::Symbol, "%") if self.is_prefix_occurrence() => LinearTypes,
            (Kind::Symbol, "⊸") => LinearTypes,
            _ => return,
        };
        if self.has_extension(extension) {
            self.output.unsupported.push((self.get_token_span(), extension.name()));
        }
    }
}
