//! Patterns and written types.

use pretty::DocAllocator;

use super::Printed::{Atom, Compound};
use super::{Printed, Printer};
use crate::source::{IdRange, limits};
use crate::syntax::ast::{
    BinderForm, Pat, PatId, PatKind, TypeBinder, TypeExpr, TypeExprId, TypeExprKind,
};

impl<'a> Printer<'a> {
    pub(super) fn print_pattern(&self, pattern: PatId) -> Printed<'a> {
        let Pat { kind, span } = self.ast[pattern];
        let (bare, atom) = (
            |&pattern: &PatId| self.print_pattern(pattern).into_bare(),
            |&pattern: &PatId| self.print_pattern(pattern).into_atom(),
        );
        limits::ensure_sufficient_stack(|| match kind {
            PatKind::Wildcard => Atom(self.print_text("_")),
            PatKind::Var(name) => self.add_annotation(self.print_name(name), self.ast[name].span),
            PatKind::Literal(_)
                if !self.text.get(span.range()).is_some_and(|text| text.starts_with('-')) =>
            {
                Atom(self.print_verbatim(span))
            }
            PatKind::TypeArgument(_)
            | PatKind::UnboxedTuple(_)
            | PatKind::UnboxedSum(_)
            | PatKind::Splice(_) => Atom(self.print_verbatim(span)),
            PatKind::Or(alternatives) => {
                Compound(self.docs.intersperse(self.ast[alternatives].iter().map(bare), "; "))
            }
            PatKind::Literal(_)
            | PatKind::NPlusK(_)
            | PatKind::Chain(_)
            | PatKind::EmbeddedType(_) => Compound(self.print_verbatim(span)),
            PatKind::Con(con, parts) => match &self.ast[parts] {
                [] => Atom(self.print_name(con)),
                [left, right] if self.is_operator(con) => {
                    Compound(bare(left) + " " + self.print_operator(con) + " " + bare(right))
                }
                parts => {
                    Compound(self.print_application(self.print_name(con), parts.iter().map(atom)))
                }
            },
            PatKind::Record { con, fields, wildcard } => {
                let fields = self.ast[fields].iter().map(|field| (field.name, bare(&field.value)));
                Compound(self.print_name(con) + " " + self.print_fields(fields, wildcard))
            }
            PatKind::Tuple(parts) => {
                Atom(self.join_with_commas(self.ast[parts].iter().map(bare)).parens())
            }
            PatKind::List(parts) => {
                Atom(self.join_with_commas(self.ast[parts].iter().map(bare)).brackets())
            }
            PatKind::Paren(inner) => Atom(atom(&inner)),
            PatKind::As(name, inner) => Atom(
                self.add_annotation(self.print_name(name), self.ast[name].span).into_atom()
                    + "@"
                    + self.print_prefixed_pattern(inner),
            ),
            PatKind::Lazy(inner) => Atom(self.print_text("~") + self.print_prefixed_pattern(inner)),
            PatKind::Bang(inner) => Atom(self.print_text("!") + self.print_prefixed_pattern(inner)),
            PatKind::View(function, inner) => {
                Compound(self.print_expr(function).into_bare() + " -> " + bare(&inner))
            }
            PatKind::Annotated(inner, ty) => {
                let inner = match self.ast[inner].kind {
                    PatKind::Var(name) => self.print_name(name),
                    _ => bare(&inner),
                };
                Compound(inner + " :: " + self.print_type(ty).into_bare())
            }
        })
    }

    /// Prints the `pattern` after a `~`, `!` or `@`. Two such prefixes in a row would lex as one operator.
    fn print_prefixed_pattern(&self, mut pattern: PatId) -> super::Doc<'a> {
        while let PatKind::Paren(inner) = self.ast[pattern].kind {
            pattern = inner;
        }
        match self.ast[pattern].kind {
            PatKind::Lazy(_) | PatKind::Bang(_) => self.print_pattern(pattern).into_bare().parens(),
            _ => self.print_pattern(pattern).into_atom(),
        }
    }

    pub(super) fn print_type(&self, ty: TypeExprId) -> Printed<'a> {
        let TypeExpr { kind, span } = self.ast[ty];
        let bare = |&ty: &TypeExprId| self.print_type(ty).into_bare();
        let all =
            |list: IdRange<TypeExprId>| self.join_with_commas(self.ast[list].iter().map(bare));
        let arrow = |left: super::Doc<'a>, separator, mut right: TypeExprId| {
            let mut rest = vec![self.print_text(separator)];
            while let TypeExprKind::Function(parameter, result) = self.ast[right].kind {
                rest.extend([bare(&parameter), self.docs.line(), self.print_text("-> ")]);
                right = result;
            }
            Compound(self.print_application(left, [self.docs.concat(rest) + bare(&right)]))
        };
        limits::ensure_sufficient_stack(|| match kind {
            TypeExprKind::Var(name) | TypeExprKind::Con(name) => Atom(self.print_name(name)),
            TypeExprKind::Star
            | TypeExprKind::Wildcard
            | TypeExprKind::NamedWildcard(_)
            | TypeExprKind::Literal(_)
            | TypeExprKind::PromotedList(_)
            | TypeExprKind::PromotedTuple(_)
            | TypeExprKind::UnboxedTuple(_)
            | TypeExprKind::UnboxedSum(_)
            | TypeExprKind::KindArgument(_)
            | TypeExprKind::Splice(_) => Atom(self.print_verbatim(span)),
            TypeExprKind::Promoted(name) => Atom(self.print_text("'") + self.print_name(name)),
            TypeExprKind::Chain(_) | TypeExprKind::VisibleForall(..) => {
                Compound(self.print_verbatim(span))
            }
            TypeExprKind::Apply(head, arguments) => {
                let arguments =
                    self.ast[arguments].iter().map(|&ty| self.print_type(ty).into_atom());
                Compound(self.print_application(bare(&head), arguments))
            }
            TypeExprKind::Function(parameter, result) => arrow(bare(&parameter), "-> ", result),
            TypeExprKind::List(element) => Atom(bare(&element).brackets()),
            TypeExprKind::Tuple(components) => Atom(all(components).parens()),
            TypeExprKind::Paren(inner) => Atom(self.print_type(inner).into_atom()),
            TypeExprKind::Forall(binders, body) => {
                let binder = |&TypeBinder { name, kind, form }: &TypeBinder| {
                    let binder = self.print_name(name)
                        + kind.map(|kind| self.print_text(" :: ") + bare(&kind));
                    self.print_text(" ")
                        + match (form, kind) {
                            (BinderForm::Inferred, _) => binder.braces(),
                            (_, Some(_)) => binder.parens(),
                            _ => binder,
                        }
                };
                Compound(
                    self.print_text("forall")
                        + self.docs.concat(self.ast[binders].iter().map(binder))
                        + ". "
                        + bare(&body),
                )
            }
            TypeExprKind::Qualified(context, body) => {
                let is_simple =
                    |&ty: &TypeExprId| matches!(self.ast[ty].kind, TypeExprKind::Apply(..));
                let is_bare = matches!(&self.ast[context], [only] if is_simple(only));
                arrow(if is_bare { all(context) } else { all(context).parens() }, "=> ", body)
            }
            TypeExprKind::Kinded(inner, kind) => {
                Atom((bare(&inner) + " :: " + bare(&kind)).parens())
            }
            TypeExprKind::Implicit(name, ty) => {
                Compound(self.print_name(name) + " :: " + bare(&ty))
            }
        })
    }
}
