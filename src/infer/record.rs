//! Record construction.

use rustc_hash::FxHashSet;

use super::{InferenceContext, Subject, ValidityError};
use crate::proof::{ConstraintOrigin, Expected};
use crate::resolve::Res;
use crate::source::{IdRange, Span};
use crate::syntax::ast::{ExprId, Field, NameId};

impl InferenceContext<'_> {
    /// `C { f = e }` is `C` applied to its fields by name. Only a lazy field may be left out.
    pub(super) fn check_record_construction(
        &mut self,
        span: Span,
        con: NameId,
        fields: IdRange<Field<ExprId>>,
        expected: Expected,
    ) {
        let ty = self.check_lookup(con, self.ast[con].span, |this, ty, span| {
            this.solver.instantiate(ty, span, ConstraintOrigin::Use)
        });
        let info = self.get_constructor(con).map(|(_, info)| info.clone()).unwrap_or_default();
        let (types, result) = self.types().split_functions(ty, info.strict.len());
        for field in &self.ast[fields] {
            self.check_expr(field.value, self.get_field_expectation(con, field.name, &types));
        }
        let given: FxHashSet<_> =
            self.ast[fields].iter().map(|field| self.module.get_res(field.name)).collect();
        for index in (0..info.strict.len()).filter(|&index| info.strict[index]) {
            let field = info.fields.get(index).copied();
            if !field.is_some_and(|field| given.contains(&Res::Value(field))) {
                let field = field.map_or((index + 1).to_string(), |field| {
                    self.solver.env.get_value_name(field).to_owned()
                });
                self.report_invalid(
                    span,
                    ValidityError::MissingStrictField {
                        constructor: self.get_name_text(con),
                        field,
                    },
                );
            }
        }
        self.check_result_type(Subject::Expression, span, result, expected);
    }
}
