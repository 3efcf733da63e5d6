//! Unboxed literals, tuples and sums, in expressions and patterns.

use super::application::Application;
use super::{InferenceContext, Subject, ValidityError};
use crate::library::{Entity, Known, ValueId};
use crate::proof::{ExpectationOrigin, Expected, GoalKind, Records};
use crate::resolve::Res;
use crate::source::{IdRange, Span};
use crate::syntax::ast::{ExprId, ExprKind, PatId, PrimitiveType, SumAlternative};
use crate::types::{Arguments, TupleSort, TyConId, Type};

impl InferenceContext<'_> {
    pub(super) fn check_primitive_literal(
        &mut self,
        primitive: PrimitiveType,
        subject: Subject,
        span: Span,
        expected: Expected,
    ) {
        let known = match primitive {
            PrimitiveType::Int => Known::IntHash,
            PrimitiveType::Int8 => Known::Int8Hash,
            PrimitiveType::Int16 => Known::Int16Hash,
            PrimitiveType::Int32 => Known::Int32Hash,
            PrimitiveType::Int64 => Known::Int64Hash,
            PrimitiveType::Word => Known::WordHash,
            PrimitiveType::Word8 => Known::Word8Hash,
            PrimitiveType::Word16 => Known::Word16Hash,
            PrimitiveType::Word32 => Known::Word32Hash,
            PrimitiveType::Word64 => Known::Word64Hash,
            PrimitiveType::Float => Known::FloatHash,
            PrimitiveType::Double => Known::DoubleHash,
            PrimitiveType::Char => Known::CharHash,
            PrimitiveType::Addr => Known::AddrHash,
        };
        let ty = self.with_goal(GoalKind::Literal, span, |this| {
            let ty = this.new_known_type(known);
            this.solver.recorder.record_actual_type(ty);
            ty
        });
        self.check_result_type(subject, span, ty, expected);
    }

    /// Returns `con` applied to new metavariables, and its visible arguments.
    pub(super) fn instantiate_ty_con(&mut self, con: TyConId) -> (Type, Arguments) {
        let arguments = self.solver.new_meta_vars_for(self.solver.env.get_ty_con(con).params);
        let ty = self.solver.env.apply_ty_con(con, &arguments);
        (ty, self.types().split_app(ty).1)
    }

    /// Checks that an unboxed type of `sort` and `size` is `expected`. Returns its components.
    fn match_unboxed_type(
        &mut self,
        sort: TupleSort,
        size: usize,
        subject: Subject,
        span: Span,
        expected: Expected,
    ) -> Vec<Expected> {
        let (con, first_var) =
            (self.solver.env.get_tuple_con(sort, size), self.types().meta_vars.len());
        let (ty, components) = self.instantiate_ty_con(con);
        self.unify_quickly(ty, expected.ty, first_var);
        self.check_result_type(subject, span, ty, expected);
        components.iter().for_each(|&component| self.require_fixed_representation(component, span));
        components
            .into_iter()
            .map(|component| Expected::new(component, ExpectationOrigin::Part(span)))
            .collect()
    }

    /// Γ ⊢ eᵢ ⇐ τᵢ    τᵢ : TYPE rᵢ
    /// ──────────────────────────────────────
    /// Γ ⊢ (# e₁, …, eₙ #) : (# τ₁, …, τₙ #)
    pub(super) fn check_unboxed_tuple(
        &mut self,
        span: Span,
        components: IdRange<Option<ExprId>>,
        mut expected: Expected,
    ) {
        let mut parameters = Vec::new();
        for _ in self.ast[components].iter().filter(|component| component.is_none()) {
            let (parameter, result) = self.expect_function(expected.ty, span);
            parameters.push(parameter);
            expected.ty = result;
        }
        let types = self.match_unboxed_type(
            TupleSort::Unboxed,
            components.len(),
            Subject::Expression,
            span,
            expected,
        );
        let mut parameters = parameters.into_iter();
        for (&component, expected) in self.ast[components].iter().zip(types) {
            match (component, component.is_none().then(|| parameters.next()).flatten()) {
                (Some(component), _) => self.check_expr(component, expected),
                (None, Some(parameter)) => {
                    self.check_subsumption(Subject::Expression, span, parameter, expected)
                }
                (None, None) => {}
            }
        }
    }

    pub(super) fn check_unboxed_sum(
        &mut self,
        span: Span,
        alternative: SumAlternative<ExprId>,
        expected: Expected,
    ) {
        let types = self.match_unboxed_type(
            TupleSort::UnboxedSum,
            alternative.arity as usize,
            Subject::Expression,
            span,
            expected,
        );
        self.check_expr(alternative.value, types[alternative.index as usize]);
    }

    pub(super) fn check_unboxed_tuple_pattern(
        &mut self,
        span: Span,
        components: IdRange<PatId>,
        expected: Expected,
    ) {
        let types = self.match_unboxed_type(
            TupleSort::Unboxed,
            components.len(),
            Subject::Pattern,
            span,
            expected,
        );
        self.ast[components]
            .iter()
            .zip(types)
            .for_each(|(&component, expected)| self.check_pattern(component, expected));
    }

    pub(super) fn check_unboxed_sum_pattern(
        &mut self,
        span: Span,
        alternative: SumAlternative<PatId>,
        expected: Expected,
    ) {
        let types = self.match_unboxed_type(
            TupleSort::UnboxedSum,
            alternative.arity as usize,
            Subject::Pattern,
            span,
            expected,
        );
        self.check_pattern(alternative.value, types[alternative.index as usize]);
    }

    /// Records the `result` of `application`, if that is a call of `tagToEnum#`.
    pub(super) fn record_tag_conversion(&mut self, application: &Application, result: Type) {
        if let ExprKind::Var(name) = self.ast[application.head].kind
            && let Res::Value(function) = self.module.get_res(name)
            && self.solver.env.get_value_name(function) == "tagToEnum#"
            && !self.solver.env.is_own_entity(Entity::Value(function))
        {
            self.enumeration_types.push((self.get_owner(), result, application.span));
        }
    }

    /// Checks that each result of `tagToEnum#` is a type whose constructors have no fields.
    pub(super) fn check_enumeration_types(&mut self) {
        for (owner, ty, span) in std::mem::take(&mut self.enumeration_types) {
            let ty = self.solver.normalise_head(ty);
            let env = &mut *self.solver.env;
            let is_enumeration = env.types.get_head_con(ty).is_some_and(|con| {
                let constructors = env.load_constructors(con);
                let is_nullary = |&constructor: &ValueId| {
                    env.get_constructor(constructor).is_some_and(|info| info.strict.is_empty())
                };
                constructors.iter().all(is_nullary)
            });
            if !is_enumeration && !env.types.has_error(ty) {
                self.with_declaration(owner, |this| {
                    this.report_invalid(span, ValidityError::NotAnEnumeration(this.format_type(ty)))
                });
            }
        }
    }
}
