//! Quick Look: under ImpredicativeTypes, a variable that instantiates the head of an application
//! can stand for a polymorphic type if an argument or the result makes that unambiguous.
//!
//! In `id : ids`, the argument `ids :: [forall a. a -> a]` decides the element type of `(:)` before
//! `id` is checked. The instantiation variables are the metavariables from index `first_var` on.

use super::InferenceContext;
use crate::resolve::{Res, has_wildcard};
use crate::source::limits;
use crate::syntax::ast::{ExprId, ExprKind};
use crate::types::{Type, TypeFlags, TypeKind};

impl InferenceContext<'_> {
    /// Unifies the `expected` type of `argument` with the type that its head implies.
    pub(super) fn look_at_argument(&mut self, argument: ExprId, expected: Type, first_var: usize) {
        let (argument, types) = (self.strip_parentheses(argument), &self.solver.env.types);
        let is_instantiation = |first_var| move |kind| matches!(kind, TypeKind::MetaVar(var) if var.index() >= first_var);
        let kind = types.get_kind(expected);
        if matches!(kind, TypeKind::Forall(_))
            || self.is_masked(argument)
            || !types.any_subterm(expected, TypeFlags::META_VAR, is_instantiation(first_var))
        {
            return;
        }
        let (application, inner_var) = (self.split_application(argument), types.meta_vars.len());
        let ty = self.speculate(|this| {
            let head_type = match this.ast[application.head].kind {
                ExprKind::Var(name) | ExprKind::Con(name)
                    if this.module.get_res(name) != Res::Hole =>
                {
                    this.get_type(this.module.get_res(name))
                }
                ExprKind::Annotated(_, written) if !has_wildcard(this.ast, written) => {
                    this.lower_signature(written)
                }
                _ => return None,
            };
            Some(limits::ensure_sufficient_stack(|| {
                this.apply_arguments(&application, head_type, |this, argument, expected| {
                    this.look_at_argument(argument, expected.ty, inner_var)
                })
            }))
        });
        // A bare variable could be the argument's type or any generalisation of it.
        let is_guarded = !matches!(kind, TypeKind::MetaVar(_) | TypeKind::Family(_));
        if let Some(ty) = ty.filter(|&ty| {
            is_guarded
                || !self.types().any_subterm(ty, TypeFlags::META_VAR, is_instantiation(inner_var))
        }) {
            self.unify_quickly(ty, expected, first_var);
        }
    }

    /// Binds the instantiation variables of either type to the other's corresponding subterms.
    /// Any difference is left for the unification that follows to report.
    pub(super) fn unify_quickly(&mut self, left: Type, right: Type, first_var: usize) {
        let mut pending = vec![(left, right)];
        let mut node_count = 0;
        while let Some((left, right)) =
            pending.pop().filter(|_| self.types().count_node(&mut node_count))
        {
            let types = &mut self.solver.env.types;
            let [resolved_left, resolved_right] = [left, right].map(|ty| types.resolve(ty));
            let candidates = [(resolved_left, right), (resolved_right, left)].into_iter();
            let binding = candidates.filter_map(|(ty, other)| match types.get_raw_kind(ty) {
                TypeKind::MetaVar(var) if var.index() >= first_var => Some((var, other)),
                _ => None,
            });
            match binding.max_by_key(|binding| binding.0) {
                _ if types.is_same_leaf(resolved_left, resolved_right) => {}
                Some((var, other)) => self.solver.bind_impredicatively(var, other),
                None => pending.extend(
                    types.decompose_pair(resolved_left, resolved_right).into_iter().flatten().rev(),
                ),
            }
        }
    }
}
