//! Syntax that is typed as a call of a function: overloaded lists and labels, record dot, and all
//! that RebindableSyntax translates. The function is the standard one unless resolution rebound it.

use super::{InferenceContext, Subject};
use crate::interface::model::{OriginalName, TypeLiteral, Visibility};
use crate::library::Known;
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected, GoalKind, Origin, Records};
use crate::source::{IdRange, Span, Symbol};
use crate::syntax::ast::{ExprId, ExprKind, Literal, NameId, PatId, PatKind, StmtKind};
use crate::syntax::{Extension, Node};
use crate::types::{Type, TypeKind};

/// The extensions that change the typing of standard syntax.
pub(super) const OVERLOADING_EXTENSIONS: &[Extension] = &[
    Extension::ApplicativeDo,
    Extension::MonadComprehensions,
    Extension::OverloadedLists,
    Extension::RebindableSyntax,
    Extension::RecursiveDo,
];

/// Returns the module of base that defines the standard function `name`.
fn get_defining_module(name: &str) -> &'static str {
    match name {
        "fromList" | "fromListN" | "toList" => "GHC.IsList",
        "fromLabel" => "GHC.OverloadedLabels",
        "getField" => "GHC.Records",
        "fail" => "Control.Monad.Fail",
        "mfix" => "Control.Monad.Fix",
        "mzip" => "Control.Monad.Zip",
        "guard" => "Control.Monad",
        "fromStaticPtr" => "GHC.StaticPtr",
        _ => "GHC.Base",
    }
}

/// Returns the function that converts a rebound `literal`, and the type of its argument.
fn get_conversion(literal: Literal) -> (&'static str, Known) {
    match literal {
        Literal::Integer => ("fromInteger", Known::Integer),
        Literal::Fractional => ("fromRational", Known::Rational),
        _ => ("fromString", Known::String),
    }
}

