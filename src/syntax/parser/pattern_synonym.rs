//! Pattern synonyms and their signatures.

use smallvec::SmallVec;

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::IdRange;
use crate::syntax::Extension;
use crate::syntax::ast::{
    ChainElement, Clause, DeclKind, Direction, NameId, PatKind, PatternSynonym,
};

impl Parser<'_> {
    pub(super) fn at_pattern_keyword(&self) -> bool {
        self.next == Kind::Var
            && self.has_extension(Extension::PatternSynonyms)
            && self.peek_text() == "pattern"
    }

    pub(super) fn parse_pattern_synonym(&mut self) -> ParseResult<DeclKind> {
        self.advance();
        let mut fields = IdRange::EMPTY;
        let (name, parameters) = if self.next == Kind::Var {
            let left = self.consume_name();
            let Some(operator @ (Kind::Con | Kind::ConSymbol, _)) = self.peek_infix_name() else {
                return self.fail_expected("a constructor operator");
            };
            (
                self.consume_peeked_name(operator).name,
                SmallVec::from([left, self.parse_variable_binder()?]),
            )
        } else {
            let name = self.parse_constructor_binder()?;
            match self.next {
                Kind::Comma | Kind::Colons => return self.parse_pattern_signature(name),
                Kind::OpenBrace => {
                    let parameters = self.parse_braced(|this| {
                        this.parse_separated(Kind::Comma, Self::parse_variable_binder)
                    })?;
                    let selectors: ShortVec<_> = parameters
                        .iter()
                        .map(|&parameter| self.ast.add(self.ast[parameter]))
                        .collect();
                    fields = self.ast.add_all(selectors);
                    (name, parameters)
                }
                _ => (
                    name,
                    self.parse_while(|this| this.next == Kind::Var, Self::parse_variable_binder)?,
                ),
            }
        };
        let is_bidirectional = self.eat(Kind::Equals);
        if !is_bidirectional {
            self.expect(Kind::LeftArrow, "`=` or `<-`")?;
        }
        let pattern = self.parse_annotated_pattern()?;
        let direction = match self.next {
            _ if is_bidirectional => Direction::ImplicitlyBidirectional,
            Kind::Where => Direction::ExplicitlyBidirectional(self.parse_builder(name)?),
            _ => Direction::Unidirectional,
        };
        let (name, parameters) = (self.check_definable(name)?, self.ast.add_all(parameters));
        Ok(DeclKind::PatternSynonym(self.ast.add(PatternSynonym {
            name,
            parameters,
            fields,
            pattern,
            direction,
        })))
    }

    /// Parses the rest of a signature whose first name is `first`.
    fn parse_pattern_signature(&mut self, first: NameId) -> ParseResult<DeclKind> {
        let mut names: ShortVec<_> = SmallVec::from([first]);
        while self.eat(Kind::Comma) {
            names.push(self.parse_constructor_binder()?);
        }
        self.expect(Kind::Colons, "`::`")?;
        Ok(DeclKind::PatternSignature(self.ast.add_all(names), self.parse_type()?))
    }

    /// Parses `where` and the equations that define `synonym` as an expression.
    fn parse_builder(&mut self, synonym: NameId) -> ParseResult<IdRange<Clause>> {
        const RULE: &str =
            "the `where` of a pattern synonym contains equations for that synonym only";
        let keyword = self.advance();
        let mut clauses = ShortVec::new();
        self.parse_block(|this| {
            let left = this.parse_pattern_chain()?;
            let start = this.ast[left].span;
            let (name, patterns) = match this.ast[left].kind {
                PatKind::Con(name, patterns) => (name, patterns),
                PatKind::Chain(elements)
                    if let [
                        ChainElement::Operand(left),
                        ChainElement::Operator(operator),
                        ChainElement::Operand(right),
                    ] = this.ast[elements]
                        && let PatKind::Con(name, _) = this.ast[operator].kind =>
                {
                    (name, this.ast.add_all([left, right]))
                }
                _ => return Err(ParseFailure::Rule(RULE, start)),
            };
            if this.ast[name].symbol != this.ast[synonym].symbol
                || this.ast[name].qualifier.is_some()
            {
                return Err(ParseFailure::Rule(RULE, start));
            }
            let body = this.parse_body(Kind::Equals)?;
            clauses.push(Clause { name: Some(name), patterns, body, span: this.span_from(start) });
            Ok(())
        })?;
        if clauses.is_empty() {
            return Err(ParseFailure::Rule(
                "the `where` of a pattern synonym cannot be empty",
                keyword,
            ));
        }
        Ok(self.ast.add_all(clauses))
    }
}
