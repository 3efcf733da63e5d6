//! The scope of type variables, and the constructs that bind them.

use rustc_hash::FxHashMap;

use super::{Namespace, Res, Resolver, ScopeErrorKind};
use crate::source::limits::{self, Limit};
use crate::source::{IdRange, Span, Symbol};
use crate::syntax::ast::{Name, NameId, TypeBinder, TypeExprId, TypeExprKind};
use crate::syntax::{Extension, Node};

/// A type variable's name and binder.
type Binding = (Symbol, NameId);

#[derive(Default)]
pub(super) struct TypeVariables {
    /// The variables in scope, the innermost last.
    pub bound: Vec<Binding>,
    /// Present where a variable is bound by its first occurrence: those that are so far.
    implicit: Option<Vec<Binding>>,
    /// Present in a signature that allows named wildcards: those that have occurred so far.
    wildcards: Option<Vec<Binding>>,
    /// Whether the current type is a kind.
    pub is_kind: bool,
    /// The length of `bound` at the start of the current patterns.
    pub pattern_start: usize,
    /// The head of an associated instance, which is resolved through its class.
    pub resolved_head: Option<NameId>,
}

impl TypeVariables {
    /// Returns the binder of the innermost variable named `symbol`.
    pub fn find(&self, symbol: Symbol) -> Option<NameId> {
        let bindings = self.implicit.iter().flatten().chain(&self.bound);
        bindings.rev().find(|binding| binding.0 == symbol).map(|binding| binding.1)
    }
}

