//! The givens that are in scope at a goal.

use super::{GoalId, GoalKind, Outcome, Proof};
use crate::types::{Type, TypeKind, Types};

impl Proof {
    /// Returns the goals of the givens that `goal` brings into scope for the code after it.
    pub fn collect_givens_of(&self, goal: GoalId) -> Vec<GoalId> {
        let (mut pending, mut givens) = (vec![goal], Vec::new());
        while let Some(goal) = pending.pop() {
            match self[goal].kind {
                GoalKind::GivenEquality { .. } | GoalKind::GivenConstraint => givens.push(goal),
                GoalKind::Pattern | GoalKind::Statement => {
                    pending.extend(self[goal].premises.iter().rev());
                }
                _ => {}
            }
        }
        givens
    }

    /// Returns the goals of the givens that are in scope at `goal`, outermost first.
    pub fn collect_givens_in_scope(&self, goal: GoalId) -> Vec<GoalId> {
        let mut givens = Vec::new();
        for ancestor in self.ancestors(goal) {
            let Some(parent) = self[ancestor].parent.filter(|&parent| parent != Self::ROOT) else {
                break;
            };
            let earlier = self[parent].premises.iter().take_while(|&&sibling| sibling != ancestor);
            givens.splice(..0, earlier.flat_map(|&sibling| self.collect_givens_of(sibling)));
        }
        givens
    }

    /// Returns the goal of the pattern that provides `given`. A signature's given has none.
    pub fn get_providing_pattern(&self, given: GoalId) -> Option<GoalId> {
        self[given].parent.filter(|&parent| self[parent].kind == GoalKind::Pattern)
    }

    /// Returns the metavariable and the other side of the equality at `goal`, if that fails because
    /// the metavariable is untouchable.
    pub fn find_untouchable(&self, goal: GoalId, types: &Types) -> Option<[Type; 2]> {
        let record = &self[goal];
        let is_failed_constraint =
            matches!(record.kind, GoalKind::Constraint(_)) && record.outcome == Outcome::Fails;
        let [left, right] = record.clash.filter(|_| is_failed_constraint)?;
        let is_meta_var = |ty| {
            let resolved = types.shallow_resolve_at(ty, record.closed);
            matches!(types.get_raw_kind(resolved), TypeKind::MetaVar(_))
        };
        let is_equality = |given| matches!(self[given].kind, GoalKind::GivenEquality { .. });
        [[right, left], [left, right]]
            .into_iter()
            .find(|&[variable, _]| is_meta_var(variable))
            .filter(|_| self.collect_givens_in_scope(goal).into_iter().any(is_equality))
    }
}
