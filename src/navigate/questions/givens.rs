//! The equalities, instances and existential types that constructor patterns bring into scope.

use super::Question;
use crate::navigate::goals::{self, quote_goal};
use crate::navigate::provenance::{self, describe_constructor, describe_given};
use crate::navigate::{Answer, Finding};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind, Proof, Status};
use crate::types::{Step, TyVarOrigin, TypeKind};

pub const QUESTION: Question =
    Question { title: "What does this match make known?", is_applicable, build_answer };

/// Returns the goals of the givens that the patterns of `goal` provide. If they provide none, returns
/// those of the patterns around `goal`.
fn collect_givens(proof: &Proof, goal: GoalId) -> Vec<GoalId> {
    let mut givens = match (proof[goal].kind, proof[goal].parent) {
        (GoalKind::Equation(..) | GoalKind::Alternative | GoalKind::Guarded, _) => {
            proof[goal].premises.iter().flat_map(|&goal| proof.collect_givens_of(goal)).collect()
        }
        (_, Some(parent)) if proof[parent].kind == GoalKind::Pattern => {
            Some(proof.collect_givens_of(goal))
                .filter(|givens| !givens.is_empty() && proof[goal].kind == GoalKind::Pattern)
                .unwrap_or_else(|| proof.collect_givens_of(parent))
        }
        _ => proof.collect_givens_of(goal),
    };
    if givens.is_empty() {
        givens = proof.collect_givens_in_scope(goal);
    }
    givens.retain(|&given| proof.get_providing_pattern(given).is_some());
    givens
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    !collect_givens(program.proof(), goal).is_empty()
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let (proof, mut findings, mut patterns) = (program.proof(), Vec::new(), Vec::new());
    let givens = collect_givens(proof, goal);
    for givens in givens.chunk_by(|&left, &right| proof[left].parent == proof[right].parent) {
        let pattern = proof.get_providing_pattern(givens[0])?;
        let (text, ty) = (quote_goal(program, pattern), goals::format_goal_type(program, pattern));
        let why = format!("the pattern `{text}` matches a value of type `{ty}`");
        findings.push(Finding::new(program, pattern, why));
        findings.extend(describe_constructor(program, pattern));
        findings.extend(describe_existentials(program, pattern));
        findings.extend(givens.iter().filter_map(|&given| describe_given(program, given)));
        patterns.push(format!("`{text}`"));
    }
    let failure = (proof[goal].status == Status::Failed).then(|| proof.find_first_failure(goal));
    findings.extend(failure.flatten().and_then(|goal| describe_untouchable(program, goal)));
    let verb = if patterns.len() == 1 { "does" } else { "do" };
    Some(Answer::new(format!("What {verb} {} make known?", patterns.join(" and ")), findings))
}

/// Names the existential variables in the fields of the constructor of `pattern`, if it has any.
fn describe_existentials(program: &Program, pattern: GoalId) -> Option<Finding> {
    let (proof, types) = (program.proof(), &program.env.types);
    let origin = TyVarOrigin::Existential(proof[pattern].span);
    let mut names = Vec::new();
    provenance::search_subterms(
        types,
        proof[goals::find_head_lookup(proof, pattern)?].actual?,
        Step::END,
        |ty, _| {
            if matches!(types.get_raw_kind(ty), TypeKind::TyVar(var) if types.params[var].origin == origin)
            {
                let name = format!("`{}`", goals::format_type(program, pattern, ty, Step::END));
                names.extend((!names.contains(&name)).then_some(name));
            }
            false
        },
    );
    let subject = match names.len() {
        0 => return None,
        1 => format!("{} is an existential type", names[0]),
        _ => format!("{} are existential types", names.join(" and ")),
    };
    let why =
        format!("{subject}, chosen where the value was built and in scope only in this match");
    Some(Finding::new(program, pattern, why))
}

/// Says what would decide the untouchable variable of the equality at `goal`, if it has one.
fn describe_untouchable(program: &Program, goal: GoalId) -> Option<Finding> {
    let sides = program.proof().find_untouchable(goal, &program.env.types)?;
    let [variable, ty] =
        sides.map(|ty| goals::format_type(program, goal, ty, program.proof()[goal].closed));
    let why = format!(
        "`{variable}` belongs to the code outside the match, where that is not known, so `{}` \
         cannot make it `{ty}`; a signature that says what `{variable}` is would decide it",
        quote_goal(program, goal)
    );
    Some(Finding::new(program, goal, why))
}
