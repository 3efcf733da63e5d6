//! Resolves the statements of `do` blocks, comprehensions and guards.

use rustc_hash::FxHashMap;

use super::{Resolver, ScopeErrorKind, UncheckedReason, collect_statement_binders};
use crate::source::{IdRange, Symbol, limits};
use crate::syntax::ast::{DeclKind, ExprId, ExprKind, Stmt, StmtKind};
use crate::syntax::{Extension, Node};

/// The construct that contains a statement, which decides the functions that it translates to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatementContext {
    /// A guard, or a qualifier of a list comprehension.
    Guard,
    MonadComprehension,
    /// With the qualifier of QualifiedDo.
    Do(Option<Symbol>),
}

impl Resolver<'_> {
    pub(super) fn resolve_do_block(
        &mut self,
        expr: ExprId,
        qualifier: Option<Symbol>,
        is_recursive: bool,
        statements: IdRange<Stmt>,
    ) {
        let mut context = StatementContext::Do(qualifier);
        let is_rebound = qualifier.is_some() || self.extensions.has(Extension::RebindableSyntax);
        if is_rebound && self.extensions.has(Extension::ApplicativeDo) {
            self.mark_unchecked(
                self.ast[expr].span,
                UncheckedReason::Feature("ApplicativeDo with rebound operators"),
            );
            context = StatementContext::Guard;
        }
        let (leading, last) = (
            statements.slice(0, statements.len() - 1),
            statements.slice(statements.len() - 1, statements.len()),
        );
        if is_recursive {
            // The segments depend on the uses, and the rebound functions on the segments.
            self.bind_recursive_statements(leading);
            self.resolve_statements(leading, StatementContext::Guard);
            let mut segments = self.group_segments(leading);
            segments.extend(&self.ast[last]);
            let statements = self.ast.add_all(segments);
            self.ast[expr].kind = ExprKind::FlavouredDo { qualifier, is_recursive, statements };
            statements
                .ids()
                .rev()
                .skip(1)
                .for_each(|statement| self.resolve_rebound_segment(statement, context));
        } else {
            self.resolve_statements(leading, context);
        }
        self.resolve_statements(last, StatementContext::Guard);
    }

    /// Resolves the qualifiers of a comprehension. No branch of a parallel one sees the variables
    /// of another, and its body sees all.
    pub(super) fn resolve_branches(&mut self, branches: IdRange<IdRange<Stmt>>) {
        let context = match self.extensions.has(Extension::MonadComprehensions) {
            true => StatementContext::MonadComprehension,
            false => StatementContext::Guard,
        };
        if let [only] = self.ast[branches] {
            return self.resolve_statements(only, context);
        }
        let start = self.locals.stack.len();
        let mut bound = Vec::new();
        for branch in branches.ids() {
            self.reject_implicit_bindings(self.ast[branch]);
            self.resolve_statements(self.ast[branch], context);
            bound.push(self.locals.truncate(start).collect::<Vec<_>>());
        }
        for branch in bound {
            let branch_start = self.locals.stack.len();
            for local in branch {
                let is_shadowing = self.locals.find_since(local.symbol, branch_start).is_some();
                if let Some(first) =
                    self.locals.bind(local.symbol, local.binder, start).filter(|_| !is_shadowing)
                {
                    let first = self.ast[first].span;
                    self.report_name_error(local.binder, |name| ScopeErrorKind::BoundTwice {
                        name,
                        first,
                    });
                }
            }
        }
    }

    /// Resolves `statements`, and leaves their variables in scope.
    pub(super) fn resolve_statements(
        &mut self,
        statements: IdRange<Stmt>,
        context: StatementContext,
    ) {
        let outer_count = self.locals.stack.len();
        for statement in statements.ids() {
            let local_count = self.locals.stack.len();
            match self.ast[statement].kind {
                StmtKind::Bind(pattern, source) => {
                    self.resolve_expr(source);
                    self.resolve_binding_site(pattern);
                }
                StmtKind::Let(block) => self.resolve_block(block),
                StmtKind::Expr(expr) => self.resolve_expr(expr),
                StmtKind::Transform { function, key, .. } => {
                    key.into_iter().for_each(|key| self.resolve_expr(key));
                    self.without_locals_since(outer_count, |this| this.resolve_expr(function));
                }
                StmtKind::Rec(inner) => limits::ensure_sufficient_stack(|| {
                    self.bind_recursive_statements(inner);
                    self.resolve_statements(inner, context);
                }),
            }
            self.resolve_rebound_statement(statement, context, local_count);
        }
    }

    /// Runs `inside` with only the first `local_count` local variables in scope.
    pub(super) fn without_locals_since(
        &mut self,
        local_count: usize,
        inside: impl FnOnce(&mut Self),
    ) {
        let hidden: Vec<_> = self.locals.truncate(local_count).collect();
        inside(self);
        hidden.into_iter().for_each(|local| self.locals.restore(local));
    }

    /// Brings the variables of all `statements` into scope, before any of them is resolved.
    fn bind_recursive_statements(&mut self, statements: IdRange<Stmt>) {
        self.reject_implicit_bindings(statements);
        for statement in statements.ids() {
            if let StmtKind::Bind(pattern, _) = self.ast[statement].kind {
                self.expand_wildcards(pattern);
            }
        }
        let start = Some(self.locals.stack.len());
        collect_statement_binders(self.ast, statements)
            .into_iter()
            .for_each(|binder| self.bind_variable(binder, start));
    }

    fn reject_implicit_bindings(&mut self, statements: IdRange<Stmt>) {
        for statement in statements.ids() {
            if let Stmt { kind: StmtKind::Let(block), span } = self.ast[statement]
                && self
                    .get_members(block)
                    .any(|decl| matches!(self.ast[decl].kind, DeclKind::Implicit(..)))
            {
                self.report_error(
                    span,
                    ScopeErrorKind::Rule(
                        "recursive and parallel statements cannot bind implicit parameters",
                    ),
                );
            }
        }
    }

    /// Returns the resolved `statements` of an `mdo` with each minimal recursive segment as a `Rec`.
    /// A segment extends from a use of a variable to the later statement that binds it.
    fn group_segments(&mut self, statements: IdRange<Stmt>) -> Vec<Stmt> {
        let mut binder_indices = FxHashMap::default();
        for index in 0..statements.len() {
            let binders = collect_statement_binders(self.ast, statements.slice(index, index + 1));
            binder_indices.extend(binders.into_iter().map(|binder| (binder, index)));
        }
        let mut grouped = Vec::new();
        // The indices of the first and the last statement of the open segment.
        let mut segment: Option<(usize, usize)> = None;
        for (index, statement) in statements.ids().enumerate() {
            let (root, first_recursive) = match self.ast[statement].kind {
                StmtKind::Bind(_, source) => (Node::Expr(source), index),
                _ => (Node::Stmt(statement), index + 1),
            };
            let last_binder = self
                .collect_local_uses(root)
                .iter()
                .filter_map(|binder| binder_indices.get(binder).copied())
                .max();
            if let Some(last) = last_binder.filter(|&last| last >= first_recursive) {
                segment =
                    Some(segment.map_or((index, last), |(start, end)| (start, end.max(last))));
            }
            match segment {
                None => grouped.push(self.ast[statement]),
                Some((start, end)) if end == index => {
                    let inner = statements.slice(start, end + 1);
                    grouped.push(Stmt {
                        kind: StmtKind::Rec(inner),
                        span: self.ast[inner][0].span.to(self.ast[statement].span),
                    });
                    segment = None;
                }
                Some(_) => {}
            }
        }
        grouped
    }
}
