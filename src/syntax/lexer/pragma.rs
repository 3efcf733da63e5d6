//! Pragmas: those that choose the language are applied, some become tokens, and the rest are comments.

use super::{Kind, Lexer, Token, extended, lex};
use crate::syntax::{Extensions, SyntaxError, SyntaxErrorKind, UnknownExtension};

/// The pragmas that the parser reads.
const PARSED: &str = "ANN COMPLETE DEPRECATED INCOHERENT INLINABLE INLINE INLINEABLE MINIMAL NOINLINE \
    NOTINLINE OPAQUE OVERLAPPABLE OVERLAPPING OVERLAPS RULES SCC SOURCE SPECIALISE SPECIALIZE \
    NOUNPACK UNPACK WARNING";

impl Lexer<'_> {
    /// Lexes the rest of a pragma after `{-#`.
    pub(super) fn lex_pragma(&mut self) -> Option<Kind> {
        let rest = self.logos.remainder();
        let after =
            rest.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let word = rest[..rest.len() - after.len()].trim_start().to_ascii_uppercase();
        if PARSED.split(' ').any(|known| known == word) {
            self.logos.bump(rest.len() - after.len());
            return Some(Kind::OpenPragma);
        }
        let start = self.text.len() - after.len();
        self.skip_comment();
        if self.output.tokens.is_empty() {
            let inside =
                self.text.get(start..self.logos.span().end.saturating_sub(3)).unwrap_or("");
            match word.as_str() {
                "LANGUAGE" => self.apply_language_pragma(start, inside),
                "OPTIONS_GHC" | "OPTIONS" => {
                    self.apply_options_pragma(start, inside, word == "OPTIONS_GHC")
                }
                _ => {}
            }
        }
        None
    }

    /// Skips the line if the current `#` starts a line marker or a `#!` line.
    pub(super) fn skip_line_marker(&mut self) -> bool {
        if self.start > 0 && !self.get_preceding_text().ends_with('\n') {
            return false;
        }
        let word = self.get_rest_of_line().trim_start();
        let is_marker = self.logos.slice().starts_with("#!")
            || word.starts_with(|first: char| first.is_ascii_digit())
            || word.starts_with("line ")
            || word.starts_with("pragma");
        if is_marker {
            self.logos.bump(self.get_rest_of_line().len());
        }
        is_marker
    }

    /// Applies the extensions of the list `names`, which is at byte `start`.
    fn apply_language_pragma(&mut self, start: usize, names: &str) {
        // Pragmas in a pragma would be read again at each level.
        let names = names.split_once("{-#").map_or(names, |parts| parts.0);
        let tokens = lex(names, 0, Extensions::default()).tokens;
        for token in tokens.iter().filter(|token| token.kind.is_word()) {
            let word = &names[token.span.range()];
            let result = self.output.extensions.apply(word);
            self.report_unknown_extension(result, start + token.span.end as usize);
        }
        let is_entry = |pair: &[Token]| matches!(pair, [name, Token { kind: Kind::Comma | Kind::End, .. }] if name.kind.is_word());
        if !tokens.chunks(2).all(is_entry) {
            self.report_error(SyntaxErrorKind::Rule(
                "a `LANGUAGE` pragma lists extensions, with one comma between each two",
            ));
        }
    }

    /// Applies those of the `flags`, which are at byte `start`, that choose the language.
    fn apply_options_pragma(&mut self, mut start: usize, flags: &str, for_ghc: bool) {
        if for_ghc && flags.trim_start().starts_with(|first| !"-[\"#".contains(first)) {
            self.report_error(SyntaxErrorKind::Rule("an option for GHC starts with `-`"));
        }
        for piece in flags.split_inclusive(|next: char| next.is_whitespace() || next == ',') {
            let flag = piece.trim_end().trim_end_matches([',', ']', '"']);
            let end = start + flag.len();
            let flag = flag.trim_start_matches(['[', '"']);
            self.output.options.extend((!flag.is_empty()).then(|| flag.to_owned()));
            let result = self.output.extensions.apply_flag(flag);
            self.report_unknown_extension(result, end);
            start += piece.len();
        }
    }

    /// Reports the error in `result`, whose extension name ends at byte `end`.
    fn report_unknown_extension(&mut self, result: Result<(), UnknownExtension>, end: usize) {
        if let Err(unknown) = result {
            let (span, kind) = (
                self.make_span(end - unknown.0.len(), end),
                SyntaxErrorKind::UnknownExtension(unknown),
            );
            self.output.errors.push(SyntaxError { span, kind });
        }
        self.has_lexical_extensions = extended::has_lexical_extensions(self.output.extensions);
    }
}
