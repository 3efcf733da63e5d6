//! The types and the matchers of pattern synonyms.
//!
//! A synonym's type has the form of a constructor's:
//! `forall universals existentials. (required, provided) => fields -> result`.

use rustc_hash::FxHashSet;

use super::lower::Wildcards;
use super::{InferenceContext, Pass, Subject, ValidityError};
use crate::library::{Entity, ValueId, ValueKind};
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected, GoalKind, Records};
use crate::resolve::Res;
use crate::solve::Quantification;
use crate::source::Span;
use crate::syntax::Extension;
use crate::syntax::ast::{DeclId, DeclKind, ItemKind, PatternSynonym, TypeExprId};
use crate::types::{Arguments, TyVarId, TyVarOrigin, Type, TypeKind, Types, Variable, VariableSet};

#[derive(Clone, Copy)]
struct SynonymType {
    ty: Type,
    universal_count: usize,
    required_count: usize,
}

impl InferenceContext<'_> {
    pub(super) fn get_pattern_synonym(&self, decl: DeclId) -> Option<(ValueId, PatternSynonym)> {
        let DeclKind::PatternSynonym(synonym) = self.ast[decl].kind else { return None };
        let Res::Value(value) = self.module.get_res(self.ast[synonym].name) else { return None };
        Some((value, self.ast[synonym]))
    }

    /// Returns the pattern synonym that `decl` defines, and its fields.
    pub(super) fn collect_synonym_entities(&self, decl: DeclId) -> Vec<Entity> {
        let Some((value, synonym)) = self.get_pattern_synonym(decl) else { return Vec::new() };
        self.ast[synonym.fields]
            .iter()
            .filter_map(|&field| self.module.get_res(field).entity())
            .chain([Entity::Value(value)])
            .collect()
    }

    /// Returns the declaration and the type of the signature of `synonym`.
    pub(super) fn find_pattern_signature(&self, synonym: ValueId) -> Option<(DeclId, TypeExprId)> {
        self.pattern_signatures.get(&synonym).copied()
    }

    /// Finds the pattern signatures of the module, and removes from `bindings` the synonyms whose
    /// matchers depend on themselves.
    pub(super) fn prepare_pattern_synonyms(&mut self, bindings: &mut Vec<DeclId>) {
        for &decl in &self.module.module.decls {
            let DeclKind::PatternSignature(names, written) = self.ast[decl].kind else { continue };
            for &name in &self.ast[names] {
                if let Res::Value(synonym) = self.module.get_res(name) {
                    self.pattern_signatures.insert(synonym, (decl, written));
                }
            }
        }
        let collect_entities = |decl| {
            self.module
                .get_defined_values(decl)
                .map(Entity::Value)
                .chain(self.collect_synonym_entities(decl))
        };
        let groups = self.module.group_declarations(bindings, collect_entities);
        let mut recursive = FxHashSet::default();
        for decl in groups.into_iter().filter(|group| group.recursive).flat_map(|group| group.decls)
        {
            let Some((_, synonym)) = self.get_pattern_synonym(decl) else { continue };
            let error = ValidityError::RecursivePatternSynonym(self.get_name_text(synonym.name));
            self.with_declaration(decl, |this| {
                this.report_invalid(this.ast[synonym.name].span, error)
            });
            recursive.insert(decl);
        }
        bindings.retain(|decl| !recursive.contains(decl));
    }

    /// Checks the matcher of the synonym `decl`, and gives the synonym and its fields their types.
    pub(super) fn check_pattern_synonym(&mut self, decl: DeclId) {
        let Some((value, synonym)) = self.get_pattern_synonym(decl) else { return };
        let (start, error_count) = (self.solver.get_wanted_count(), self.out.errors.len());
        let found = self.with_declaration(decl, |this| match this.find_pattern_signature(value) {
            Some((signature, written)) if this.is_understood(signature) => {
                let declared = this.lower_pattern_signature(written, synonym.parameters.len())?;
                if this.is_understood(decl) {
                    this.check_matcher(synonym, declared, this.ast[written].span);
                }
                Some(declared)
            }
            None if this.is_understood(decl) => {
                let inferred = this.infer_matcher(synonym);
                (this.out.errors.len() == error_count).then_some(inferred)
            }
            _ => None,
        });
        self.solver.simplify_closed(start, self.defaults);
        // The types that a trial creates are discarded after it.
        let Some(SynonymType { ty, universal_count, required_count }) =
            found.filter(|_| self.pass != Pass::Trial)
        else {
            return;
        };
        let info = &mut self.solver.env.values[value];
        info.ty = ty;
        if let ValueKind::Constructor(constructor) = &mut info.kind {
            (constructor.universals, constructor.required) = (universal_count, required_count);
        }
        let fields: Vec<_> = self.ast[synonym.fields].iter().copied().map(Some).collect();
        self.define_selectors(&fields, ty, required_count, &mut FxHashSet::default());
        self.with_declaration(decl, |this| this.check_bundling(value, synonym));
    }

    /// Lowers `forall universals. required => forall existentials. provided => fields -> result`. An
    /// implicit variable is universal if `required` or `result` mentions it.
    fn lower_pattern_signature(
        &mut self,
        written: TypeExprId,
        arity: usize,
    ) -> Option<SynonymType> {
        let (span, error_count) = (self.ast[written].span, self.out.errors.len());
        self.with_goal(GoalKind::Signature, span, |this| {
            let (universals, required, inner) = this.split_quantifiers(written);
            let (existentials, provided, body) = this.split_quantifiers(inner);
            let saved = this.solver.save_scope();
            let mut telescope =
                this.open_telescope(this.collect_implicit_binders([written]), universals);
            let (required, own_params, provided, body) =
                this.with_wildcards(Wildcards::Forbidden, |this| {
                    let required = this.lower_context(required.unwrap_or_default());
                    let own_params = this.bind_ty_vars(&[], existentials);
                    (
                        required,
                        own_params,
                        this.lower_context(provided.unwrap_or_default()),
                        this.lower_value_type(body),
                    )
                });
            this.solver.restore_scope(saved);
            let kinds = this.solver.env.types.params[own_params].iter().map(|param| param.kind);
            let subterms: Arguments =
                kinds.chain(required.iter().chain(&provided).copied()).chain([body]).collect();
            let mut variables = this.collect_kind_vars(&telescope, &subterms, false);
            this.close_ty_vars(own_params);
            let (fields, result) = this.types().split_functions(body, arity);
            if this.out.errors.len() > error_count || this.types().has_error(body) {
                return None;
            }
            if fields.len() < arity {
                this.report_invalid(
                    span,
                    ValidityError::PatternSynonymArity {
                        parameters: arity,
                        arguments: fields.len(),
                    },
                );
                return None;
            }
            let mut mentioned = VariableSet::default();
            required
                .iter()
                .chain([&result])
                .for_each(|&ty| this.solver.env.types.collect_variables(ty, &mut mentioned));
            if let Some(escaped) =
                own_params.ids().map(Variable::Rigid).find(|variable| mentioned.contains(variable))
            {
                let escaped = this.types().new_variable_node(escaped);
                this.report_invalid(
                    span,
                    ValidityError::ExistentialInResult(this.format_type(escaped)),
                );
                return None;
            }
            let explicit = telescope.params.ids().rev().take(universals.len());
            explicit.for_each(|param| {
                this.types().insert_variable(Variable::Rigid(param), &mut mentioned)
            });
            this.add_telescope(&telescope, &mut variables);
            let (universal, existential): (Vec<_>, Vec<_>) =
                variables.into_iter().partition(|variable| mentioned.contains(variable));
            let universal_count = universal.len();
            let variables = universal
                .into_iter()
                .chain(existential)
                .chain(own_params.ids().map(Variable::Rigid));
            let abstraction = this.types().abstract_variables(variables.collect());
            telescope.names.extend(this.ast[existentials].iter().map(|binder| binder.name));
            this.rebind_names(&telescope.names, &abstraction);
            let ty =
                this.types().quantify(&abstraction, &[&required[..], &provided].concat(), body);
            this.solver.recorder.record_actual_type(ty);
            this.check_synonym_type(ty, arity, span);
            Some(SynonymType { ty, universal_count, required_count: required.len() })
        })
    }

    /// Checks that `ty` is valid, and that its fields and its result have fixed representations.
    fn check_synonym_type(&mut self, ty: Type, arity: usize, span: Span) {
        self.check_valid_signature(ty, span);
        let body = self.types().get_scheme(ty).body;
        let (fields, result) = self.types().split_functions(body, arity);
        fields
            .into_iter()
            .chain([result])
            .for_each(|ty| self.require_fixed_representation(ty, span));
    }

    /// Γ, as, Req ⊢ p ⇐ τ ⊣ Δ    Γ, as, Req, Δ ⊢ xᵢ ⇐ σᵢ[bs ↦ τs]  and  Prov[bs ↦ τs]
    /// ───────────────────────────────────────────────────────────────────────────────
    /// Γ ⊢ pattern P :: ∀as. Req ⇒ ∀bs. Prov ⇒ σ₁ → … → σₙ → τ; pattern P x₁ … xₙ <- p
    fn check_matcher(&mut self, synonym: PatternSynonym, declared: SynonymType, signature: Span) {
        let (scheme, origin) =
            (self.types().get_scheme(declared.ty), ExpectationOrigin::Signature(signature));
        let universals = scheme.params.slice(0, declared.universal_count);
        self.with_scope(|this| {
            this.solver.level += 1;
            universals
                .ids()
                .for_each(|param| this.solver.env.types.params[param].level = this.solver.level);
            let required =
                Arguments::from(&this.types().lists[scheme.context][..declared.required_count]);
            this.solver.add_givens(&required, signature);
            let (_, result) = this.types().split_functions(scheme.body, synonym.parameters.len());
            this.check_pattern(synonym.pattern, Expected::new(result, origin));
            let skolems = this.types().new_ty_var_nodes(universals);
            let instance =
                this.types().specialise_scheme(scheme, &skolems, declared.required_count);
            let body = this.solver.instantiate(
                instance,
                this.ast[synonym.pattern].span,
                ConstraintOrigin::Declaration,
            );
            let (fields, _) = this.types().split_functions(body, synonym.parameters.len());
            for (&parameter, field) in this.ast[synonym.parameters].iter().zip(fields) {
                let actual = this.get_type(this.module.get_res(parameter));
                this.check_subsumption(
                    Subject::Expression,
                    this.ast[parameter].span,
                    actual,
                    Expected::new(field, origin),
                );
            }
        });
    }

    /// Infers the type of `synonym`. It requires the constraints that its pattern needs, and provides
    /// the existential variables and the constraints of the constructors in its pattern.
    fn infer_matcher(&mut self, synonym: PatternSynonym) -> SynonymType {
        let (start, span) = (self.solver.get_wanted_count(), self.ast[synonym.name].span);
        self.provided_constraints = Some(Arguments::new());
        let result = self.with_scope(|this| {
            this.solver.level += 1;
            let expected = this.new_infer_expectation();
            this.check_pattern(synonym.pattern, expected);
            expected.ty
        });
        // The provided constraints are generalised along with the fields, as if they were more.
        let mut parts = self.provided_constraints.take().unwrap_or_default();
        let provided_count = parts.len();
        parts.extend(
            self.ast[synonym.parameters]
                .iter()
                .map(|&parameter| self.get_type(self.module.get_res(parameter))),
        );
        let mut types = [self.types().new_functions(&parts, result)];
        self.solver.generalise(
            start,
            &mut types,
            &[],
            Quantification::Any(&[]),
            self.module.has_extension(Extension::PolyKinds),
            span,
        );
        let store = self.types();
        let scheme = store.get_scheme(types[0]);
        let (provided, body) = store.split_functions(scheme.body, provided_count);
        let mut variables: VariableSet = scheme.params.ids().map(Variable::Rigid).collect();
        let is_existential =
            |&var: &TyVarId| matches!(store.params[var].origin, TyVarOrigin::Existential(_));
        variables.extend(
            store
                .collect_ty_vars(scheme.body)
                .into_iter()
                .filter(is_existential)
                .map(Variable::Rigid),
        );
        let (abstraction, context) = (
            store.abstract_variables(variables),
            [&store.lists[scheme.context], &provided[..]].concat(),
        );
        let ty = store.quantify(&abstraction, &context, body);
        self.solver.recorder.record_actual_type(ty);
        SynonymType {
            ty,
            universal_count: scheme.params.len(),
            required_count: scheme.context.len(),
        }
    }

    /// Checks that each type that the export list bundles `synonym` with can be its result type.
    fn check_bundling(&mut self, value: ValueId, synonym: PatternSynonym) {
        let types = &self.solver.env.types;
        let (_, result) = types.split_functions(
            types.get_scheme(self.solver.env.values[value].ty).body,
            synonym.parameters.len(),
        );
        let head = match types.split_app(result).0 {
            TypeKind::Con(con) => con,
            TypeKind::Function(..) => Types::ARROW,
            _ => return,
        };
        for item in &self.ast[self.module.module.exports.unwrap_or_default()] {
            if let ItemKind::Type { name, children, .. } = item.kind
                && self.ast[children]
                    .iter()
                    .any(|&child| self.module.get_res(child) == Res::Value(value))
                && matches!(self.module.get_res(name), Res::Type(parent) if parent != head)
            {
                let error = ValidityError::Bundling {
                    name: self.get_name_text(synonym.name),
                    parent: self.get_name_text(name),
                };
                self.report_invalid(self.ast[synonym.name].span, error);
            }
        }
    }
}
