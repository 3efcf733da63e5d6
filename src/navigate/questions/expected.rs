//! Traces the expected type of some code to its origin.

use super::Question;
use crate::navigate::Answer;
use crate::navigate::goals::{self, Side};
use crate::navigate::provenance::{ProvenanceTracer, TypeSubterm, unwrap_type};
use crate::program::Program;
use crate::proof::{ExpectationOrigin, GoalId, GoalKind};
use crate::types::TypeKind;

pub const QUESTION: Question =
    Question { title: "Where does the expected type come from?", is_applicable, build_answer };

/// Returns the nearest ancestor with the same span that has an expected type.
fn find_expecting_goal(program: &Program, goal: GoalId) -> Option<GoalId> {
    let (proof, types) = (program.proof(), &program.env.types);
    let mut same =
        proof.ancestors(goal).take_while(|&ancestor| proof[ancestor].span == proof[goal].span);
    same.find(|&goal| match (proof[goal].kind, proof[goal].expected) {
        (GoalKind::Unify | GoalKind::Bind(_) | GoalKind::Default(_), _) | (_, None) => false,
        (GoalKind::Kind, _) => proof[goal].clash.is_some(),
        (_, Some(expected)) => {
            let is_open = matches!(
                types.get_raw_kind(unwrap_type(types, expected.ty, proof[goal].opened)),
                TypeKind::MetaVar(_)
            );
            !is_open
                || !matches!(
                    expected.origin,
                    ExpectationOrigin::Inferred | ExpectationOrigin::Definition(_)
                )
        }
    })
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    find_expecting_goal(program, goal).is_some()
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let goal = find_expecting_goal(program, goal)?;
    let (subterm, findings) = match goals::find_own_clash(program.proof(), goal) {
        Some(clashing) => ProvenanceTracer::trace_clash(program, clashing, Side::Expected)?,
        None => {
            // Bindings that the code itself made later were not part of the expectation.
            let whole = TypeSubterm::from_goal(program, goal, Side::Expected)?
                .with_step(program.proof()[goal].opened);
            (whole.clone(), ProvenanceTracer::trace_with_leaves(program, whole))
        }
    };
    let (code, ty) = (goals::quote_goal(program, goal), subterm.format_root(program));
    Some(Answer::new(format!("Why is `{ty}` expected of `{code}`?"), findings))
}
