//! The `then` qualifiers of TransformListComp.

use super::{InferenceContext, Subject};
use crate::library::Known;
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected};
use crate::resolve::{Res, collect_statement_binders};
use crate::source::IdRange;
use crate::syntax::ast::{ExprId, Stmt, StmtKind};
use crate::syntax::{Extension, Node};
use crate::types::{TyVar, Type, Types};

impl InferenceContext<'_> {
    /// Returns a new metavariable of kind `Type -> Type`.
    pub(super) fn new_functor_var(&mut self) -> Type {
        let kind = self.types().new_function(Types::STAR, Types::STAR);
        self.solver.new_named_meta_var(None, kind)
    }

    /// Γ, Δ ⊢ e ⇐ τ    Γ ⊢ f ⇐ ∀a. (a → τ) → input a → output (group a)
    /// ────────────────────────────────────────────────────────────────
    /// Γ ⊢ qs ⊣ Δ, then group by e using f ⊣ x : group σ  for each  x : σ ∈ Δ
    ///
    /// Checks the last of `statements`, after the others. Without the keyword `group`, the result of
    /// `f` is `output a` and the variables keep their types.
    pub(super) fn check_transform(
        &mut self,
        statements: IdRange<Stmt>,
        [input, output, group]: [Type; 3],
    ) {
        let Some(&Stmt { kind: StmtKind::Transform { function, key, is_group }, span }) =
            self.ast[statements].last()
        else {
            return;
        };
        let key = key.map(|key| self.infer_expr(key));
        let name = self.solver.env.symbols.intern("a");
        let types = self.types();
        let params = types.params.add_all([TyVar::new_generated(Some(name), Types::STAR)]);
        let element = types.new_ty_var_nodes(params)[0];
        let mut parameters: Vec<_> =
            key.map(|key| types.new_function(element, key)).into_iter().collect();
        parameters.push(types.new_app(input, element));
        let result = if is_group { types.new_app(group, element) } else { element };
        let result = types.new_app(output, result);
        let body = types.new_functions(&parameters, result);
        let ty = types.new_forall(params, &[], body);
        self.check_expr(function, Expected::new(ty, ExpectationOrigin::Part(span)));
        for binder in
            collect_statement_binders(self.ast, statements).into_iter().filter(|_| is_group)
        {
            let ty = self.solver.instantiate(
                self.get_type(Res::Local(binder)),
                span,
                ConstraintOrigin::Use,
            );
            let grouped = self.types().new_app(group, ty);
            self.set_type(Res::Local(binder), grouped);
        }
    }

    /// Checks `statements` of the monad comprehension `block`, of which the last is a `then`.
    /// Returns what is expected of the code that follows them.
    pub(super) fn check_monadic_transform(
        &mut self,
        block: ExprId,
        statements: IdRange<Stmt>,
        expected: Expected,
    ) -> Expected {
        let Some(last) = statements.ids().next_back() else { return expected };
        let (node, span) = (Node::Stmt(last), self.ast[last].span);
        let [action, continuation] = self.check_syntax_call(node, ">>=", expected);
        let functors @ [input, output, group] = [(); 3].map(|()| self.new_functor_var());
        let [inner, transformed] = [input, output].map(|functor| {
            let element = self.solver.new_meta_var();
            self.types().new_app(functor, element)
        });
        self.check_result_type(Subject::Block, span, transformed, action);
        let inner = Expected::new(inner, ExpectationOrigin::Statement(span));
        let rest = self.check_translated_statements(
            block,
            statements.slice(0, statements.len() - 1),
            inner,
        );
        self.check_syntax_call::<1>(node, "return", rest);
        self.check_transform(statements, functors);
        if matches!(self.ast[last].kind, StmtKind::Transform { is_group: true, .. })
            && !self.module.has_extension(Extension::RebindableSyntax)
        {
            self.emit_known_constraint(Known::Functor, group, span, ConstraintOrigin::Do);
        }
        self.enter_continuation(continuation, span).1
    }
}
