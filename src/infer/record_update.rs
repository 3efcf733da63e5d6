//! Record updates, which are typed as GHC's translation into a `case`.

use super::{InferenceContext, Subject, ValidityError};
use crate::library::ValueId;
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected};
use crate::resolve::Res;
use crate::source::{IdRange, Span};
use crate::syntax::ast::{ExprId, ExprKind, Field};
use crate::types::{Arguments, Type, TypeFlags, Types};

/// The types of a record before and after an update, and of the new field values.
struct UpdateTypes {
    before: Type,
    after: Type,
    values: Vec<(ValueId, Type)>,
}

impl InferenceContext<'_> {
    /// `e { x = v }` is `let x' = v in case e of C _ y -> C x' y`, with an alternative for each
    /// constructor `C` that has all the fields.
    pub(super) fn check_record_update(
        &mut self,
        update: ExprId,
        record: ExprId,
        fields: IdRange<Field<ExprId>>,
        expected: Expected,
    ) {
        let (span, bindings) = (self.ast[update].span, &self.ast[fields]);
        let get_field = |binding: &Field<ExprId>| {
            if let Res::Value(field) = self.module.get_res(binding.name) {
                Some(field)
            } else {
                None
            }
        };
        let fields: Option<Vec<_>> = match self.module.resolution.ambiguous_updates.get(&update) {
            Some(candidates) => self.select_updated_fields(candidates, record, span, expected.ty),
            None => bindings.iter().map(get_field).collect(),
        };
        let constructors =
            fields.as_ref().map_or_default(|fields| self.find_constructors_with(span, fields));
        let types = constructors
            .first()
            .zip(fields)
            .and_then(|(&first, fields)| self.instantiate_update(first, fields));
        let Some(types) = types else {
            self.infer_expr(record);
            bindings.iter().for_each(|binding| _ = self.infer_expr(binding.value));
            return self.solver.poison_vars(expected.ty);
        };
        let (vanilla, others): (Vec<_>, Vec<_>) = constructors
            .into_iter()
            .partition(|&constructor| self.solver.env.is_vanilla_constructor(constructor));
        vanilla
            .into_iter()
            .for_each(|constructor| self.check_update_alternative(constructor, &types, span));
        let get_origin =
            |binding: &Field<ExprId>| ExpectationOrigin::Field(self.ast[binding.name].span);
        self.check_expr(record, Expected::new(types.before, get_origin(&bindings[0])));
        for (binding, &(_, ty)) in bindings.iter().zip(&types.values) {
            self.check_expr(binding.value, Expected::new(ty, get_origin(binding)));
        }
        self.check_result_type(Subject::Expression, span, types.after, expected);
        others
            .into_iter()
            .for_each(|constructor| self.check_update_alternative(constructor, &types, span));
    }

    /// Returns the one of `candidates` that belongs to the `expected` type or to the type that
    /// `record` is annotated with.
    fn select_updated_fields(
        &mut self,
        candidates: &[Vec<ValueId>],
        record: ExprId,
        span: Span,
        expected: Type,
    ) -> Option<Vec<ValueId>> {
        let mut ty = self.solver.normalise_head(expected);
        if self.types().get_head_con(ty).is_none()
            && let ExprKind::Annotated(_, written) = self.ast[self.strip_parentheses(record)].kind
        {
            let signature = self.speculate(|this| this.lower_signature(written));
            ty = self.types().get_scheme(signature).body;
        }
        let matching: Vec<_> =
            candidates.iter().filter(|fields| self.is_field_of(fields[0], ty)).collect();
        if let [only] = matching[..] {
            return Some(only.clone());
        }
        if !self.types().has_error(ty) {
            self.report_invalid(span, ValidityError::AmbiguousUpdate);
        }
        None
    }

    /// Returns whether `field` belongs to the data type or the data instance of `ty`.
    fn is_field_of(&mut self, field: ValueId, ty: Type) -> bool {
        let env = &mut *self.solver.env;
        let Some(&constructor) = env.values[field].constructors.first() else { return false };
        env.load_value(constructor);
        let Some(head) =
            env.get_declaration_head(constructor).map(|head| env.types.get_scheme(head))
        else {
            return false;
        };
        env.types.get_head_con(ty).is_some()
            && env.types.match_type(head.body, ty, head.params, &mut vec![None; head.params.len()])
    }

    /// Returns the constructors that have all of `fields`.
    fn find_constructors_with(&mut self, span: Span, fields: &[ValueId]) -> Vec<ValueId> {
        let env = &mut *self.solver.env;
        let mut constructors = env.values[fields[0]].constructors.clone();
        constructors.iter().for_each(|&constructor| env.load_value(constructor));
        constructors.retain(|&constructor| {
            env.get_constructor(constructor).is_some_and(|info| {
                fields.iter().all(|&field| {
                    info.positions
                        .get(&env.values[field].name)
                        .is_some_and(|&index| info.fields[index] == field)
                })
            })
        });
        match constructors.first() {
            None => self.report_invalid(span, ValidityError::NoCommonConstructor),
            Some(&first)
                if env.get_constructor(first).is_some_and(|info| info.is_unidirectional) =>
            {
                let name = env.get_value_name(first).to_owned();
                self.report_invalid(span, ValidityError::Unidirectional(name));
            }
            Some(_) => {}
        }
        constructors
    }

    /// Instantiates `constructor` for an update of `fields`. The indices that a GADT constructor
    /// refines are the same before and after it.
    fn instantiate_update(
        &mut self,
        constructor: ValueId,
        fields: Vec<ValueId>,
    ) -> Option<UpdateTypes> {
        let ty = self.solver.env.values[constructor].ty;
        let info = self.solver.env.get_constructor(constructor).filter(|_| ty != Types::ERROR)?;
        let indices: Vec<_> = fields
            .iter()
            .map(|&field| info.positions[&self.solver.env.values[field].name])
            .collect();
        let (arity, refines, scheme) =
            (info.strict.len(), info.refines, self.solver.env.types.get_scheme(ty));
        let mut instantiate = || {
            let (mut arguments, mut equalities, mut head) =
                (self.solver.new_meta_vars_for(scheme.params), Vec::new(), None);
            if refines {
                let (ty, universals) =
                    self.match_declaration_head(constructor, scheme, arity, &mut equalities)?;
                arguments
                    .iter_mut()
                    .zip(universals)
                    .for_each(|(argument, universal)| *argument = universal.unwrap_or(*argument));
                head = Some(ty);
            }
            let body = self.types().substitute(scheme.body, scheme.params, &arguments);
            let (field_types, result) = self.types().split_functions(body, arity);
            Some((head.unwrap_or(result), field_types, equalities))
        };
        let ((before, _, old_indices), (after, field_types, new_indices)) =
            (instantiate()?, instantiate()?);
        for ([old, _], [new, _]) in old_indices.into_iter().zip(new_indices) {
            _ = self.solver.unify(old, new);
        }
        let values = fields
            .into_iter()
            .zip(indices)
            .map(|(field, index)| Some((field, *field_types.get(index)?)));
        Some(UpdateTypes { before, after, values: values.collect::<Option<_>>()? })
    }

    /// Matches the old record against `constructor`, and builds the new one with it.
    fn check_update_alternative(&mut self, constructor: ValueId, types: &UpdateTypes, span: Span) {
        let ty = self.solver.env.values[constructor].ty;
        let expect = |ty| Expected::new(ty, ExpectationOrigin::Part(span));
        if !self.types().has_flags(ty, TypeFlags::FORALL) {
            return;
        }
        self.with_scope(|this| {
            let Some(opened) = this.open_constructor(constructor, ty, span) else { return };
            opened.required.iter().for_each(|&constraint| {
                this.solver.emit_wanted(constraint, span, ConstraintOrigin::Use)
            });
            this.check_result_type(Subject::Expression, span, opened.matched, expect(types.before));
            this.enter_constructor_scope(&opened, span);
            let rebuilt = this.solver.instantiate(ty, span, ConstraintOrigin::Use);
            let (parameters, result) = this.types().split_functions(rebuilt, opened.fields.len());
            this.check_result_type(Subject::Expression, span, result, expect(types.after));
            let mut values: Arguments = opened.fields;
            for &(field, ty) in &types.values {
                let env = &*this.solver.env;
                let index = env
                    .get_constructor(constructor)
                    .and_then(|info| info.positions.get(&env.values[field].name));
                index.into_iter().for_each(|&index| values[index] = ty);
            }
            for (value, parameter) in
                values.into_iter().zip(parameters).filter(|(value, parameter)| value != parameter)
            {
                this.check_subsumption(Subject::Expression, span, value, expect(parameter));
            }
        });
    }
}
