//! One file for each navigation helper.

pub mod actual;
pub mod constraint;
pub mod defaulted;
pub mod error;
pub mod expected;
pub mod family;
pub mod givens;
pub mod identifier;
pub mod monomorphic;
pub mod unification;
pub mod variable;

use super::Answer;
use crate::program::Program;
use crate::proof::GoalId;

#[derive(Clone, Copy)]
pub struct Question {
    pub title: &'static str,
    /// Uses only recorded goals, and so may be true for an unrecorded declaration that has no
    /// answer.
    pub is_applicable: fn(&Program, GoalId) -> bool,
    /// Is only called on a recorded goal to which the question applies.
    pub build_answer: fn(&mut Program, GoalId) -> Option<Answer>,
}
