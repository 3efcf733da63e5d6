//! The text of the goals that reduce a family application.

use super::GoalRenderer;
use crate::library::DefinitionSite;
use crate::proof::{EquationVerdict, Goal, GoalId, GoalKind, find_match_condition};
use crate::types::{Names, Type};

impl GoalRenderer<'_> {
    /// Formats the family equation that `goal` tries, with its own names for its variables.
    pub fn format_equation(&self, goal: &Goal) -> String {
        let mut names = Names::default();
        let mut printer = self.env.create_printer(&mut names);
        let sides = [goal.general, goal.expected.map(|expected| expected.ty)]
            .map(|side| side.map_or_default(|ty| printer.show(ty)));
        sides.join(" = ")
    }

    /// Returns the subterm that keeps the equation of `goal` from matching, and the type that it
    /// would have to equal.
    pub fn find_equation_condition(&self, goal: GoalId) -> Option<[Type; 2]> {
        let record = &self.proof[goal];
        find_match_condition(&self.env.types, record.general?, record.actual?, record.opened)
    }

    /// Formats the condition under which the equation of `goal` matches, as in "`a` is `Int`".
    pub fn format_equation_condition(&self, goal: GoalId) -> String {
        let step = self.proof[goal].opened;
        let Some([subterm, required]) = self.find_equation_condition(goal) else {
            return "its arguments turn out to match".to_owned();
        };
        let subterm = self.format_type(goal, Some(subterm), step);
        match self.proof[goal].general {
            Some(pattern) if let Some(text) = self.format_pattern_subterm(pattern, required) => {
                format!("`{subterm}` has the form `{text}`")
            }
            _ => format!("`{subterm}` is `{}`", self.format_type(goal, Some(required), step)),
        }
    }

    /// Formats `subterm` with the variable names of `pattern`, if it has variables of `pattern`.
    fn format_pattern_subterm(&self, pattern: Type, subterm: Type) -> Option<String> {
        let types = &self.env.types;
        let first = *types.collect_ty_vars(subterm).first()?;
        types.collect_ty_vars(pattern).contains(&first).then(|| self.env.format_type(subterm))
    }

    /// Returns the goal of the earlier equation that keeps the matching one of `goal` from applying.
    pub fn find_blocking_equation(&self, goal: GoalId) -> Option<GoalId> {
        let GoalKind::FamilyEquation(_, EquationVerdict::Blocked(index)) = self.proof[goal].kind
        else {
            return None;
        };
        let siblings = self.proof[self.proof[goal].parent?].premises.iter().copied();
        let mut not_apart = siblings.filter(|&sibling| {
            !matches!(self.proof[sibling].kind, GoalKind::FamilyEquation(_, EquationVerdict::Apart))
        });
        not_apart.nth(index as usize)
    }

    /// Returns the answer of `goal`, which tries the equation at `site`.
    pub(super) fn format_equation_answer(
        &self,
        goal: GoalId,
        site: DefinitionSite,
        verdict: EquationVerdict,
    ) -> String {
        let answer = match verdict {
            EquationVerdict::Applies => "Yes".to_owned(),
            EquationVerdict::Blocked(_) => match self.find_blocking_equation(goal) {
                Some(earlier) => {
                    format!("Not while `{}` may apply", self.format_equation(&self.proof[earlier]))
                }
                None => "Not while an earlier equation may apply".to_owned(),
            },
            EquationVerdict::NotApart => {
                format!("Only if {}", self.format_equation_condition(goal))
            }
            EquationVerdict::Apart => "No: it can never match".to_owned(),
        };
        format!("{answer}; it is {}", self.format_site(site))
    }
}