impl InferenceContext<'_> {
    /// Returns the instantiated type of the function `name` in the translation of `node`. `label` is
    /// its first type argument, if it has one. The type keeps its `forall` if it `stays_general`.
    fn infer_syntax_function(
        &mut self,
        node: Node,
        name: &'static str,
        label: Option<Symbol>,
        stays_general: bool,
    ) -> Type {
        let span = self.ast.span(node);
        let origin = if matches!(node, Node::Stmt(_)) {
            ConstraintOrigin::Do
        } else {
            ConstraintOrigin::Use
        };
        let instantiate = |this: &mut Self, ty, span| {
            let ty = label.map_or(ty, |label| this.apply_to_label(ty, label, span));
            if stays_general { ty } else { this.solver.instantiate(ty, span, origin) }
        };
        if let Some(occurrence) = self.module.get_syntax_name(node, name) {
            return self.check_lookup(occurrence, span, instantiate);
        }
        let function = self.solver.env.intern_value(OriginalName::new(
            "base",
            get_defining_module(name),
            name,
        ));
        self.solver.env.load_value(function);
        self.with_goal(GoalKind::Lookup(Origin::Value(function)), span, |this| {
            let general = this.solver.env.values[function].ty;
            let general = if this.solver.recorder.is_on() {
                this.types().copy_type(general)
            } else {
                general
            };
            let ty = instantiate(this, general, span);
            this.solver
                .recorder
                .update(|goal| (goal.general, goal.actual) = (Some(general), Some(ty)));
            ty
        })
    }

    /// Returns `ty @"label"`.
    fn apply_to_label(&mut self, ty: Type, label: Symbol, span: Span) -> Type {
        let scheme = self.types().get_scheme(ty);
        let binders = &self.solver.env.types.params[scheme.params];
        let Some(index) =
            binders.iter().position(|binder| binder.visibility == Visibility::Specified)
        else {
            if !self.types().has_error(ty) {
                self.report_invalid(span, super::ValidityError::TypeArgument);
            }
            return ty;
        };
        let arguments = self.solver.new_meta_vars_for(scheme.params.slice(0, index + 1));
        let literal = TypeLiteral::Symbol(self.solver.env.symbols[label].into());
        let literal = self.solver.env.new_literal(literal);
        self.check_result_type(
            Subject::Expression,
            span,
            literal,
            Expected::new(arguments[index], ExpectationOrigin::Inferred),
        );
        self.types().specialise_scheme(scheme, &arguments, 0)
    }

    /// Returns the parameter and the result of `ty`, or reports at `span` that it is not a function.
    pub(super) fn expect_function(&mut self, ty: Type, span: Span) -> (Type, Type) {
        self.match_function_type(ty, span, 0).unwrap_or_else(|| {
            let parts = [(); 2].map(|()| self.solver.new_meta_var());
            let function = self.types().new_function(parts[0], parts[1]);
            self.check_result_type(
                Subject::Expression,
                span,
                ty,
                Expected::new(function, ExpectationOrigin::Inferred),
            );
            parts.into()
        })
    }

    /// Applies the function `name` of `node` to `N` arguments. Returns what is expected of each,
    /// and the type of the result.
    pub(super) fn apply_syntax_function<const N: usize>(
        &mut self,
        node: Node,
        name: &'static str,
        label: Option<Symbol>,
    ) -> ([Expected; N], Type) {
        let (mut ty, span) =
            (self.infer_syntax_function(node, name, label, false), self.ast.span(node));
        let origin = if matches!(node, Node::Stmt(_)) {
            ExpectationOrigin::Statement(span)
        } else {
            ExpectationOrigin::Part(span)
        };
        let parameters = [(); N].map(|()| {
            let (parameter, result) = self.expect_function(ty, span);
            ty = self.solver.instantiate(result, span, ConstraintOrigin::Use);
            Expected::new(parameter, origin)
        });
        (parameters, ty)
    }

    /// Like [`Self::apply_syntax_function`], and checks the result against `expected`.
    pub(super) fn check_syntax_call<const N: usize>(
        &mut self,
        node: Node,
        name: &'static str,
        expected: Expected,
    ) -> [Expected; N] {
        let (parameters, result) = self.apply_syntax_function(node, name, None);
        let subject =
            if matches!(node, Node::Stmt(_)) { Subject::Block } else { Subject::Expression };
        self.check_result_type(subject, self.ast.span(node), result, expected);
        parameters
    }

    /// Checks an argument of type `actual` that the translation of `node` supplies.
    pub(super) fn supply_argument(&mut self, node: Node, actual: Type, parameter: Expected) {
        self.check_subsumption(Subject::Expression, self.ast.span(node), actual, parameter);
    }

    /// Checks `expr` if an extension changes its rule. Otherwise returns what the standard rule is
    /// to check it against.
    pub(super) fn check_overloaded_expr(
        &mut self,
        expr: ExprId,
        expected: Expected,
    ) -> Option<Expected> {
        let (node, is_rebound) =
            (Node::Expr(expr), self.module.has_extension(Extension::RebindableSyntax));
        let has_overloaded_lists = self.module.has_extension(Extension::OverloadedLists);
        match self.ast[expr].kind {
            ExprKind::List(_) if has_overloaded_lists => {
                let [length, list] = self.check_syntax_call(node, "fromListN", expected);
                self.supply_known_argument(node, Known::Int, length);
                return Some(list);
            }
            ExprKind::Range { .. } if has_overloaded_lists => {
                return Some(self.check_syntax_call::<1>(node, "fromList", expected)[0]);
            }
            ExprKind::Comprehension { body, branches }
                if self.module.has_extension(Extension::MonadComprehensions) =>
            {
                self.check_monad_comprehension(expr, body, branches, expected);
            }
            ExprKind::Do(statements)
                if is_rebound
                    || self.ast[statements]
                        .iter()
                        .any(|statement| matches!(statement.kind, StmtKind::Rec(_))) =>
            {
                self.check_translated_do(expr, statements, expected);
            }
            ExprKind::Do(statements)
                if let Some(result) = self.find_applicative_result(statements) =>
            {
                self.check_applicative_do(expr, statements, result, expected);
            }
            ExprKind::Literal(literal) if self.check_rebound_literal(node, literal, expected) => {}
            ExprKind::Negate(operand) if is_rebound => {
                let [parameter] = self.check_syntax_call(node, "negate", expected);
                self.check_expr(operand, parameter);
            }
            ExprKind::If { condition, then, otherwise } if is_rebound => {
                let parameters: [_; 3] = self.check_syntax_call(node, "ifThenElse", expected);
                [condition, then, otherwise]
                    .into_iter()
                    .zip(parameters)
                    .for_each(|(argument, parameter)| self.check_expr(argument, parameter));
            }
            _ => return Some(expected),
        }
        None
    }

    /// Returns the type of `head`, which has a type argument, if it is overloaded syntax.
    pub(super) fn infer_overloaded_head(&mut self, head: ExprId) -> Option<Type> {
        let (node, span) = (Node::Expr(head), self.ast[head].span);
        let (name, source) = match self.ast[head].kind {
            ExprKind::Label(label) => {
                return Some(self.infer_syntax_function(node, "fromLabel", Some(label), true));
            }
            ExprKind::Literal(literal) => get_conversion(literal),
            ExprKind::List(_) => ("fromListN", Known::Int),
            _ => return None,
        };
        self.module.get_syntax_name(node, name)?;
        let function = self.infer_syntax_function(node, name, None, false);
        let (parameter, mut result) = self.expect_function(function, span);
        self.supply_known_argument(
            node,
            source,
            Expected::new(parameter, ExpectationOrigin::Part(span)),
        );
        if let ExprKind::List(elements) = self.ast[head].kind {
            let (list, element);
            ((list, result), element) = (
                self.expect_function(result, span),
                Expected::new(self.solver.new_meta_var(), ExpectationOrigin::Part(span)),
            );
            let actual = self.types().new_list(element.ty);
            self.supply_argument(node, actual, Expected { ty: list, ..element });
            self.ast[elements].iter().for_each(|&expr| self.check_expr(expr, element));
        }
        Some(result)
    }

    fn supply_known_argument(&mut self, node: Node, known: Known, parameter: Expected) {
        let con = self.solver.env.load_known(known);
        let actual = self.solver.env.apply_ty_con(con, &[]);
        self.supply_argument(node, actual, parameter);
    }

    /// Checks `literal` as a call of its conversion function and returns true, if that is rebound.
    fn check_rebound_literal(&mut self, node: Node, literal: Literal, expected: Expected) -> bool {
        let (conversion, source) = get_conversion(literal);
        if self.module.get_syntax_name(node, conversion).is_none() {
            return false;
        }
        let [parameter] = self.check_syntax_call(node, conversion, expected);
        self.supply_known_argument(node, source, parameter);
        true
    }

    /// Applies the rebound `operator` of the pattern `node` to the `matched` value and a `literal`.
    fn apply_pattern_operator(
        &mut self,
        node: Node,
        operator: &'static str,
        matched: Type,
        literal: Literal,
    ) -> Type {
        let ([left, right], result) = self.apply_syntax_function(node, operator, None);
        self.supply_argument(node, matched, left);
        self.check_rebound_literal(node, literal, right);
        result
    }

    /// As [`Self::check_overloaded_expr`], for a pattern.
    pub(super) fn check_overloaded_pattern(
        &mut self,
        pattern: PatId,
        expected: Expected,
    ) -> Option<Expected> {
        let (node, span) = (Node::Pat(pattern), self.ast[pattern].span);
        let comparison = match self.ast[pattern].kind {
            PatKind::List(_) if self.module.has_extension(Extension::OverloadedLists) => {
                let ([parameter], list) = self.apply_syntax_function(node, "toList", None);
                self.supply_argument(node, expected.ty, parameter);
                return Some(Expected::new(list, ExpectationOrigin::Matched(span)));
            }
            PatKind::Literal(literal) if self.module.get_syntax_name(node, "==").is_some() => {
                self.apply_pattern_operator(node, "==", expected.ty, literal)
            }
            PatKind::NPlusK(binder) if self.module.has_extension(Extension::RebindableSyntax) => {
                let difference =
                    self.apply_pattern_operator(node, "-", expected.ty, Literal::Integer);
                self.set_type(self.module.get_res(binder), difference);
                self.apply_pattern_operator(node, ">=", expected.ty, Literal::Integer)
            }
            _ => return Some(expected),
        };
        let boolean = self.new_known_type(Known::Bool);
        self.check_result_type(
            Subject::Pattern,
            span,
            comparison,
            Expected::new(boolean, ExpectationOrigin::Condition),
        );
        None
    }

    /// `#label` is `fromLabel @"label"`.
    pub(super) fn check_label(&mut self, expr: ExprId, label: Symbol, expected: Expected) {
        let ([], ty) = self.apply_syntax_function(Node::Expr(expr), "fromLabel", Some(label));
        self.check_value_type(self.ast[expr].span, ty, expected);
    }

    /// Γ ⊢ e ⇐ ρ    HasField "x" ρ τ
    /// ─────────────────────────────
    /// Γ ⊢ e.x : τ
    pub(super) fn check_field_selection(
        &mut self,
        expr: ExprId,
        record: ExprId,
        field: NameId,
        expected: Expected,
    ) {
        let ([parameter], ty) =
            self.apply_syntax_function(Node::Expr(expr), "getField", Some(self.ast[field].symbol));
        let start = self.solver.get_wanted_count().saturating_sub(1);
        self.check_expr(record, parameter);
        // Solving `HasField` now lets a mismatch show the type of the field.
        if !matches!(self.types().get_kind(parameter.ty), TypeKind::MetaVar(_)) {
            self.solver.simplify(start);
        }
        self.check_value_type(self.ast[expr].span, ty, expected);
    }

    /// `(.x.y)` is `getField @"y" . getField @"x"`.
    pub(super) fn check_projection(
        &mut self,
        expr: ExprId,
        fields: IdRange<NameId>,
        expected: Expected,
    ) {
        let (node, record) = (Node::Expr(expr), self.solver.new_meta_var());
        let mut ty = record;
        for &field in &self.ast[fields] {
            let ([parameter], result) =
                self.apply_syntax_function(node, "getField", Some(self.ast[field].symbol));
            self.supply_argument(node, ty, parameter);
            ty = result;
        }
        let function = self.types().new_function(record, ty);
        self.check_result_type(Subject::Expression, self.ast[expr].span, function, expected);
    }
}
