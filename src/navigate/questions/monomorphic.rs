//! Explains why a name is monomorphic, and which use determined its type.

use super::Question;
use crate::library::DefinitionSite;
use crate::navigate::goals::{self, Side, quote_goal};
use crate::navigate::provenance::{self, ProvenanceTracer, TypeSubterm};
use crate::navigate::{Answer, Finding};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind, Origin};
use crate::source::Span;
use crate::types::{Step, TypeFlags, TypeKind};

pub const QUESTION: Question =
    Question { title: "Why is this not polymorphic?", is_applicable, build_answer };

/// The reason why a name is monomorphic.
enum MonomorphismCause {
    /// A pattern binds it.
    Pattern,
    Restriction,
    /// It is used within its own group of definitions.
    Recursion,
    /// Its type has variables that belong to the code around it.
    OuterVariable,
}

/// Returns the span at which the name of `goal` is bound, and the goal that binds or defines it.
fn find_binder(program: &Program, goal: GoalId) -> Option<(Span, GoalId)> {
    let proof = program.proof();
    let name_span = match proof[goals::find_head_lookup(proof, goal).unwrap_or(goal)].kind {
        GoalKind::Lookup(Origin::Local(name_span)) | GoalKind::Definition(name_span) => name_span,
        GoalKind::Lookup(Origin::Value(value)) => match program.env.values[value].site {
            DefinitionSite::File(file, name_span) if file == program.module.file => name_span,
            _ => return None,
        },
        GoalKind::Binder | GoalKind::Generalise { .. } => proof[goal].span,
        _ => return None,
    };
    Some((name_span, goals::find_binding_goal(proof, name_span)?))
}

fn find_monomorphism_cause(program: &Program, goal: GoalId) -> Option<(MonomorphismCause, GoalId)> {
    let (proof, types) = (program.proof(), &program.env.types);
    let (name_span, binding) = find_binder(program, goal)?;
    let lookup = goals::find_head_lookup(proof, goal);
    let is_signed =
        goals::find_premise(proof, binding, |kind| kind == GoalKind::Signature).is_some();
    let is_polymorphic = |ty| types.has_flags(types.resolve(ty), TypeFlags::FORALL);
    let Some(inferred) = goals::find_generalisation(proof, binding, name_span) else {
        let is_within = lookup.is_some() && proof[binding].section == proof[goal].section;
        return match proof[binding].kind {
            GoalKind::Binder => (!is_polymorphic(proof[binding].actual?))
                .then_some((MonomorphismCause::Pattern, binding)),
            // A definition with an error is not generalised.
            _ => (is_within
                && !is_signed
                && types.has_flags(proof[lookup?].general?, TypeFlags::META_VAR))
            .then_some((MonomorphismCause::Recursion, binding)),
        };
    };
    match proof[inferred].kind {
        GoalKind::Generalise { restricted: true } => {
            Some((MonomorphismCause::Restriction, inferred))
        }
        _ if lookup.is_some_and(|lookup| {
            lookup < inferred && proof[lookup].section == proof[inferred].section
        }) && !is_signed =>
        {
            Some((MonomorphismCause::Recursion, binding))
        }
        _ => find_ungeneralised_variable(program, inferred)
            .map(|_| (MonomorphismCause::OuterVariable, inferred)),
    }
}

/// Returns the first metavariable that the goal `inferred` did not generalise.
fn find_ungeneralised_variable(program: &Program, inferred: GoalId) -> Option<TypeSubterm> {
    let (goal, types) = (&program.proof()[inferred], &program.env.types);
    let is_variable = |ty, _: &[_]| {
        matches!(
            types.get_raw_kind(types.shallow_resolve_at(ty, goal.closed)),
            TypeKind::MetaVar(_)
        )
    };
    let path = provenance::search_subterms(types, goal.general?, goal.closed, is_variable)?;
    Some(TypeSubterm { path, ..TypeSubterm::from_goal(program, inferred, Side::Actual)? })
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    find_monomorphism_cause(program, goal).is_some()
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let ((cause, source), proof) = (find_monomorphism_cause(program, goal)?, program.proof());
    let name = quote_goal(program, source);
    let at = |why| {
        Finding::new_at_span(program, Some(source), goals::get_subject_span(proof, source), why)
    };
    let reason = match cause {
        MonomorphismCause::Pattern => at(format!(
            "{}; unlike what `let` or `where` defines, it has one type for all of its uses",
            provenance::describe_binder(program, source).why
        )),
        MonomorphismCause::Restriction => at(format!(
            "`{name}` has neither parameters nor a signature, so the monomorphism restriction keeps its \
             constrained type variables to one type; a signature would lift that"
        )),
        MonomorphismCause::Recursion => at(format!(
            "`{name}` is used while its own type is still being inferred, where it has one type only; \
             a signature would lift that"
        )),
        MonomorphismCause::OuterVariable => at(format!(
            "the type of `{name}` depends on a variable that is bound outside it, which has one type only"
        )),
    };
    let clashing = goals::find_own_clash(proof, goal)
        .or_else(|| goals::find_own_clash(proof, *proof[goal].premises.get(1)?));
    let step = clashing.map_or(Step::END, |clash_goal| proof[clash_goal].closed);
    let named = goals::find_head_lookup(proof, goal)
        .and_then(|lookup| TypeSubterm::from_goal(program, lookup, Side::General));
    let whole =
        named.or_else(|| TypeSubterm::from_goal(program, source, Side::Actual))?.with_step(step);
    let mut findings = vec![reason];
    let mut choices = match find_ungeneralised_variable(program, source) {
        Some(variable) => ProvenanceTracer::trace_subterm(program, variable.with_step(step)),
        None => ProvenanceTracer::trace_with_leaves(program, whole),
    };
    choices.retain(|finding| finding.location != findings[0].location);
    findings.extend(choices);
    Some(Answer::new(format!("Why is `{name}` not polymorphic?"), findings))
}
