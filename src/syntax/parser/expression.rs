//! Expressions.

use smallvec::SmallVec;

use super::name::NameOccurrence;
use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{ChainElement, Expr, ExprId, ExprKind, TypeExprId};
use crate::syntax::lexer::decode_literal;

impl Kind {
    #[inline]
    fn starts_atom(self) -> bool {
        use Kind::*;
        self.is_word()
            || self.is_literal()
            || matches!(
                self,
                OpenParen
                    | OpenBracket
                    | Underscore
                    | Implicit
                    | OpenUnboxed
                    | Label
                    | PrefixMinus
                    | OpenQuote
                    | Tick
                    | DoubleTick
                    | PrefixDollar
                    | QuasiQuote
            )
    }

    #[inline]
    fn starts_block_expression(self) -> bool {
        matches!(self, Self::Backslash | Self::Let | Self::If | Self::Case | Self::Do)
    }
}

impl Parser<'_> {
    /// Adds an expression that spans from `start` to the last consumed token.
    #[inline]
    pub(super) fn add_expr(&mut self, kind: ExprKind, start: Span) -> ExprId {
        self.ast.add(Expr { kind, span: self.span_from(start) })
    }

    #[inline]
    fn add_name_expr(
        &mut self,
        NameOccurrence { name, constructor, span }: NameOccurrence,
    ) -> ExprId {
        self.ast.add(Expr {
            kind: if constructor { ExprKind::Con(name) } else { ExprKind::Var(name) },
            span,
        })
    }

    #[inline]
    fn consume_name_expr(&mut self, ahead: (Kind, usize)) -> ExprId {
        let named = self.consume_peeked_name(ahead);
        self.add_name_expr(named)
    }

    pub(super) fn parse_expr(&mut self) -> ParseResult<ExprId> {
        self.parse_nested(|this| {
            if this.next == Kind::Type {
                let (start, ty) = (this.peek_token().span, this.parse_embedded_type()?);
                return Ok(this.add_expr(ExprKind::EmbeddedType(ty), start));
            }
            let inner = this.parse_expr_chain()?;
            let Some(ty) = this.parse_optional(Kind::Colons, Self::parse_type)? else {
                return Ok(inner);
            };
            Ok(this.add_expr(ExprKind::Annotated(inner, ty), this.ast[inner].span))
        })
    }

    /// Parses the keyword `type` and the required type argument after it.
    pub(super) fn parse_embedded_type(&mut self) -> ParseResult<TypeExprId> {
        if !self.has_extension(Extension::ExplicitNamespaces)
            && !self.has_extension(Extension::RequiredTypeArguments)
        {
            return self.fail_expected("an expression");
        }
        let keyword = self.advance();
        self.require_extension(Extension::ExplicitNamespaces, keyword, "`type` in a term");
        self.parse_type_atom()
    }

    /// Parses operands and operators, up to the operator that ends a section.
    pub(super) fn parse_expr_chain(&mut self) -> ParseResult<ExprId> {
        let start = self.peek_token().span;
        let mut elements = SmallVec::<ChainElement<ExprId>, 8>::new();
        loop {
            while self.next == Kind::OpenPragma {
                self.skip_cost_centre()?;
            }
            if self.at_negation() {
                elements.push(ChainElement::Minus(self.advance()));
            }
            let operand = self.parse_application()?;
            let operator = self
                .peek_infix_name()
                .filter(|&(_, length)| self.peek_nth(length) != Kind::CloseParen);
            if elements.is_empty() && operator.is_none() {
                return Ok(operand);
            }
            elements.push(ChainElement::Operand(operand));
            let Some(operator) = operator else { break };
            elements.push(ChainElement::Operator(self.consume_name_expr(operator)));
        }
        let elements = self.ast.add_all(elements);
        Ok(self.add_expr(ExprKind::Chain(elements), start))
    }

    /// Returns whether the next token, at the start of an operand, is Haskell 2010's negation.
    fn at_negation(&self) -> bool {
        self.next == Kind::Symbol
            && self.peek_text() == "-"
            && !self.has_extension(Extension::LexicalNegation)
    }

    fn parse_application(&mut self) -> ParseResult<ExprId> {
        let block = self.next.starts_block_expression();
        let function = match self.next {
            _ if block => self.parse_block_expr()?,
            Kind::Static => {
                let (keyword, body) = (self.advance(), self.parse_atom()?);
                self.add_expr(ExprKind::Static(body), keyword)
            }
            _ => self.parse_atom()?,
        };
        if block && !self.has_extension(Extension::BlockArguments) {
            return Ok(function);
        }
        let mut arguments = ShortVec::new();
        loop {
            let token = self.peek_token();
            arguments.push(match self.next {
                kind if kind.starts_atom() => self.parse_atom()?,
                Kind::PrefixAt => {
                    self.require_extension(
                        Extension::TypeApplications,
                        token.span,
                        "a type argument",
                    );
                    self.advance();
                    let ty = self.parse_type_atom()?;
                    self.add_expr(ExprKind::TypeArgument(ty), token.span)
                }
                // At the start of a line it is more likely a statement that is indented too far.
                kind if kind.starts_block_expression()
                    && (!token.first || self.has_extension(Extension::BlockArguments)) =>
                {
                    self.require_extension(
                        Extension::BlockArguments,
                        token.span,
                        "this argument, without brackets or a `$` before it,",
                    );
                    self.parse_block_expr()?
                }
                _ => break,
            });
        }
        if arguments.is_empty() {
            return Ok(function);
        }
        let arguments = self.ast.add_all(arguments);
        Ok(self.add_expr(ExprKind::Apply(function, arguments), self.ast[function].span))
    }

    /// Parses an expression that starts with a keyword and extends as far right as possible.
    fn parse_block_expr(&mut self) -> ParseResult<ExprId> {
        let (keyword, text, start) = (self.next, self.peek_text(), self.advance());
        let kind = match keyword {
            Kind::Backslash if self.next == Kind::Case => {
                let span = start.to(self.advance());
                self.require_extension(Extension::LambdaCase, span, "`\\case`");
                ExprKind::LambdaCase(self.parse_alternatives(span, Self::parse_case_pattern)?)
            }
            Kind::Backslash if self.next == Kind::Cases => {
                let span = start.to(self.advance());
                let clauses = self.parse_alternatives(span, Self::parse_parameters)?;
                if clauses.is_empty() {
                    return Err(ParseFailure::Rule(
                        "`\\cases` needs at least one alternative",
                        span,
                    ));
                }
                ExprKind::LambdaCases(clauses)
            }
            Kind::Backslash => {
                let patterns = self.parse_parameters()?;
                if patterns.is_empty() {
                    return self.fail_expected("a pattern");
                }
                self.expect(Kind::Arrow, "`->`")?;
                ExprKind::Lambda(self.ast.add_all(patterns), self.parse_expr()?)
            }
            Kind::Let => {
                let block = self.parse_local_block()?;
                self.expect(Kind::In, "`in`")?;
                ExprKind::Let(block, self.parse_expr()?)
            }
            Kind::If if matches!(self.next, Kind::Bar | Kind::OpenBrace) => {
                self.require_extension(Extension::MultiWayIf, start, "an `if` with guards");
                ExprKind::MultiIf(self.parse_multiway_guards()?)
            }
            Kind::If => {
                let condition = self.parse_expr()?;
                let then = self.parse_if_branch(Kind::Then, "`then`")?;
                ExprKind::If {
                    condition,
                    then,
                    otherwise: self.parse_if_branch(Kind::Else, "`else`")?,
                }
            }
            Kind::Case => {
                let scrutinee = self.parse_expr()?;
                self.expect(Kind::Of, "`of`")?;
                ExprKind::Case(scrutinee, self.parse_alternatives(start, Self::parse_case_pattern)?)
            }
            _ if text == "do" => ExprKind::Do(self.parse_do_block(start)?),
            _ => ExprKind::FlavouredDo {
                qualifier: text.rsplit_once('.').map(|(module, _)| self.symbols.intern(module)),
                is_recursive: text.ends_with("mdo"),
                statements: self.parse_do_block(start)?,
            },
        };
        Ok(self.add_expr(kind, start))
    }

    /// In a `do` block, `then` and `else` may start statements of their own.
    fn parse_if_branch(&mut self, keyword: Kind, description: &'static str) -> ParseResult<ExprId> {
        let separate = match self.next {
            Kind::Semicolon => self.peek_nth(1) == keyword,
            _ => self.peek_token().kind == keyword && self.is_aligned(),
        };
        if separate {
            self.eat_item_separator();
            self.require_extension(
                Extension::DoAndIfThenElse,
                self.peek_token().span,
                "a branch in the column of its `if`",
            );
        }
        self.expect(keyword, description)?;
        self.parse_expr()
    }

    #[inline(always)]
    fn parse_atom(&mut self) -> ParseResult<ExprId> {
        if self.next != Kind::Var || matches!(self.peek_nth(1), Kind::OpenBrace | Kind::TightDot) {
            return self.parse_compound_atom();
        }
        // Most are plain variables.
        let (span, name) = (self.peek_token().span, self.consume_name());
        Ok(self.ast.add(Expr { kind: ExprKind::Var(name), span }))
    }

    /// Parses an atom without the record braces and field selections that may follow it.
    pub(super) fn parse_primary_expr(&mut self) -> ParseResult<ExprId> {
        let start = self.peek_token().span;
        if let Some(name) = self.peek_prefix_name() {
            return Ok(self.consume_name_expr(name));
        }
        if let Some(constructor) = self.eat_tuple_constructor() {
            return Ok(self.add_name_expr(constructor));
        }
        let next = self.next;
        let kind = match next {
            Kind::OpenParen if self.peek_nth(1) == Kind::PrefixDot => self.parse_projection()?,
            Kind::OpenParen => return self.parse_parenthesised_expr(),
            Kind::OpenBracket => return self.parse_list_expr(),
            Kind::OpenUnboxed => self.parse_unboxed_expr()?,
            Kind::Implicit => ExprKind::Implicit(self.consume_name()),
            Kind::OpenQuote | Kind::Tick | Kind::DoubleTick => ExprKind::Quote(self.parse_quote()?),
            Kind::PrefixDollar | Kind::QuasiQuote => ExprKind::Splice(self.parse_splice()?),
            Kind::Label => {
                let text = &self.peek_text()[1..];
                self.advance();
                ExprKind::Label(match text.starts_with('"') {
                    true => self.symbols.intern(&decode_literal(text)),
                    false => self.symbols.intern(text),
                })
            }
            _ if self.eat(Kind::PrefixMinus) => {
                ExprKind::Negate(self.parse_nested(Self::parse_compound_atom)?)
            }
            _ if self.eat(Kind::Underscore) => ExprKind::Hole,
            _ if let Some(literal) = self.eat_literal() => ExprKind::Literal(literal),
            _ => return self.fail_expected("an expression"),
        };
        Ok(self.add_expr(kind, start))
    }

    fn parse_unboxed_expr(&mut self) -> ParseResult<ExprKind> {
        let start = self.peek_token().span;
        let unboxed = self.parse_unboxed(Self::parse_expr)?;
        if unboxed.is_sum {
            return unboxed.get_alternative(self.span_from(start)).map(ExprKind::UnboxedSum);
        }
        Ok(ExprKind::UnboxedTuple(self.add_components(unboxed.components, start)))
    }

    /// Adds the `components` of the tuple or tuple section that starts at `open`.
    fn add_components(
        &mut self,
        components: ShortVec<Option<ExprId>>,
        open: Span,
    ) -> IdRange<Option<ExprId>> {
        if components.contains(&None) {
            self.require_extension(
                Extension::TupleSections,
                self.span_from(open),
                "a tuple with a component left out",
            );
        }
        self.ast.add_all(components)
    }

    fn parse_parenthesised_expr(&mut self) -> ParseResult<ExprId> {
        let open = self.advance();
        let kind = match self.peek_infix_name().filter(|_| !self.at_negation()) {
            Some(operator) => ExprKind::RightSection {
                operator: self.consume_name_expr(operator),
                operand: self.parse_nested(Self::parse_expr_chain)?,
            },
            None => {
                let components = self.parse_separated(Kind::Comma, |this| {
                    (!matches!(this.next, Kind::Comma | Kind::CloseParen))
                        .then(|| this.parse_expr())
                        .transpose()
                })?;
                match (&components[..], self.peek_infix_name()) {
                    (&[Some(operand)], Some(operator)) => ExprKind::LeftSection {
                        operand,
                        operator: self.consume_name_expr(operator),
                    },
                    (&[Some(inner)], None) => ExprKind::Paren(inner),
                    _ => ExprKind::Tuple(self.add_components(components, open)),
                }
            }
        };
        let size = if let ExprKind::Tuple(components) = kind { components.len() } else { 1 };
        self.expect_tuple_closer(open, Kind::CloseParen, size)?;
        Ok(self.add_expr(kind, open))
    }

    fn parse_list_expr(&mut self) -> ParseResult<ExprId> {
        let open = self.advance();
        let elements = self.parse_comma_list(Kind::CloseBracket, Self::parse_expr)?;
        let kind = match (&elements[..], self.next) {
            (&[from] | &[from, _], Kind::Dots) => {
                self.advance();
                let to =
                    (self.next != Kind::CloseBracket).then(|| self.parse_expr()).transpose()?;
                ExprKind::Range { from, then: elements.get(1).copied(), to }
            }
            (&[body], Kind::Bar) => {
                let bar = self.advance();
                let branches = self.parse_separated(Kind::Bar, Self::parse_qualifiers)?;
                if branches.len() > 1 {
                    self.require_extension(
                        Extension::ParallelListComp,
                        bar,
                        "a comprehension with more than one `|`",
                    );
                }
                ExprKind::Comprehension { body, branches: self.ast.add_all(branches) }
            }
            _ => ExprKind::List(self.ast.add_all(elements)),
        };
        self.expect_closer(open, Kind::CloseBracket)?;
        Ok(self.add_expr(kind, open))
    }
}
