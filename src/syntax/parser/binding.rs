//! The declarations that any block can hold: equations, signatures, fixities and pragmas.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span, Symbol};
use crate::syntax::ast::{
    Associativity, Block, BlockId, Clause, Decl, DeclId, DeclKind, Fixity, NameId, PatId, PatKind,
};
use crate::syntax::lexer::format_natural;

/// One item of a block of declarations.
pub(super) enum BlockItem {
    Equation(NameId, Clause),
    Declaration(DeclKind),
    /// A pragma of which each of these names can have only one in the given category.
    UniquePragma(&'static str, IdRange<NameId>, DeclKind),
    Import,
}

/// Collects the items of a block, and joins adjacent equations of one function.
#[derive(Default)]
pub(super) struct BlockBuilder {
    pub done: ShortVec<DeclId>,
    open: Option<(NameId, ShortVec<Clause>)>,
    /// The name and the category of each `UniquePragma`.
    pragmas: FxHashSet<(Symbol, &'static str)>,
}

impl Parser<'_> {
    pub(super) fn add_item(&mut self, builder: &mut BlockBuilder, item: BlockItem, span: Span) {
        if let (BlockItem::Equation(name, clause), Some((first, clauses))) =
            (&item, &mut builder.open)
            && self.ast[*name].symbol == self.ast[*first].symbol
            && !clauses[0].patterns.is_empty()
        {
            return clauses.push(*clause);
        }
        self.finish_function(builder);
        if let BlockItem::UniquePragma(category, names, _) = item
            && self.ast[names]
                .iter()
                .any(|&name| !builder.pragmas.insert((self.ast[name].symbol, category)))
        {
            self.report_rule("this name already has such a pragma", span);
        }
        match item {
            BlockItem::Equation(name, clause) => {
                builder.open = Some((name, SmallVec::from([clause])))
            }
            BlockItem::Declaration(kind) | BlockItem::UniquePragma(_, _, kind) => {
                builder.done.push(self.ast.add(Decl { kind, span }))
            }
            BlockItem::Import => {}
        }
    }

    pub(super) fn finish_function(&mut self, builder: &mut BlockBuilder) {
        if let Some((name, clauses)) = builder.open.take() {
            let span = clauses[0].span.to(clauses[clauses.len() - 1].span);
            let kind = DeclKind::Function { name, clauses: self.ast.add_all(clauses) };
            builder.done.push(self.ast.add(Decl { kind, span }));
        }
    }

    pub(super) fn parse_declaration_list(
        &mut self,
        item: impl Fn(&mut Self) -> ParseResult<BlockItem>,
    ) -> ParseResult<ShortVec<DeclId>> {
        let mut builder = BlockBuilder::default();
        self.parse_block(|this| {
            let start = this.peek_token().span;
            item(this).map(|item| this.add_item(&mut builder, item, this.span_from(start)))
        })?;
        self.finish_function(&mut builder);
        Ok(builder.done)
    }

    pub(super) fn parse_declaration_block(
        &mut self,
        item: impl Fn(&mut Self) -> ParseResult<BlockItem>,
    ) -> ParseResult<BlockId> {
        let start = self.peek_token().span;
        let decls = self.parse_declaration_list(item)?;
        let span = if decls.is_empty() {
            Span::at(self.tokens[self.position - 1].span.end)
        } else {
            self.span_from(start)
        };
        let decls = self.ast.add_all(decls);
        Ok(self.ast.add(Block { decls, span }))
    }

    /// Parses the block of a `let` or a `where`.
    pub(super) fn parse_local_block(&mut self) -> ParseResult<BlockId> {
        self.parse_declaration_block(|this| {
            if this.next != Kind::Implicit {
                return this.parse_declaration();
            }
            let name = this.consume_name();
            this.expect(Kind::Equals, "`=`")?;
            Ok(BlockItem::Declaration(DeclKind::Implicit(name, this.parse_expr()?)))
        })
    }

    pub(super) fn parse_declaration(&mut self) -> ParseResult<BlockItem> {
        let start = self.peek_token().span;
        let kind = match self.peek_prefix_name() {
            Some((Kind::Var | Kind::Symbol, length))
                if matches!(self.peek_nth(length), Kind::Comma | Kind::Colons) =>
            {
                self.parse_signature()?
            }
            _ if self.next == Kind::Infix => self.parse_fixity()?,
            _ if self.next == Kind::OpenPragma => return self.parse_binding_pragma(),
            _ if self.at_pattern_keyword() => {
                return Err(ParseFailure::Rule(
                    "a pattern synonym can only be declared at the top level",
                    start,
                ));
            }
            _ => match self.parse_left_side()? {
                LeftSide::Function(name, patterns) => {
                    let (patterns, body) =
                        (self.ast.add_all(patterns), self.parse_body(Kind::Equals)?);
                    return Ok(BlockItem::Equation(
                        name,
                        Clause { name: Some(name), patterns, body, span: self.span_from(start) },
                    ));
                }
                LeftSide::Pattern(pattern) => DeclKind::Pattern(
                    self.parse_pattern_annotation(pattern)?,
                    self.parse_body(Kind::Equals)?,
                ),
            },
        };
        Ok(BlockItem::Declaration(kind))
    }

