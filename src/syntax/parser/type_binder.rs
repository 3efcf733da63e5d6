//! Type variable binders: those of a `forall`, and those in the head of a declaration.

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::IdRange;
use crate::syntax::ast::{
    BinderForm, ChainElement, Name, NameId, TypeBinder, TypeExpr, TypeExprId, TypeExprKind,
};
use crate::syntax::{Extension, is_operator};

/// The name that a declaration introduces, and its parameters.
pub(super) type DeclarationHead = (NameId, IdRange<TypeBinder>);

impl Parser<'_> {
    /// Parses `forall binders.`, if that is next.
    pub(super) fn parse_forall(&mut self) -> ParseResult<Option<IdRange<TypeBinder>>> {
        if self.next != Kind::Forall {
            return Ok(None);
        }
        let binders = self.parse_forall_binders()?;
        self.expect_dot()?;
        Ok(Some(binders))
    }

    /// Parses the keyword `forall` and its binders.
    pub(super) fn parse_forall_binders(&mut self) -> ParseResult<IdRange<TypeBinder>> {
        let keyword = self.advance();
        self.require_extension(Extension::ExplicitForAll, keyword, "`forall`");
        let binders = self.parse_while(
            |this| matches!(this.next, Kind::Var | Kind::OpenParen | Kind::OpenBrace),
            |this| {
                let (written, form) = match this.next {
                    Kind::OpenBrace => {
                        (this.parse_braced(Self::parse_kinded_type)?, BinderForm::Inferred)
                    }
                    _ => (this.parse_type_atom()?, BinderForm::Plain),
                };
                Ok(TypeBinder { form, ..this.convert_to_binder(written)? })
            },
        )?;
        Ok(self.ast.add_all(binders))
    }

    /// Consumes the dot that ends the binders of a `forall`.
    pub(super) fn expect_dot(&mut self) -> ParseResult<()> {
        self.eat_contextual_keyword(".").map_or_else(|| self.fail_expected("`.`"), |_| Ok(()))
    }

    /// Reports the inferred variables among `binders`, whose position does not allow them.
    pub(super) fn reject_inferred_binders(&mut self, binders: IdRange<TypeBinder>) {
        if let Some(binder) =
            self.ast[binders].iter().find(|binder| binder.form == BinderForm::Inferred)
        {
            self.report_rule(
                "a type variable in braces is not allowed here",
                self.ast[binder.name].span,
            );
        }
    }

    /// Parses a type whose outermost `forall` cannot have inferred variables.
    pub(super) fn parse_specified_type(&mut self) -> ParseResult<TypeExprId> {
        let ty = self.parse_kinded_type()?;
        if let TypeExprKind::Forall(binders, _) = self.ast[ty].kind {
            self.reject_inferred_binders(binders);
        }
        Ok(ty)
    }

    /// Converts a binder that was parsed as the type `written`.
    pub(super) fn convert_to_binder(&mut self, mut written: TypeExprId) -> ParseResult<TypeBinder> {
        let (mut kind, mut form) = (None, BinderForm::Plain);
        loop {
            let span = self.ast[written].span;
            written = match self.ast[written].kind {
                TypeExprKind::Var(name) => return Ok(TypeBinder { name, kind, form }),
                TypeExprKind::Paren(inner) => inner,
                TypeExprKind::Kinded(inner, annotation) if kind.is_none() => {
                    kind = Some(annotation);
                    inner
                }
                TypeExprKind::KindArgument(inner) => {
                    self.require_extension(
                        Extension::TypeAbstractions,
                        span,
                        "a parameter with `@`",
                    );
                    form = BinderForm::Invisible;
                    inner
                }
                _ => {
                    return Err(ParseFailure::Rule(
                        "only a type variable, in lower case, can be a parameter",
                        span,
                    ));
                }
            };
        }
    }

    pub(super) fn parse_declaration_head(&mut self) -> ParseResult<DeclarationHead> {
        let error_count = self.errors.len();
        let head = self.parse_type_chain()?;
        let (name, parameters) = self.split_application(head)?;
        let Name { symbol, span, qualifier } = self.ast[self.check_definable(name)?];
        if qualifier.is_some() {
            return Err(ParseFailure::Rule(
                "the name of a new type or class cannot be qualified",
                span,
            ));
        }
        self.remove_operator_error(name, error_count);
        // Here `@k` is a binder, not a kind application.
        self.remove_extension_errors(Extension::TypeApplications, error_count);
        if is_operator(&self.symbols[symbol]) {
            self.require_extension(Extension::TypeOperators, span, "an operator in a type");
        }
        let binders = parameters
            .into_iter()
            .map(|written| self.convert_to_binder(written))
            .collect::<ParseResult<ShortVec<_>>>()?;
        Ok((name, self.ast.add_all(binders)))
    }

    /// Splits `head` into the constructor that it applies and the arguments. Of several operators,
    /// whose fixities are not known yet, the first counts as the constructor.
    pub(super) fn split_application(
        &self,
        mut head: TypeExprId,
    ) -> ParseResult<(NameId, ShortVec<TypeExprId>)> {
        let mut arguments = ShortVec::new();
        loop {
            let TypeExpr { kind, span } = self.ast[head];
            head = match kind {
                TypeExprKind::Con(name) => return Ok((name, arguments)),
                TypeExprKind::Paren(inner) => inner,
                TypeExprKind::Apply(function, more) => {
                    arguments.splice(0..0, self.ast[more].iter().copied());
                    function
                }
                TypeExprKind::Chain(elements)
                    if let [
                        ChainElement::Operand(left),
                        ChainElement::Operator(operator),
                        ChainElement::Operand(right),
                        ref rest @ ..,
                    ] = self.ast[elements] =>
                {
                    arguments.splice(0..0, [left, if rest.is_empty() { right } else { head }]);
                    operator
                }
                _ => {
                    return Err(ParseFailure::Rule(
                        "the name of a new type or class must start with a capital",
                        span,
                    ));
                }
            };
        }
    }

    /// Removes the TypeOperators error, among those after the first `error_count`, for `name`: the
    /// operator of an infix head is not a use.
    pub(super) fn remove_operator_error(&mut self, name: NameId, error_count: usize) {
        let span = self.ast[name].span;
        self.errors.extract_if(error_count.., |error| error.span.contains(span)).for_each(drop);
    }
}
