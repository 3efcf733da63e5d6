//! Recursive descent over tokens. Layout is decided as the parser goes, which gives the Report's
//! rule that a token which cannot continue a block closes it.

mod binding;
mod class;
mod data;
mod expression;
mod family;
mod foreign;
mod import;
mod layout;
mod module;
mod name;
mod opaque;
mod pattern;
mod pattern_synonym;
mod pragma;
mod quote;
mod record;
mod recovery;
mod statement;
mod type_binder;
mod type_expression;
mod unboxed;

use smallvec::SmallVec;

use super::ast::{Ast, DeclId, Module};
use super::lexer::{self, Kind, Lexed, Token};
use super::{Extension, Extensions, SyntaxError, SyntaxErrorKind};
use crate::source::limits::{self, Limit};
use crate::source::{Source, Span, Symbols};

pub struct Parsed {
    pub ast: Ast,
    pub module: Module,
    /// With the file's own pragmas applied.
    pub extensions: Extensions,
    pub errors: Vec<SyntaxError>,
    /// Suspicious characters that GHC accepts.
    pub warnings: Vec<SyntaxError>,
    pub limit: Option<(Limit, Span)>,
}

/// Parses `code`, the unlit and preprocessed text of `source`, with its pragmas applied on top of
/// `extensions`. A declaration that overlaps one of `opaque_spans` is opaque, with that feature.
pub fn parse(
    source: &Source,
    code: &str,
    opaque_spans: &[(Span, &'static str)],
    extensions: Extensions,
    symbols: &mut Symbols,
) -> Parsed {
    let Lexed { tokens, extensions, mut errors, mut warnings, mut unsupported, options } =
        lexer::lex(code, 0, extensions);
    unsupported.extend(opaque_spans);
    unsupported.sort_by_key(|entry| entry.0);
    errors.truncate(limits::MAX_ERRORS);
    warnings.truncate(limits::MAX_ERRORS);
    let mut ast = Ast::default();
    // Growing an arena copies it, so the large ones start at what ordinary code needs.
    ast.names.reserve(tokens.len() * 2 / 3);
    ast.exprs.reserve(tokens.len() * 2 / 3);
    ast.pats.reserve(tokens.len() / 5);
    ast.types.reserve(tokens.len() / 4);
    ast.expr_chain_elements.reserve(tokens.len() / 4);
    ast.expr_lists.reserve(tokens.len() / 4);
    let mut parser = Parser::new(code, 0, &tokens, extensions, &mut ast, symbols);
    let mut recovery = recovery::Recovery::new(&mut errors, &unsupported);
    let is_boot = source
        .path()
        .extension()
        .is_some_and(|extension| extension == "hs-boot" || extension == "lhs-boot");
    parser.is_boot = is_boot;
    let mut module = Module { is_boot, ..parser.parse_module(&mut recovery) };
    module.add_default_options(&options);
    let limit = recovery.limit;
    errors.append(&mut parser.errors);
    errors.sort_by_key(|error| error.span);
    Parsed { ast, module, extensions, errors, warnings, limit }
}

/// Adds the top-level declarations of `text`, which starts at byte `offset` of its file, to `ast`.
/// None if there is any error.
pub fn parse_declarations(
    text: &str,
    offset: u32,
    extensions: Extensions,
    ast: &mut Ast,
    symbols: &mut Symbols,
) -> Option<Vec<DeclId>> {
    let lexed = lexer::lex(text, offset, extensions);
    let mut parser = Parser::new(text, offset, &lexed.tokens, extensions, ast, symbols);
    let decls = parser.parse_declaration_list(Parser::parse_top_level).ok()?;
    let is_valid = parser.peek_token().kind == Kind::End
        && parser.errors.is_empty()
        && lexed.errors.is_empty()
        && lexed.unsupported.is_empty();
    is_valid.then(|| decls.into_vec())
}

/// The reason that a parse failed. It is cheap to construct, because the parser backtracks.
#[derive(Clone, Copy, Debug)]
enum ParseFailure {
    /// `description` was expected at the token with index `at`, which layout may have `hidden`.
    Expected {
        description: &'static str,
        at: u32,
        hidden: bool,
    },
    Unclosed(&'static str, Span),
    Rule(&'static str, Span),
    Extension(&'static str, Extension, Span),
    Unsupported(&'static str),
    TooDeep(Span),
}

type ParseResult<T> = Result<T, ParseFailure>;
type ShortVec<T> = SmallVec<T, 4>;

struct Parser<'a> {
    text: &'a str,
    /// Where the text starts in its file.
    offset: u32,
    tokens: &'a [Token],
    /// The index of the next token.
    position: usize,
    /// The kind of the next token, or [`Kind::Break`] if layout ends the item before it.
    next: Kind,
    /// The column of the innermost block, or 0 between braces.
    indent: u32,
    depth: usize,
    /// Whether the text is an `hs-boot` file.
    is_boot: bool,
    extensions: Extensions,
    ast: &'a mut Ast,
    symbols: &'a mut Symbols,
    /// Errors after which parsing continued.
    errors: Vec<SyntaxError>,
}

impl<'a> Parser<'a> {
    fn new(
        text: &'a str,
        offset: u32,
        tokens: &'a [Token],
        extensions: Extensions,
        ast: &'a mut Ast,
        symbols: &'a mut Symbols,
    ) -> Self {
        let next = tokens[0].kind;
        Self {
            text,
            offset,
            tokens,
            position: 0,
            next,
            indent: 0,
            depth: 0,
            is_boot: false,
            extensions,
            ast,
            symbols,
            errors: Vec::new(),
        }
    }

    /// Returns the next token, whether or not layout hides it.
    #[inline]
    fn peek_token(&self) -> Token {
        self.tokens[self.position]
    }

    /// Returns the byte range of `token` in the text. All access to the text goes through it.
    #[inline]
    fn get_text_range(&self, token: Token) -> std::ops::Range<usize> {
        (token.span.start - self.offset) as usize..(token.span.end - self.offset) as usize
    }

    #[inline]
    fn get_text(&self, token: Token) -> &'a str {
        &self.text[self.get_text_range(token)]
    }

    /// Returns the text of the next token.
    #[inline]
    fn peek_text(&self) -> &'a str {
        self.get_text(self.peek_token())
    }

    /// Returns the kind of the token `distance` after the next one, or `Break` if layout hides it.
    #[inline]
    fn peek_nth(&self, distance: usize) -> Kind {
        match self.tokens.get(self.position + distance) {
            Some(token) if !token.first || token.column > self.indent => token.kind,
            _ => Kind::Break,
        }
    }

    /// Consumes the next token and returns its span.
    #[inline]
    fn advance(&mut self) -> Span {
        let span = self.peek_token().span;
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        self.next = self.peek_nth(0);
        span
    }

    #[inline]
    fn eat_span(&mut self, kind: Kind) -> Option<Span> {
        (self.next == kind).then(|| self.advance())
    }

    #[inline]
    fn eat(&mut self, kind: Kind) -> bool {
        self.eat_span(kind).is_some()
    }

    /// Returns whether the next token is the variable or operator `word`.
    #[inline]
    fn at_contextual_keyword(&self, word: &str) -> bool {
        matches!(self.next, Kind::Var | Kind::Symbol) && self.peek_text() == word
    }

    /// Returns whether one of `kinds` occurs before the end of the current constructor or head.
    fn head_contains(&self, kinds: &[Kind]) -> bool {
        let ends = |kind: &Kind| {
            matches!(
                kind,
                Kind::Break
                    | Kind::Semicolon
                    | Kind::Equals
                    | Kind::Bar
                    | Kind::Where
                    | Kind::Deriving
                    | Kind::OpenBrace
            )
        };
        (0..)
            .map(|distance| self.peek_nth(distance))
            .take_while(|kind| !ends(kind))
            .any(|kind| kinds.contains(&kind))
    }

    #[inline]
    fn eat_contextual_keyword(&mut self, word: &str) -> Option<Span> {
        self.at_contextual_keyword(word).then(|| self.advance())
    }

    fn fail_expected<T>(&self, description: &'static str) -> ParseResult<T> {
        Err(ParseFailure::Expected {
            description,
            at: self.position as u32,
            hidden: self.next == Kind::Break,
        })
    }

    #[inline]
    fn expect(&mut self, kind: Kind, description: &'static str) -> ParseResult<Span> {
        self.eat_span(kind).map_or_else(|| self.fail_expected(description), Ok)
    }

    /// Consumes `closer`, which matches the opener at `open`, and returns the span of both.
    fn expect_closer(&mut self, open: Span, closer: Kind) -> ParseResult<Span> {
        let (opener, description) = match closer {
            Kind::CloseParen => ("(", "`)`"),
            Kind::CloseBracket => ("[", "`]`"),
            Kind::CloseUnboxed => ("(#", "`#)`"),
            Kind::CloseQuote => ("[|", "`|]`"),
            Kind::ClosePragma => ("{-#", "`#-}`"),
            _ => ("{", "`}`"),
        };
        match self.next {
            Kind::Break | Kind::Where | Kind::Then | Kind::Else | Kind::Of | Kind::In => {
                Err(ParseFailure::Unclosed(opener, open))
            }
            _ => Ok(open.to(self.expect(closer, description)?)),
        }
    }

    /// Returns the span from `start` to the end of the last consumed token.
    #[inline]
    fn span_from(&self, start: Span) -> Span {
        Span {
            end: self.tokens[self.position.saturating_sub(1)].span.end.max(start.start),
            ..start
        }
    }

    fn has_extension(&self, extension: Extension) -> bool {
        self.extensions.has(extension)
    }

    /// Reports that `description` requires `extension`, unless that is enabled. Parsing continues.
    fn require_extension(&mut self, extension: Extension, span: Span, description: &'static str) {
        if !self.has_extension(extension) {
            self.errors.push(SyntaxError {
                span,
                kind: SyntaxErrorKind::Extension { what: description, extension },
            });
        }
    }

    /// Removes the errors that require `extension`, among those after the first `error_count`.
    fn remove_extension_errors(&mut self, extension: Extension, error_count: usize) {
        let is_match = |error: &mut SyntaxError| matches!(error.kind, SyntaxErrorKind::Extension { extension: required, .. } if required == extension);
        self.errors.extract_if(error_count.., is_match).for_each(drop);
    }

    /// Reports that the code at `span` violates `rule`. Parsing continues.
    fn report_rule(&mut self, rule: &'static str, span: Span) {
        self.errors.push(SyntaxError { span, kind: SyntaxErrorKind::Rule(rule) });
    }

    /// Fails at `description`, which `extension` allows and typedbg cannot check.
    fn fail_unsupported<T>(
        &self,
        extension: Extension,
        description: &'static str,
    ) -> ParseResult<T> {
        Err(match self.has_extension(extension) {
            true => ParseFailure::Unsupported(extension.name()),
            false => ParseFailure::Extension(description, extension, self.peek_token().span),
        })
    }

    /// Runs the recursive rule `inside`, within the nesting limit.
    #[inline]
    fn parse_nested<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        if self.depth > limits::MAX_NESTING_DEPTH {
            return Err(ParseFailure::TooDeep(self.peek_token().span));
        }
        self.depth += 1;
        let result = if self.depth < 8 {
            inside(self)
        } else {
            limits::ensure_sufficient_stack(|| inside(self))
        };
        self.depth -= 1;
        result
    }

    /// Runs `rule`, and backtracks if it fails.
    #[inline]
    fn try_parse<T>(&mut self, rule: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        let before = (self.position, self.next, self.indent, self.errors.len());
        rule(self).inspect_err(|_| {
            (self.position, self.next, self.indent) = (before.0, before.1, before.2);
            self.errors.truncate(before.3);
        })
    }

    /// Parses one or more items with `separator` between them.
    #[inline]
    fn parse_separated<T>(
        &mut self,
        separator: Kind,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<ShortVec<T>> {
        let mut items = ShortVec::new();
        loop {
            items.push(item(self)?);
            if !self.eat(separator) {
                return Ok(items);
            }
        }
    }

    /// Parses comma-separated items, or none if `closer` is next.
    #[inline]
    fn parse_comma_list<T>(
        &mut self,
        closer: Kind,
        item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<ShortVec<T>> {
        if self.next == closer {
            Ok(ShortVec::new())
        } else {
            self.parse_separated(Kind::Comma, item)
        }
    }

    /// Parses items while `starts` returns true.
    #[inline]
    fn parse_while<T>(
        &mut self,
        starts: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<ShortVec<T>> {
        let mut items = ShortVec::new();
        while starts(self) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Parses a token of this `kind` and an item, if that token is next.
    #[inline]
    fn parse_optional<T>(
        &mut self,
        kind: Kind,
        item: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Option<T>> {
        self.eat(kind).then(|| item(self)).transpose()
    }
}
