//! Traces the use of a name to its signature, or to the code from which its type was inferred.

use super::Question;
use crate::navigate::Answer;
use crate::navigate::goals::{self, Side};
use crate::navigate::provenance::{ProvenanceTracer, TypeSubterm};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind};

pub const QUESTION: Question =
    Question { title: "Show source of identifier's type", is_applicable, build_answer };

fn find_identifier_type(program: &Program, goal: GoalId) -> Option<TypeSubterm> {
    let whole = match program.proof()[goal].kind {
        GoalKind::Binder => TypeSubterm::from_goal(program, goal, Side::Actual)?,
        _ => TypeSubterm::from_goal(
            program,
            goals::find_head_lookup(program.proof(), goal)?,
            Side::General,
        )?,
    };
    let clashing = goals::find_own_clash(program.proof(), goal);
    Some(whole.with_step(
        clashing.map_or(crate::types::Step::END, |clash_goal| program.proof()[clash_goal].closed),
    ))
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    find_identifier_type(program, goal).is_some()
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let subterm = find_identifier_type(program, goal)?;
    let question =
        format!("Where does `{}` get its type?", goals::quote_goal(program, subterm.goal));
    Some(Answer::new(question, ProvenanceTracer::trace_with_leaves(program, subterm)))
}
