//! Traces the actual type of some code to its origin.

use super::Question;
use crate::navigate::Answer;
use crate::navigate::goals::{self, Side};
use crate::navigate::provenance::{ProvenanceTracer, TypeSubterm};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind};
use crate::types::Types;

pub const QUESTION: Question =
    Question { title: "Where does the actual type come from?", is_applicable, build_answer };

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    use GoalKind::*;
    let goal = &program.proof()[goal];
    let is_code = matches!(
        goal.kind,
        Definition(_)
            | Expression
            | Pattern
            | Lookup(_)
            | Binder
            | Literal
            | Adapt
            | Callable(_)
            | Generalise { .. }
            | Hole
    );
    is_code && goal.ty().is_some_and(|ty| program.env.types.resolve(ty) != Types::ERROR)
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let (subterm, findings) = match goals::find_own_clash(program.proof(), goal) {
        Some(clashing) => ProvenanceTracer::trace_clash(program, clashing, Side::Actual)?,
        None => {
            let actual = TypeSubterm::from_goal(program, goal, Side::Actual);
            let whole = actual.or_else(|| TypeSubterm::from_goal(program, goal, Side::Expected))?;
            (whole.clone(), ProvenanceTracer::trace_with_leaves(program, whole))
        }
    };
    let (code, ty) = (goals::quote_goal(program, goal), subterm.format_root(program));
    Some(Answer::new(format!("Why does `{code}` have type `{ty}`?"), findings))
}
