//! Resolves the functions that syntax translates to under RebindableSyntax and QualifiedDo.

use super::statement::StatementContext;
use super::{Resolver, is_refutable};
use crate::source::{Id, Symbol, limits};
use crate::syntax::ast::{ExprId, ExprKind, Literal, Name, PatId, PatKind, Stmt, StmtKind};
use crate::syntax::{Extension, Node};

impl Resolver<'_> {
    /// Adds an occurrence of each of the `standard` names to `node`, and resolves it.
    fn add_syntax_names(
        &mut self,
        node: Node,
        qualifier: Option<Symbol>,
        standard: &[&'static str],
    ) {
        for &standard in standard {
            let name = self.ast.add(Name {
                symbol: self.env.symbols.intern(standard),
                qualifier,
                span: self.ast.span(node),
            });
            self.resolve_variable(name);
            self.resolution.syntax_names.insert((node, standard), name);
        }
    }

    fn get_conversion_names(&self, literal: Literal) -> &'static [&'static str] {
        match literal {
            Literal::Integer => &["fromInteger"],
            Literal::Fractional => &["fromRational"],
            Literal::String if self.extensions.has(Extension::OverloadedStrings) => &["fromString"],
            _ => &[],
        }
    }

    pub(super) fn resolve_rebound_expr(&mut self, expr: ExprId) {
        let has_overloaded_lists = self.extensions.has(Extension::OverloadedLists);
        let has_monad_comprehensions = self.extensions.has(Extension::MonadComprehensions);
        let standard: &[_] = match self.ast[expr].kind {
            ExprKind::Literal(literal) => self.get_conversion_names(literal),
            ExprKind::Negate(_) => &["negate"],
            ExprKind::If { .. } => &["ifThenElse"],
            ExprKind::Label(_) => &["fromLabel"],
            ExprKind::GetField(..) | ExprKind::Projection(_) => &["getField"],
            ExprKind::List(_) if has_overloaded_lists => &["fromListN"],
            ExprKind::Range { .. } if has_overloaded_lists => &["fromList"],
            ExprKind::Comprehension { branches, .. }
                if has_monad_comprehensions && branches.len() > 1 =>
            {
                &["return", "mzip", ">>="]
            }
            ExprKind::Comprehension { .. } if has_monad_comprehensions => &["return"],
            _ => &[],
        };
        self.add_syntax_names(Node::Expr(expr), None, standard);
    }

    /// Resolves `negate` for each negation that the association of the operators in `chain` created.
    pub(super) fn resolve_rebound_negations(&mut self, chain: ExprId) {
        let mut pending = vec![chain];
        while let Some(expr) = pending.pop() {
            match self.ast[expr].kind {
                ExprKind::Infix { left, right, .. } => pending.extend([left, right]),
                ExprKind::Negate(operand) => {
                    pending.push(operand);
                    if expr != chain {
                        self.resolve_rebound_expr(expr);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn resolve_rebound_pattern(&mut self, pattern: PatId) {
        let node = Node::Pat(pattern);
        match self.ast[pattern].kind {
            PatKind::Literal(literal) if let [conversion] = *self.get_conversion_names(literal) => {
                self.add_syntax_names(node, None, &[conversion, "=="]);
            }
            PatKind::NPlusK(_) => self.add_syntax_names(node, None, &["fromInteger", ">=", "-"]),
            PatKind::List(_) if self.extensions.has(Extension::OverloadedLists) => {
                self.add_syntax_names(node, None, &["toList"])
            }
            _ => {}
        }
    }

    /// Resolves the functions of a resolved `statement`, among the first `local_count` locals.
    #[inline]
    pub(super) fn resolve_rebound_statement(
        &mut self,
        statement: Id<Stmt>,
        context: StatementContext,
        local_count: usize,
    ) {
        let qualifier = match context {
            StatementContext::Do(qualifier @ Some(_)) => qualifier,
            StatementContext::Do(None) | StatementContext::MonadComprehension
                if self.extensions.has(Extension::RebindableSyntax) =>
            {
                None
            }
            _ => return,
        };
        let kind = self.ast[statement].kind;
        let standard: &[_] = match kind {
            StmtKind::Bind(pattern, _)
                if is_refutable(self.ast, self.resolution, self.env, pattern) =>
            {
                &[">>=", "fail"]
            }
            StmtKind::Bind(..) => &[">>="],
            StmtKind::Expr(_) if context == StatementContext::MonadComprehension => {
                &[">>", "guard"]
            }
            StmtKind::Expr(_) => &[">>"],
            StmtKind::Rec(_) => &[">>=", "mfix", "return"],
            StmtKind::Transform { .. } => &[">>=", "return"],
            StmtKind::Let(_) => return,
        };
        self.without_locals_since(local_count, |this| {
            this.add_syntax_names(Node::Stmt(statement), qualifier, standard)
        });
    }

    /// Resolves the functions of a resolved `statement` of an `mdo`, and of those nested in it.
    pub(super) fn resolve_rebound_segment(
        &mut self,
        statement: Id<Stmt>,
        context: StatementContext,
    ) {
        self.resolve_rebound_statement(statement, context, self.locals.stack.len());
        if let StmtKind::Rec(inner) = self.ast[statement].kind {
            limits::ensure_sufficient_stack(|| {
                inner.ids().for_each(|inner| self.resolve_rebound_segment(inner, context))
            });
        }
    }
}
