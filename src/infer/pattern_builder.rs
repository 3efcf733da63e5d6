//! The builder of a bidirectional pattern synonym: its use as an expression.

use super::{InferenceContext, Subject, ValidityError};
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected};
use crate::resolve::Res;
use crate::source::limits;
use crate::syntax::ast::{DeclId, Direction, NameId, Pat, PatId, PatKind};
use crate::types::{Arguments, Type, Types};

/// The binder and the type of each parameter of a pattern synonym.
type Parameters = [(Res, Type)];

impl InferenceContext<'_> {
    pub(super) fn check_pattern_builder(&mut self, decl: DeclId) {
        let Some((value, synonym)) = self.get_pattern_synonym(decl) else { return };
        let (ty, span) = (self.solver.env.values[value].ty, self.ast[synonym.name].span);
        let written = self.find_pattern_signature(value).map(|(_, written)| self.ast[written].span);
        let origin =
            written.map_or(ExpectationOrigin::Definition(span), ExpectationOrigin::Signature);
        match synonym.direction {
            _ if ty == Types::ERROR || self.out.errors.iter().any(|error| error.owner == decl) => {}
            Direction::Unidirectional => {}
            Direction::ExplicitlyBidirectional(clauses) => {
                self.check_poly_binding(synonym.name, clauses, Expected::new(ty, origin))
            }
            Direction::ImplicitlyBidirectional => self.with_scope(|this| {
                let body = this.solver.skolemise_scoped(ty, written.unwrap_or(span));
                let (fields, result) = this.types().split_functions(body, synonym.parameters.len());
                let parameters: Vec<_> = this.ast[synonym.parameters]
                    .iter()
                    .map(|&name| this.module.get_res(name))
                    .zip(fields)
                    .collect();
                this.check_inverted_pattern(
                    synonym.pattern,
                    &parameters,
                    Expected::new(result, origin),
                );
            }),
        }
    }

    /// Checks `pattern` as an expression over `parameters`.
    fn check_inverted_pattern(
        &mut self,
        pattern: PatId,
        parameters: &Parameters,
        expected: Expected,
    ) {
        let Pat { kind, span } = self.ast[pattern];
        let check_parts = |this: &mut Self, parts: &[PatId], types: &[Type]| {
            for (&part, &ty) in parts.iter().zip(types) {
                let expected = Expected::new(ty, ExpectationOrigin::Part(span));
                limits::ensure_sufficient_stack(|| {
                    this.check_inverted_pattern(part, parameters, expected)
                });
            }
        };
        match kind {
            PatKind::Var(name)
                if let Some(&(_, ty)) =
                    parameters.iter().find(|parameter| parameter.0 == Res::Local(name)) =>
            {
                self.check_subsumption(Subject::Expression, span, ty, expected);
            }
            PatKind::Paren(inner) | PatKind::Annotated(inner, _) => {
                check_parts(self, &[inner], &[expected.ty])
            }
            PatKind::Con(con, parts) => {
                let parts: Vec<_> = self.ast[parts]
                    .iter()
                    .copied()
                    .filter(|&part| !self.is_type_pattern(part))
                    .collect();
                let fields = self.apply_constructor(con, expected);
                check_parts(self, &parts, &fields);
            }
            PatKind::Record { con, fields, .. } => {
                let types = self.apply_constructor(con, expected);
                for field in &self.ast[fields] {
                    let ty = self.get_field_expectation(con, field.name, &types).ty;
                    check_parts(self, &[field.value], &[ty]);
                }
            }
            // The matcher has checked the shape of `expected`.
            PatKind::Tuple(parts) | PatKind::UnboxedTuple(parts) | PatKind::List(parts) => {
                let mut types = self.types().split_app(expected.ty).1;
                if matches!(kind, PatKind::List(_)) {
                    types = std::iter::repeat_n(
                        self.types().as_list(expected.ty).unwrap_or(Types::ERROR),
                        parts.len(),
                    )
                    .collect();
                }
                types.resize(parts.len(), Types::ERROR);
                check_parts(self, &self.ast[parts], &types);
            }
            PatKind::UnboxedSum(alternative) => {
                let ty =
                    self.types().split_app(expected.ty).1.get(alternative.index as usize).copied();
                check_parts(self, &[alternative.value], &[ty.unwrap_or(Types::ERROR)]);
            }
            PatKind::Literal(_) | PatKind::Splice(_) | PatKind::Chain(_) => {}
            _ => self.report_invalid(span, ValidityError::NotInvertible),
        }
    }

    /// Checks that the constructor `con` builds the `expected` type. Returns the types of its fields.
    fn apply_constructor(&mut self, con: NameId, expected: Expected) -> Arguments {
        let span = self.ast[con].span;
        let Some((arity, is_unidirectional)) =
            self.get_constructor(con).map(|(_, info)| (info.strict.len(), info.is_unidirectional))
        else {
            return Arguments::new();
        };
        if is_unidirectional {
            self.report_invalid(span, ValidityError::Unidirectional(self.get_name_text(con)));
        }
        let ty = self.check_lookup(con, span, |this, ty, span| {
            this.solver.instantiate(ty, span, ConstraintOrigin::Use)
        });
        let (fields, result) = self.types().split_functions(ty, arity);
        self.check_result_type(Subject::Expression, span, result, expected);
        fields
    }
}
