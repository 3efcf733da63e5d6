//! Searches for a conversion, which the proof shows above the goal that failed.

use crate::proof::{GoalId, GoalKind, Outcome, Proof};
use crate::source::Span;

/// One step of a search.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The index of the earlier step that it continues.
    pub parent: Option<usize>,
    pub question: String,
    pub answer: String,
    /// Whether it leads to the type that is needed.
    pub is_useful: bool,
}

/// What was tried for the code at `span`, to remove the error at `error`.
#[derive(Clone, Debug)]
pub struct Search {
    pub error: Span,
    pub span: Span,
    pub attempts: Vec<Attempt>,
}

impl Search {
    /// Adds the attempts above the failed goal of `error`, if that is under `definition`.
    pub(super) fn add_to_proof(&self, proof: &mut Proof, definition: GoalId) {
        let is_failure = |&goal: &GoalId| {
            proof[goal].outcome == Outcome::Fails && proof[goal].span == self.error
        };
        if !proof[definition].span.contains(self.error) {
            return;
        }
        let Some(failure) = proof.descendants(definition).find(is_failure) else { return };
        let mut goals = Vec::<GoalId>::new();
        for Attempt { parent, question, answer, is_useful } in &self.attempts {
            let parent = parent.map_or(failure, |parent| goals[parent]);
            let kind = GoalKind::Conversion(*is_useful);
            let goal = proof.add(Some(parent), kind, self.span, proof[failure].closed);
            (proof[goal].question, proof[goal].note) =
                (Some(question.as_str().into()), Some(answer.as_str().into()));
            goals.push(goal);
        }
    }
}
