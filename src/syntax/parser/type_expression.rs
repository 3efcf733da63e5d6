//! Types, kinds and contexts.

use super::name::NameOccurrence;
use super::unboxed::Unboxed;
use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{ChainElement, TypeExpr, TypeExprId, TypeExprKind, TypeLiteral};
use crate::syntax::lexer::{decode_literal, format_natural};

impl Parser<'_> {
    /// Adds a type that spans from `start` to the last consumed token.
    #[inline]
    pub(super) fn add_type(&mut self, kind: TypeExprKind, start: Span) -> TypeExprId {
        self.ast.add(TypeExpr { kind, span: self.span_from(start) })
    }

    pub(super) fn parse_type(&mut self) -> ParseResult<TypeExprId> {
        self.parse_nested(|this| {
            let start = this.peek_token().span;
            let kind = if this.next == Kind::Forall {
                let binders = this.parse_forall_binders()?;
                if this.eat(Kind::Arrow) {
                    this.reject_inferred_binders(binders);
                    TypeExprKind::VisibleForall(binders, this.parse_type()?)
                } else {
                    this.expect_dot()?;
                    TypeExprKind::Forall(binders, this.parse_type()?)
                }
            } else if this.next == Kind::Implicit {
                let name = this.consume_name();
                this.expect(Kind::Colons, "`::`")?;
                TypeExprKind::Implicit(name, this.parse_type()?)
            } else {
                let left = this.parse_type_chain()?;
                if this.eat(Kind::Arrow) {
                    TypeExprKind::Function(left, this.parse_type()?)
                } else if this.eat(Kind::DoubleArrow) {
                    TypeExprKind::Qualified(this.convert_to_context(left), this.parse_type()?)
                } else {
                    return Ok(left);
                }
            };
            Ok(this.add_type(kind, start))
        })
    }

    /// Returns the constraints of a context that was parsed as the type `written`.
    fn convert_to_context(&mut self, written: TypeExprId) -> IdRange<TypeExprId> {
        match self.ast[written].kind {
            TypeExprKind::Tuple(constraints) => constraints,
            TypeExprKind::Paren(inner) => self.convert_to_context(inner),
            TypeExprKind::Con(name) if &self.symbols[self.ast[name].symbol] == "()" => {
                IdRange::EMPTY
            }
            _ => self.ast.add_all([written]),
        }
    }

    /// Parses `context =>`, if that is next.
    pub(super) fn parse_context(&mut self) -> Option<IdRange<TypeExprId>> {
        self.head_contains(&[Kind::DoubleArrow]).then_some(())?;
        let written = self.try_parse(|this| {
            let written = this.parse_type_chain()?;
            this.expect(Kind::DoubleArrow, "`=>`").map(|_| written)
        });
        written.ok().map(|written| self.convert_to_context(written))
    }

    /// Parses applications joined by operators other than `->`.
    pub(super) fn parse_type_chain(&mut self) -> ParseResult<TypeExprId> {
        let first = self.parse_type_application()?;
        let mut elements = ShortVec::new();
        while let Some(operator) = self.eat_type_operator() {
            elements.push(ChainElement::Operator(operator));
            elements.push(ChainElement::Operand(self.parse_type_application()?));
        }
        if elements.is_empty() {
            return Ok(first);
        }
        elements.insert(0, ChainElement::Operand(first));
        let elements = self.ast.add_all(elements);
        Ok(self.add_type(TypeExprKind::Chain(elements), self.ast[first].span))
    }

    fn at_promoted_operator(&self) -> bool {
        self.next == Kind::Tick
            && (self.peek_nth(1).is_symbol() || self.peek_nth(1) == Kind::Backquote)
    }

    fn eat_type_operator(&mut self) -> Option<TypeExprId> {
        let tick = self.at_promoted_operator().then(|| self.advance());
        let operator = self.peek_infix_name()?;
        let is_equality = self.at_contextual_keyword("~");
        let NameOccurrence { name, span, .. } = self.consume_peeked_name(operator);
        if !is_equality {
            self.require_extension(Extension::TypeOperators, span, "an operator in a type");
        }
        let kind = match tick {
            Some(_) => TypeExprKind::Promoted(name),
            None if operator.0 == Kind::Var => TypeExprKind::Var(name),
            None => TypeExprKind::Con(name),
        };
        Some(self.add_type(kind, tick.unwrap_or(span)))
    }

    pub(super) fn parse_type_application(&mut self) -> ParseResult<TypeExprId> {
        let head = self.parse_type_atom()?;
        let arguments = self.parse_while(
            |this| this.at_type_atom() || this.next == Kind::PrefixAt,
            |this| {
                let Some(sign) = this.eat_span(Kind::PrefixAt) else {
                    return this.parse_type_atom();
                };
                this.require_extension(Extension::TypeApplications, sign, "a kind argument");
                let kind = this.parse_type_atom()?;
                Ok(this.add_type(TypeExprKind::KindArgument(kind), sign))
            },
        )?;
        if arguments.is_empty() {
            return Ok(head);
        }
        let arguments = self.ast.add_all(arguments);
        Ok(self.add_type(TypeExprKind::Apply(head, arguments), self.ast[head].span))
    }

    fn is_star(&self, text: &str) -> bool {
        self.has_extension(Extension::StarIsType)
            && (text == "*" || text == "★" && self.has_extension(Extension::UnicodeSyntax))
    }

    #[inline]
    pub(super) fn at_type_atom(&self) -> bool {
        use Kind::*;
        match self.next {
            Symbol => self.is_star(self.peek_text()),
            Tick => !self.at_promoted_operator(),
            Var | Con | QualifiedCon | OpenParen | OpenBracket | OpenUnboxed | Underscore
            | Integer | String | Char | PrefixDollar | QuasiQuote => true,
            _ => false,
        }
    }

    pub(super) fn parse_type_atom(&mut self) -> ParseResult<TypeExprId> {
        let start = self.peek_token().span;
        let kind = match self.next {
            Kind::Var => TypeExprKind::Var(self.consume_name()),
            Kind::Con | Kind::QualifiedCon => TypeExprKind::Con(self.consume_name()),
            Kind::Bang | Kind::Tilde => {
                return Err(ParseFailure::Rule(
                    "a strictness annotation can only apply to a whole field of a constructor",
                    start,
                ));
            }
            _ if !self.at_type_atom() => return self.fail_expected("a type"),
            Kind::OpenParen => self.parse_parenthesised_type()?,
            Kind::OpenUnboxed => self.parse_unboxed_type()?,
            Kind::OpenBracket => self.parse_list_type()?,
            Kind::Tick => self.parse_promoted_type()?,
            Kind::Integer | Kind::String | Kind::Char => self.parse_type_literal()?,
            Kind::PrefixDollar | Kind::QuasiQuote => {
                TypeExprKind::Splice(self.parse_untyped_splice()?)
            }
            kind => {
                self.advance();
                if kind == Kind::Underscore { TypeExprKind::Wildcard } else { TypeExprKind::Star }
            }
        };
        Ok(self.add_type(kind, start))
    }

    fn parse_type_literal(&mut self) -> ParseResult<TypeExprKind> {
        let (kind, text, span) = (self.next, self.peek_text(), self.advance());
        if !self.has_extension(Extension::DataKinds) {
            return Err(ParseFailure::Extension("a literal in a type", Extension::DataKinds, span));
        }
        Ok(TypeExprKind::Literal(match kind {
            Kind::Integer => {
                let digits = format_natural(text).ok_or(ParseFailure::Rule(
                    "a number in a type must be a natural number",
                    span,
                ))?;
                TypeLiteral::Natural(self.symbols.intern(&digits))
            }
            Kind::Char => {
                TypeLiteral::Char(decode_literal(text).chars().next().unwrap_or_default())
            }
            _ => TypeLiteral::Symbol(self.symbols.intern(&decode_literal(text))),
        }))
    }

    /// Parses the opener that is next, comma-separated types and `closer`.
    fn parse_type_list(&mut self, closer: Kind) -> ParseResult<(ShortVec<TypeExprId>, Span)> {
        let open = self.advance();
        let types = self.parse_comma_list(closer, Self::parse_kinded_type)?;
        let size = if closer == Kind::CloseParen { types.len() } else { 1 };
        Ok((types, self.expect_tuple_closer(open, closer, size)?))
    }

    fn parse_list_type(&mut self) -> ParseResult<TypeExprKind> {
        let (elements, span) = self.parse_type_list(Kind::CloseBracket)?;
        let has_puns = self.has_extension(Extension::ListTuplePuns);
        Ok(match elements[..] {
            [] if has_puns => TypeExprKind::Con(self.add_built_in_name("[]", span)),
            [element] if has_puns => TypeExprKind::List(element),
            _ if self.has_extension(Extension::DataKinds) => {
                TypeExprKind::PromotedList(self.ast.add_all(elements))
            }
            _ => {
                return Err(ParseFailure::Rule(
                    "a list type has one element type; several go in a tuple, as in `[(a, b)]`",
                    span,
                ));
            }
        })
    }

    fn parse_promoted_type(&mut self) -> ParseResult<TypeExprKind> {
        let tick = self.advance();
        if matches!(self.next, Kind::OpenBracket | Kind::OpenParen) {
            self.require_extension(Extension::DataKinds, tick, "a promoted list or tuple");
        }
        if self.next == Kind::OpenBracket {
            let (elements, _) = self.parse_type_list(Kind::CloseBracket)?;
            return Ok(TypeExprKind::PromotedList(self.ast.add_all(elements)));
        }
        match self.try_parse(Self::parse_constructor_name) {
            Err(_) if self.next == Kind::OpenParen => match self
                .parse_type_list(Kind::CloseParen)?
            {
                (components, _) if components.len() > 1 => {
                    Ok(TypeExprKind::PromotedTuple(self.ast.add_all(components)))
                }
                (_, span) => {
                    Err(ParseFailure::Rule("a promoted tuple has at least two components", span))
                }
            },
            name => name.map(TypeExprKind::Promoted),
        }
    }

    fn parse_parenthesised_type(&mut self) -> ParseResult<TypeExprKind> {
        let has_puns = self.has_extension(Extension::ListTuplePuns);
        let is_star = self.is_star(self.get_text(self.tokens[self.position + 1]));
        if let Some(operator) = self.peek_prefix_name().filter(|_| !is_star) {
            return Ok(TypeExprKind::Con(self.consume_peeked_name(operator).name));
        }
        if let Some(NameOccurrence { name, .. }) = self.eat_tuple_constructor() {
            return Ok(if has_puns {
                TypeExprKind::Con(name)
            } else {
                TypeExprKind::Promoted(name)
            });
        }
        if self.peek_nth(1) == Kind::Arrow {
            let open = self.advance();
            self.advance();
            let span = self.expect_closer(open, Kind::CloseParen)?;
            return Ok(TypeExprKind::Con(self.add_built_in_name("->", span)));
        }
        let (components, _) = self.parse_type_list(Kind::CloseParen)?;
        Ok(match components[..] {
            [inner] => TypeExprKind::Paren(inner),
            _ if has_puns || self.next == Kind::DoubleArrow => {
                TypeExprKind::Tuple(self.ast.add_all(components))
            }
            _ => TypeExprKind::PromotedTuple(self.ast.add_all(components)),
        })
    }

    fn parse_unboxed_type(&mut self) -> ParseResult<TypeExprKind> {
        if let Some(NameOccurrence { name, .. }) = self.eat_tuple_constructor() {
            return Ok(TypeExprKind::Con(name));
        }
        let start = self.peek_token().span;
        let Unboxed { components, is_sum } = self.parse_unboxed(Self::parse_kinded_type)?;
        let span = self.span_from(start);
        if is_sum && components.iter().all(Option::is_none) {
            let text = format!("(#{}#)", "|".repeat(components.len() - 1));
            return Ok(TypeExprKind::Con(self.add_built_in_name(&text, span)));
        }
        let components: Option<ShortVec<_>> = components.into_iter().collect();
        let components = self.ast.add_all(
            components
                .ok_or(ParseFailure::Rule("a component of this unboxed type is missing", span))?,
        );
        Ok(if is_sum {
            TypeExprKind::UnboxedSum(components)
        } else {
            TypeExprKind::UnboxedTuple(components)
        })
    }

    /// Parses a type and the `:: kind` that may follow it.
    pub(super) fn parse_kinded_type(&mut self) -> ParseResult<TypeExprId> {
        let inner = self.parse_type()?;
        let Some(kind) = self.parse_kind_annotation()? else { return Ok(inner) };
        Ok(self.add_type(TypeExprKind::Kinded(inner, kind), self.ast[inner].span))
    }

    /// Parses `:: kind`, if that is next.
    pub(super) fn parse_kind_annotation(&mut self) -> ParseResult<Option<TypeExprId>> {
        let kind = self.parse_optional(Kind::Colons, Self::parse_type)?;
        if let Some(kind) = kind {
            self.require_extension(
                Extension::KindSignatures,
                self.ast[kind].span,
                "a kind signature",
            );
        }
        Ok(kind)
    }
}
