//! Statements, guards, right-hand sides and the alternatives of a `case`.

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{Body, Clause, ExprKind, Guarded, PatId, Stmt, StmtKind};

impl Parser<'_> {
    fn parse_statement(&mut self) -> ParseResult<Stmt> {
        let start = self.peek_token().span;
        let kind = if self.eat(Kind::Let) {
            let block = self.parse_nested(Self::parse_local_block)?;
            match self.parse_optional(Kind::In, Self::parse_expr)? {
                Some(body) => StmtKind::Expr(self.add_expr(ExprKind::Let(block, body), start)),
                None => StmtKind::Let(block),
            }
        } else if self.eat(Kind::Rec) {
            let mut statements = ShortVec::new();
            self.parse_nested(|this| {
                this.parse_block(|this| {
                    this.parse_statement().map(|statement| statements.push(statement))
                })
            })?;
            StmtKind::Rec(self.ast.add_all(statements))
        } else if !self.may_start_bind() {
            StmtKind::Expr(self.parse_expr()?)
        } else {
            let bound = self.try_parse(|this| {
                let pattern = this.parse_annotated_pattern()?;
                this.expect(Kind::LeftArrow, "`<-`").map(|_| pattern)
            });
            let value = self.parse_expr()?;
            bound.map_or(StmtKind::Expr(value), |pattern| StmtKind::Bind(pattern, value))
        };
        Ok(Stmt { kind, span: self.span_from(start) })
    }

    /// Returns false if the next statement certainly does not start with `pattern <-`.
    fn may_start_bind(&self) -> bool {
        if self.next == Kind::Var
            && (self.peek_nth(1).is_word() || self.peek_nth(1) == Kind::OpenParen)
        {
            return false;
        }
        // Patterns that contain expressions would make backtracking exponential in the nesting depth.
        if !self.has_extension(Extension::ViewPatterns)
            && !self.has_extension(Extension::TemplateHaskellQuotes)
        {
            return true;
        }
        use Kind::*;
        self.find_outermost_ahead(&[
            LeftArrow, Comma, Semicolon, Equals, Bar, Do, Backslash, Case, If, Let,
        ]) == Some(LeftArrow)
    }

    /// Parses the statements of a guard, or of one branch of a comprehension.
    pub(super) fn parse_qualifiers(&mut self) -> ParseResult<IdRange<Stmt>> {
        let statements = self.parse_separated(Kind::Comma, |this| match this.next {
            Kind::Then => this.parse_transform(),
            Kind::Rec => Err(ParseFailure::Rule(
                "`rec` is only allowed in a `do` block",
                this.peek_token().span,
            )),
            _ => this.parse_statement(),
        })?;
        if let Stmt { kind: StmtKind::Transform { .. }, span } = statements[0] {
            return Err(ParseFailure::Rule("`then` needs a qualifier before it", span));
        }
        Ok(self.ast.add_all(statements))
    }

    /// Parses `then f [by e]` or `then group [by e] using f`.
    fn parse_transform(&mut self) -> ParseResult<Stmt> {
        let start = self.advance();
        if !self.has_extension(Extension::TransformListComp) {
            return Err(ParseFailure::Extension(
                "`then` in a comprehension",
                Extension::TransformListComp,
                start,
            ));
        }
        let is_group = self.eat_contextual_keyword("group").is_some();
        let function = (!is_group).then(|| self.parse_expr()).transpose()?;
        let key = self.parse_optional(Kind::By, Self::parse_expr)?;
        let function = match function {
            Some(function) => function,
            None => self.expect(Kind::Using, "`using`").and_then(|_| self.parse_expr())?,
        };
        Ok(Stmt {
            kind: StmtKind::Transform { function, key, is_group },
            span: self.span_from(start),
        })
    }

    pub(super) fn parse_do_block(&mut self, keyword: Span) -> ParseResult<IdRange<Stmt>> {
        let mut statements = ShortVec::new();
        let column = self
            .indent
            .saturating_sub(self.has_extension(Extension::NondecreasingIndentation).into());
        self.parse_block_beyond(column, |this| {
            this.parse_statement().map(|statement| statements.push(statement))
        })?;
        match statements.last() {
            None => Err(ParseFailure::Rule(
                "this `do` block is empty; its statements must be indented further than the code around it",
                keyword,
            )),
            Some(Stmt { kind: StmtKind::Expr(_), .. }) => Ok(self.ast.add_all(statements)),
            Some(_)
                if self.next != Kind::Break
                    && self.peek_token().first
                    && self.next != Kind::Where =>
            {
                Err(ParseFailure::Rule(
                    "this line is not in the column of the statements above it",
                    self.peek_token().span,
                ))
            }
            Some(last) => Err(ParseFailure::Rule(
                "a `do` block must end in an expression, such as `return ()`",
                last.span,
            )),
        }
    }

    /// Parses `| guards = value`, with `separator` in place of the `=`.
    fn parse_guarded(&mut self, separator: Kind) -> ParseResult<Guarded> {
        let start = self.advance();
        let guards = self.parse_nested(Self::parse_qualifiers)?;
        if let Some(guard) =
            self.ast[guards].iter().find(|guard| matches!(guard.kind, StmtKind::Transform { .. }))
        {
            return Err(ParseFailure::Rule(
                "`then` is only allowed in a comprehension",
                guard.span,
            ));
        }
        self.expect(separator, if separator == Kind::Equals { "`=`" } else { "`->`" })?;
        Ok(Guarded { guards, value: self.parse_expr()?, span: self.span_from(start) })
    }

    /// Parses the right-hand side of an equation or, with an arrow as `separator`, of an alternative.
    pub(super) fn parse_body(&mut self, separator: Kind) -> ParseResult<Body> {
        let alternatives = if self.next == Kind::Bar {
            let alternatives = self
                .parse_while(|this| this.next == Kind::Bar, |this| this.parse_guarded(separator))?;
            self.ast.add_all(alternatives)
        } else {
            self.expect(separator, if separator == Kind::Equals { "`=`" } else { "`->`" })?;
            let value = self.parse_expr()?;
            self.ast.add_all([Guarded {
                guards: IdRange::EMPTY,
                value,
                span: self.ast[value].span,
            }])
        };
        Ok(Body {
            alternatives,
            where_block: self
                .parse_optional(Kind::Where, |this| this.parse_nested(Self::parse_local_block))?,
        })
    }

    /// Parses the guards of a multi-way `if`, which are laid out by the column of the first.
    pub(super) fn parse_multiway_guards(&mut self) -> ParseResult<IdRange<Guarded>> {
        let guards = |this: &mut Self| {
            this.parse_while(|this| this.next == Kind::Bar, |this| this.parse_guarded(Kind::Arrow))
        };
        let alternatives = match self.next {
            Kind::OpenBrace => self.parse_braced(guards)?,
            _ => self.with_indent(self.peek_token().column.saturating_sub(1), guards)?,
        };
        Ok(self.ast.add_all(alternatives))
    }

    /// Parses the alternatives after `keyword`, each of which starts with `parse_patterns`.
    pub(super) fn parse_alternatives(
        &mut self,
        keyword: Span,
        parse_patterns: fn(&mut Self) -> ParseResult<ShortVec<PatId>>,
    ) -> ParseResult<IdRange<Clause>> {
        let mut clauses = ShortVec::new();
        self.parse_block(|this| {
            let start = this.peek_token().span;
            let patterns = parse_patterns(this)?;
            let (patterns, body) = (this.ast.add_all(patterns), this.parse_body(Kind::Arrow)?);
            clauses.push(Clause { name: None, patterns, body, span: this.span_from(start) });
            Ok(())
        })?;
        if clauses.is_empty() {
            self.require_extension(Extension::EmptyCase, keyword, "a `case` without alternatives");
        }
        Ok(self.ast.add_all(clauses))
    }
}