    /// Parses `a, b :: type`, or the pattern binding `a :: type = value`.
    pub(super) fn parse_signature(&mut self) -> ParseResult<DeclKind> {
        let before = (self.position, self.next);
        let names = self.parse_separated(Kind::Comma, Self::parse_variable_binder)?;
        self.expect(Kind::Colons, "`::`")?;
        let ty = self.parse_type()?;
        if names.len() == 1 && matches!(self.next, Kind::Equals | Kind::Bar) {
            (self.position, self.next) = before;
            return Ok(DeclKind::Pattern(
                self.parse_annotated_pattern()?,
                self.parse_body(Kind::Equals)?,
            ));
        }
        Ok(DeclKind::Signature(self.ast.add_all(names), ty))
    }

    fn parse_left_side(&mut self) -> ParseResult<LeftSide> {
        if let Some(ahead @ (Kind::Var | Kind::Symbol, length)) = self.peek_prefix_name()
            && (self.peek_nth(length).starts_pattern_atom()
                || matches!(self.peek_nth(length), Kind::Equals | Kind::Bar | Kind::PrefixAt))
        {
            return Ok(LeftSide::Function(
                self.consume_peeked_name(ahead).name,
                self.parse_parameters()?,
            ));
        }
        if self.next == Kind::OpenParen {
            match self.try_parse(|this| this.parse_nested(Self::parse_parenthesised_left_side)) {
                Err(ParseFailure::TooDeep(span)) => return Err(ParseFailure::TooDeep(span)),
                Err(_) => {}
                left => return left,
            }
        }
        let left = self.parse_pattern_chain()?;
        let Some(operator @ (Kind::Var | Kind::Symbol, _)) = self.peek_infix_name() else {
            return Ok(LeftSide::Pattern(left));
        };
        Ok(LeftSide::Function(
            self.consume_peeked_name(operator).name,
            SmallVec::from([left, self.parse_pattern_chain()?]),
        ))
    }

    /// Parses `(f . g) x`.
    fn parse_parenthesised_left_side(&mut self) -> ParseResult<LeftSide> {
        let open = self.advance();
        let (name, mut patterns) = match self.parse_left_side()? {
            LeftSide::Function(name, patterns) => (name, patterns),
            LeftSide::Pattern(pattern) if let PatKind::Var(name) = self.ast[pattern].kind => {
                (name, ShortVec::new())
            }
            LeftSide::Pattern(_) => return self.fail_expected("an operator"),
        };
        self.expect_closer(open, Kind::CloseParen)?;
        patterns.push(self.parse_pattern_atom()?);
        patterns.extend(self.parse_parameters()?);
        Ok(LeftSide::Function(name, patterns))
    }

    fn parse_fixity(&mut self) -> ParseResult<DeclKind> {
        let associativity = match self.peek_text() {
            "infixl" => Associativity::Left,
            "infixr" => Associativity::Right,
            _ => Associativity::None,
        };
        self.advance();
        let digits = self.peek_text();
        let precedence = self.eat_span(Kind::Integer).map_or(Ok(9), |number| {
            let precedence = format_natural(digits)
                .and_then(|digits| digits.parse().ok())
                .filter(|&precedence| precedence <= 9);
            precedence.ok_or(ParseFailure::Rule("a precedence must be between 0 and 9", number))
        })?;
        let namespace = self.parse_namespace_specifier();
        let names = self.parse_separated(Kind::Comma, |this| match this.peek_infix_name() {
            Some(operator @ (Kind::Var | Kind::Con | Kind::Symbol | Kind::ConSymbol, _)) => {
                Ok(this.consume_peeked_name(operator).name)
            }
            _ => this.fail_expected("an operator"),
        })?;
        Ok(DeclKind::Fixity(
            Fixity { associativity, precedence },
            self.ast.add_all(names),
            namespace,
        ))
    }
}

/// The left-hand side of a binding.
enum LeftSide {
    Function(NameId, ShortVec<PatId>),
    Pattern(PatId),
}
