//! The tokens that extensions add: unboxed syntax, labels, quotations, record dots and keywords.

use logos::Logos;

use super::{Kind, Lexer, get_qualifier_length};
use crate::syntax::Extension::*;
use crate::syntax::{Extensions, SyntaxErrorKind};

/// Returns whether `extensions` has one for which tokens must pass through [`Lexer::extend_token`].
pub(super) fn has_lexical_extensions(extensions: Extensions) -> bool {
    #[rustfmt::skip]
    let lexical = [
        Arrows, ExtendedLiterals, LexicalNegation, LinearTypes, MagicHash, NegativeLiterals,
        OverloadedLabels, OverloadedRecordDot, QualifiedDo, QuasiQuotes, RecursiveDo,
        StaticPointers, TemplateHaskellQuotes, TransformListComp, UnboxedSums, UnboxedTuples,
    ];
    extensions.find_enabled(&lexical).is_some()
}

fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || "_'".contains(character)
}

impl Lexer<'_> {
    /// Extends or reclassifies the current token, which is a `kind` in standard Haskell.
    pub(super) fn extend_token(&mut self, kind: Kind) -> Kind {
        self.detect_unsupported(kind);
        match kind {
            Kind::Integer | Kind::Fractional | Kind::Char | Kind::String => {
                self.lex_literal_suffix(kind)
            }
            Kind::Bar if self.has_extension(TemplateHaskellQuotes) && self.eat_text("]") => {
                Kind::CloseQuote
            }
            Kind::Symbol => self.extend_symbol(),
            Kind::OpenParen if self.has_unboxed_syntax() && self.eat_text("#") => Kind::OpenUnboxed,
            Kind::OpenBracket => self.lex_quotation().unwrap_or(kind),
            _ if self.get_token_text().starts_with(is_identifier_character)
                && !matches!(
                    kind,
                    Kind::Tick
                        | Kind::DoubleTick
                        | Kind::QualifiedSymbol
                        | Kind::QualifiedConSymbol
                ) =>
            {
                self.extend_word(kind)
            }
            _ => kind,
        }
    }

    /// Adds `text` to the current token if it comes next.
    pub(super) fn eat_text(&mut self, text: &str) -> bool {
        let is_next = self.logos.remainder().starts_with(text);
        if is_next {
            self.logos.bump(text.len());
        }
        is_next
    }

    fn has_unboxed_syntax(&self) -> bool {
        self.has_extension(UnboxedTuples) || self.has_extension(UnboxedSums)
    }

    fn extend_word(&mut self, kind: Kind) -> Kind {
        if self.has_extension(MagicHash) && self.eat_text("#") {
            while self.eat_text("#") {}
            return if kind.is_word() { kind } else { Kind::Var };
        }
        let text = self.get_token_text();
        match (kind, text) {
            (Kind::Var, "mdo") if self.has_extension(RecursiveDo) => Kind::Do,
            (Kind::Var, "rec") if self.has_extension(RecursiveDo) || self.has_extension(Arrows) => {
                Kind::Rec
            }
            (Kind::Var, "by") if self.has_extension(TransformListComp) => Kind::By,
            (Kind::Var, "using") if self.has_extension(TransformListComp) => Kind::Using,
            (Kind::Var, "static") if self.has_extension(StaticPointers) => Kind::Static,
            (Kind::QualifiedVar, _) if self.has_extension(QualifiedDo) => {
                match &text[get_qualifier_length(text)..] {
                    "do" => Kind::Do,
                    "mdo" if self.has_extension(RecursiveDo) => Kind::Do,
                    _ => kind,
                }
            }
            _ => kind,
        }
    }

    fn extend_symbol(&mut self) -> Kind {
        let (follows_closer, precedes_opener) = self.get_adjacency();
        let is_prefix = !follows_closer && precedes_opener;
        let has_quotes = self.has_extension(TemplateHaskellQuotes);
        match self.get_token_text() {
            "#" if self.has_unboxed_syntax() && self.eat_text(")") => Kind::CloseUnboxed,
            "#" if self.has_extension(OverloadedLabels) => self.lex_label(),
            "||" if has_quotes && self.eat_text("]") => Kind::CloseQuote,
            "$" | "$$" if has_quotes && is_prefix => Kind::PrefixDollar,
            "." if precedes_opener && self.has_extension(OverloadedRecordDot) => {
                if follows_closer {
                    Kind::TightDot
                } else {
                    Kind::PrefixDot
                }
            }
            "-" if is_prefix && let Some(kind) = self.lex_negative_literal() => kind,
            "-" if is_prefix && self.has_extension(LexicalNegation) => Kind::PrefixMinus,
            _ => Kind::Symbol,
        }
    }

    fn lex_label(&mut self) -> Kind {
        if self.eat_text("\"") {
            return if self.lex_string() == Kind::String { Kind::Label } else { Kind::Invalid };
        }
        let rest = self.logos.remainder();
        let length = rest.len() - rest.trim_start_matches(is_identifier_character).len();
        self.logos.bump(length);
        if length == 0 { Kind::Symbol } else { Kind::Label }
    }

    /// Lexes the rest of a quotation's opener or of a whole quasi-quote, if one starts at this `[`.
    fn lex_quotation(&mut self) -> Option<Kind> {
        let openers = ["||", "|", "e||", "e|", "p|", "t|", "d|"];
        if self.has_extension(TemplateHaskellQuotes)
            && openers.iter().any(|opener| self.eat_text(opener))
        {
            return Some(Kind::OpenQuote);
        }
        let rest = self.logos.remainder();
        if !self.has_extension(QuasiQuotes) || !rest.starts_with(is_identifier_character) {
            return None;
        }
        let mut quoter = Kind::lexer(rest);
        if !matches!(quoter.next(), Some(Ok(Kind::Var | Kind::QualifiedVar))) {
            return None;
        }
        let body = quoter.remainder().strip_prefix('|')?;
        let Some(length) = body.find("|]") else {
            self.report_error(SyntaxErrorKind::Rule("this quasi-quote is never closed by `|]`"));
            self.logos.bump(rest.len());
            return Some(Kind::Invalid);
        };
        self.logos.bump(rest.len() - body.len() + length + 2);
        Some(Kind::QuasiQuote)
    }
}
