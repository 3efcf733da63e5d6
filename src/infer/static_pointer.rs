//! `static` expressions, whose bodies must be closed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{InferenceContext, ValidityError};
use crate::library::Known;
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected};
use crate::resolve::{Res, collect_binders};
use crate::syntax::Node;
use crate::syntax::ast::{ExprId, NameId};

impl InferenceContext<'_> {
    /// ∅ ⊢ e ⇐ τ    Typeable τ    IsStatic p
    /// ─────────────────────────────────────
    /// Γ ⊢ static e : p τ
    pub(super) fn check_static(&mut self, expr: ExprId, body: ExprId, expected: Expected) {
        let (node, span) = (Node::Expr(expr), self.ast[expr].span);
        let [parameter] = self.check_syntax_call(node, "fromStaticPtr", expected);
        let (ty, pointer) = (self.solver.new_meta_var(), self.new_known_type(Known::StaticPtr));
        let pointer = self.types().new_app(pointer, ty);
        self.supply_argument(node, pointer, parameter);
        self.emit_known_constraint(Known::Typeable, ty, span, ConstraintOrigin::Use);
        self.with_scope(|this| {
            this.solver.hide_givens();
            this.check_expr(body, Expected::new(ty, ExpectationOrigin::Part(span)));
        });
        if let Some(variable) = self.find_open_variable(body) {
            self.report_invalid(span, ValidityError::OpenStatic(self.get_name_text(variable)));
        }
    }

    /// Returns a local variable that `body` depends on, directly or through local definitions, and
    /// that a pattern binds or whose type has a skolem.
    fn find_open_variable(&self, body: ExprId) -> Option<NameId> {
        let mut definitions = FxHashMap::default();
        self.ast.walk(Node::Decl(self.get_owner()), &mut |node| {
            if let Node::Decl(decl) = node {
                definitions.extend(
                    collect_binders(self.ast, decl).into_iter().map(|binder| (binder, decl)),
                );
            }
            true
        });
        let (mut pending, mut visited, types) =
            (vec![Node::Expr(body)], FxHashSet::default(), &self.solver.env.types);
        while let Some(root) = pending.pop() {
            let mut free = Vec::new();
            self.ast.walk(root, &mut |node| {
                if let Node::Name(name) = node
                    && let Res::Local(binder) = self.module.get_res(name)
                    && !self.ast.span(root).contains(self.ast[binder].span)
                {
                    free.push(binder);
                }
                true
            });
            for binder in free.into_iter().filter(|&binder| visited.insert(binder)) {
                let has_skolem = types
                    .collect_ty_vars(self.get_type(Res::Local(binder)))
                    .iter()
                    .any(|&var| types.params[var].level > 0);
                match definitions.get(&binder) {
                    Some(&decl) if !has_skolem => pending.push(Node::Decl(decl)),
                    _ => return Some(binder),
                }
            }
        }
        None
    }
}
