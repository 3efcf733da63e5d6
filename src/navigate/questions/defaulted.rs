//! Explains a defaulted type: its constraints, and the candidates that were tried.

use super::Question;
use super::variable::{self, Variable};
use crate::navigate::goals::{self, quote_goal};
use crate::navigate::provenance::{self, find_representative};
use crate::navigate::{Answer, Finding};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind};
use crate::types::{MetaVarId, Step};

pub const QUESTION: Question =
    Question { title: "Why was this type defaulted?", is_applicable, build_answer };

/// Returns the first defaulted metavariable in the types of `goal`, and the goal that defaulted it.
fn find_defaulted_variable(program: &Program, goal: GoalId) -> Option<(MetaVarId, GoalId)> {
    let (proof, types) = (program.proof(), &program.env.types);
    let lookup = goals::find_head_lookup(proof, goal).and_then(|lookup| proof[lookup].actual);
    let mut found = None;
    for ty in [proof[goal].actual, proof[goal].expected.map(|expected| expected.ty), lookup]
        .into_iter()
        .flatten()
    {
        provenance::search_subterms(types, ty, Step::END, |subterm, _| {
            let chosen = find_representative(types, subterm)
                .and_then(|var| Some((var, provenance::find_unifying_goal(program, var)?)));
            found = found.or(chosen.filter(|entry| proof[entry.1].kind == GoalKind::Default(true)));
            found.is_some()
        });
    }
    found
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    let proof = program.proof();
    // The variables of a declaration that is not recorded yet were bound by no goal.
    let is_chosen = |ty| {
        let types = &program.env.types;
        provenance::search_subterms(types, ty, Step::END, |subterm, _| {
            find_representative(types, subterm).is_some()
                && types
                    .get_head_con(subterm)
                    .is_some_and(|con| types.shallow_resolve(subterm) == types.get_con_type(con))
        })
    };
    match proof[goal].outcome {
        crate::proof::Outcome::Unrecorded(_) => proof[goal].actual.and_then(is_chosen).is_some(),
        _ => find_defaulted_variable(program, goal).is_some(),
    }
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let ((var, chosen), proof) = (find_defaulted_variable(program, goal)?, program.proof());
    let show = |ty| goals::format_type(program, chosen, ty, proof[chosen].opened);
    let (name, ty) = (show(proof[chosen].expected?.ty), show(proof[chosen].actual?));
    let constraints = variable::collect_constraints(program, chosen, Variable::Meta(var));
    let mut findings: Vec<_> = constraints
        .into_iter()
        .filter_map(|finding| variable::describe_constraint(program, finding, &name))
        .collect();
    let holds_it = |&goal: &GoalId| {
        let variables = proof[goal]
            .general
            .map(|ty| variable::collect_variables(&program.env.types, ty, proof[goal].closed));
        proof[goal].kind == (GoalKind::Generalise { restricted: true })
            && variables.iter().flatten().any(|entry| entry.0 == Variable::Meta(var))
    };
    if let Some(restricted) = proof
        .iter_section(chosen)
        .filter(|&member| matches!(proof[member].kind, GoalKind::Generalise { .. }))
        .find(holds_it)
    {
        let why = format!(
            "`{}` has neither parameters nor a signature, so the monomorphism restriction makes `{name}` one type",
            quote_goal(program, restricted)
        );
        findings.push(Finding::new(program, restricted, why));
    }
    for &tried in &proof[proof[chosen].parent?].premises {
        if proof[tried].kind == GoalKind::Default(false) {
            let why = format!(
                "the default `{}` is tried, but lacks one of those instances",
                show(proof[tried].actual?)
            );
            findings.push(Finding::new(program, tried, why));
        }
    }
    let why = format!(
        "nothing else decides `{name}`, and `{ty}` is the first default type with all that is needed"
    );
    findings.push(Finding::new(program, chosen, why));
    Some(Answer::new(format!("Why was `{ty}` chosen by default?"), findings))
}