impl Resolver<'_> {
    /// Runs `inside` with each free type variable bound by its first occurrence. They stay in scope.
    pub(super) fn with_implicit_binders(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.type_variables.implicit.replace(Vec::new());
        inside(self);
        let implicit = std::mem::replace(&mut self.type_variables.implicit, outer);
        self.type_variables.bound.extend(implicit.unwrap_or_default());
    }

    /// Runs `inside` with each free `_name` as a named wildcard, if NamedWildCards is enabled.
    pub(super) fn with_named_wildcards(&mut self, inside: impl FnOnce(&mut Self)) {
        let wildcards = self.resolution.has_named_wildcards.then(Vec::new);
        let outer = std::mem::replace(&mut self.type_variables.wildcards, wildcards);
        inside(self);
        self.type_variables.wildcards = outer;
    }

    /// Runs `inside` with no type variables in scope.
    pub(super) fn without_type_variables(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.type_variables);
        inside(self);
        self.type_variables = outer;
    }

    /// Resolves a type whose variables are quantified by its `forall`, or else implicitly.
    pub(super) fn resolve_signature(&mut self, ty: TypeExprId) {
        self.with_scope(|this| this.resolve_open_signature(ty));
    }

    /// Like [`Self::resolve_signature`], and leaves the variables in scope.
    pub(super) fn resolve_open_signature(&mut self, ty: TypeExprId) {
        match self.ast[ty].kind {
            TypeExprKind::Forall(binders, body) => {
                self.bind_type_variables(binders);
                self.resolve_type(body);
            }
            _ => self.with_implicit_binders(|this| this.resolve_type(ty)),
        }
    }

    pub(super) fn resolve_kind_signature(&mut self, kind: TypeExprId) {
        self.type_variables.is_kind = true;
        self.resolve_signature(kind);
        self.type_variables.is_kind = false;
    }

    /// Brings into scope the type variables that the signature `ty` scopes over its definition.
    pub(super) fn enter_signature(&mut self, ty: TypeExprId) {
        if !self.extensions.has(Extension::ScopedTypeVariables) {
            return;
        }
        self.enter_named_wildcards(ty);
        if let TypeExprKind::Forall(binders, _) = self.ast[ty].kind {
            let bindings =
                self.ast[binders].iter().map(|binder| (self.ast[binder.name].symbol, binder.name));
            self.type_variables.bound.extend(bindings);
        }
    }

    pub(super) fn enter_named_wildcards(&mut self, ty: TypeExprId) {
        if self.resolution.has_named_wildcards {
            self.ast.walk(Node::Type(ty), &mut |node| {
                if let Node::Type(part) = node
                    && let TypeExprKind::NamedWildcard(name) = self.ast[part].kind
                    && self.resolution.targets.get(name) == Res::TypeVariable(name)
                {
                    self.type_variables.bound.push((self.ast[name].symbol, name));
                }
                true
            });
        }
    }

    /// Binds the parameters of a declaration, and the variables in their kinds and in `result_kind`.
    /// A parameter that is already in scope is one of the enclosing class.
    pub(super) fn bind_head_variables(
        &mut self,
        binders: IdRange<TypeBinder>,
        result_kind: Option<TypeExprId>,
    ) {
        let class_count = self.type_variables.bound.len();
        let mut parameters = FxHashMap::default();
        self.with_implicit_binders(|this| {
            for binder in binders.ids() {
                let TypeBinder { name, kind, .. } = this.ast[binder];
                kind.into_iter().for_each(|kind| this.resolve_kind(kind));
                if !this.check_variable_limit(name) {
                    return;
                }
                let is_distinct = this.check_distinct_binder(name, &mut parameters);
                let TypeVariables { bound, .. } = &this.type_variables;
                match this.type_variables.find(this.ast[name].symbol).filter(|_| is_distinct) {
                    Some(binder)
                        if bound[..class_count].iter().any(|binding| binding.1 == binder) =>
                    {
                        _ = this.set_res(name, Res::TypeVariable(binder))
                    }
                    earlier => {
                        if let Some(occurrence) = earlier {
                            this.report_invalid_name(
                                occurrence,
                                "is used in a kind before the parameter that binds it",
                            );
                        }
                        this.bind_type_variable(name, this.type_variables.bound.len());
                    }
                }
            }
            result_kind.into_iter().for_each(|kind| this.resolve_kind(kind));
        });
    }

    /// Adds `binder` to `earlier`, and reports it if its name is there. Returns whether it is new.
    pub(super) fn check_distinct_binder(
        &mut self,
        binder: NameId,
        earlier: &mut FxHashMap<Symbol, Span>,
    ) -> bool {
        let Name { symbol, span, .. } = self.ast[binder];
        let Some(first) = earlier.insert(symbol, span) else { return true };
        self.report_name_error(binder, |name| ScopeErrorKind::BoundTwice { name, first });
        false
    }

    pub(super) fn bind_type_variables(&mut self, binders: IdRange<TypeBinder>) {
        let start = self.type_variables.bound.len();
        for binder in binders.ids() {
            let TypeBinder { name, kind, .. } = self.ast[binder];
            kind.into_iter().for_each(|kind| self.resolve_kind(kind));
            self.bind_type_variable(name, start);
        }
    }

    /// Binds `name`, which must differ from the variables with an index of at least `start`.
    pub(super) fn bind_type_variable(&mut self, name: NameId, start: usize) {
        if !self.check_variable_limit(name) {
            return;
        }
        let symbol = self.ast[name].symbol;
        if let Some(&(_, first)) =
            self.type_variables.bound.iter().skip(start).find(|binding| binding.0 == symbol)
        {
            let first = self.ast[first].span;
            self.report_name_error(name, |name| ScopeErrorKind::BoundTwice { name, first });
        }
        self.type_variables.bound.push((symbol, name));
        self.set_res(name, Res::TypeVariable(name));
    }

    /// Resolves the type of a pattern `@ty` or `type ty`, in which every variable outside a kind
    /// annotation or a `forall` is a binder.
    pub(super) fn resolve_type_pattern(&mut self, ty: TypeExprId) {
        let mut binders = Vec::new();
        let mut kinds = Vec::new();
        self.ast.walk(Node::Type(ty), &mut |node| {
            let Node::Type(part) = node else { return false };
            match self.ast[part].kind {
                _ if kinds.contains(&part) => return false,
                TypeExprKind::Var(name) => binders.push(name),
                TypeExprKind::Kinded(_, kind) => kinds.push(kind),
                TypeExprKind::Forall(..) | TypeExprKind::VisibleForall(..) => return false,
                _ => {}
            }
            true
        });
        binders
            .into_iter()
            .for_each(|name| self.bind_type_variable(name, self.type_variables.pattern_start));
        self.with_implicit_binders(|this| this.resolve_type(ty));
    }

    /// Returns whether the number of type variables in scope is, and has been, within its limit.
    fn check_variable_limit(&mut self, name: NameId) -> bool {
        let TypeVariables { bound, implicit, wildcards, .. } = &self.type_variables;
        if bound.len() + implicit.iter().chain(wildcards).map(Vec::len).sum::<usize>()
            > limits::MAX_TYPE_VARIABLES
        {
            self.resolution.limit.get_or_insert((Limit::TypeVariables, self.ast[name].span));
        }
        self.resolution.limit.is_none()
    }

    /// Resolves `name` as a named wildcard, if it is one. Returns whether it is.
    pub(super) fn resolve_named_wildcard(&mut self, name: NameId) -> bool {
        let symbol = self.ast[name].symbol;
        if self.type_variables.wildcards.is_none()
            || !self.env.symbols[symbol].starts_with('_')
            || self.type_variables.find(symbol).is_some()
            || !self.check_variable_limit(name)
        {
            return false;
        }
        let wildcards = self.type_variables.wildcards.get_or_insert_default();
        let first = wildcards.iter().find(|binding| binding.0 == symbol).map(|binding| binding.1);
        wildcards.extend(first.is_none().then_some((symbol, name)));
        self.set_res(name, Res::TypeVariable(first.unwrap_or(name)));
        true
    }

    pub(super) fn resolve_type_variable(&mut self, name: NameId) {
        if !self.check_variable_limit(name) {
            return;
        }
        let Name { symbol, span, .. } = self.ast[name];
        if self.type_variables.is_kind {
            self.require_extension(Extension::PolyKinds, span, "a kind variable");
        }
        if let Some(binder) = self.type_variables.find(symbol) {
            self.set_res(name, Res::TypeVariable(binder));
        } else if self.extensions.has(Extension::RequiredTypeArguments)
            && (self.locals.find_since(symbol, 0).is_some()
                || !self.find_term_candidates(name).is_empty())
        {
            self.resolve_variable(name);
        } else if let Some(implicit) = &mut self.type_variables.implicit {
            implicit.push((symbol, name));
            self.set_res(name, Res::TypeVariable(name));
        } else {
            let namespace = Namespace::TypeVariable;
            self.report_name_error(name, |name| ScopeErrorKind::NotInScope { name, namespace });
        }
    }
}
