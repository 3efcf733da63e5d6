//! Resolves the names in types and kinds.

use super::{Res, Resolver};
use crate::library::Entity;
use crate::source::{IdRange, limits};
use crate::syntax::Extension;
use crate::syntax::ast::{Ast, ChainElement, Name, NameId, TypeExpr, TypeExprId, TypeExprKind};

/// Returns the head and the arguments of `ty`, under any `forall`, context and parentheses.
pub fn split_head(ast: &Ast, mut ty: TypeExprId) -> (TypeExprId, Vec<TypeExprId>) {
    let mut arguments = Vec::new();
    loop {
        ty = match ast[ty].kind {
            TypeExprKind::Forall(_, inner)
            | TypeExprKind::Qualified(_, inner)
            | TypeExprKind::Paren(inner) => inner,
            TypeExprKind::Apply(head, more) => {
                arguments.splice(0..0, ast[more].iter().copied());
                head
            }
            _ => return (ty, arguments),
        };
    }
}

impl Resolver<'_> {
    pub(super) fn resolve_kind(&mut self, kind: TypeExprId) {
        let was_kind = std::mem::replace(&mut self.type_variables.is_kind, true);
        self.resolve_type(kind);
        self.type_variables.is_kind = was_kind;
    }

    pub(super) fn resolve_types(&mut self, types: IdRange<TypeExprId>) {
        types.ids().for_each(|ty| self.resolve_type(self.ast[ty]));
    }

    pub(super) fn resolve_type(&mut self, ty: TypeExprId) {
        let TypeExpr { kind, span } = self.ast[ty];
        if self.type_variables.is_kind
            && matches!(kind, TypeExprKind::List(_) | TypeExprKind::Tuple(_))
        {
            self.require_extension(Extension::DataKinds, span, "a list or a tuple in a kind");
        }
        limits::ensure_stack_for_span(span, || match kind {
            TypeExprKind::Var(name) if self.resolve_named_wildcard(name) => {
                self.ast[ty].kind = TypeExprKind::NamedWildcard(name)
            }
            TypeExprKind::Var(name) => self.resolve_type_variable(name),
            TypeExprKind::Con(name) => self.resolve_type_constructor(name),
            TypeExprKind::Promoted(name) => self.resolve_promoted_constructor(name),
            TypeExprKind::Star
            | TypeExprKind::Wildcard
            | TypeExprKind::NamedWildcard(_)
            | TypeExprKind::Literal(_) => {}
            TypeExprKind::Apply(head, arguments) => {
                self.resolve_type(head);
                self.resolve_types(arguments);
            }
            TypeExprKind::Chain(elements) => {
                for element in elements.ids() {
                    if let ChainElement::Operand(part) | ChainElement::Operator(part) =
                        self.ast[element]
                    {
                        self.resolve_type(part);
                    }
                }
                self.resolve_fixities(ty, elements);
            }
            TypeExprKind::Function(parameter, result) => {
                self.resolve_type(parameter);
                self.resolve_type(result);
            }
            TypeExprKind::List(inner)
            | TypeExprKind::Paren(inner)
            | TypeExprKind::Implicit(_, inner) => self.resolve_type(inner),
            TypeExprKind::KindArgument(kind) => self.resolve_kind(kind),
            TypeExprKind::Tuple(components)
            | TypeExprKind::PromotedList(components)
            | TypeExprKind::PromotedTuple(components)
            | TypeExprKind::UnboxedTuple(components)
            | TypeExprKind::UnboxedSum(components) => self.resolve_types(components),
            TypeExprKind::Forall(binders, body) | TypeExprKind::VisibleForall(binders, body) => {
                self.with_scope(|this| {
                    this.bind_type_variables(binders);
                    this.resolve_type(body);
                })
            }
            TypeExprKind::Qualified(context, body) => {
                self.resolve_types(context);
                self.resolve_type(body);
            }
            TypeExprKind::Kinded(inner, kind) => {
                self.resolve_type(inner);
                self.resolve_kind(kind);
            }
            TypeExprKind::Splice(splice) => self.resolve_splice(splice, span),
        });
    }

    /// Resolves `name` as a type or class or, if there is none, as a promoted constructor.
    fn resolve_type_constructor(&mut self, name: NameId) {
        let Name { symbol, qualifier, span } = self.ast[name];
        if self.type_variables.resolved_head == Some(name) {
            return;
        }
        let is_promoted = self.extensions.has(Extension::DataKinds)
            && self.find_candidates(name, true).is_empty()
            && !self.find_candidates(name, false).is_empty();
        if !is_promoted {
            self.resolve_global(name, true);
            return;
        }
        match self
            .resolution
            .scope
            .find_unknown_source(qualifier, symbol)
            .filter(|_| &self.env.symbols[symbol] != ":")
        {
            Some(reason) => self.mark_unchecked(span, reason),
            None => self.resolve_promoted_constructor(name),
        }
    }

    fn resolve_promoted_constructor(&mut self, name: NameId) {
        let Res::Value(value) = self.resolve_global(name, false) else { return };
        if self.env.get_constructor(value).is_none_or(|constructor| constructor.is_pattern_synonym)
        {
            self.report_invalid_name(
                name,
                "is not a data constructor, so it cannot be promoted to a type",
            );
            self.set_res(name, Res::Unresolved);
        }
        // The constructors that make up `TYPE r` need no extension.
        let is_primitive_kind = self.env.values[value].parent.is_some_and(|parent| {
            !self.env.is_own_entity(Entity::Type(parent))
                && matches!(
                    self.env.get_type_name(parent),
                    "RuntimeRep" | "Levity" | "Multiplicity" | "VecCount" | "VecElem"
                )
        });
        if !is_primitive_kind {
            self.require_extension(
                Extension::DataKinds,
                self.ast[name].span,
                "a promoted constructor",
            );
        }
    }
}
