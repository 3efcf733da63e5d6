//! The stack of open conditionals, in a logic of three values.

use super::macros::UnknownCause;
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Truth {
    False,
    Unknown(UnknownCause),
    True,
}

impl Truth {
    fn and(self, other: Self) -> Self {
        if self == Self::True || other == Self::False { other } else { self }
    }

    fn negate(self) -> Self {
        match self {
            Self::False => Self::True,
            Self::True => Self::False,
            unknown => unknown,
        }
    }
}

struct Conditional {
    /// The span of the `#if` line.
    opening: Span,
    /// Whether the current branch is active.
    is_active: Truth,
    /// Whether a later branch can be reached.
    is_reachable: Truth,
    has_else: bool,
}

pub(super) struct ConditionalStack {
    /// Whether the text outside all conditionals is active.
    base: Truth,
    open: Vec<Conditional>,
}

impl ConditionalStack {
    pub fn new(base: Truth) -> Self {
        Self { base, open: Vec::new() }
    }

    /// Returns whether the current line is active.
    pub fn get_activity(&self) -> &Truth {
        self.open.last().map_or(&self.base, |conditional| &conditional.is_active)
    }

    /// Opens a conditional at `opening`. Call [`Self::enter_branch`] next.
    pub fn push(&mut self, opening: Span) {
        let is_reachable = self.get_activity().clone();
        self.open.push(Conditional {
            opening,
            is_active: Truth::False,
            is_reachable,
            has_else: false,
        });
    }

    /// Whether the condition of the next branch needs evaluation.
    pub fn is_next_branch_reachable(&self) -> bool {
        self.open.last().is_some_and(|conditional| conditional.is_reachable != Truth::False)
    }

    /// Enters the branch of the directive `name`, whose condition is `condition`.
    pub fn enter_branch(&mut self, name: &str, condition: Truth) -> Result<(), String> {
        let conditional =
            self.open.last_mut().ok_or_else(|| format!("this `#{name}` has no `#if`"))?;
        conditional.is_active = conditional.is_reachable.clone().and(condition.clone());
        conditional.is_reachable = conditional.is_reachable.clone().and(condition.negate());
        match std::mem::replace(&mut conditional.has_else, name == "else") {
            true => Err(format!("this `#{name}` follows an `#else`")),
            false => Ok(()),
        }
    }

    pub fn pop(&mut self) -> Result<(), String> {
        self.open.pop().map(drop).ok_or_else(|| "this `#endif` has no `#if`".to_owned())
    }

    /// Returns the span of the innermost `#if` that is still open.
    pub fn find_unclosed(&self) -> Option<Span> {
        self.open.last().map(|conditional| conditional.opening)
    }
}
